// Anchors are tokens that topics are made to hold, beyond the documents' own. They act as a larger
// beta for those words in those topics, and so they need nothing of the kernels.

import type { WorkOptions } from "../internal/options/work.ts";
import { moving } from "../internal/worker.ts";
import { type Range, shareOut } from "./ranges.ts";

/** Some anchors, as lists side by side. */
export interface Anchors {
  readonly words: ArrayLike<number>;
  readonly topics: ArrayLike<number>;
  readonly tokens: ArrayLike<number>;
  /**
   * Whether they only draw their words to their topics. They are then left out of the topics' totals,
   * so that they do not crowd out other words, and out of every measurement.
   */
  readonly isPull?: boolean;
}

/** The most anchor tokens of one word, so that its counts still fit 31 bits. */
export const MAX_ANCHOR_TOKENS = 2 ** 28;

/** A row of topics for each word, and the tokens that each word's anchors sum to if not its row's sum. */
interface Rows {
  readonly counts: Float32Array;
  readonly topicCount: number;
  readonly totals?: Float64Array;
}

/** Makes the anchors of some words. Rounding is carried along each row. */
export function listAnchors([first, end]: Range, { counts, topicCount, totals }: Rows): Anchors {
  const words = [];
  const topics = [];
  const tokens = [];
  for (let word = first; word < end; word++) {
    const row = word * topicCount;
    let sum = 0;
    for (let topic = 0; topic < topicCount; topic++) sum += counts[row + topic];
    const scale = Math.min(totals?.[word] ?? sum, MAX_ANCHOR_TOKENS) / sum;
    let carried = 0.5;
    for (let topic = 0; scale > 0 && topic < topicCount; topic++) {
      carried += counts[row + topic] * scale;
      if (!(carried >= 1)) continue;
      words.push(word);
      topics.push(topic);
      tokens.push(Math.floor(carried));
      carried -= Math.floor(carried);
    }
  }
  const lists = [words, topics, tokens].map((list) => new Int32Array(list));
  return moving({ words: lists[0], topics: lists[1], tokens: lists[2] }, ...lists);
}

/** Makes the anchors of all words, in parts. */
export function anchorsFrom(rows: Rows, work: WorkOptions): Promise<Anchors[]> {
  const { counts: { length }, topicCount } = rows;
  return shareOut(listAnchors, rows, { count: length / topicCount, nanoseconds: 5 * length }, work);
}

/** Each word's tokens with those of some anchors. */
export function withAnchors(frequencies: Float64Array, anchors: readonly Anchors[]): Float64Array {
  const sums = frequencies.slice();
  for (const { words, tokens } of anchors) {
    for (let index = 0; index < words.length; index++) sums[words[index]] += tokens[index];
  }
  return sums;
}
