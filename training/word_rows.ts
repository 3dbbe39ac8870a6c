// Loops over tables with a row of topics for each word, which workers share by words.

import { TRUSTED_TOKENS } from "./constants.ts";
import type { Range } from "./ranges.ts";

/** The most that rounding can leave a word's counts off: a share of its tokens, or this many. */
const MAX_ROUNDING = { share: 0.1, tokens: 0.5 };

function sumOfRow(counts: Float32Array, start: number, end: number): number {
  let sum = 0;
  for (let cell = start; cell < end; cell++) sum += counts[cell];
  return sum;
}

/** Moves some rows of a running sum to `counts`, as means. */
export function takeMeans(
  [first, end]: Range,
  { sums, stride, counts, topicCount, summed }:
    & Record<"sums" | "counts", Float32Array>
    & Record<"stride" | "topicCount" | "summed", number>,
): void {
  for (let word = first; word < end; word++) {
    for (let topic = 0; topic < topicCount; topic++) {
      const sum = sums[word * stride + topic];
      if (sum === 0) continue;
      counts[word * topicCount + topic] = sum / summed;
      sums[word * stride + topic] = 0;
    }
  }
}

/**
 * Makes each word's counts sum to its frequency, and those of any consensus too. More than rounding's
 * error is a fault, and throws.
 */
export function finishRows(
  [first, last]: Range,
  { wordTopic, frequencies, consensus }: {
    wordTopic: Float32Array;
    frequencies: Float64Array;
    consensus?: Float32Array;
  },
): void {
  const topicCount = wordTopic.length / frequencies.length;
  for (let word = first; word < last; word++) {
    const frequency = frequencies[word];
    const start = word * topicCount;
    const end = start + topicCount;
    const sum = sumOfRow(wordTopic, start, end);
    if (
      !(Math.abs(sum - frequency) <= Math.max(MAX_ROUNDING.share * frequency, MAX_ROUNDING.tokens))
    ) {
      throw new Error(
        `Cannot make the model as a word with ${frequency} tokens has counts of ${sum}: please report this fault`,
      );
    }
    for (let cell = start; sum !== frequency && cell < end; cell++) {
      wordTopic[cell] *= frequency / sum;
    }
    if (!consensus) continue;

    // The consensus may come from a sample, so a word that the sample saw seldom leans on the chain's counts.
    const seen = sumOfRow(consensus, start, end);
    const doubt = frequency > 0 ? TRUSTED_TOKENS * Math.max(1 - seen / frequency, 0) : 1;
    for (let cell = start; cell < end; cell++) {
      consensus[cell] = (consensus[cell] * frequency + wordTopic[cell] * doubt) / (seen + doubt);
    }
  }
}
