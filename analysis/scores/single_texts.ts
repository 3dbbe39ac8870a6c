// Finds the topics that are mostly one text: a long document, or the near-copies of a short one.
// They may come back under every seed and have the best coherence, whether or not they are themes.

import { gatherData, sumCounts } from "../../cluster/collectives.ts";
import { ALONE, positionOf, type Ranks } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { selectDocuments } from "../../corpus/split.ts";
import { runStepsAsync } from "../../internal/event_loop.ts";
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

/** The search for the documents that may supply a topic, alone or as copies. Most corpora have none. */
interface Search {
  readonly model: TopicModel;
  readonly topics: readonly number[];
  readonly corpus: Corpus;
  readonly ranks: Ranks;
  /** What has been found, by document. */
  readonly suspects: Map<number, Suspect[]>;
}

/** A text that may have copies enough to supply a topic. */
type Original = Suspect & { readonly tokens: number[] };

/** For each document, the tokens of all that have its signature, or share a bin with it by chance. */
function* sumBySignature({ model, corpus, ranks }: Search): Generator<void, Float64Array> {
  const binOf = new Float64Array(corpus.documentCount);
  const bins = new Float64Array(BINS_PER_TOPIC * model.topicCount);
  for (let document = 0; document < binOf.length; document++) {
    const tokens = corpus.tokensOf(document);
    binOf[document] = signatureOf(tokens) % bins.length;
    if (tokens.length >= MIN_COPIED_WORDS) bins[binOf[document]] += tokens.length;
    if (document % 256 === 0) yield;
  }
  sumCounts(ranks, bins);
  return binOf.map((bin) => bins[bin]);
}

/** Adds the documents that are long enough to be suspects, and gives each topic's first original. */
function* findLargeTexts(search: Search): Generator<void, Original[]> {
  const { model, corpus, ranks, suspects } = search;
  const topics = search.topics.toSorted((a, b) => model.topicTokens[a] - model.topicTokens[b]);
  const binned = yield* sumBySignature(search);
  const originals = new Map<number, Original>();
  for (let document = 0; document < binned.length; document++) {
    const tokens = corpus.tokensOf(document);
    const aloneLimit = tokens.length / PARTS.alone;
    const hasCopies = binned[document] > 2 * tokens.length;
    const limit = hasCopies ? binned[document] / SUSPECT_PART : aloneLimit;
    if (limit <= model.topicTokens[topics[0]]) continue;
    const words = tokens.toSorted().filter((word, index, all) => word !== all[index - 1]);
    const text = positionOf(document, ranks);
    for (const topic of topics) {
      const size = model.topicTokens[topic];
      if (size >= limit) break;
      let held = 0;
      for (const word of words) held += model.wordTopic[word * model.topicCount + topic];
      if (size < aloneLimit && held > PARTS.alone * size) {
        addSuspect(suspects, document, { topic, text, part: PARTS.alone });
      }
      const isOriginal = hasCopies && words.length >= MIN_COPIED_WORDS &&
        held > PARTS.copied * size;
      if (isOriginal && !originals.has(topic)) {
        originals.set(topic, { topic, text, part: PARTS.copied, tokens: [...tokens] });
      }
    }
    yield;
  }
  const inOrder = gatherData(ranks, [...originals.values()]).flat().sort((a, b) => a.text - b.text);
  return [...Map.groupBy(inOrder, ({ topic }) => topic).values()].map(([first]) => first);
}

/** Adds the near-copies of some originals to the suspects. */
function* findCopies(
  { corpus, suspects }: Search,
  originals: readonly Original[],
): Generator<void> {
  const holders = new Map<number, Original[]>();
  // Nearly every trigram fails this look-up, which is far quicker than the map's.
  const mayBeHeld = new Uint8Array(2 ** 20);
  for (const original of originals) {
    for (const trigram of trigramsOf(Uint32Array.from(original.tokens))) {
      holders.set(trigram, [...holders.get(trigram) ?? [], original]);
      mayBeHeld[trigram % mayBeHeld.length] = 1;
    }
  }
  const shared = new Map<Original, number>();
  for (let document = 0; holders.size > 0 && document < corpus.documentCount; document++) {
    const tokens = corpus.tokensOf(document);
    for (let index = 2; index < tokens.length; index++) {
      const trigram = trigramAt(tokens, index);
      if (!mayBeHeld[trigram & mayBeHeld.length - 1]) continue;
      for (const original of holders.get(trigram) ?? []) {
        shared.set(original, (shared.get(original) ?? 0) + 1);
      }
    }
    for (const [{ tokens: { length }, ...suspect }, count] of shared) {
      const trigrams = Math.max(length, tokens.length) - 2;
      if (count >= SHARED_TRIGRAMS * trigrams) addSuspect(suspects, document, suspect);
    }
    if (shared.size > 0) shared.clear();
    if (document % 256 === 0) yield;
  }
}

/** A document stands for one text in each topic: the last that it was found to be. */
function addSuspect(suspects: Search["suspects"], document: number, suspect: Suspect): void {
  const others = suspects.get(document)?.filter(({ topic }) => topic !== suspect.topic) ?? [];
  suspects.set(document, [...others, suspect]);
}

/** The topics that one text supplies, and how many documents hold it. All ranks get one answer. */
export async function findSingleTexts(
  model: TopicModel,
  topics: readonly number[],
  corpus: Corpus,
  { ranks = ALONE, signal }: { ranks?: Ranks; signal?: AbortSignal },
): Promise<Map<number, number>> {
  const suspects = new Map<number, Suspect[]>();
  const search = { model, topics, corpus, ranks, suspects };
  const originals = await runStepsAsync(findLargeTexts(search), signal);
  await runStepsAsync(findCopies(search, originals), signal);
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
  return new Map(single.map((copies) => [copies[0].topic, copies.length]));
}
