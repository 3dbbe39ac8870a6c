// Looks up English words. Each table is one string, ",key value,key value,", which takes no time to
// load, and is indexed when it is first searched.

import { hashOf } from "./form_table.ts";
import { WORDS } from "./lexicon.generated.ts";

/** Gives a function that finds a key's value in one of the generated tables. */
export function searcher(table: string): (key: string) => string | undefined {
  let slots: Uint32Array | undefined;
  return (key) => {
    slots ??= indexOf(table);
    const mask = slots.length - 1;
    for (let slot = hashOf(key, 0, key.length) & mask; slots[slot]; slot = slot + 1 & mask) {
      const end = slots[slot] + key.length;
      if (table[end] !== " " || !table.startsWith(key, slots[slot])) continue;
      return table.slice(end + 1, table.indexOf(",", end));
    }
  };
}

/** Where each key starts, by open addressing. 0 marks a free slot. */
function indexOf(table: string): Uint32Array {
  const slots = new Uint32Array(1 << 30 - Math.clz32(table.length));
  const mask = slots.length - 1;
  for (let start = 1; start < table.length; start = table.indexOf(",", start) + 1) {
    let slot = hashOf(table, start, table.indexOf(" ", start)) & mask;
    while (slots[slot] !== 0) slot = slot + 1 & mask;
    slots[slot] = start;
  }
  return slots;
}

/** The flags of an English word. */
export const flagsOf = searcher(WORDS);

const hasFlag = (flag: number) => (word: string): boolean =>
  (parseInt(flagsOf(word) ?? "0", 16) & flag) !== 0;

/** Whether WordNet has a word as a noun. */
export const isNoun = hasFlag(1);
/** Whether WordNet has a word as a verb. */
export const isVerb = hasFlag(2);
/** Whether WordNet has a word as an adjective. */
export const isAdjective = hasFlag(4);
/** Whether a word is among some 13,000 everyday words, which include no names. */
export const isEveryday = hasFlag(8);
