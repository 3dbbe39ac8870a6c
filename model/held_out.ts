import { sumCounts } from "../cluster/collectives.ts";
import { ALONE, type Ranks } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import type { WorkOptions } from "../internal/options/work.ts";
import { shuffle } from "../internal/random.ts";
import { passageBlocks } from "./infer.ts";
import { ParallelInferrer } from "./parallel_inferrer.ts";
import type { TopicModel } from "./topic_model.ts";
import { workersFor } from "../workers/pool.ts";

/** How well a model predicts documents that it has not seen. */
export interface Completion {
  /** The perplexity of the scored tokens, or null when there are none. Lower is better. */
  readonly heldOutPerplexity: number | null;
  /** The number of tokens that were predicted. */
  readonly scoredTokens: number;
  /** The tokens left out because training saw none of their word, as can happen after a split. */
  readonly unseenTokens: number;
}

/** Log-likelihoods are rounded to whole numbers, which add up alike on any number of ranks. */
const PARTS_OF_A_NAT = 2 ** 18;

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

/**
 * Document completion: infers each document's topics from its tokens at even positions, and scores
 * those at odd positions. A bag of words is shuffled first.
 */
export function completeDocuments(
  model: TopicModel,
  corpus: Corpus,
  options: WorkOptions = {},
): Promise<Completion> {
  const blocks = passageBlocks(corpus, model.topicCount, workersFor(options, Infinity));
  return completePassages(model, blocks, corpus.preprocessing.ordered, {
    ...options,
    ranks: corpus.ranks,
  });
}

/** The same for blocks of documents, each of which is a list of its passages. */
export async function completePassages(
  model: TopicModel,
  blocks: Iterable<Uint32Array[][]>,
  isOrdered: boolean,
  options: WorkOptions & { ranks?: Ranks },
): Promise<Completion> {
  // Inference uses an edited model's topics as they were trained, and so must the prediction.
  const { topicCount, wordTopic, wordTokens, topicTokens, beta } = model.trained;
  const scales = topicTokens.map((tokens) => 1 / (tokens + wordTokens.length * beta));
  const weights = new Float64Array(topicCount);
  using inferrer = new ParallelInferrer(model, workersFor(options, Infinity), options.signal);
  let likelihood = 0;
  let scoredTokens = 0;
  let unseenTokens = 0;
  for (const block of blocks) {
    const passages = block.flat().map((all) => {
      const tokens = all.filter((word) => wordTokens[word] > 0);
      unseenTokens += all.length - tokens.length;
      return isOrdered ? tokens : shuffle(tokens, tokens.length);
    });
    const evens = passages.map((tokens) =>
      new Uint32Array(Math.ceil(tokens.length / 2)).map((_, index) => tokens[2 * index])
    );
    const shares = await inferrer.shares(evens);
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
  }
  const own = Float64Array.of(likelihood, scoredTokens, unseenTokens);
  [likelihood, scoredTokens, unseenTokens] = sumCounts(options.ranks ?? ALONE, own);
  const perplexity = Math.exp(-likelihood / PARTS_OF_A_NAT / scoredTokens);
  return { heldOutPerplexity: scoredTokens > 0 ? perplexity : null, scoredTokens, unseenTokens };
}
