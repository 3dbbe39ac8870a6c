import { indexOfLargest } from "../internal/largest.ts";
import { type Coding, confidenceOf } from "./confidence.ts";
import { editShares, shareLeft } from "./edit.ts";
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
    /** Only under a model with codes: the chance that `topic` is right. Only a hand code has 1. */
    readonly confidence?: number;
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
    /** Null under a model with codes. */
    readonly confidence?: null;
  };

/** What turns the trained topics' shares into a document's topics. */
export interface Finishing {
  /** Where an edit has sent each trained topic. */
  readonly targets?: TopicModel["targets"];
  readonly coding?: Coding;
}

/** A model's confidence as users see it: to three decimals, and below a hand code's. */
export function roundConfidence(confidence: number): number {
  return Math.min(Math.round(1000 * confidence), 999) / 1000;
}

/**
 * A document's topics, from the shares of its passages, each weighed by its length.
 *
 * @param rows A row of shares for each passage.
 * @param unknownTokens Its tokens that the model does not know.
 */
export function joinPassages(
  passages: readonly Uint32Array[],
  rows: Float64Array,
  { targets, coding }: Finishing,
  unknownTokens?: number,
): Inference {
  if (passages.length === 0) {
    const confidence = coding && { confidence: null };
    return { status: "empty", tokens: 0, topic: null, shares: null, ...confidence };
  }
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
  // What belongs to a dropped code is no evidence for the others.
  const left = coding && targets ? shareLeft(shares, targets) : 1;
  if (targets) editShares(shares, targets);
  const topic = indexOfLargest(shares);
  if (!coding) return { status: "ok", tokens, topic, shares };
  const confidence = left * confidenceOf(coding, { tokens, unknownTokens, shares });
  return { status: "ok", tokens, topic, shares, confidence: roundConfidence(confidence) };
}
