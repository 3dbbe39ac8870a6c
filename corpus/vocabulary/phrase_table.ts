import type { Phrase } from "../corpus.ts";
import { type Block, FOLLOWS, NUMBER } from "../storage/block.ts";

/** A hash table, in which each slot has a first word plus one, a second word and their phrase. */
export type PhraseTable = Int32Array;

/** Indexes phrases by their words' numbers. */
export function phraseTable(
  phrases: readonly Phrase[],
  numberOf: (word: string) => number,
): PhraseTable {
  if (phrases.length === 0) return new Int32Array();
  const table = new Int32Array(4 << 34 - Math.clz32(phrases.length));
  for (const phrase of phrases) {
    const [first, second, joined] = phrase.map((word) => numberOf(word));
    table.set([first + 1, second, joined], slotOf(table, first, second));
  }
  return table;
}

/** The slot that has a pair, or else the free one where it belongs. */
function slotOf(table: PhraseTable, first: number, second: number): number {
  const hash = Math.imul(Math.imul(first, 0x85ebca6b) ^ second, 0x9e3779b1);
  let slot = hash >>> Math.clz32(table.length - 1) & ~3;
  while (table[slot] !== 0 && (table[slot] !== first + 1 || table[slot + 1] !== second)) {
    slot = slot + 4 & table.length - 1;
  }
  return slot;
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
      const slot = index + 1 < end && tokens[index + 1] & FOLLOWS
        ? slotOf(table, word, tokens[index + 1] & NUMBER)
        : -1;
      const isPhrase = slot >= 0 && table[slot] !== 0;
      if (offsets) offsets[2 * kept] = offsets[2 * index];
      if (isPhrase) index++;
      if (offsets) offsets[2 * kept + 1] = offsets[2 * index + 1];
      tokens[kept++] = isPhrase ? table[slot + 2] : word;
    }
    ends[document] = kept;
  }
  block.tokens = tokens.subarray(0, kept);
}
