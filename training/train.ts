import { gatherData } from "../cluster/collectives.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { prepareLanguage } from "../corpus/tokenize/tokenizer.ts";
import { quote, quoteSome } from "../internal/errors.ts";
import { omit } from "../internal/options/option.ts";
import { describe } from "../internal/options/rules.ts";
import { withStepsOf } from "../model/earlier_steps.ts";
import { bestOverlaps } from "../model/overlap.ts";
import { workersFor } from "../workers/pool.ts";
import { keepWorkers } from "../workers/spare_workers.ts";
import { anchorsFrom, MAX_ANCHOR_TOKENS, withAnchors } from "./anchors.ts";
import { type Assembled, assembleModel } from "./assemble.ts";
import { identifySettings } from "./checkpoint.ts";
import { readHandCodes } from "./codes/hand_codes.ts";
import { learnCodes } from "./codes/learn.ts";
import type { CodeScores } from "./codes/scores.ts";
import { hasConverged } from "./convergence.ts";
import {
  MAX_WARM_BETA,
  PLAIN_PRIORS,
  SMALL_CORPUS,
  START_STRENGTH,
  warmAlpha,
  warmBeta,
} from "./constants.ts";
import { alignModel } from "./earlier_model.ts";
import { trainOn } from "./novelty.ts";
import type { Changes } from "./novelty/changes.ts";
import { hiddenTopics, resolveSettings, type TrainOptions, type TrainSettings } from "./options.ts";
import { listPassages } from "./passages.ts";
import { chooseRecipe } from "./recipe.ts";
import { runRecipe } from "./run_recipe.ts";
import type { HistoryPoint, Stage } from "./schedule.ts";
import { Seeds } from "./seed_words.ts";
import { Session } from "./session.ts";
import { estimateStability } from "./stability.ts";
import { chooseTopicCount } from "./topic_count.ts";
import { sessionOptions, type Training } from "./training.ts";
import { isSparseQuicker, usefulWorkers } from "./tuning.ts";

/** A trained model, and how its training went. */
export interface TrainResult extends Assembled {
  /** The tokens that were trained on. */
  readonly tokens: number;
  /** The number of sweeps. */
  readonly iterations: number;
  /** The sweeps by kind, in order. */
  readonly stages: Stage[];
  /** The training perplexity after the last sweep. Lower is better. */
  readonly trainingPerplexity: number;
  /** The training perplexity along the way. */
  readonly history: HistoryPoint[];
  /** Whether the fit had stopped changing. Only a single chain of 60 sweeps or more measures it. */
  readonly converged?: boolean;
  /** True when `iterations` left too few sweeps to trust. */
  readonly hurried?: boolean;
  /** The seconds from the corpus to the model. After a resume, only those since. */
  readonly trainSeconds: number;
  /** The tokens swept in each of those seconds, leaving out a small corpus's trial runs. */
  readonly tokensPerSecond: number;
  /** The seed words that the vocabulary lacks. */
  readonly missingSeedWords: string[];
  /**
   * How far each topic comes back under another seed: an estimate of its overlap with its best
   * match there, from 0 to 1. Null without the default recipe's short chains.
   */
  readonly stability: number[] | null;
  /** Without `topics`, why there are fewer than 20. */
  readonly topicsReason?: string;
  /** With `from`, the topics' sizes in the new documents, and which are new or grew. */
  readonly changes?: Changes;
  /**
   * With `codes`, how well the model agrees with hand codes that it has not seen. The sweeps and
   * training perplexities are then those of the topics that were found first, without the codes.
   */
  readonly codes?: CodeScores;
  /** The options that give this model again. */
  readonly settings: TrainSettings;
}

/** The seed of a small corpus's trial runs. It is not the user's, so that no seed changes the size. */
const TRIAL_SEED = Number.MIN_SAFE_INTEGER + 1;

/**
 * Finds a corpus's topics, on workers. The same corpus and options give the same model, bit for bit,
 * on any number of workers. It prints nothing, and leaves the caller's event loop free.
 *
 * @param corpus The documents, from {@linkcode readCorpus} or {@linkcode buildCorpus}.
 * @param options The number of topics, and anything else that should differ from the defaults.
 * @returns The model, and figures on its training.
 *
 * @example Find two topics
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, train } from "@polya/lda";
 *
 * const corpus = buildCorpus([
 *   ...Array(30).fill(["tide", "harbor", "tide", "sail"]),
 *   ...Array(20).fill(["oven", "flour", "oven", "yeast"]),
 * ]);
 * const { model } = await train(corpus, { topics: 2, seed: 1 });
 *
 * assert.equal(model.topWords(0, 1)[0].word, "tide");
 * ```
 */
export async function train(corpus: Corpus, options: TrainOptions = {}): Promise<TrainResult> {
  const began = performance.now();
  if (typeof corpus?.tokensOf !== "function") {
    throw new TypeError(
      `Cannot train as the corpus is ${describe(corpus)}: pass one from readCorpus or buildCorpus`,
    );
  }
  const result = await (options.codes === undefined ? trainTopics : trainCodes)(corpus, options);
  return { ...result, trainSeconds: (performance.now() - began) / 1000 };
}

/** Finds as many topics as the model will have, and learns the codes with their help. */
async function trainCodes(corpus: Corpus, options: TrainOptions): Promise<TrainResult> {
  using _ = keepWorkers();
  const handCodes = readHandCodes(corpus, resolveSettings(options).codes!, options);
  const { topics = handCodes.names.length } = options;
  const training = await prepare(corpus, { ...options, topics });
  const found = omit(await fit(training), "consensusShare");
  return { ...found, stability: null, ...await learnCodes(training, handCodes, found.model) };
}

/** Finds topics from the words alone, or from seed words or an earlier model. */
async function trainTopics(corpus: Corpus, options: TrainOptions): Promise<TrainResult> {
  const training = await prepare(corpus, options);
  const { seeds: { missing }, passages } = training;
  if (missing.length > 0) {
    options.onNotice?.(`The vocabulary lacks these seed words: ${quoteSome(missing, 50)}`);
  }
  if (options.from) return await trainOn(training, { prepare, fit });
  const result = await (passages.total.tokens < SMALL_CORPUS ? trainSmall : fit)(training);
  for (const name of result.droppedSeedNames ?? []) {
    options.onNotice?.(
      `No topic is named ${quote(name)}, as other words than its seeds came to lead it. ` +
        "The documents may say little of it, or say it in other words.",
    );
  }
  return result;
}

/** Trains so many topics once, for a caller that compares seeds itself. */
export async function trainOnce(
  corpus: Corpus,
  options: TrainOptions & { readonly topics: number },
): Promise<TrainResult> {
  return await fit(await prepare(corpus, options));
}

/** Runs on a small corpus cost little, so trial runs choose the size and check the stability. */
async function trainSmall(training: Training): Promise<TrainResult> {
  using _ = keepWorkers();
  const { corpus, options, settings } = training;
  const common = omit(options, "algorithm", "iterations", "checkpoint", "resume", "onProgress");
  const trials: TrainResult[] = [];
  const trialOf = async (topics: number): Promise<TrainResult> => {
    trials[topics] ??= await trainOnce(corpus, { ...common, topics, seed: TRIAL_SEED });
    return trials[topics];
  };
  const { topics, reason } = options.topics === undefined
    ? await chooseTopicCount(training, async (topics) => (await trialOf(topics)).stability!)
    : { topics: options.topics };
  if (reason) options.onNotice?.(reason);
  const result = {
    ...await trainOnce(corpus, { ...options, topics }),
    ...reason && { topicsReason: reason },
  };
  // A budget of sweeps is spent exactly.
  if (!result.stability || settings.iterations !== undefined) return result;
  // One other seed says about as much as the estimate does, and their mean says more than either.
  const overlaps = bestOverlaps(result.model, (await trialOf(topics)).model);
  const stability = result.stability.map((estimate, topic) => (estimate + overlaps[topic]) / 2);
  return { ...result, stability };
}

/** Runs the recipe, and makes the model. */
async function fit(training: Training): Promise<TrainResult> {
  const began = performance.now();
  const { corpus, options, settings, passages, anchors } = training;
  const { stages, activeTopicFactor, shortness, isUnderBudget } = chooseRecipe(training);
  const lexicon = options.from ? withStepsOf(options.from, corpus, options) : corpus;
  const workerCount = workersFor(options, usefulWorkers(passages, settings.rounds, corpus.ranks));
  using _ = keepWorkers(workerCount);

  // The kept chain's session has room for all that the stages will ask of it.
  const algorithms = new Set(
    stages.map(({ algorithm }) => algorithm === "cvb0" ? algorithm : "cgs"),
  );
  const strength = stages.some(({ anchored }) => anchored) ? START_STRENGTH : 0;
  const withStart = passages.frequencies.map((tokens) =>
    tokens + Math.min(strength * tokens, MAX_ANCHOR_TOKENS)
  );
  using session = await Session.open(passages, {
    ...sessionOptions(training),
    topicCount: settings.topics,
    workerCount,
    algorithms: [...algorithms].sort(),
    activeTopicFactor,
    isSparse: algorithms.has("cgs") && isSparseQuicker(settings.topics, passages),
    capacities: withAnchors(withStart, anchors),
  });

  const run = await runRecipe(training, stages, session);
  const { state, diagnostics, tokensSwept } = run;
  const trained = await assembleModel(run, lexicon, shortness);
  const converged = state.isSettled || hasConverged(state.checks);
  const hurried = isUnderBudget ?? converged === undefined;
  const trainSeconds = (performance.now() - began) / 1000;
  return {
    ...trained,
    stability: await estimateStability(trained.model, run),
    tokens: passages.total.tokens,
    iterations: state.sweep,
    stages: diagnostics.stages,
    trainingPerplexity: diagnostics.history.at(-1)!.trainingPerplexity,
    history: diagnostics.history,
    ...converged !== undefined && { converged },
    ...hurried && { hurried },
    trainSeconds,
    tokensPerSecond: tokensSwept / trainSeconds,
    missingSeedWords: training.seeds.missing,
    settings: { ...settings, topics: settings.topics - hiddenTopics(options.from) },
  };
}

/** Checks the options, and works out all that follows from them and the corpus. */
async function prepare(corpus: Corpus, options: TrainOptions): Promise<Training> {
  const chosen = resolveSettings(options);
  const { signal, seedWords = [], from } = options;
  const { ranks } = corpus;
  if (options.ranks && options.ranks.size !== ranks.size) {
    throw new RangeError(
      'Cannot train as the corpus was read for other ranks: give "ranks" to readCorpus',
    );
  }
  signal?.throwIfAborted();
  const identity = identifySettings({ ...chosen, alpha: options.alpha, beta: options.beta }, from);
  if (gatherData(ranks, identity).some((other) => other !== identity)) {
    throw new Error("Cannot train as the ranks were given different options: give all the same");
  }
  const earlier = from && alignModel(from, corpus.vocabulary, chosen.topics);
  const passages = await listPassages(corpus, {
    ...chosen,
    signal,
    vocabularySize: earlier?.vocabulary.length,
  });
  const { tokens } = passages.total;
  if (tokens === 0) {
    throw new RangeError("Cannot train as no document has a word: check the input");
  }

  if (seedWords.length > 0) await prepareLanguage(corpus.preprocessing);
  const seeds = new Seeds(seedWords, corpus, passages.frequencies);
  const { algorithm, priors, topics } = chosen;
  const round = (prior: number): number => Number(prior.toPrecision(2));
  const first = algorithm !== "auto" || priors !== "asymmetric" ? PLAIN_PRIORS : {
    alpha: round(warmAlpha(topics, tokens / passages.total.passages)),
    beta: round(
      Math.min(warmBeta(topics, tokens, passages.frequencies.length), MAX_WARM_BETA.keptChain),
    ),
  };
  const settings = {
    ...chosen,
    alpha: options.alpha ?? first.alpha,
    beta: options.beta ?? first.beta,
  };
  const anchors = [...seeds.anchors];
  if (earlier) {
    anchors.push(...await anchorsFrom({ counts: earlier.wordTopic, topicCount: topics }, options));
  }
  return { corpus, options, settings, passages, seeds, anchors, earlier };
}
