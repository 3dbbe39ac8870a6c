// Minka's fixed point for a Dirichlet prior, from histograms of the counts:
//
//   alpha[k] *= sum over d of (digamma(count[d, k] + alpha[k]) - digamma(alpha[k]))
//             / sum over d of (digamma(length[d] + alphaSum) - digamma(alphaSum))
//
// Beta is the same with topics for documents and words for topics, and one value for all words.
// CVB0's counts vary less than samples do, so its priors come out higher than CGS's.

import { mean, sum } from "../internal/mean.ts";

/** Alpha for each topic, and beta for every word. */
export interface Priors {
  readonly alpha: readonly number[];
  readonly beta: number;
}

/** How many documents or words have each count. Counts below 32 have a bin each; above, a doubling has 16. */
export class Histograms {
  /** A row for each bin, with a column for each topic, one for lengths, and one for words' counts. */
  readonly cells: Int32Array;
  readonly #width: number;

  /** Makes empty histograms for counts up to `largest`. */
  constructor(readonly topicCount: number, largest: number) {
    this.#width = topicCount + 2;
    this.cells = new Int32Array((binOf(Math.min(2 * largest, 2 ** 31 - 1)) + 1) * this.#width);
  }

  /** Tallies a document's length, and its count of each topic. */
  addDocument(length: number, counts: Float32Array, random: () => number): void {
    this.#addRow(counts, 0, 1, random);
    this.#add(this.topicCount, length);
  }

  /** Tallies a word's count in each topic. */
  addWord(counts: Float32Array, random: () => number): void {
    this.#addRow(counts, this.topicCount + 1, 0, random);
  }

  /** Rounds fractions at random. A `step` of 0 keeps to one column. */
  #addRow(counts: Float32Array, column: number, step: number, random: () => number): void {
    for (let topic = 0; topic < counts.length; topic++) {
      const count = counts[topic];
      if (count > 0) {
        this.#add(
          column + step * topic,
          Number.isInteger(count) ? count : Math.floor(count + random()),
        );
      }
    }
  }

  #add(column: number, count: number): void {
    this.cells[binOf(count) * this.#width + column]++;
  }

  /** Each column's counts that are not zero, with how often they come. */
  columns(): Column[] {
    const { cells } = this;
    const width = this.#width;
    const columns = Array.from({ length: width }, (): [number, number][] => []);
    for (let cell = width; cell < cells.length; cell++) {
      if (cells[cell] > 0) {
        columns[cell % width].push([middleOf(Math.floor(cell / width)), cells[cell]]);
      }
    }
    return columns;
  }
}

/** What priors are learned from. */
export interface Tallies {
  readonly histograms: Histograms;
  /** The tokens of each topic. */
  readonly topicTotals: readonly number[];
  readonly vocabularySize: number;
}

// Counts that are all alike, as in one document, send the estimates to zero or without bound.
const MIN_PRIOR = 1e-4;
const MAX_PRIOR = 100;

/** The derivative of the log of the gamma function, for a positive number. */
export function digamma(x: number): number {
  let sum = 0;
  for (; x < 8; x++) sum -= 1 / x;
  const f = 1 / (x * x);
  return sum + Math.log(x) - 0.5 / x - f * (1 / 12 - f * (1 / 120 - f * (1 / 252 - f / 240)));
}

function binOf(count: number): number {
  const doublings = Math.max(27 - Math.clz32(count), 0);
  return 16 * doublings + (count >> doublings);
}

function middleOf(bin: number): number {
  if (bin < 32) return bin;
  return (16.5 + bin % 16) * (1 << (bin >> 4) - 1) - 0.5;
}

type Column = readonly (readonly [count: number, times: number])[];

function evidence(column: Column, prior: number): number {
  const base = digamma(prior);
  let sum = 0;
  for (const [count, times] of column) sum += times * (digamma(count + prior) - base);
  return sum;
}

function bounded(prior: number, greatest = MAX_PRIOR): number {
  return Math.fround(Math.min(Math.max(prior, MIN_PRIOR), greatest));
}

/** Takes some steps towards the priors that make the counts most likely. */
export function learnPriors(
  priors: Priors,
  { histograms, topicTotals, vocabularySize }: Tallies,
  isSymmetric: boolean,
  steps: number,
): Priors {
  const topicCount = topicTotals.length;
  const columns = histograms.columns();
  const [lengths, wordCounts] = columns.splice(topicCount);
  const totals = topicTotals.map((total) => [total, 1] as const);
  // In a tiny corpus the likeliest beta outweighs a topic's own tokens, and all topics become alike.
  const meanCount = mean(topicTotals) / vocabularySize;
  const greatestBeta = Math.min(Math.max(meanCount / 4, 0.01), MAX_PRIOR);
  let { alpha, beta } = priors;
  for (let step = 0; step < steps; step++) {
    const ofLengths = evidence(lengths, sum(alpha));
    const ofTopics = columns.map((column, topic) => evidence(column, alpha[topic]));
    const ofAll = mean(ofTopics);
    alpha = alpha.map((value, topic) =>
      bounded(value * (isSymmetric ? ofAll : ofTopics[topic]) / ofLengths)
    );
    const ofTotals = vocabularySize * evidence(totals, vocabularySize * beta);
    beta = bounded(beta * evidence(wordCounts, beta) / ofTotals, greatestBeta);
  }
  return { alpha, beta };
}
