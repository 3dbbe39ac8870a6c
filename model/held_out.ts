import { sumCounts } from "../cluster/collectives.ts";
import type { Ranks } from "../cluster/ranks.ts";
import type { WorkOptions } from "../internal/options/work.ts";
import { completeSlice, PARTS_OF_A_NAT } from "./completion.ts";
import { mapSlices } from "./infer.ts";
import { sharedCounts, type Tokens } from "./slicing.ts";
import type { TopicModel } from "./topic_model.ts";

/** How well a model predicts documents that it has not seen. */
export interface Completion {
  /** The perplexity of the scored tokens, or null when there are none. Lower is better. */
  readonly heldOutPerplexity: number | null;
  /** The number of tokens that were predicted. */
  readonly scoredTokens: number;
  /** The tokens left out because training saw none of their word, as can happen after a split. */
  readonly unseenTokens: number;
}

/**
 * Document completion: infers each document's topics from its tokens at even positions, and scores
 * those at odd positions. A bag of words is shuffled first.
 */
export async function completeDocuments(
  model: TopicModel,
  corpus: Tokens & { ranks: Ranks; preprocessing: { chunk: number; ordered: boolean } },
  options: WorkOptions = {},
): Promise<Completion> {
  // Inference uses an edited model's topics as they were trained, and so must the prediction.
  const { wordTopic, wordTokens, topicTokens, beta } = model.trained;
  const { chunk, ordered } = corpus.preprocessing;
  const job = { chunk, ordered, wordTopic: sharedCounts(wordTopic), wordTokens, topicTokens, beta };
  const slices = mapSlices(model, [corpus], completeSlice, (slice) => slice, job, options);
  const sums = new Float64Array(3);
  for await (const { result } of slices) {
    for (const [index, value] of result.entries()) sums[index] += value;
  }
  const [likelihood, scoredTokens, unseenTokens] = sumCounts(corpus.ranks, sums);
  const perplexity = Math.exp(-likelihood / PARTS_OF_A_NAT / scoredTokens);
  return { heldOutPerplexity: scoredTokens > 0 ? perplexity : null, scoredTokens, unseenTokens };
}
