// Finds the topics that are mostly one text: a long document, or the near-copies of a short one.
// They may come back under every seed and have the best coherence, whether or not they are themes.

import { gatherData, sumCounts } from "../../cluster/collectives.ts";
import { positionOf } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { selectDocuments } from "../../corpus/split.ts";
import { inferBlocks } from "../../model/infer.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import { visitDocuments } from "./visit.ts";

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

/** The least trigram (MinHash), which many of a text's near-copies share. */
function signatureOf(tokens: Uint32Array): number {
  let least = 2 ** 30 - 1;
  for (let index = 2; index < tokens.length; index++) {
    least = Math.min(least, trigramAt(tokens, index));
  }
  return least;
}

/** A text that may have copies enough to supply a topic. */
type Original = Suspect & { readonly trigrams: number[] };

/** Goes through the documents, and gives those that may supply a topic. Most corpora have none. */
async function findSuspects(
  { topicCount, topicTokens, wordTopic }: TopicModel,
  topics: readonly number[],
  corpus: Corpus,
  signal?: AbortSignal,
): Promise<Map<number, Suspect[]>> {
  const suspects = new Map<number, Suspect[]>();
  // A document stands for one text in each topic: the last that it was found to be.
  const addSuspect = (document: number, suspect: Suspect): void => {
    const others = suspects.get(document)?.filter(({ topic }) => topic !== suspect.topic) ?? [];
    suspects.set(document, [...others, suspect]);
  };

  // Sum the tokens of the documents that have one signature, or share a bin by chance.
  const binOf = new Uint32Array(corpus.documentCount);
  const bins = new Float64Array(BINS_PER_TOPIC * topicCount);
  await visitDocuments(corpus, signal, (tokens, document) => {
    binOf[document] = signatureOf(tokens) % bins.length;
    if (tokens.length >= MIN_COPIED_WORDS) bins[binOf[document]] += tokens.length;
  });
  sumCounts(corpus.ranks, bins);

  // Find the documents that are long enough alone, and each topic's first that may have copies.
  const bySize = topics.toSorted((a, b) => topicTokens[a] - topicTokens[b]);
  const originals = new Map<number, Original>();
  await visitDocuments(corpus, signal, (tokens, document) => {
    const binned = bins[binOf[document]];
    const aloneLimit = tokens.length / PARTS.alone;
    const hasCopies = binned > 2 * tokens.length;
    const limit = hasCopies ? binned / SUSPECT_PART : aloneLimit;
    if (limit <= topicTokens[bySize[0]]) return;
    const words = tokens.toSorted().filter((word, index, all) => word !== all[index - 1]);
    const text = positionOf(document, corpus.ranks);
    for (const topic of bySize) {
      const size = topicTokens[topic];
      if (size >= limit) break;
      let held = 0;
      for (const word of words) held += wordTopic[word * topicCount + topic];
      if (size < aloneLimit && held > PARTS.alone * size) {
        addSuspect(document, { topic, text, part: PARTS.alone });
      }
      const isOriginal = hasCopies && words.length >= MIN_COPIED_WORDS &&
        held > PARTS.copied * size;
      if (isOriginal && !originals.has(topic)) {
        const trigrams = Array.from(tokens.subarray(2), (_, index) => trigramAt(tokens, index + 2));
        originals.set(topic, { topic, text, part: PARTS.copied, trigrams });
      }
    }
  });
  const inOrder = gatherData(corpus.ranks, [...originals.values()]).flat().sort((a, b) =>
    a.text - b.text
  );
  if (inOrder.length === 0) return suspects;

  // Find those originals' near-copies.
  const holders = new Map<number, Original[]>();
  // Nearly every trigram fails this look-up, which is far quicker than the map's.
  const mayBeHeld = new Uint8Array(2 ** 20);
  for (const [original] of Map.groupBy(inOrder, ({ topic }) => topic).values()) {
    for (const trigram of new Set(original.trigrams)) {
      holders.set(trigram, [...holders.get(trigram) ?? [], original]);
      mayBeHeld[trigram % mayBeHeld.length] = 1;
    }
  }
  const shared = new Map<Original, number>();
  await visitDocuments(corpus, signal, (tokens, document) => {
    for (let index = 2; index < tokens.length; index++) {
      const trigram = trigramAt(tokens, index);
      if (!mayBeHeld[trigram & mayBeHeld.length - 1]) continue;
      for (const original of holders.get(trigram) ?? []) {
        shared.set(original, (shared.get(original) ?? 0) + 1);
      }
    }
    for (const [{ trigrams, ...suspect }, count] of shared) {
      const isCopy = count >= SHARED_TRIGRAMS * Math.max(trigrams.length, tokens.length - 2);
      if (isCopy) addSuspect(document, suspect);
    }
    if (shared.size > 0) shared.clear();
  });
  return suspects;
}

/** The topics that one text supplies, and how many documents hold it. All ranks get one answer. */
export async function findSingleTexts(
  model: TopicModel,
  topics: readonly number[],
  corpus: Corpus,
  signal?: AbortSignal,
): Promise<Map<number, number>> {
  const suspects = await findSuspects(model, topics, corpus, signal);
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
  const all = gatherData(corpus.ranks, supplies).flat();
  const byText = Map.groupBy(all, ({ topic, text }) => `${topic} ${text}`);
  const single = byText.values().filter((copies) => {
    const [{ topic, part }] = copies;
    return copies.reduce((sum, { tokens }) => sum + tokens, 0) > part * model.topicTokens[topic];
  });
  return new Map(single.map((copies) => [copies[0].topic, copies.length]));
}
