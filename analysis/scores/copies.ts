// The passes over documents that single_texts.ts needs, on any thread.

import { documentsIn, type Slice } from "../../model/slice.ts";
import type { TopicModel } from "../../model/topic_model.ts";

/** The part of a topic that makes it one text's. Copies pile on few words, so less leads it. */
export const PARTS = { alone: 1 / 2, copied: 1 / 3 };

/** Many people write the same few words, so a text with fewer different ones has no copies. */
export const MIN_COPIED_WORDS = 8;

/** A near-copy shares this part of a text's trigrams, as when one word in eight has changed. */
const SHARED_TRIGRAMS = 0.4;

/** A hash of the three tokens that end at an index. */
function trigramAt(tokens: Uint32Array, index: number): number {
  const sum = tokens[index] + Math.imul(tokens[index - 1], 0x9e3779b1) +
    Math.imul(tokens[index - 2], 0x85ebca6b);
  return Math.imul(sum ^ sum >>> 15, 0xc2b2ae35) >>> 2;
}

/** The least trigram (MinHash), which many of a text's near-copies share. */
export function signatureOf(tokens: Uint32Array): number {
  let least = 2 ** 30 - 1;
  for (let index = 2; index < tokens.length; index++) {
    least = Math.min(least, trigramAt(tokens, index));
  }
  return least;
}

/** Topics, and the size below which one is open to each document through its copies, or 0. */
interface Weighing extends Pick<TopicModel, "wordTopic" | "topicTokens"> {
  readonly bySize: readonly number[];
  readonly copyLimits: readonly number[];
}

/**
 * Finds the documents whose words hold enough of a topic: all that are long enough alone, and each
 * topic's first that may have copies.
 */
export function weighSlice(
  slice: Slice,
  { wordTopic, topicTokens, bySize, copyLimits }: Weighing,
): { document: number; topic: number; part: number }[] {
  const found = [];
  const hasOriginal = new Set<number>();
  const lastSeen = new Int32Array(wordTopic.length / topicTokens.length).fill(-1);
  const held = new Float64Array(bySize.length);
  for (const [index, tokens] of documentsIn(slice).entries()) {
    const document = slice.first + index;
    const aloneLimit = tokens.length / PARTS.alone;
    const limit = copyLimits[document] || aloneLimit;
    let open = 0;
    while (open < bySize.length && topicTokens[bySize[open]] < limit) open++;
    held.fill(0, 0, open);
    let words = 0;
    for (let at = 0; at < tokens.length; at++) {
      const word = tokens[at];
      if (lastSeen[word] === document) continue;
      lastSeen[word] = document;
      words++;
      const row = word * topicTokens.length;
      for (let at = 0; at < open; at++) held[at] += wordTopic[row + bySize[at]];
    }
    const mayBeCopied = copyLimits[document] > 0 && words >= MIN_COPIED_WORDS;
    for (let at = 0; at < open; at++) {
      const topic = bySize[at];
      const size = topicTokens[topic];
      if (size < aloneLimit && held[at] > PARTS.alone * size) {
        found.push({ document, topic, part: PARTS.alone });
      }
      if (mayBeCopied && held[at] > PARTS.copied * size && !hasOriginal.has(topic)) {
        hasOriginal.add(topic);
        found.push({ document, topic, part: PARTS.copied });
      }
    }
  }
  return found;
}

/** A hash table of each original's different trigrams. Entries are chained, and counted from 1. */
function indexTrigrams(originals: readonly Uint32Array[]) {
  const size = originals.reduce((sum, { length }) => sum + length, 1);
  // Most look-ups find nothing, and end at once in a table that is mostly empty.
  const heads = new Uint32Array(2 ** Math.ceil(Math.log2(8 * size + 2 ** 14)));
  const nexts = new Uint32Array(size);
  const trigrams = new Uint32Array(size);
  const owners = new Uint32Array(size);
  let count = 0;
  originals.forEach((tokens, original) => {
    const earlier = count;
    for (let index = 2; index < tokens.length; index++) {
      const trigram = trigramAt(tokens, index);
      const head = trigram & heads.length - 1;
      let entry = heads[head];
      while (entry > earlier && trigrams[entry] !== trigram) entry = nexts[entry];
      if (entry > earlier) continue;
      nexts[++count] = heads[head];
      heads[head] = count;
      trigrams[count] = trigram;
      owners[count] = original;
    }
  });
  return { heads, nexts, trigrams, owners };
}

const indexes = new WeakMap<object, ReturnType<typeof indexTrigrams>>();

/** Pairs of a document and an original that it is a near-copy of. */
export function findCopies(slice: Slice, originals: readonly Uint32Array[]): [number, number][] {
  if (!indexes.has(originals)) indexes.set(originals, indexTrigrams(originals));
  const { heads, nexts, trigrams, owners } = indexes.get(originals)!;
  const copies: [number, number][] = [];
  const shared = new Map<number, number>();
  let document = slice.first;
  for (const tokens of documentsIn(slice)) {
    for (let index = 2; index < tokens.length; index++) {
      const trigram = trigramAt(tokens, index);
      for (let entry = heads[trigram & heads.length - 1]; entry > 0; entry = nexts[entry]) {
        if (trigrams[entry] !== trigram) continue;
        shared.set(owners[entry], (shared.get(owners[entry]) ?? 0) + 1);
      }
    }
    for (const [original, count] of shared) {
      const isCopy =
        count >= SHARED_TRIGRAMS * (Math.max(originals[original].length, tokens.length) - 2);
      if (isCopy) copies.push([document, original]);
    }
    if (shared.size > 0) shared.clear();
    document++;
  }
  return copies;
}
