// Finds the topics that are mostly one text: a long document, or the near-copies of a short one.
// They come back under every seed and have the best coherence, but are no theme of the corpus.

import { gatherData, sumCounts } from "../../cluster/collectives.ts";
import { ALONE, type Ranks } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { selectDocuments } from "../../corpus/split.ts";
import { Yielder } from "../../internal/event_loop.ts";
import { inferBlocks } from "../../model/infer.ts";
import type { TopicModel } from "../../model/topic_model.ts";

/** Texts are summed in this many bins for each topic, so that those of one bin are far less than it. */
const BINS_PER_TOPIC = 256;

/** The least hash of any three tokens in a row (MinHash), which near-copies mostly share. */
function signatureOf(tokens: Uint32Array): number {
  let least = Infinity;
  let window = 0;
  for (let index = 0; index < tokens.length; index++) {
    // A token is shifted out of the 32 bits after three steps.
    window = window << 11 ^ Math.imul(tokens[index] + 1, 0x9e3779b1);
    const hash = Math.imul(window ^ window >>> 15, 0x85ebca6b) >>> 2;
    if (hash < least && index >= Math.min(2, tokens.length - 1)) least = hash;
  }
  return least;
}

/** Whether most of a topic's tokens are of a document's words. */
function covers(words: readonly number[], model: TopicModel, topic: number): boolean {
  const { wordTopic, topicCount, topicTokens } = model;
  const held = words.reduce((sum, word) => sum + wordTopic[word * topicCount + topic], 0);
  return 2 * held > topicTokens[topic];
}

/** Those of some topics of which one text supplies most tokens. Every rank gets the same answer. */
export async function findSingleTexts(
  model: TopicModel,
  topics: readonly number[],
  corpus: Corpus,
  { ranks = ALONE, signal }: { ranks?: Ranks; signal?: AbortSignal },
): Promise<Set<number>> {
  const yielder = new Yielder(signal);
  const signatures = new Uint32Array(corpus.documentCount);
  const bins = new Float64Array(BINS_PER_TOPIC * model.topicCount);
  for (let document = 0; document < signatures.length; document++) {
    const tokens = corpus.tokensOf(document);
    signatures[document] = signatureOf(tokens);
    bins[signatures[document] % bins.length] += tokens.length;
    if (yielder.isDue(tokens.length)) await yielder.yieldToEventLoop();
  }
  sumCounts(ranks, bins);

  // Only a text that is large enough, and has a topic's words, need be inferred. Most corpora have none.
  const smallest = Math.min(...topics.map((topic) => model.topicTokens[topic]));
  const suspects: { document: number; covered: number[] }[] = [];
  for (let document = 0; document < signatures.length; document++) {
    const most = 2 * bins[signatures[document] % bins.length];
    if (most <= smallest) continue;
    const words = [...new Set(corpus.tokensOf(document))];
    const covered = topics
      .filter((topic) => most > model.topicTokens[topic] && covers(words, model, topic));
    if (covered.length > 0) suspects.push({ document, covered });
    if (yielder.isDue(words.length + topics.length)) await yielder.yieldToEventLoop();
  }

  const supplies: [topic: number, signature: number, tokens: number][] = [];
  if (suspects.length > 0) {
    const chosen = selectDocuments(corpus, suspects.map(({ document }) => document));
    const blocks = inferBlocks(model, [chosen], { workers: 1, signal });
    for await (const { first, inferences } of blocks) {
      inferences.forEach(({ tokens, shares }, index) => {
        const { document, covered } = suspects[first + index];
        for (const topic of covered) {
          supplies.push([topic, signatures[document], Math.round(tokens * shares![topic])]);
        }
      });
    }
  }
  const texts = Map.groupBy(
    gatherData(ranks, supplies).flat(),
    (supply) => `${supply.slice(0, 2)}`,
  );
  const single = texts.values().filter((copies) =>
    2 * copies.reduce((sum, [, , tokens]) => sum + tokens, 0) > model.topicTokens[copies[0][0]]
  );
  return new Set(single.map(([[topic]]) => topic));
}
