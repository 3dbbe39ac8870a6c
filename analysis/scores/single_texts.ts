// Finds the topics that are mostly one text: a long document, or the near-copies of a short one.
// They may come back under every seed and have the best coherence, but are no theme of the corpus.

import { gatherData, sumCounts } from "../../cluster/collectives.ts";
import { ALONE, positionOf, type Ranks } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { selectDocuments } from "../../corpus/split.ts";
import { Yielder } from "../../internal/event_loop.ts";
import { inferBlocks } from "../../model/infer.ts";
import type { TopicModel } from "../../model/topic_model.ts";

/** The part of a topic that makes it one text's. Copies pile on few words, so less leads it. */
const PARTS = { alone: 1 / 2, copied: 1 / 3 };

/** Many people write the same few words, so a text with fewer different ones has no copies. */
const MIN_COPIED_WORDS = 8;

/** A near-copy shares this part of a text's trigrams, as when one word in eight has changed. */
const SHARED_TRIGRAMS = 0.4;

/** Copies are looked for where the texts of one signature come to this part of a topic. */
const SUSPECT_PART = 1 / 8;

/** Signatures are summed in so many bins for each topic, which keeps a bin far below that part. */
const BINS_PER_TOPIC = 512;

/** A text that may supply a topic, by its position in the input, and the part that it must. */
type Suspect = { readonly topic: number; readonly text: number; readonly part: number };

/** A hash of the three tokens that end at an index. */
function trigramAt(tokens: Uint32Array, index: number): number {
  const sum = tokens[index] + Math.imul(tokens[index - 1], 0x9e3779b1) +
    Math.imul(tokens[index - 2], 0x85ebca6b);
  return Math.imul(sum ^ sum >>> 15, 0xc2b2ae35) >>> 2;
}

function trigramsOf(tokens: Uint32Array): Set<number> {
  return new Set(tokens.subarray(2).map((_, index) => trigramAt(tokens, index + 2)));
}

/** The least trigram (MinHash), which many of a text's near-copies share. */
function signatureOf(tokens: Uint32Array): number {
  let least = 2 ** 30 - 1;
  for (let index = 2; index < tokens.length; index++) {
    least = Math.min(least, trigramAt(tokens, index));
  }
  return least;
}

/** Those of some topics that have under so many tokens, and over a part of them in some words. */
function topicsWithin(
  words: ReadonlySet<number>,
  { limit, part }: Record<"limit" | "part", number>,
  topics: readonly number[],
  { wordTopic, topicCount, topicTokens }: TopicModel,
): number[] {
  return topics.filter((topic) => {
    if (topicTokens[topic] >= limit) return false;
    let held = 0;
    for (const word of words) held += wordTopic[word * topicCount + topic];
    return held > part * topicTokens[topic];
  });
}

/** The documents that may supply a topic, alone or as copies. Most corpora have none. */
async function findSuspects(
  model: TopicModel,
  topics: readonly number[],
  corpus: Corpus,
  ranks: Ranks,
  yielder: Yielder,
): Promise<Map<number, Suspect[]>> {
  const binOf = new Uint32Array(corpus.documentCount);
  const bins = new Float64Array(BINS_PER_TOPIC * model.topicCount);
  for (let document = 0; document < binOf.length; document++) {
    const tokens = corpus.tokensOf(document);
    binOf[document] = signatureOf(tokens) % bins.length;
    if (tokens.length >= MIN_COPIED_WORDS) bins[binOf[document]] += tokens.length;
    if (yielder.isDue(tokens.length)) await yielder.yieldToEventLoop();
  }
  sumCounts(ranks, bins);

  const smallest = Math.min(...topics.map((topic) => model.topicTokens[topic]));
  const suspects = new Map<number, Suspect[]>();
  const originals: (Suspect & { tokens: number[] })[] = [];
  let unclaimed = topics;
  for (let document = 0; document < binOf.length; document++) {
    const tokens = corpus.tokensOf(document);
    const binned = bins[binOf[document]];
    const alone = { limit: tokens.length / PARTS.alone, part: PARTS.alone };
    const hasCopies = binned > 2 * tokens.length;
    const copied = { limit: hasCopies ? binned / SUSPECT_PART : 0, part: PARTS.copied };
    if (Math.max(alone.limit, copied.limit) <= smallest) continue;
    const words = new Set(tokens);
    const text = positionOf(document, ranks);
    const own = topicsWithin(words, alone, topics, model).map((topic) => ({
      topic,
      text,
      part: alone.part,
    }));
    if (own.length > 0) suspects.set(document, own);
    if (words.size < MIN_COPIED_WORDS) continue;
    for (const topic of topicsWithin(words, copied, unclaimed, model)) {
      originals.push({ topic, text, part: copied.part, tokens: [...tokens] });
      unclaimed = unclaimed.filter((other) => other !== topic);
    }
    if (yielder.isDue(words.size * topics.length)) await yielder.yieldToEventLoop();
  }

  const inOrder = gatherData(ranks, originals).flat().sort((a, b) => a.text - b.text);
  for (const [topic, [{ text, part, tokens }]] of Map.groupBy(inOrder, ({ topic }) => topic)) {
    const trigrams = trigramsOf(Uint32Array.from(tokens));
    for (let document = 0; document < binOf.length; document++) {
      const other = corpus.tokensOf(document);
      const least = SHARED_TRIGRAMS * Math.max(trigrams.size, other.length - 2);
      let shared = 0;
      for (let index = 2; least <= trigrams.size && index < other.length; index++) {
        if (trigrams.has(trigramAt(other, index))) shared++;
      }
      if (yielder.isDue(other.length)) await yielder.yieldToEventLoop();
      if (shared < least) continue;
      const others = suspects.get(document)?.filter((suspect) => suspect.topic !== topic) ?? [];
      suspects.set(document, [...others, { topic, text, part }]);
    }
  }
  return suspects;
}

/** Those of some topics that one text supplies. Every rank gets the same answer. */
export async function findSingleTexts(
  model: TopicModel,
  topics: readonly number[],
  corpus: Corpus,
  { ranks = ALONE, signal }: { ranks?: Ranks; signal?: AbortSignal },
): Promise<Set<number>> {
  const suspects = await findSuspects(model, topics, corpus, ranks, new Yielder(signal));
  const supplies: (Suspect & { tokens: number })[] = [];
  if (suspects.size > 0) {
    const chosen = selectDocuments(corpus, suspects.keys());
    const suspected = [...suspects.values()];
    const blocks = inferBlocks(model, [chosen], { workers: 1, signal });
    for await (const { first, inferences } of blocks) {
      inferences.forEach(({ tokens, shares }, index) => {
        for (const suspect of suspected[first + index]) {
          supplies.push({ ...suspect, tokens: Math.round(tokens * shares![suspect.topic]) });
        }
      });
    }
  }
  const all = gatherData(ranks, supplies).flat();
  const byText = Map.groupBy(all, ({ topic, text }) => `${topic} ${text}`);
  const single = byText.values().filter((copies) => {
    const [{ topic, part }] = copies;
    return copies.reduce((sum, { tokens }) => sum + tokens, 0) > part * model.topicTokens[topic];
  });
  return new Set(single.map(([{ topic }]) => topic));
}
