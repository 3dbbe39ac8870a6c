import { editShares } from "./edit.ts";
import type { TopicModel } from "./topic_model.ts";

/** A document's topics. */
export type Inference =
  | {
    /** The document has words that the model knows. */
    readonly status: "ok";
    /** Its number of known tokens. */
    readonly tokens: number;
    /** The topic with the largest share. */
    readonly topic: number;
    /** Each topic's share. They sum to 1. */
    readonly shares: number[];
  }
  | {
    /** The document has no word that the model knows, so nothing can be said of it. */
    readonly status: "empty";
    /** Always 0. */
    readonly tokens: 0;
    /** Always null. */
    readonly topic: null;
    /** Always null. */
    readonly shares: null;
  };

/**
 * A document's topics, from the shares of its passages, each weighed by its length.
 *
 * @param rows A row of shares for each passage.
 * @param targets Where an edit has sent each topic.
 */
export function joinPassages(
  passages: readonly Uint32Array[],
  rows: Float64Array,
  targets?: TopicModel["targets"],
): Inference {
  if (passages.length === 0) return { status: "empty", tokens: 0, topic: null, shares: null };
  const tokens = passages.reduce((sum, { length }) => sum + length, 0);
  const topicCount = rows.length / passages.length;
  const shares = new Array<number>(topicCount);
  passages.forEach(({ length }, passage) => {
    const weight = length / tokens;
    const row = passage * topicCount;
    for (let topic = 0; topic < topicCount; topic++) {
      shares[topic] = (passage === 0 ? 0 : shares[topic]) + weight * rows[row + topic];
    }
  });
  if (targets) editShares(shares, targets);
  return { status: "ok", tokens, topic: leadingTopic(shares), shares };
}

/** The topic with the largest share. Of equal ones, it is the first. */
export function leadingTopic(shares: ArrayLike<number>): number {
  let best = 0;
  for (let topic = 1; topic < shares.length; topic++) {
    if (shares[topic] > shares[best]) best = topic;
  }
  return best;
}
