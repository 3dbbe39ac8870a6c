// Finds the languages of an input from a sample of its documents.

import { isEnglish } from "../tokenize/lemmas.ts";
import { withoutMarkup } from "../tokenize/markup.ts";
import { withoutAddresses, withoutOptionalMarks } from "../tokenize/normalize.ts";
import { FUNCTION_WORDS } from "./function_words.ts";
import {
  languageByScript,
  loadDetector,
  OPENING_LENGTH,
  SENTENCE_END,
  sharingScripts,
  UNDETECTED,
} from "./identify.ts";
import { defaultStopwords } from "./stopwords.ts";

/** A language counts from this share of the documents. */
const MIN_SHARE = 0.02;
/** Running text has at least this share of function words. Names, codes and keywords do not. */
const MIN_FUNCTION_WORDS = 0.05;
/** The detector scores a language's real words above this, and made-up ones below. */
const MIN_SCORE = 0.64;
/** For a language that the detector lacks, its list must know this share of the commonest tokens. */
const MIN_LISTED = 0.6;
/** Such a list must know this many times the words that the list of the detector's guess does. */
const MIN_LEAD = 1.1;
/** Common words of the languages with published lists, as they are typed without diacritics. */
const TELLING_WORDS = "agus ama bir che cok een het icin ikke jest jsem khong kwa niet og pentru";
/** A page's text may start after a long head. */
const MARKUP_LENGTH = 100_000;
/** A language that leads no document counts from this share of the sentences of five words or more. */
const MIN_SENTENCE_SHARE = 0.1;

/** The start of a text, and its first words. */
interface Opening {
  readonly text: string;
  readonly words: readonly string[];
}

let isForeign: ((opening: Opening) => boolean) | undefined;

/** The languages to read some documents as. It is English where nothing tells. */
export async function languagesOfSample(documents: readonly string[]): Promise<string[]> {
  const languages = await detectLanguages(openingsOf(documents));
  return languages.length > 0 ? languages : ["en"];
}

/** The languages of some texts, the most frequent first, or none where nothing tells. */
export async function detectLanguages(openings: readonly Opening[]): Promise<string[]> {
  const sentences = thinned(openings).flatMap(({ text }) => text.split(SENTENCE_END))
    .filter((text) => text.length >= 25).map(withWords).filter(({ words }) => words.length >= 5);
  const languages = await commonLanguages(openings, MIN_SHARE);
  if (languages.length === 0) return [];
  const within = sentences.length > thinned(openings).length
    ? await commonLanguages(sentences, MIN_SENTENCE_SHARE)
    : [];
  return [...new Set([...languages, ...within])];
}

async function commonLanguages(openings: readonly Opening[], minShare: number): Promise<string[]> {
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
  const isCommon = (count: number): boolean => count > 0 && count >= minShare * openings.length;
  isForeign ??= foreignTest();
  if (isCommon(rest.filter(isForeign).length)) {
    const detector = await loadDetector();
    const guesses = Map.groupBy(rest, ({ text }) => detector.detect(text).language || "en");
    const fits = new Map<string, string>();
    for (const [guess, members] of guesses) fits.set(guess, await bestFit(guess, members));
    // The detector scatters a language that it lacks over many, so those are judged together.
    for (const [language, group] of Map.groupBy(guesses, ([guess]) => fits.get(guess)!)) {
      const isTaken = UNDETECTED.includes(language) &&
        await readsAs(group.flatMap(([, members]) => members), language);
      for (const [guess, members] of group) add(isTaken ? language : guess, members);
    }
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
  return languages;
}

/** The detector's guess for some texts, or a language that it lacks whose stop list fits better. */
async function bestFit(guess: string, texts: readonly Opening[]): Promise<string> {
  const words = texts.flatMap(({ words }) => words);
  let best = guess;
  let least = 0;
  for (const language of [guess, ...UNDETECTED]) {
    const list = new Set(await defaultStopwords(language));
    const listed = words.filter((word) => list.has(word)).length;
    if (listed <= least) continue;
    best = language;
    least = MIN_LEAD * listed;
  }
  return best;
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

function withWords(text: string): Opening {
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
  const foreign = new Set([TELLING_WORDS, ...Object.values(FUNCTION_WORDS)].join(" ").split(/\s+/));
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
  if (UNDETECTED.includes(language)) {
    const list = new Set(await defaultStopwords(language));
    const commonest = commonestTokens(texts.flatMap(({ words }) => words));
    return commonest.filter((word) => list.has(word)).length > MIN_LISTED * commonest.length;
  }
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
  const found = ownFunctionWords(words, own, others);
  return found.length >= MIN_FUNCTION_WORDS * words.length &&
    found.length > 2 * ownFunctionWords(words, others, own).length &&
    new Set(found).size >= (others.size === 0 ? 2 : 3);
}

/** The tokens of the dozen commonest words, which in running text are mostly function words. */
export function commonestTokens(words: readonly string[]): string[] {
  return [...Map.groupBy(words, (word) => word).values()].sort((a, b) => b.length - a.length)
    .slice(0, 12).flat();
}

/** The words that are in one stop list and not in another. */
export function ownFunctionWords(
  words: readonly string[],
  own: ReadonlySet<string>,
  others: ReadonlySet<string>,
): string[] {
  return words.filter((word) => own.has(word) && !others.has(word));
}
