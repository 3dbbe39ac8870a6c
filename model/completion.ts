// Document completion for one slice, on any thread.

import { cutPassages } from "../corpus/passages.ts";
import { shuffle } from "../internal/random.ts";
import { type FixedTopics, inferPassages } from "./inferrer.ts";
import { documentsIn, type Slice } from "./slice.ts";
import type { TopicModel } from "./topic_model.ts";

/** What predicts a passage's tokens. */
interface Predictor
  extends FixedTopics, Pick<TopicModel, "wordTopic" | "wordTokens" | "topicTokens" | "beta"> {
  readonly ordered: boolean;
}

/** Log-likelihoods are rounded to whole numbers, which add up alike on any number of ranks. */
export const PARTS_OF_A_NAT = 2 ** 18;

/** The weighted sum of one word's counts. Two sums run side by side, so that neither waits. */
function weighRow(weights: Float64Array, counts: Float32Array, row: number): number {
  let even = 0;
  let odd = 0;
  let topic = 0;
  for (; topic + 1 < weights.length; topic += 2) {
    even += weights[topic] * counts[row + topic];
    odd += weights[topic + 1] * counts[row + topic + 1];
  }
  return even + odd + (topic < weights.length ? weights[topic] * counts[row + topic] : 0);
}

/** A slice's log-likelihood, its scored tokens and its unseen ones. */
export function completeSlice(slice: Slice, predictor: Predictor): number[] {
  const { chunk, ordered, wordTopic, wordTokens, topicTokens, beta } = predictor;
  const topicCount = topicTokens.length;
  const scales = topicTokens.map((tokens) => 1 / (tokens + wordTokens.length * beta));
  const weights = new Float64Array(topicCount);
  let likelihood = 0;
  let scoredTokens = 0;
  let unseenTokens = 0;
  const passages = documentsIn(slice).flatMap((all) => cutPassages(all, chunk)).map(
    (all) => {
      const tokens = all.filter((word) => wordTokens[word] > 0);
      unseenTokens += all.length - tokens.length;
      return ordered ? tokens : shuffle(tokens, tokens.length);
    },
  );
  const evens = passages.map((tokens) =>
    new Uint32Array(Math.ceil(tokens.length / 2)).map((_, index) => tokens[2 * index])
  );
  const shares = inferPassages(evens, predictor);
  passages.forEach((tokens, passage) => {
    let smoothing = 0;
    let nats = 0;
    for (let topic = 0; topic < topicCount; topic++) {
      weights[topic] = scales[topic] * shares[passage * topicCount + topic];
      smoothing += beta * weights[topic];
    }
    for (let index = 1; index < tokens.length; index += 2) {
      scoredTokens++;
      nats += Math.log(smoothing + weighRow(weights, wordTopic, tokens[index] * topicCount));
    }
    likelihood += Math.round(nats * PARTS_OF_A_NAT);
  });
  return [likelihood, scoredTokens, unseenTokens];
}
