import type { Ranks } from "../cluster/ranks.ts";
import { OptionError, optionName } from "../internal/errors.ts";
import { check, type OptionTable, withDefaults } from "../internal/options/option.ts";
import { SAMPLING, TRAIN } from "./option_table.ts";
import type { NoticeOptions, WorkOptions } from "../internal/options/work.ts";
import type { TopicModel } from "../model/topic_model.ts";

/** A topic that the user names and starts with a few words. */
export interface SeededTopic {
  /** The topic's name. */
  readonly name: string;
  /** Its words or phrases, as they would be written in a text. One that ends in `*` is a prefix. */
  readonly words: readonly string[];
}

/** How far training has come. */
export interface Progress {
  /** The sweeps done. */
  readonly iteration: number;
  /** The sweeps that there will be. Without the option `iterations` it is an estimate. */
  readonly iterations: number;
  /** The latest training perplexity, if any has been measured. Lower is better. */
  readonly trainingPerplexity: number | null;
  /** Tokens swept in a second, so far. */
  readonly tokensPerSecond: number;
}

/** Options of {@linkcode train}: the command line's flags in camel case. */
export interface TrainOptions extends WorkOptions, NoticeOptions {
  /** The number of topics, up to 10,000. The default is 20, or fewer if a small corpus cannot support so many. */
  readonly topics?: number;
  /** The default, `"auto"`, starts from what several short chains agree on. The others are one chain. */
  readonly algorithm?: "auto" | "cgs" | "cvb0";
  /** The start. The default is `"random"`. */
  readonly init?: "random" | "smart";
  /** The budget of sweeps, which is spent exactly. By default the algorithm chooses. */
  readonly iterations?: number;
  /** The prior on a document's topics, for each topic. The default is 0.1, but `auto` chooses. */
  readonly alpha?: number;
  /** The prior on a topic's words, for each word. The default is 0.01, but `auto` chooses. */
  readonly beta?: number;
  /** What to learn. The default is `"asymmetric"`, or `"fixed"` if `alpha` or `beta` is given. */
  readonly priors?: "fixed" | "symmetric" | "asymmetric";
  /** The default is 0. One seed gives one model, bit for bit. */
  readonly seed?: number;
  /** How many times the counts are merged in a sweep. The default is 16. */
  readonly rounds?: number;
  /** Measure training perplexity every so many sweeps, or with 0 only at the end. */
  readonly evaluateEvery?: number;
  /** The share of documents to keep out of training: those that `splitCorpus` holds out. */
  readonly heldOut?: number;
  /** Topics to start from words of the user's. They count towards `topics`. */
  readonly seedWords?: readonly SeededTopic[];
  /**
   * A column in which some rows have a code, or several with `|` between them. Each code becomes a
   * topic of that name, and a larger `topics` adds free ones.
   */
  readonly codes?: string;
  /** A model to go on from. Its topics keep their numbers and names. Without `topics`, each new theme adds one. */
  readonly from?: TopicModel;
  /** A file in which to save the state now and then. It needs permission to write there. */
  readonly checkpoint?: string;
  /** The seconds between checkpoints. The default is 30. */
  readonly checkpointEvery?: number;
  /** Go on from `checkpoint`. The corpus and options must be those that wrote it. */
  readonly resume?: boolean;
  /** Refuse a job that needs more bytes than this, before allocating them. */
  readonly memoryLimit?: number;
  /** The processes that the corpus was read for, which it knows already. See {@linkcode joinMpi}. */
  readonly ranks?: Ranks;
  /** Hears how far training has come, several times a second. */
  readonly onProgress?: (progress: Progress) => void;
}

/** The options of a job that trains several models. */
export interface SeriesOptions extends
  WorkOptions,
  Pick<
    TrainOptions,
    "iterations" | "alpha" | "beta" | "priors" | "seed" | "rounds" | "memoryLimit"
  > {
  /** Hears how far each run has come, with a few words that name it. */
  readonly onProgress?: (progress: Progress, run: string) => void;
}

/** The options that shape a model, with the defaults filled in. */
export interface TrainSettings extends
  Required<
    Pick<
      TrainOptions,
      "topics" | "algorithm" | "init" | "alpha" | "beta" | "priors" | "seed" | "rounds" | "heldOut"
    >
  >,
  Pick<TrainOptions, "iterations" | "evaluateEvery" | "seedWords" | "codes"> {}

/** The topics that an edit merged or dropped. `topics` does not count them, but the sampler keeps them. */
export function hiddenTopics(from?: TopicModel): number {
  return from ? from.topicCount - from.topics.length : 0;
}

const NOT_WITH_CODES = ["from", "seedWords"] as const;

/** Checks the options of training, and fills in the defaults that do not depend on the corpus. */
export function resolveSettings(options: TrainOptions): Omit<TrainSettings, "alpha" | "beta"> {
  check(options, TRAIN satisfies OptionTable<TrainOptions>, "train");
  const { from, seedWords, codes } = options;
  const clash = NOT_WITH_CODES.find((name) => options[name]);
  if (codes !== undefined && clash) {
    throw new OptionError(
      `Cannot learn codes with ${optionName(clash)}, as the coded rows alone say what the topics ` +
        "are: leave it out",
    );
  }
  const seeded = seedWords?.length ?? 0;
  const { topics = from?.topics.length ?? Math.max(SAMPLING.topics.default, seeded + 1) } = options;
  const { algorithm, init, seed, rounds, heldOut, iterations, evaluateEvery } = withDefaults(
    options,
    TRAIN,
  ) as TrainSettings;
  if (from && topics < from.topics.length) {
    throw new OptionError(
      `Cannot go on from a model of ${from.topics.length} topics as ${
        optionName("topics")
      } is ${topics}: leave it out, or ask for more`,
    );
  }
  if (from && seeded) {
    throw new OptionError(
      `Cannot go on from a model with ${
        optionName("seedWords")
      }, as its topics have their words already: leave one of them out`,
    );
  }
  const isGiven = options.alpha !== undefined || options.beta !== undefined;
  const priors = options.priors ?? (isGiven ? "fixed" : "asymmetric");
  if (seeded > topics) {
    throw new OptionError(
      `Cannot train as there are seed words for ${seeded} topics and ${
        optionName("topics")
      } is ${topics}: ` +
        "ask for more topics",
    );
  }
  if (options.resume && options.checkpoint === undefined) {
    throw new OptionError('Cannot resume as "checkpoint" is not given: name the file');
  }
  return {
    topics: topics + hiddenTopics(from),
    algorithm,
    init,
    iterations,
    priors,
    seed,
    rounds,
    evaluateEvery,
    heldOut,
    ...seeded && { seedWords },
    ...codes !== undefined && { codes },
  };
}
