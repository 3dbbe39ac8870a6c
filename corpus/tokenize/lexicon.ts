// Looks up English words. Each table is one sorted string, ",key value,key value,", which is
// searched where it stands and so takes no time to load.

import { WORDS } from "./lexicon.generated.ts";

const COMMA = 44;
const SPACE = 32;

/** A key's value in one of the generated tables. */
export function lookUp(table: string, key: string): string | undefined {
  let low = 0;
  let high = table.length - 1;
  while (low < high) {
    let start = low + high >> 1;
    let length = 0;
    while (table.charCodeAt(start) !== COMMA) start--;
    while (length < key.length && table.charCodeAt(start + 1 + length) === key.charCodeAt(length)) {
      length++;
    }
    let end = start + 1 + length;
    const order = table.charCodeAt(end) - (length < key.length ? key.charCodeAt(length) : SPACE);
    if (order > 0) {
      high = start;
      continue;
    }
    while (end < high && table.charCodeAt(end) !== COMMA) end++;
    if (order === 0) return table.slice(start + key.length + 2, end);
    low = end;
  }
}

const hasFlag = (flag: number) => (word: string): boolean =>
  (parseInt(lookUp(WORDS, word) ?? "0", 16) & flag) !== 0;

/** Whether WordNet has a word as a noun. */
export const isNoun = hasFlag(1);
/** Whether WordNet has a word as a verb. */
export const isVerb = hasFlag(2);
/** Whether WordNet has a word as an adjective. */
export const isAdjective = hasFlag(4);
/** Whether a word is among some 13,000 everyday words, which include no names. */
export const isEveryday = hasFlag(8);
