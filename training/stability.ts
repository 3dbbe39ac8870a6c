// A topic's stability is how far it comes back under another seed: its overlap with its best match
// there. Training again would double the time, but the short chains are runs under other seeds too,
// so their topics stand in. bench/calibration/stability.ts checks the figure against real runs.

import { mean } from "../internal/mean.ts";
import { overlapTable } from "../model/overlap.ts";
import { leadingWords } from "../model/top_words.ts";
import type { TopicModel } from "../model/topic_model.ts";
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

/**
 * Counts the consensus's leading words in the first chains: a row of all their topics for each word.
 *
 * @param firstTopics Each chain's first column, and then the number of columns.
 */
export function* countChains(run: RecipeRun, firstTopics: number[]): Generator<void> {
  const { settings: { topics: topicCount }, passages: { frequencies, ranks } } = run;
  const { words: tokens, chains } = run.ensemble!;
  const leading = leadingWords(
    { topicCount, wordTopic: run.consensus! },
    Math.ceil(COMPARED_WORDS / topicCount),
  );
  const words = [...new Set(leading.flat())];
  // All other words share one last row, which is not used.
  const rowOf = new Uint16Array(frequencies.length).fill(words.length);
  for (const [row, word] of words.entries()) rowOf[word] = row;
  const rows = new Uint16Array(tokens.length);
  for (let token = 0; token < tokens.length; token++) rows[token] = rowOf[tokens[token]];

  const columns = firstTopics.at(-1)!;
  const counts = new Int32Array((words.length + 1) * columns);
  for (const [chain, first] of firstTopics.slice(0, -1).entries()) {
    const { assignments } = chains[chain];
    for (let token = 0; token < rows.length; token++) {
      counts[rows[token] * columns + first + assignments[token]]++;
    }
    yield;
  }
  ranks.sum(counts);
  run.chainCounts = counts.subarray(0, -columns);
  run.diagnostics.chains = { words, firstTopics };
}

/** Estimates each topic's stability, from 0 to 1, if {@linkcode countChains} has run. */
export function estimateStability(
  { topicCount, wordTopic }: TopicModel,
  { diagnostics, chainCounts }: RecipeRun,
): number[] | null {
  if (!diagnostics.chains) return null;
  const { words, firstTopics } = diagnostics.chains;
  const vocabulary = words.map(String);
  const own = new Float32Array(words.length * topicCount);
  words.forEach((word, row) =>
    own.set(wordTopic.subarray(word * topicCount, (word + 1) * topicCount), row * topicCount)
  );
  return overlapTable(
    { vocabulary, topicCount, wordTopic: own },
    { vocabulary, topicCount: firstTopics.at(-1)!, wordTopic: new Float32Array(chainCounts!) },
  ).map((row) => {
    const best = firstTopics.slice(1).map((end, chain) =>
      Math.max(...row.subarray(firstTopics[chain], end))
    );
    // A consensus mends the mistakes of single chains, so the better half says more than all do.
    const rising = best.sort((a, b) => a - b);
    const overlap = mean(rising.slice(Math.floor(rising.length / 2)));
    return overlap + Math.min(FINISH_GAIN, (1 - overlap) / 2);
  });
}
