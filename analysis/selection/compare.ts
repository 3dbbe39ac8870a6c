import type { Corpus } from "../../corpus/corpus.ts";
import { COMPARE } from "../option_table.ts";
import { check, withDefaults } from "../../internal/options/option.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import type { SeriesOptions, TrainOptions } from "../../training/options.ts";
import type { HistoryPoint } from "../../training/schedule.ts";
import { train } from "../../training/train.ts";
import { keepWorkers } from "../../workers/spare_workers.ts";
import { findDuplicates, LISTED_WORDS } from "../scores/diagnostics.ts";

/** Options of {@linkcode compare}. */
export interface CompareOptions extends SeriesOptions, Pick<TrainOptions, "topics"> {}

/** One of the four ways to train. */
export interface ComparedRun {
  /** The algorithm. */
  readonly algorithm: "cgs" | "cvb0";
  /** The start. */
  readonly init: "random" | "smart";
  /** True where CVB0 kept only some topics for each document, to save memory. */
  readonly approximate?: boolean;
  /** Where training perplexity stopped falling, or null if it never did. */
  readonly turn: HistoryPoint | null;
  /** The training perplexity after the last sweep. Lower is better. */
  readonly trainingPerplexity: number;
  /** The seconds of training, with a perplexity after every sweep. */
  readonly trainSeconds: number;
  /** The most topics that have one and the same first word at the end. */
  readonly sharedTopWord: number;
  /** The number of topics that share most of their top 20 words with another, at the end. */
  readonly duplicatedTopics: number;
  /** The training perplexity after every sweep. */
  readonly history: HistoryPoint[];
  /** Each topic's top 20 words at the turn, the largest topic first. */
  readonly wordsAtTurn: string[][] | null;
  /** The same at the end. */
  readonly wordsAtEnd: string[][];
}

/** Four runs on one corpus. */
export interface Comparison {
  /** The number of documents. */
  readonly documents: number;
  /** The number of words. */
  readonly vocabulary: number;
  /** The number of tokens. */
  readonly tokens: number;
  /** The number of topics. */
  readonly topics: number;
  /** The sweeps of each run. */
  readonly iterations: number;
  /** The prior on a document's topics that each run began with. */
  readonly alpha: number;
  /** The prior on a topic's words that each run began with. */
  readonly beta: number;
  /** CGS and then CVB0, each from a random and then a smart start. */
  readonly runs: ComparedRun[];
}

/**
 * The sweep that is the `patience`th in a row to set no new minimum. CVB0 from a random start first
 * crosses a plateau, so sweeps count only once the perplexity has fallen by 1%.
 */
export function findTurn(history: readonly HistoryPoint[], patience: number): HistoryPoint | null {
  let least = Infinity;
  let since = 0;
  for (const point of history) {
    if (point.trainingPerplexity < least) {
      least = point.trainingPerplexity;
      since = 0;
    } else if (least < 0.99 * history[0].trainingPerplexity && ++since === patience) return point;
  }
  return null;
}

// Dead topics are listed too: their likeness to each other is what the comparison shows.
function wordsOf(model: TopicModel): string[][] {
  return model.alpha.map((_, topic) => model.topWords(topic, LISTED_WORDS).map(({ word }) => word));
}

/**
 * Trains CGS and CVB0, each from a random and a smart start.
 *
 * @param corpus The documents.
 * @param options The defaults are 50 topics, 200 sweeps, and alpha and beta fixed at 0.5.
 * @returns Each run's curve, turn, time and topics.
 *
 * @example Compare on a small corpus
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, compare } from "@polya/lda";
 *
 * const corpus = buildCorpus([["tide", "sail", "tide"], ["oven", "flour", "oven"]]);
 * const { runs } = await compare(corpus, { topics: 2, iterations: 10 });
 *
 * assert.deepEqual(runs.map(({ algorithm }) => algorithm), ["cgs", "cgs", "cvb0", "cvb0"]);
 * ```
 */
export async function compare(corpus: Corpus, options: CompareOptions = {}): Promise<Comparison> {
  check(options, COMPARE, "compare");
  const settings = withDefaults(options, COMPARE) as Required<CompareOptions>;
  const { topics, iterations, alpha, beta } = settings;
  using _ = keepWorkers();
  const runs: ComparedRun[] = [];
  for (const algorithm of ["cgs", "cvb0"] as const) {
    for (const init of ["random", "smart"] as const) {
      const name = `${algorithm.toUpperCase()}, ${init} start`;
      const common = { ...settings, algorithm, init, onProgress: undefined };
      const { model, history, stages, trainingPerplexity, trainSeconds } = await train(corpus, {
        ...common,
        evaluateEvery: 1,
        onProgress: (progress) => options.onProgress?.(progress, name),
      });
      // Sampling is noisy, so CGS gets a second chance.
      const turn = findTurn(history, algorithm === "cgs" ? 2 : 1);
      // Runs repeat exactly, so a shorter one ends in the state at the turn.
      const atTurn = turn && await train(corpus, { ...common, iterations: turn.iteration });
      const wordsAtEnd = wordsOf(model);
      const byFirstWord = Map.groupBy(wordsAtEnd.filter(({ length }) => length), ([word]) => word);
      runs.push({
        algorithm,
        init,
        ...stages.some(({ approximate }) => approximate) && { approximate: true },
        turn,
        trainingPerplexity,
        trainSeconds,
        sharedTopWord: Math.max(0, ...byFirstWord.values().map(({ length }) => length)),
        duplicatedTopics: findDuplicates(wordsAtEnd).flat().length,
        history,
        wordsAtTurn: atTurn && wordsOf(atTurn.model),
        wordsAtEnd,
      });
    }
  }
  return {
    documents: corpus.documentCount,
    vocabulary: corpus.vocabulary.length,
    tokens: corpus.tokenCount,
    topics,
    iterations,
    alpha,
    beta,
    runs,
  };
}
