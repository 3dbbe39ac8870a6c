import { gatherData } from "../cluster/collectives.ts";
import { ALONE } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { prepareLanguage } from "../corpus/tokenize/tokenizer.ts";
import type { Algorithm } from "../engine/layout.ts";
import { quoteSome } from "../internal/errors.ts";
import { describe } from "../internal/options/rules.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { workersFor } from "../workers/pool.ts";
import { keepWorkers } from "../workers/spare_workers.ts";
import { anchorsFrom, MAX_ANCHOR_TOKENS, withAnchors } from "./anchors.ts";
import { assembleModel } from "./assemble.ts";
import { identifySettings } from "./checkpoint.ts";
import { isUnconverged } from "./convergence.ts";
import { firstPriors } from "./corpus_shape.ts";
import { alignModel } from "./earlier_model.ts";
import { resolveSettings, type TrainOptions, type TrainSettings } from "./options.ts";
import { listPassages } from "./passages.ts";
import { chooseRecipe } from "./recipe.ts";
import { runRecipe } from "./run_recipe.ts";
import type { HistoryPoint, Stage } from "./schedule.ts";
import { findSeeds } from "./seed_words.ts";
import { Session } from "./session.ts";
import { firstAlgorithm, START_STRENGTH } from "./start.ts";
import type { Training } from "./training.ts";
import { isSparseQuicker, usefulWorkers } from "./tuning.ts";

/** A trained model, and how its training went. */
export interface TrainResult {
  /** The topics. */
  readonly model: TopicModel;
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
  /** False when the fit was still changing at the end. */
  readonly converged: boolean;
  /** The seconds from the corpus to the model. After a resume, only those since. */
  readonly trainSeconds: number;
  /** The tokens swept in each of those seconds. */
  readonly tokensPerSecond: number;
  /** The seed words that the vocabulary lacks. */
  readonly missingSeedWords: string[];
  /** How far the default recipe's independent chains agree on each topic, from 0 to 1. Null after a single chain. */
  readonly stability: number[] | null;
  /** For short texts, how much of the model is the chains' consensus itself, from 0 to 1. */
  readonly consensusShare?: number;
  /** With `from`, how far each of its topics still overlaps what it was, from 0 to 1. */
  readonly drift?: number[];
  /** The options that give this model again. */
  readonly settings: TrainSettings;
}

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
  const training = await prepare(corpus, options), { settings, passages, recipe } = training;
  const workerCount = workersFor(options, usefulWorkers(passages, settings.rounds, training.ranks));
  using _ = keepWorkers(workerCount);
  using session = await openSession(training, workerCount);
  const { position, consensus, tokensSwept } = await runRecipe(training, session, corpus);
  const trained = await assembleModel(training, corpus, await session.takeCounts(), {
    position,
    consensus,
  });
  const trainSeconds = (performance.now() - began) / 1000;
  return {
    ...trained,
    tokens: passages.total.tokens,
    iterations: position.sweep,
    stages: position.stages,
    trainingPerplexity: position.history.at(-1)!.trainingPerplexity,
    history: position.history,
    converged: settings.algorithm === "auto"
      ? !recipe.isHurried
      : position.isSettled || !isUnconverged(position.checks),
    trainSeconds,
    tokensPerSecond: tokensSwept / trainSeconds,
    missingSeedWords: training.seeds.missing,
    settings,
  };
}

/** Opens the session of the chain that is kept, with room for all that the recipe will ask of it. */
function openSession(training: Training, workerCount: number): Promise<Session> {
  const { options, settings, passages, ranks, recipe, anchors, earlier } = training;
  const algorithms = new Set<Algorithm>([
    firstAlgorithm(training),
    ...recipe.stages.map(({ algorithm }) => algorithm === "cvb0" ? algorithm : "cgs"),
  ]);
  const strength = recipe.chains.length > 0 || earlier ? START_STRENGTH : 0;
  const withStart = passages.frequencies.map((tokens) =>
    tokens + Math.min(strength * tokens, MAX_ANCHOR_TOKENS)
  );
  return Session.open(passages, {
    topicCount: settings.topics,
    rounds: settings.rounds,
    workerCount,
    ranks,
    signal: options.signal,
    memoryLimit: options.memoryLimit,
    algorithms: [...algorithms].sort(),
    breadth: recipe.breadth,
    isSmart: settings.init === "smart",
    isSparse: algorithms.has("cgs") && isSparseQuicker(settings.topics, passages),
    capacities: withAnchors(withStart, anchors),
  });
}

/** Checks the options, and works out all that follows from them and the corpus. */
async function prepare(corpus: Corpus, options: TrainOptions): Promise<Training> {
  const chosen = resolveSettings(options),
    { ranks = ALONE, signal, seedWords = [], from } = options;
  signal?.throwIfAborted();
  const identity = identifySettings({ ...chosen, alpha: options.alpha, beta: options.beta }, from);
  if (gatherData(ranks, identity).some((other) => other !== identity)) {
    throw new Error("Cannot train as the ranks were given different options: give all the same");
  }
  const earlier = from && alignModel(from, corpus.vocabulary, chosen.topics);
  const passages = await listPassages(corpus, {
    ...chosen,
    ranks,
    signal,
    vocabularySize: earlier?.vocabulary.length,
  });
  if (passages.total.tokens === 0) {
    throw new RangeError("Cannot train as no document has a word: check the input");
  }

  if (seedWords.length > 0) await prepareLanguage(corpus.preprocessing);
  const seeds = findSeeds(seedWords, corpus, passages.frequencies);
  if (seeds.missing.length > 0) {
    options.onNotice?.(`The vocabulary lacks these seed words: ${quoteSome(seeds.missing, 50)}`);
  }
  const first = firstPriors(chosen, passages);
  const settings = {
    ...chosen,
    alpha: options.alpha ?? first.alpha,
    beta: options.beta ?? first.beta,
  };
  const recipe = chooseRecipe(settings, passages, ranks, earlier !== undefined);
  const anchors = [...seeds.anchors];
  if (earlier) anchors.push(anchorsFrom(earlier.wordTopic, settings.topics, (_, sum) => sum));
  return { options, settings, passages, seeds, ranks, recipe, anchors, earlier };
}
