// Finds the languages of an input from a sample of its documents.

import { isEnglish } from "../tokenize/lemmas.ts";
import { withoutMarkup } from "../tokenize/markup.ts";
import { withoutAddresses, withoutOptionalMarks } from "../tokenize/normalize.ts";
import { FUNCTION_WORDS } from "./function_words.ts";
import { languageByScript, loadDetector, OPENING_LENGTH, sharingScripts } from "./identify.ts";
import { defaultStopwords } from "./stopwords.ts";

/** A language counts from this share of the documents. */
const MIN_SHARE = 0.02;
/** Running text has at least this share of function words. Names, codes and keywords do not. */
const MIN_FUNCTION_WORDS = 0.05;
/** The detector scores a language's real words above this, and made-up ones below. */
const MIN_SCORE = 0.64;
/** A page's text may start after a long head. */
const MARKUP_LENGTH = 100_000;

interface Opening {
  readonly text: string;
  readonly words: readonly string[];
}

/** The languages of some texts, the most frequent first. It is English where nothing tells. */
export async function detectLanguages(texts: readonly string[]): Promise<string[]> {
  const openings = texts.map(openingOf).filter(({ words }) => words.length > 0);
  const groups = Map.groupBy(openings, ({ text }) => languageByScript(text) ?? "");
  const sizeOf = (language: string): number => groups.get(language)?.length ?? 0;
  const add = (language: string, members: Opening[] = []): void => {
    groups.set(language, [...groups.get(language) ?? [], ...members]);
  };
  const take = (language: string): Opening[] => {
    const members = groups.get(language) ?? [];
    groups.delete(language);
    return members;
  };
  // Short Japanese answers often have no kana.
  if (4 * sizeOf("ja") > sizeOf("zh")) add("ja", take("zh"));

  const rest = take("");
  const isCommon = (count: number): boolean => count > 0 && count >= MIN_SHARE * openings.length;
  if (isCommon(rest.filter(foreignTest()).length)) {
    const detector = await loadDetector();
    for (const opening of rest) add(detector.detect(opening.text).language || "en", [opening]);
  } else add("en", rest);

  const languages: string[] = [];
  const explained = new Set<string>();
  const lengthOf = (members: Opening[]): number => members.flatMap(({ words }) => words).length;
  const ranked = [...groups].filter(([, members]) => isCommon(members.length))
    .sort(([, a], [, b]) => b.length - a.length || lengthOf(b) - lengthOf(a));
  for (const [language, members] of ranked) {
    const stopwords = await defaultStopwords(language);
    const isFirst = languages.length === 0;
    const isPlain = sharingScripts([language]).length === 0 || (isFirst && language === "en") ||
      hasNewScript(members, languages.flatMap((known) => groups.get(known)!));
    const isLikely = (isFirst && 3 * members.length > openings.length) ||
      hasOwnFunctionWords(members, new Set(stopwords), explained);
    if (!isPlain && !(isLikely && (language === "en" || await readsAs(members, language)))) {
      continue;
    }
    languages.push(language);
    for (const word of stopwords ?? []) explained.add(word);
  }
  return languages.length > 0 ? languages : ["en"];
}

/** As much of a document as tells its language. */
export function startOf(document: string): string {
  const start = document.slice(0, OPENING_LENGTH);
  return start.includes("<") ? document.slice(0, MARKUP_LENGTH) : start;
}

function openingOf(document: string): Opening {
  const text = withoutMarkup(startOf(document)).text.replace(/\s{2,}/g, " ")
    .slice(0, OPENING_LENGTH).replace(
      /(?<!\S)\S*[@/]\S*/g,
      (piece) => withoutAddresses(piece, " "),
    );
  const runs = withoutOptionalMarks(text.normalize().toLowerCase()).match(/[\p{L}\p{M}\d]{2,}/gu);
  return {
    text,
    words: runs?.filter((run) => !/^\d+$|\d[a-z]|[a-z]\d/.test(run)).slice(0, 50) ?? [],
  };
}

/**
 * Gives a test for texts that may not be English, so that English needs no detector: a third of
 * their words are unknown, and one of those has a letter outside ASCII or is a function word.
 */
function foreignTest(): (opening: Opening) => boolean {
  const english = new Set(FUNCTION_WORDS.en.split(/\s+/));
  const foreign = new Set(Object.values(FUNCTION_WORDS).join(" ").split(/\s+/));
  const isTelling = (word: string): boolean =>
    /[^a-z]/.test(word) || (foreign.has(word) && !english.has(word));
  return ({ words }) => {
    if (!words.some(isTelling)) return false;
    const unknown = words.filter((word) => !english.has(word) && !isEnglish(word));
    return 3 * unknown.length >= words.length;
  };
}

/** Whether the words of some texts, which may each be too short to tell, are in a language. */
async function readsAs(texts: readonly Opening[], language: string): Promise<boolean> {
  const words = [...new Set(texts.flatMap(({ words }) => words.slice(0, 10)))];
  return (await loadDetector()).detect(words.join(" ")).getScores()[language] >= MIN_SCORE;
}

/** Whether texts are mostly in a script other than Latin that the earlier ones are not in. */
function hasNewScript(texts: readonly Opening[], earlier: readonly Opening[]): boolean {
  // Most scripts have one block of 256 code points to themselves.
  const blockOf = (openings: readonly Opening[]): number | undefined => {
    const blocks = Map.groupBy(
      openings.flatMap(({ words }) => words),
      (word) => /^\p{sc=Latin}/u.test(word) ? 0 : word.charCodeAt(0) >> 8,
    );
    return [...blocks].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
  };
  const block = blockOf(texts);
  return block !== 0 && block !== blockOf(earlier);
}

/**
 * Whether texts have the function words of a language, more than those of the languages found
 * before it. The detector takes many short texts for a related language.
 */
function hasOwnFunctionWords(
  texts: readonly Opening[],
  own: ReadonlySet<string>,
  others: ReadonlySet<string>,
): boolean {
  const words = texts.flatMap(({ words }) => words);
  const only = (list: ReadonlySet<string>, other: ReadonlySet<string>): string[] =>
    words.filter((word) => list.has(word) && !other.has(word));
  const found = only(own, others);
  return found.length >= MIN_FUNCTION_WORDS * words.length &&
    found.length > 2 * only(others, own).length &&
    new Set(found).size >= (others.size === 0 ? 2 : 3);
}
