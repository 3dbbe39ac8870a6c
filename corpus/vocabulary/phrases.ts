import { gatherNumbers } from "../../cluster/collectives.ts";
import { mix } from "../../internal/random.ts";
import type { Phrase } from "../corpus.ts";
import { type Block, FOLLOWS, grown, NUMBER } from "../storage/block.ts";
import type { Forms } from "./forms.ts";

/** Pairs are counted in about this many tokens, so that their table stays small. */
const SAMPLE_TOKENS = 2_000_000;
/** The sample is made of stretches of this many tokens. */
const STRETCH = 64;
const MIN_COUNT = 8;
/** Normalised pointwise mutual information: 0 for chance, 1 for words that only come together. */
const MIN_NPMI = 0.5;

/** For each first word, the words that may follow it and the phrase that each makes. */
export type PhraseTable = (Map<number, number> | undefined)[];

/**
 * Finds pairs of words that are neighbours far more often than chance has it. A phrase is spelled
 * as it most often is in the text: `united_nations`, though its second word is `nation`.
 *
 * @param wordCounts Each word's tokens, or 0 for a word that no phrase may have.
 * @param joinsUnspaced Whether phrases of Chinese or Japanese words are written as one word.
 */
export function* findPhrases(
  forms: Forms,
  wordCounts: Float64Array,
  minDocuments: number,
  joinsUnspaced: boolean,
): Generator<void, Phrase[]> {
  const { list, wordOfForm, words: { strings: words } } = forms;
  const tokenCount = wordCounts.reduce((total, count) => total + count, 0);
  const share = Math.min(SAMPLE_TOKENS / tokenCount, 1);
  const keys = gatherNumbers(forms.ranks, yield* samplePairs(forms, wordCounts, share)).sort();
  yield;
  const npmi = (first: number, second: number, count: number): number => {
    const together = count / share / tokenCount;
    const byChance = wordCounts[first] / tokenCount * wordCounts[second] / tokenCount;
    return Math.log(together / byChance) / -Math.log(together);
  };

  const pairs = new Map<number, { count: number; documents: number; best: number; name: string }>();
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
    const first = Math.floor(pair / list.length);
    const second = pair % list.length;
    // A spelling this weak adds little to its phrase, and most pairs are no stronger.
    if (npmi(wordOfForm[first], wordOfForm[second], count) < MIN_NPMI / 2) continue;
    const key = wordOfForm[first] * words.length + wordOfForm[second];
    const name = join(list[first].spelling, list[second].spelling, joinsUnspaced);
    const found = pairs.get(key) ?? { count: 0, documents: 0, best: 0, name };
    pairs.set(key, found);
    found.count += count;
    found.documents = Math.max(found.documents, documents);
    if (count > found.best || (count === found.best && name < found.name)) {
      found.best = count;
      found.name = name;
    }
  }

  const phrases: Phrase[] = [];
  for (const [key, { count, documents, name }] of pairs) {
    if (count < MIN_COUNT || documents < minDocuments) continue;
    const first = Math.floor(key / words.length);
    const second = key % words.length;
    if (npmi(first, second, count) >= MIN_NPMI) phrases.push([words[first], words[second], name]);
  }
  return phrases;
}

/** Lists pairs of forms as twice their key, plus one once for each document that has the pair. */
function* samplePairs(
  { blocks, ranks, list, wordOfForm }: Forms,
  wordCounts: Float64Array,
  share: number,
): Generator<void, Float64Array> {
  let keys = new Float64Array(1 << 12);
  let length = 0;
  let document = ranks.rank;
  for (const { tokens, ends } of blocks) {
    let start = 0;
    for (const end of ends) {
      const firstKey = length;
      for (let from = start; from < end; from += STRETCH) {
        if (mix(mix(document + 1) + from - start) >= share * 2 ** 32) continue;
        for (let index = from; index < Math.min(from + STRETCH, end); index++) {
          if (!(tokens[index] & FOLLOWS)) continue;
          const first = tokens[index - 1] & NUMBER;
          const second = tokens[index] & NUMBER;
          const a = wordOfForm[first];
          const b = wordOfForm[second];
          if (a === b || Math.min(wordCounts[a], wordCounts[b]) < MIN_COUNT) continue;
          if (length === keys.length) keys = grown(keys, 2 * length);
          keys[length++] = 2 * (first * list.length + second);
        }
      }
      if (length > firstKey + 1) keys.subarray(firstKey, length).sort();
      for (let at = length - 1; at >= firstKey; at--) {
        if (at === firstKey || keys[at] !== keys[at - 1]) keys[at]++;
      }
      start = end;
      document += ranks.size;
    }
    yield;
  }
  return keys.subarray(0, length);
}

function join(first: string, second: string, joinsUnspaced: boolean): string {
  const isUnspaced = joinsUnspaced && /[\u3041-\u9fff]/.test(first + second);
  return isUnspaced ? first + second : `${first}_${second}`;
}

/** Indexes phrases by their words' numbers. */
export function phraseTable(
  phrases: readonly Phrase[],
  numberOf: (word: string) => number,
): PhraseTable {
  const table: PhraseTable = [];
  for (const phrase of phrases) {
    const [first, second, joined] = phrase.map((word) => numberOf(word));
    while (table.length <= first) table.push(undefined);
    table[first] ??= new Map();
    table[first].set(second, joined);
  }
  return table;
}

/** Joins phrases from left to right. `offsets`, a start and an end for each token, keep in step. */
export function joinPhrases(block: Block, table: PhraseTable, offsets?: number[]): void {
  if (table.length === 0) return;
  const { tokens, ends } = block;
  let index = 0;
  let kept = 0;
  for (let document = 0; document < ends.length; document++) {
    for (const end = ends[document]; index < end; index++) {
      const word = tokens[index] & NUMBER;
      const phrase = word < table.length && index + 1 < end && tokens[index + 1] & FOLLOWS
        ? table[word]?.get(tokens[index + 1] & NUMBER)
        : undefined;
      if (offsets) offsets[2 * kept] = offsets[2 * index];
      if (phrase !== undefined) index++;
      if (offsets) offsets[2 * kept + 1] = offsets[2 * index + 1];
      tokens[kept++] = phrase ?? word;
    }
    ends[document] = kept;
  }
  block.tokens = tokens.subarray(0, kept);
}
