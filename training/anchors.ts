// Anchors are tokens that topics are made to hold, beyond the documents' own. They act as a larger
// beta for those words in those topics, and so they need nothing of the kernels.

/** Some anchors, as lists side by side. */
export interface Anchors {
  readonly words: readonly number[];
  readonly topics: readonly number[];
  readonly tokens: readonly number[];
  /**
   * Whether they only draw their words to their topics. They are then left out of the topics' totals,
   * so that they do not crowd out other words, and out of every measurement.
   */
  readonly isPull?: boolean;
}

/** The most anchor tokens of one word, so that its counts still fit 31 bits. */
export const MAX_ANCHOR_TOKENS = 2 ** 28;

/**
 * Makes anchors from a row of topics for each word. Rounding is carried along each row.
 *
 * @param totalOf The tokens that a word's anchors should sum to, given the sum of its row.
 */
export function anchorsFrom(
  counts: Float32Array,
  topicCount: number,
  totalOf: (word: number, sum: number) => number,
): Anchors {
  const words = [];
  const topics = [];
  const tokens = [];
  for (let word = 0; word < counts.length / topicCount; word++) {
    const row = word * topicCount;
    let sum = 0;
    for (let topic = 0; topic < topicCount; topic++) sum += counts[row + topic];
    const scale = Math.min(totalOf(word, sum), MAX_ANCHOR_TOKENS) / sum;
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
  return { words, topics, tokens };
}

/** Each word's tokens with those of some anchors. */
export function withAnchors(frequencies: Float64Array, anchors: readonly Anchors[]): Float64Array {
  const sums = frequencies.slice();
  for (const { words, tokens } of anchors) {
    for (let index = 0; index < words.length; index++) sums[words[index]] += tokens[index];
  }
  return sums;
}
