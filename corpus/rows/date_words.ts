// The words that dates are written with, in small letters.

import { CROATIAN, FILLERS, MONTHS } from "./date_words.generated.ts";

let months: Map<string, number> | undefined;
let fillers: Set<string> | undefined;

/** The words of a text, without digits or punctuation. */
export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}]+/gu) ?? [];
}

/** The month, from 1, that a name or its start stands for. */
export function monthOf(word: string): number | undefined {
  months ??= new Map(MONTHS.flatMap((names, at) => names.split(" ").map((name) => [name, at + 1])));
  return months.get(word);
}

/** Whether a word is a weekday, a time of day, or one that links: "the 3rd of May", "1er mai". */
export function isFiller(word: string): boolean {
  fillers ??= new Set(FILLERS.split(" "));
  return fillers.has(word);
}

/** Croatian is not read, and gives Polish and Czech names to other months: "listopad" is October. */
export function mayBeCroatian(name: string): boolean {
  return ` ${CROATIAN} `.includes(` ${name} `);
}
