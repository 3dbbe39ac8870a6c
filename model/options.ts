import { OptionError } from "../corpus/mod.ts";
import { MOST_WORKERS } from "../workers/pool.ts";
import type { Ranks } from "../workers/ranks.ts";
import {
  between,
  BOOLEAN,
  check,
  FUNCTION,
  NUMBER,
  oneOf,
  type Rule,
  SIGNAL,
  STRING,
  wholeNumber,
} from "../corpus/rules.ts";

/** A topic that the user names and starts with a few words. */
export interface SeededTopic {
  /** The topic's name. */
  readonly name: string;
  /** Its words, as they would be written in a text. */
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

/** How many workers to use, and when to give up. */
export interface WorkOptions {
  /** The most workers to use. The default is all cores. It never changes a result. */
  readonly workers?: number;
  /** Ends the work within a second, with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Options of {@linkcode train}: the command line's flags in camel case. */
export interface TrainOptions extends WorkOptions {
  /** The number of topics, up to 10,000. The default is 20. */
  readonly topics?: number;
  /** The default, `"auto"`, finds topics by CGS and then takes the noise out of them. */
  readonly algorithm?: "auto" | "cgs" | "cvb0";
  /** The start. The default is `"random"`. */
  readonly init?: "random" | "smart";
  /** The number of sweeps, exactly. By default training stops when the fit has settled. */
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
  /** A file in which to save the state now and then. It needs permission to write there. */
  readonly checkpoint?: string;
  /** The seconds between checkpoints. The default is 30. */
  readonly checkpointEvery?: number;
  /** Go on from `checkpoint`. The corpus and options must be those that wrote it. */
  readonly resume?: boolean;
  /** Refuse a job that needs more bytes than this, before allocating them. */
  readonly memoryLimit?: number;
  /** The other processes, each with its share of the corpus. See {@linkcode joinMpi}. */
  readonly ranks?: Ranks;
  /** Hears how far training has come, several times a second. */
  readonly onProgress?: (progress: Progress) => void;
  /** Hears of seed words that the vocabulary lacks. */
  readonly onNotice?: (message: string) => void;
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
  Pick<TrainOptions, "iterations" | "evaluateEvery"> {}

/** The most topics in a model. */
const MOST_TOPICS = 10_000;

/** The rules of {@linkcode TrainOptions}. */
export const TRAIN_RULES: Record<keyof TrainOptions, Rule> = {
  workers: wholeNumber(1),
  signal: SIGNAL,
  topics: between(1, MOST_TOPICS),
  algorithm: oneOf("auto", "cgs", "cvb0"),
  init: oneOf("random", "smart"),
  iterations: between(0, 100_000_000),
  alpha: between(1e-6, 1e4, false),
  beta: between(1e-6, 1e4, false),
  priors: oneOf("fixed", "symmetric", "asymmetric"),
  seed: between(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  rounds: wholeNumber(1),
  evaluateEvery: wholeNumber(0),
  heldOut: {
    ...NUMBER,
    remedy: (share: number) => !(share >= 0 && share < 1) && "use a share below 1, such as 0.1",
  },
  seedWords: {
    type: "an array of { name, words }",
    hasType: (value) =>
      Array.isArray(value) &&
      value.every((topic) =>
        typeof topic?.name === "string" && Array.isArray(topic.words) &&
        topic.words.every(STRING.hasType)
      ),
  },
  checkpoint: STRING,
  checkpointEvery: between(0, 1e9, false),
  resume: BOOLEAN,
  memoryLimit: between(0, Infinity, false),
  ranks: {
    type: "an object with rank, size, allGather and sum",
    hasType: (value) => typeof (value as Ranks | null)?.sum === "function",
  },
  onProgress: FUNCTION,
  onNotice: FUNCTION,
};

/** Checks the options of training, and fills in the defaults that do not depend on the corpus. */
export function resolveSettings(options: TrainOptions): Omit<TrainSettings, "alpha" | "beta"> {
  check(options, TRAIN_RULES, "train");
  const { topics = 20, algorithm = "auto", init = "random", seed = 0, rounds = 16 } = options;
  const { heldOut = 0, iterations, evaluateEvery } = options;
  const isGiven = options.alpha !== undefined || options.beta !== undefined;
  const priors = options.priors ?? (isGiven ? "fixed" : "asymmetric");
  const seeded = options.seedWords?.length ?? 0;
  if (seeded > topics) {
    throw new OptionError(
      `Cannot train as there are seed words for ${seeded} topics and --topics is ${topics}: ` +
        "ask for more topics",
    );
  }
  if (options.resume && options.checkpoint === undefined) {
    throw new OptionError('Cannot resume as "checkpoint" is not given: name the file');
  }
  return {
    ...{ topics, algorithm, init, iterations, priors },
    ...{ seed, rounds, evaluateEvery, heldOut },
  };
}

/** How many workers to start for work that keeps at most so many busy. */
export function workersFor({ workers }: WorkOptions, mostUseful: number): number {
  const wanted = workers ?? Math.min(navigator.hardwareConcurrency, Math.floor(mostUseful));
  return Math.max(1, Math.min(wanted, MOST_WORKERS));
}
