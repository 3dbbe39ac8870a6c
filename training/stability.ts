// A topic's stability is how far it comes back under another seed: its overlap with its best match
// there. Training again would double the time, but the short chains are runs under other seeds too,
// so their topics stand in. bench/calibration/stability.ts checks the figure against real runs.

import type { Ranks } from "../cluster/ranks.ts";
import { mean } from "../internal/mean.ts";
import { bestOverlaps } from "../model/overlap.ts";
import { leadingWords } from "../model/top_words.ts";
import type { TopicModel } from "../model/topic_model.ts";
import type { Ensemble } from "./consensus/profiles.ts";

/** Over nine in ten topics from the first stability come back by 0.6, and most below the second do not. */
const SOLID = 0.75;
export const WEAK = 0.6;

/** Topics are compared on at most this many words, which bounds the time and the memory. */
const COMPARED_WORDS = 4000;

/** Finished runs overlap by this much more than the short chains do, on long texts and short. */
const FINISH_GAIN = 0.08;

/** What the short chains' topics are counted on. */
export interface ChainShape {
  /** The compared words. */
  readonly words: readonly number[];
  /** Each chain's number of topics. */
  readonly topicCounts: readonly number[];
}

/** What a stability says of a topic. It goes by the two decimals that are shown. */
export function verdictAt(stability: number): "solid" | "uncertain" | "weak" {
  const shown = Number(stability.toFixed(2));
  if (shown >= SOLID) return "solid";
  return shown < WEAK ? "weak" : "uncertain";
}

/** Counts the consensus's leading words: for one chain after another, a row of topics for each. */
export function* countChains(
  { words: tokens, chains }: Ensemble,
  consensus: Pick<TopicModel, "topicCount" | "wordTopic">,
  ranks: Ranks,
): Generator<void, { shape: ChainShape; counts: Int32Array }> {
  const { topicCount, wordTopic } = consensus;
  const leading = leadingWords(consensus, Math.ceil(COMPARED_WORDS / topicCount));
  const words = [...new Set(leading.flat())];
  // All other words share one last row, which is not used.
  const rowOf = new Uint16Array(wordTopic.length / topicCount).fill(words.length);
  for (const [row, word] of words.entries()) rowOf[word] = row;
  const rows = new Uint16Array(tokens.length);
  for (let token = 0; token < tokens.length; token++) rows[token] = rowOf[tokens[token]];

  const topicCounts = chains.map((chain) => chain.topicCount);
  const counts = new Int32Array((words.length + 1) * topicCounts.reduce((sum, n) => sum + n));
  let first = 0;
  for (const { topicCount, assignments } of chains) {
    for (let token = 0; token < rows.length; token++) {
      counts[first + rows[token] * topicCount + assignments[token]]++;
    }
    first += (words.length + 1) * topicCount;
    yield;
  }
  ranks.sum(counts);
  return { shape: { words, topicCounts }, counts };
}

/** Estimates each topic's stability, from 0 to 1, from what {@linkcode countChains} gave. */
export function estimateStability(
  { topicCount, wordTopic, vocabulary: allWords }: TopicModel,
  { words, topicCounts }: ChainShape,
  counts: Int32Array,
): number[] {
  const vocabulary = words.map((word) => allWords[word]);
  const own = { vocabulary, topicCount, wordTopic: new Float32Array(words.length * topicCount) };
  words.forEach((word, row) =>
    own.wordTopic.set(
      wordTopic.subarray(word * topicCount, (word + 1) * topicCount),
      row * topicCount,
    )
  );
  let first = 0;
  const byChain = topicCounts.map((topicCount) => {
    const wordTopic = new Float32Array(counts.subarray(first, first + words.length * topicCount));
    first += (words.length + 1) * topicCount;
    return bestOverlaps(own, { vocabulary, topicCount, wordTopic });
  });
  return byChain[0].map((_, topic) => {
    // A consensus mends the mistakes of single chains, so the better half says more than all do.
    const rising = byChain.map((overlaps) => overlaps[topic]).sort((a, b) => a - b);
    const overlap = mean(rising.slice(Math.floor(rising.length / 2)));
    return overlap + Math.min(FINISH_GAIN, (1 - overlap) / 2);
  });
}
