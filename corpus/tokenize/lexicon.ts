// Looks up English words. Each table is one sorted string, ",key value,key value,", which is
// searched where it stands and so takes no time to load.

import { IRREGULAR_NOUNS, IRREGULAR_VERBS, WORDS } from "./lexicon.generated.ts";

const COMMA = 44;
const SPACE = 32;

function lookUp(table: string, key: string): string | undefined {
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
export const isNoun: (word: string) => boolean = hasFlag(1);
/** Whether WordNet has a word as a verb. */
export const isVerb: (word: string) => boolean = hasFlag(2);
/** Whether WordNet has a word as an adjective. */
export const isAdjective: (word: string) => boolean = hasFlag(4);
/** Whether a word is among some 13,000 everyday words, which include no names. */
export const isEveryday: (word: string) => boolean = hasFlag(8);

/** Whether the lexicon has a word, as it is spelled. */
export function isListed(word: string): boolean {
  return lookUp(WORDS, word) !== undefined;
}

/** The singular of an irregular plural. */
export function irregularSingular(word: string): string | undefined {
  return lookUp(IRREGULAR_NOUNS, word);
}

/** The base of an irregular form of a verb. */
export function irregularBase(word: string): string | undefined {
  return lookUp(IRREGULAR_VERBS, word);
}
