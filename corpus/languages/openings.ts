// The starts of texts, and what their words tell of their language.

import { withoutMarkup } from "../tokenize/markup.ts";
import { withoutAddresses, withoutOptionalMarks } from "../tokenize/normalize.ts";
import { OPENING_LENGTH } from "./identify.ts";

/** A page's text may start after a long head. */
const MARKUP_LENGTH = 100_000;

/** The start of a text, and its first words. */
export interface Opening {
  readonly text: string;
  readonly words: readonly string[];
}

/** Fifty or fewer, from all over a sample: enough for a large share, and far quicker. */
export function thinned<T>(sample: readonly T[]): T[] {
  const step = Math.ceil(sample.length / 50);
  return sample.filter((_, index) => index % step === 0);
}

/** As much of a document as tells its language. */
export function startOf(document: string): string {
  const start = document.slice(0, OPENING_LENGTH);
  return start.includes("<") ? document.slice(0, MARKUP_LENGTH) : start;
}

/** What tells the languages of some documents. */
export function openingsOf(documents: readonly string[]): Opening[] {
  return documents.map((document) =>
    withWords(
      withoutMarkup(startOf(document)).text.replace(/\s{2,}/g, " ").slice(0, OPENING_LENGTH)
        .replace(/(?<!\S)\S*[@/]\S*/g, (piece) => withoutAddresses(piece, " ")),
    )
  ).filter(({ words }) => words.length > 0);
}

/** A text with its first words, in small letters and without numbers or codes. */
export function withWords(text: string): Opening {
  const runs = withoutOptionalMarks(text.normalize().toLowerCase()).match(/[\p{L}\p{M}\d]{2,}/gu);
  return {
    text,
    words: runs?.filter((run) => !/^\d+$|\d[a-z]|[a-z]\d/.test(run)).slice(0, 50) ?? [],
  };
}

/** The words of all of some texts. */
export function wordsIn(texts: readonly Opening[]): string[] {
  return texts.flatMap(({ words }) => words);
}

/** Groups equal items, the largest group first. */
export function byFrequency<T>(items: readonly T[]): T[][] {
  return [...Map.groupBy(items, (item) => item).values()].sort((a, b) => b.length - a.length);
}

/** The tokens of the dozen commonest words, which in running text are mostly function words. */
export function commonestTokens(words: readonly string[]): string[] {
  return byFrequency(words).slice(0, 12).flat();
}

/** The tokens that are in a list. */
export function listedIn(list: ReadonlySet<string>, words: readonly string[]): string[] {
  return words.filter((word) => list.has(word));
}
