// A topic's stability is how far it comes back under another seed: its overlap with its best match
// there. Training again would double the time, but the short chains are runs under other seeds too,
// so their topics stand in. bench/calibration/stability.ts checks the figure against real runs.

import { mean } from "../internal/mean.ts";
import { bestOverlaps } from "../model/overlap.ts";
import { leadingWords } from "../model/top_words.ts";
import type { TopicModel } from "../model/topic_model.ts";
import type { Ensemble } from "./consensus/profiles.ts";
import { type Range, sharedArray, shareOut } from "./ranges.ts";
import type { RecipeRun } from "./schedule.ts";

/** Over nine in ten topics from the first stability come back by 0.6, and most below the second do not. */
const SOLID = 0.75;
export const WEAK = 0.6;

/** Topics are compared on at most this many words, which bounds the time and the memory. */
const COMPARED_WORDS = 4000;

/** Finished runs overlap by this much more than the short chains do, on long texts and short. */
const FINISH_GAIN = 0.08;

/** What a stability says of a topic. It goes by the two decimals that are shown. */
export function verdictAt(stability: number): "solid" | "uncertain" | "weak" {
  const shown = Number(stability.toFixed(2));
  if (shown >= SOLID) return "solid";
  return shown < WEAK ? "weak" : "uncertain";
}

/** Counts some chains' tokens, each chain in a table with a row of topics for each compared word. */
export function countChainWords(
  [first, end]: Range,
  { words, chains, topicCount, rowOf, cells, counts }:
    & Ensemble
    & { rowOf: Uint16Array; cells: number; counts: Int32Array },
): void {
  for (let chain = first; chain < end; chain++) {
    const assignments = chains[chain];
    // All other words share one last row, which is not used.
    const own = new Int32Array(cells + topicCount);
    for (let token = 0; token < words.length; token++) {
      own[rowOf[words[token]] * topicCount + assignments[token]]++;
    }
    counts.set(own.subarray(0, cells), chain * cells);
  }
}

/** Counts the consensus's leading words in so many of the first chains. */
export async function countChains(run: RecipeRun, count: number): Promise<void> {
  const { settings: { topics: topicCount }, passages: { frequencies, ranks } } = run;
  const ensemble = run.ensemble!;
  const model = { topicCount, wordTopic: run.consensus! };
  const words = [...new Set(leadingWords(model, Math.ceil(COMPARED_WORDS / topicCount)).flat())];
  const rowOf = sharedArray(Uint16Array, frequencies.length).fill(words.length);
  for (const [row, word] of words.entries()) rowOf[word] = row;
  const cells = words.length * ensemble.topicCount;
  const counts = sharedArray(Int32Array, count * cells);
  const loop = { count, nanoseconds: 3 * count * ensemble.words.length };
  await shareOut(countChainWords, { ...ensemble, rowOf, cells, counts }, loop, run.session.work);
  ranks.sum(counts);
  run.chainCounts = counts;
  run.diagnostics.chains = { words, count };
}

/** For each of some chains, each of the model's topics' overlap with its best match there. */
export function matchChains(
  [first, end]: Range,
  { own, topicCount, counts, cells }:
    & { own: Float32Array; counts: Int32Array }
    & Record<"topicCount" | "cells", number>,
): number[][] {
  const vocabulary = Array.from({ length: own.length / topicCount }, (_, word) => String(word));
  return Array.from({ length: end - first }, (_, index) => {
    const start = (first + index) * cells;
    const wordTopic = new Float32Array(counts.subarray(start, start + cells));
    return bestOverlaps(
      { vocabulary, topicCount, wordTopic: own },
      { vocabulary, topicCount: cells / vocabulary.length, wordTopic },
    );
  });
}

/** Estimates each topic's stability, from 0 to 1, if {@linkcode countChains} has run. */
export async function estimateStability(
  { topicCount, wordTopic }: TopicModel,
  { diagnostics, chainCounts: counts, session }: RecipeRun,
): Promise<number[] | null> {
  if (!diagnostics.chains || !counts?.length) return null;
  const { words, count } = diagnostics.chains;
  const own = sharedArray(Float32Array, words.length * topicCount);
  words.forEach((word, row) =>
    own.set(wordTopic.subarray(word * topicCount, (word + 1) * topicCount), row * topicCount)
  );
  const common = { own, topicCount, counts, cells: counts.length / count };
  const loop = { count, nanoseconds: 20 * counts.length };
  const chains = (await shareOut(matchChains, common, loop, session.work)).flat();
  return Array.from({ length: topicCount }, (_, topic) => {
    // A consensus mends the mistakes of single chains, so the better half says more than all do.
    const rising = chains.map((best) => best[topic]).sort((a, b) => a - b);
    const overlap = mean(rising.slice(Math.floor(rising.length / 2)));
    return overlap + Math.min(FINISH_GAIN, (1 - overlap) / 2);
  });
}
