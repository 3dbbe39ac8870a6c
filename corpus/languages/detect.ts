// Finds the languages of an input from a sample of its documents.

import { isEnglish } from "../tokenize/lemmas.ts";
import { FUNCTION_WORDS } from "./function_words.ts";
import {
  languageByScript,
  loadDetector,
  SENTENCE_END,
  sharingScripts,
  UNDETECTED,
} from "./identify.ts";
import {
  byFrequency,
  commonestTokens,
  listedIn,
  type Opening,
  openingsOf,
  thinned,
  withWords,
  wordsIn,
} from "./openings.ts";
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
/** A language that leads no document counts from this share of the sentences of five words or more. */
const MIN_SENTENCE_SHARE = 0.1;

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
  const within = sentences.length > thinned(openings).length
    ? await commonLanguages(sentences, MIN_SENTENCE_SHARE)
    : [];
  return [...new Set([...languages, ...within])];
}

/** The languages that texts seem to be in, each with its texts. A guess may yet prove wrong. */
async function guessLanguages(
  openings: readonly Opening[],
  minCount: number,
): Promise<Map<string, Opening[]>> {
  const groups = Map.groupBy(openings, ({ text }) => languageByScript(text) ?? "");
  const textsIn = (language: string): Opening[] => groups.get(language) ?? [];
  const add = (language: string, members: Opening[]): unknown =>
    groups.set(language, [...textsIn(language), ...members]);
  // Short Japanese answers often have no kana.
  if (4 * textsIn("ja").length > textsIn("zh").length) {
    add("ja", textsIn("zh"));
    groups.delete("zh");
  }
  const rest = textsIn("");
  groups.delete("");
  isForeign ??= foreignTest();
  if (rest.filter(isForeign).length < minCount) return groups.set("en", rest);

  const detector = await loadDetector();
  const guesses = Map.groupBy(rest, ({ text }) => detector.detect(text).language || "en");
  const fits = new Map<string, string>();
  for (const [guess, members] of guesses) fits.set(guess, await bestFit(guess, wordsIn(members)));
  // The detector scatters a language that it lacks over many, so those are judged together.
  for (const [language, group] of Map.groupBy(guesses, ([guess]) => fits.get(guess)!)) {
    const isTaken = UNDETECTED.includes(language) &&
      await readsAs(group.flatMap(([, members]) => members), language);
    for (const [guess, members] of group) add(isTaken ? language : guess, members);
  }
  return groups;
}

/** The guesses that hold for a share of the texts, the most frequent first. */
async function commonLanguages(openings: readonly Opening[], minShare: number): Promise<string[]> {
  const minCount = Math.max(minShare * openings.length, 1);
  const groups = await guessLanguages(openings, minCount);
  const languages: string[] = [];
  let explained = new Set<string>();
  const ranked = [...groups].filter(([, members]) => members.length >= minCount)
    .sort(([, a], [, b]) => b.length - a.length || wordsIn(b).length - wordsIn(a).length);
  for (const [language, members] of ranked) {
    const stopwords = await defaultStopwords(language);
    const isFirst = languages.length === 0;
    const isPlain = sharingScripts([language]).length === 0 || (isFirst && language === "en") ||
      hasNewScript(members, languages.flatMap((known) => groups.get(known)!));
    const isLikely = (isFirst && 3 * members.length > openings.length) ||
      hasOwnFunctionWords(wordsIn(members), stopwords, explained);
    if (!isPlain && !(isLikely && (language === "en" || await readsAs(members, language)))) {
      continue;
    }
    languages.push(language);
    explained = explained.union(stopwords);
  }
  return languages;
}

/** The detector's guess for some words, or a language that it lacks whose stop list fits better. */
async function bestFit(guess: string, words: readonly string[]): Promise<string> {
  let best = guess;
  let least = 0;
  for (const language of [guess, ...UNDETECTED]) {
    const listed = listedIn(await defaultStopwords(language), words).length;
    if (listed <= least) continue;
    best = language;
    least = MIN_LEAD * listed;
  }
  return best;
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
    const commonest = commonestTokens(wordsIn(texts));
    return listedIn(await defaultStopwords(language), commonest).length >
      MIN_LISTED * commonest.length;
  }
  const words = [...new Set(texts.flatMap(({ words }) => words.slice(0, 10)))];
  return (await loadDetector()).detect(words.join(" ")).getScores()[language] >= MIN_SCORE;
}

/** Whether texts are mostly in a script other than Latin that the earlier ones are not in. */
function hasNewScript(texts: readonly Opening[], earlier: readonly Opening[]): boolean {
  // Most scripts have one block of 256 code points to themselves.
  const blockOf = (openings: readonly Opening[]): number | undefined =>
    byFrequency(
      wordsIn(openings).map((word) => /^\p{sc=Latin}/u.test(word) ? 0 : word.charCodeAt(0) >> 8),
    )[0]?.[0];
  const block = blockOf(texts);
  return block !== 0 && block !== blockOf(earlier);
}

/**
 * Whether words hold the function words of a language, more than those of the languages found
 * before it. The detector takes many short texts for a related language.
 */
function hasOwnFunctionWords(
  words: readonly string[],
  own: ReadonlySet<string>,
  others: ReadonlySet<string>,
): boolean {
  const found = listedIn(own.difference(others), words);
  return found.length >= MIN_FUNCTION_WORDS * words.length &&
    found.length > 2 * listedIn(others.difference(own), words).length &&
    new Set(found).size >= (others.size === 0 ? 2 : 3);
}
