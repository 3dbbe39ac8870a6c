// Both updates in plain TypeScript: the tests' oracle for the kernels, and the benchmarks' baseline.

import type { Priors } from "../engine/priors.ts";

/** The counts that one document sees, with its own tokens in them. The updates change them. */
export interface PlainCounts extends Priors {
  /** A row of topics for each word. */
  readonly wordTopic: Float64Array;
  readonly topicTotals: Float64Array;
  /** The document's own count of each topic. */
  readonly documentTopic: Float64Array;
}

/** Adds some tokens of a word to a topic, or takes them out. */
export function addTokens(counts: PlainCounts, word: number, topic: number, tokens: number): void {
  counts.documentTopic[topic] += tokens;
  counts.wordTopic[word * counts.alpha.length + topic] += tokens;
  counts.topicTotals[topic] += tokens;
}

/** Weighs each topic for a token that is not in the counts, and returns the sum. */
function weigh(counts: PlainCounts, word: number, weights: Float64Array): number {
  const { alpha, beta, wordTopic, topicTotals, documentTopic } = counts;
  const topicCount = alpha.length;
  const betaSum = beta * wordTopic.length / topicCount;
  let sum = 0;
  for (let topic = 0; topic < topicCount; topic++) {
    weights[topic] = (documentTopic[topic] + alpha[topic]) *
      (wordTopic[word * topicCount + topic] + beta) / (topicTotals[topic] + betaSum);
    sum += weights[topic];
  }
  return sum;
}

/** Picks the topic of a document's token from weights with the given sum. */
export type Draw = (weights: Float64Array, sum: number, token: number) => number;

/** Draws in proportion to the weights, given a source of numbers from 0 to 1. */
export function drawWith(random: () => number): Draw {
  return (weights, sum) => {
    let left = random() * sum;
    let topic = 0;
    while (topic < weights.length - 1 && left >= weights[topic]) left -= weights[topic++];
    return topic;
  };
}

/** Draws a new assignment for each of a document's tokens in turn. */
export function plainCgs(
  counts: PlainCounts,
  words: ArrayLike<number>,
  assignments: Uint16Array,
  draw: Draw,
): void {
  const weights = new Float64Array(counts.alpha.length);
  for (let token = 0; token < words.length; token++) {
    addTokens(counts, words[token], assignments[token], -1);
    assignments[token] = draw(weights, weigh(counts, words[token], weights), token);
    addTokens(counts, words[token], assignments[token], 1);
  }
}

/** A word in a document, with its number of tokens and their distribution over topics. */
export interface PlainPair {
  readonly word: number;
  readonly count: number;
  readonly responsibility: Float64Array;
}

/** Updates the responsibility of each of a document's pairs in turn. */
export function plainCvb0(counts: PlainCounts, pairs: readonly PlainPair[]): void {
  const weights = new Float64Array(counts.alpha.length);
  for (const { word, count, responsibility } of pairs) {
    for (let topic = 0; topic < weights.length; topic++) {
      addTokens(counts, word, topic, -responsibility[topic]);
    }
    const sum = weigh(counts, word, weights);
    for (let topic = 0; topic < weights.length; topic++) {
      const old = responsibility[topic];
      responsibility[topic] = weights[topic] / sum;
      addTokens(counts, word, topic, old + count * (responsibility[topic] - old));
    }
  }
}
