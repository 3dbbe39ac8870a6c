// The table in which the page's search looks a query up. The page never analyses text: the table
// holds what the model's own tokenizer made of each entry, and of anything else it cannot tell.

import { hashText } from "../analysis/excerpts/hash.ts";
import type { SearchIndex } from "./search_index.ts";
import { CLITICS } from "../corpus/tokenize/negation.ts";
import { toForm, WORD } from "../corpus/tokenize/normalize.ts";

/** A word's number, or why the model has no word for a text. */
export type Reading = number | "stopword" | "negator" | "common" | "grammar" | "letterless";

/** What stands between a phrase's words. As a key, each is short for the phrase written so. */
export const JOINERS = ["_", " ", "-"];

/** The key of all texts whose words the tokenizer spells alike, such as "Women’s" and "women". */
export function sharedKey(text: string, language: string | null, revision: number): string {
  if (language === null || /^[a-z _-]*$/.test(text)) return text;
  // The choice of a language, and the joining of "co-operation", come before widths are made one.
  if (/[\uff00-\uffef]/.test(text) && (language === "" || /[ .-]/.test(text))) return text;
  const spell = (word: string): string | null =>
    CLITICS[language]?.test(word.normalize()) ? word : toForm(word, language, revision);
  return text.replace(WORD, (word) => spell(word) ?? word);
}

/** Starts the key of one text alone, for when capitals matter, as in "US" and "us". */
export const EXACT = "\n";

/** Makes a function that gives the model's reading of a text, or undefined if it cannot tell. */
export function tableReader(
  { words, keys, dropped, needsLetters, language, revision }: SearchIndex,
): (text: string) => Reading | undefined {
  const wordOf = new Map(keys.flatMap((list, word) =>
    list.split("\t").filter(Boolean)
      .map((key) => [JOINERS.includes(key) ? words[word].replaceAll("_", key) : key, word])
  ));
  const find = (key: string): Reading | undefined => wordOf.get(key) ?? dropped[hashText(key)];
  return (text) => {
    const reading = find(EXACT + text) ?? find(sharedKey(text, language, revision));
    if (typeof reading === "number") return reading;
    // A word of the vocabulary is one, even if it takes a sentence around it to be read so.
    if (words.includes(text)) return words.indexOf(text);
    return needsLetters && !/\p{L}/u.test(text.normalize("NFKC")) ? "letterless" : reading;
  };
}
