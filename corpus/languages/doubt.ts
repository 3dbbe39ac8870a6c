// Tells whether text looks like the languages that it is read as.

import { quoteSome } from "../../internal/errors.ts";
import type { Steps } from "../corpus.ts";
import { isEnglish } from "../tokenize/lemmas.ts";
import { languagesOf } from "../tokenize/tokenizer.ts";
import { languageName } from "../word_options.ts";
import {
  commonestTokens,
  detectLanguages,
  openingsOf,
  ownFunctionWords,
  thinned,
} from "./detect.ts";
import { sharingScripts } from "./identify.ts";
import { defaultStopwords } from "./stopwords.ts";

/** From this share of the commonest tokens, the stop lists fit, and the detector is not loaded. */
const SURE_SHARE = 0.9;
/** The list of an unrelated language knows less than this share of them. */
const FOREIGN_SHARE = 0.4;
/** Another language counts if function words that only it has are this share of all tokens. */
const MIN_OTHER_SHARE = 0.02;
/** Function words are this share of all tokens, and this short. Keywords and stems are not. */
const RUNNING_TEXT = { share: 0.08, length: 4 };
/** The lexicon knows 69% or more of English, even as stems, and under 25% of other languages. */
const MIN_ENGLISH = 0.4;
/** Shares of fewer distinct words are left to chance. */
const MIN_WORDS = 50;

/** A warning, if a sample of texts does not look like the languages that it is read as. */
export async function doubtLanguages(
  sample: readonly string[],
  steps: Steps,
  remedy: string,
  isDetected = false,
): Promise<string | undefined> {
  const languages = languagesOf(steps);
  if (languages.length === 0) return;
  const isEnglishOnly = `${languages}` === "en";
  const openings = openingsOf(isDetected && isEnglishOnly ? thinned(sample) : sample);
  const words = openings.flatMap(({ words }) => words);
  const listed = new Set(
    (await Promise.all(languages.map(defaultStopwords))).flatMap((list) => list ?? []),
  );
  const lists = [steps, ...steps.otherLanguages ?? []];
  const dropped = listed.union(new Set(lists.flatMap(({ stopwords }) => stopwords)));
  const commonest = commonestTokens(words);
  const isKnown = (word: string): boolean =>
    dropped.has(word) || (languages.includes("en") && isEnglish(word));
  const known = commonest.filter(isKnown).length / commonest.length;
  const readAs = `is read as ${languages.map(languageName).join(" or ")}`;

  // English needs no detector to be told from other languages, so it can always be asked about.
  const isSure = isDetected || (known > SURE_SHARE && !isEnglishOnly);
  const found = isSure ? [] : await detectLanguages(openings);
  const others: string[] = [];
  for (const language of found.filter((language) => !languages.includes(language))) {
    const hasOwnScript = sharingScripts([language]).length === 0;
    // The detector takes many languages for their relatives, which only stop lists tell apart.
    if (listed.size === 0 && !hasOwnScript && language !== "en") continue;
    const own = await defaultStopwords(language);
    const isPlain = own && !hasOwnScript
      ? ownFunctionWords(words, new Set(own), listed).length > MIN_OTHER_SHARE * words.length
      : known < SURE_SHARE;
    if (isPlain) others.push(language);
  }
  if (others.length > 0) {
    const names = others.map(languageName).join(" and ");
    return `Some text seems to be ${names}, but ${readAs}; ${remedy}`;
  }
  const hasSpaces = sharingScripts(languages).length === languages.length;
  if (listed.size === 0 || !hasSpaces || new Set(words).size < MIN_WORDS) return;
  const isRunning = commonest.length > RUNNING_TEXT.share * words.length &&
    commonest.join("").replace(/\p{M}/gu, "").length < RUNNING_TEXT.length * commonest.length;
  const isForeign = isEnglishOnly
    ? known < SURE_SHARE && words.filter(isKnown).length < MIN_ENGLISH * words.length
    : isRunning && known < FOREIGN_SHARE;
  if (!isForeign) return;
  const examples = [...new Set(commonest)].filter((word) => !isKnown(word)).slice(0, 4);
  return `The text ${readAs}, but does not look like it: common words such as ` +
    `${quoteSome(examples, 4)} are in no stop list; ${remedy}`;
}
