// Finds the pairs of words that make phrases, by their numbers.

import { mix } from "../../internal/random.ts";
import { type Block, FOLLOWS, NUMBER } from "../storage/block.ts";
import { type Part, PARTS, withBlocks } from "./passes.ts";

/** The sample is made of stretches of this many tokens. */
const STRETCH = 64;
const MIN_COUNT = 8;
/** Normalised pointwise mutual information: 0 for chance, 1 for words that only come together. */
const MIN_NPMI = 0.5;

/** What the search for pairs needs to know of the corpus. */
interface PairSearch {
  readonly wordOfForm: Uint32Array;
  /** Each word's tokens, or 0 for a word that no phrase may have. */
  readonly wordCounts: Float64Array;
  readonly tokenCount: number;
  /** The share of the tokens that is sampled. */
  readonly share: number;
  readonly minDocuments: number;
  readonly rank: number;
  readonly size: number;
}

/**
 * Lists pairs of forms as twice their key, plus one once for each document that has the pair. All
 * pairs with one first word are in the same list.
 */
export function samplePairs(
  { blocks, first: firstDocument }: Part,
  { wordOfForm, wordCounts, share, rank, size }: PairSearch,
): { blocks: Block[]; lists: Float64Array[] } {
  const formCount = wordOfForm.length;
  const lists = Array.from({ length: PARTS }, (): number[] => []);
  let keys = new Float64Array();
  let document = rank + size * firstDocument;
  function addDocument(tokens: Uint32Array, start: number, end: number): void {
    if (keys.length < end - start) keys = new Float64Array(2 * (end - start));
    let length = 0;
    for (let from = start; from < end; from += STRETCH) {
      if (mix(mix(document + 1) + from - start) >= share * 2 ** 32) continue;
      for (let index = from; index < Math.min(from + STRETCH, end); index++) {
        if (!(tokens[index] & FOLLOWS)) continue;
        const first = tokens[index - 1] & NUMBER;
        const second = tokens[index] & NUMBER;
        const a = wordOfForm[first];
        const b = wordOfForm[second];
        if (a === b || Math.min(wordCounts[a], wordCounts[b]) < MIN_COUNT) continue;
        keys[length++] = first * formCount + second;
      }
    }
    if (length > 2) keys.subarray(0, length).sort();
    for (let at = 0; at < length; at++) {
      const list = lists[wordOfForm[Math.floor(keys[at] / formCount)] % PARTS];
      list.push(2 * keys[at] + Number(at === 0 || keys[at] !== keys[at - 1]));
    }
    document += size;
  }
  for (const { tokens, ends } of blocks) {
    ends.forEach((end, at) => addDocument(tokens, at && ends[at - 1], end));
  }
  const filled = lists.map((list) => new Float64Array(list));
  return withBlocks({ blocks, lists: filled }, ...filled);
}

/** The phrases in one list, given in pieces. Each comes as its most frequent pairs of forms. */
export function strongPairs(
  pieces: readonly Float64Array[],
  { wordOfForm, wordCounts, tokenCount, share, minDocuments }: PairSearch,
): number[][][] {
  const keys = concatenate(pieces).sort();
  const npmi = (first: number, second: number, count: number): number => {
    const together = count / share / tokenCount;
    const byChance = wordCounts[wordOfForm[first]] / tokenCount *
      wordCounts[wordOfForm[second]] / tokenCount;
    return Math.log(together / byChance) / -Math.log(together);
  };

  type Uses = { count: number; documents: number; best: number; spellings: number[][] };
  const pairs = new Map<number, Uses>();
  let start = 0;
  let marks = 0;
  // One flat loop: V8 compiles an inner one by itself, and then leaves it once for every pair.
  for (let index = 0; index < keys.length; index++) {
    const pair = Math.floor(keys[index] / 2);
    marks += keys[index] - 2 * pair;
    if (index + 1 < keys.length && keys[index + 1] < 2 * pair + 2) continue;
    const count = index + 1 - start;
    const documents = marks;
    start = index + 1;
    marks = 0;
    if (count < 2) continue;
    const first = Math.floor(pair / wordOfForm.length);
    const second = pair - first * wordOfForm.length;
    // A spelling this weak adds little to its phrase, and most pairs are no stronger.
    if (npmi(first, second, count) < MIN_NPMI / 2) continue;
    const key = wordOfForm[first] * wordCounts.length + wordOfForm[second];
    const found = pairs.get(key) ?? { count: 0, documents: 0, best: 0, spellings: [] };
    pairs.set(key, found);
    found.count += count;
    found.documents = Math.max(found.documents, documents);
    if (count > found.best) found.spellings = [];
    if (count >= found.best) found.spellings.push([first, second]);
    found.best = Math.max(found.best, count);
  }
  return [...pairs.values()].filter(({ count, documents, spellings: [[first, second]] }) =>
    count >= MIN_COUNT && documents >= minDocuments && npmi(first, second, count) >= MIN_NPMI
  ).map(({ spellings }) => spellings);
}

export function concatenate(pieces: readonly Float64Array[]): Float64Array {
  const all = new Float64Array(pieces.reduce((total, { length }) => total + length, 0));
  let end = 0;
  for (const piece of pieces) {
    all.set(piece, end);
    end += piece.length;
  }
  return all;
}
