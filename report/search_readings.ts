// Fills the search's table, by having the model read the texts that a reader is likely to type.

import type { Excerpt } from "../analysis/excerpts/finder.ts";
import { hashText } from "../analysis/excerpts/hash.ts";
import type { Lexicon } from "../corpus/corpus.ts";
import { sharingScripts } from "../corpus/languages/identify.ts";
import { NUMBER } from "../corpus/storage/block.ts";
import { ACRONYMS } from "../corpus/tokenize/capitals.ts";
import { negatorsOf } from "../corpus/tokenize/negation.ts";
import { createTokenizer, languagesOf, translator } from "../corpus/tokenize/tokenizer.ts";
import { createMatcher } from "../corpus/vocabulary/matcher.ts";
import { EXACT, JOINERS, type Reading, sharedKey } from "./search_table.ts";

/** These keep the table small: the forms tried of each half of a phrase, and the excerpts read. */
const FORMS_IN_PHRASE = 3;
const MAX_EXCERPTS = 1000;

const spaced = (word: string): string => word.replaceAll("_", " ");

/** The table for some of a model's words. */
export function tabulateReadings(model: Lexicon, words: string[], excerpts: readonly Excerpt[]) {
  const { preprocessing } = model;
  const { otherLanguages = [], commonWords = [], negation = {}, revision = 1 } = preprocessing;
  const [main = preprocessing.language, rival] = sharingScripts(languagesOf(preprocessing));
  const language = rival ? "" : main;
  const stopwords = new Set(
    [preprocessing, ...otherLanguages].flatMap((it) => it.stopwords).map(spaced),
  );
  const negators = Object.values(negation).flatMap(negatorsOf);
  const vocabulary = [...new Set([...model.vocabulary, ...commonWords])];
  const texts = likelyQueries(model, [...words, ...commonWords, ...stopwords], excerpts);

  const matcher = createMatcher({ vocabulary, preprocessing }, false);
  const block = translator(matcher.numberOf)(createTokenizer(preprocessing)(texts));
  matcher.join(block);
  const readings = texts.map((text, at): Reading | undefined => {
    const start = block.ends[at - 1] ?? 0;
    const length = block.ends[at] - start;
    const word = block.tokens[start] & NUMBER;
    const isListed = stopwords.has(text.toLowerCase());
    if (length === 0) {
      if (isListed) return negators.includes(text.toLowerCase()) ? "negator" : "stopword";
      return /^[ぁ-ん]{2,}$/.test(text) ? "grammar" : undefined;
    }
    // The matcher numbers stop words right after the vocabulary, and unknown words after those.
    if (length > 1 || word > vocabulary.length) return;
    if (word === vocabulary.length) return "stopword";
    if (word >= model.vocabulary.length) return "common";
    // A word's keys are spelled out, which no entry of a stop list may be.
    return isListed ? undefined : word;
  });

  const keys = new Map(words.map((word): [string, string[]] => [word, []]));
  const dropped: Record<number, Reading | undefined> = {};
  function add(key: string, reading?: Reading): void {
    if (typeof reading === "number") {
      const word = vocabulary[reading];
      keys.get(word)?.push(JOINERS.find((it) => word.replaceAll("_", it) === key) ?? key);
    } else if (reading) dropped[hashText(key)] = reading;
  }
  const groups = Map.groupBy(texts.keys(), (at) => sharedKey(texts[at], language, revision));
  for (const [key, group] of groups) {
    if (group.every((at) => readings[at] === readings[group[0]])) add(key, readings[group[0]]);
    else for (const at of group) add(EXACT + texts[at], readings[at]);
  }
  return {
    /** The language that keys are spelled by: "" if that varies, and null for ready-made tokens. */
    language,
    revision,
    /** Whether the tokenizer drops everything that has no letter. */
    needsLetters: main !== null && !preprocessing.pos &&
      preprocessing.userWords.every((word) => /\p{L}/u.test(word)),
    /** For each word, its keys between tabs. */
    keys: words.map((word) => keys.get(word)!.join("\t")),
    /** The keys of dropped texts, only as hashes: a user's stop list may hold names. */
    dropped,
  };
}

/** Guesses how a reader may type some words. A wrong guess does no harm, as the model reads each. */
function likelyQueries(
  { preprocessing }: Lexicon,
  words: string[],
  excerpts: readonly Excerpt[],
): string[] {
  const { forms = [], names = [], phrases } = preprocessing;
  const listed = new Map(forms.map((list) => [list[0], list]));
  const formsOf = (word: string): readonly string[] => listed.get(word) ?? [word];
  const cased = new Set([...names, ...ACRONYMS.map((word) => word.toLowerCase())]);
  const texts = new Set<string>();
  function add(text: string): void {
    texts.add(text);
    const lower = text.toLowerCase();
    // Where capitals may change the reading, the model is asked about each way to write them.
    if (lower !== text || lower.split(/[ -]/).some((part) => cased.has(part))) {
      texts.add(lower).add(text.toUpperCase())
        .add(lower.replace(/\b\w/g, (letter) => letter.toUpperCase()));
    }
  }
  for (const word of words) {
    formsOf(word).map(spaced).forEach(add);
    if (word.includes("_")) {
      for (const joiner of ["_", "-", ""]) add(word.replaceAll("_", joiner));
    }
  }
  for (const phrase of phrases) {
    const [firsts, seconds] = phrase.map((word) => formsOf(word).slice(0, FORMS_IN_PHRASE));
    for (const first of firsts) for (const second of seconds) add(`${first} ${second}`);
  }
  for (const { text, marks } of excerpts.slice(0, MAX_EXCERPTS)) {
    for (const [start, end] of marks) {
      // The mark of an inflected Japanese word stops short of its ending, as 良かっ does of た.
      const ending = text.slice(end - 1).match(/^[ぁ-ん]{0,5}/)![0].slice(1);
      for (let more = 0; more <= ending.length; more++) {
        add(text.slice(start, end + more).replace(/\s+/g, " "));
      }
    }
    // Japanese function words are in no list, but most are written in hiragana.
    for (const [kana] of text.matchAll(/(?<!\p{L})[ぁ-ん]{2,}/gu)) {
      for (const length of [2, 3, 4]) add(kana.slice(0, length));
    }
  }
  return [...texts];
}
