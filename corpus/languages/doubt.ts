// Tells whether text looks like the languages that it is read as.

import { optionName, quoteSome } from "../../internal/errors.ts";
import type { Steps } from "../corpus.ts";
import type { ReadOptions } from "../options.ts";
import { isEnglish } from "../tokenize/lemmas.ts";
import { languagesOf } from "../tokenize/tokenizer.ts";
import { languageName } from "../word_options.ts";
import { detectLanguages } from "./detect.ts";
import { sharingScripts } from "./identify.ts";
import { commonestTokens, listedIn, openingsOf, thinned, wordsIn } from "./openings.ts";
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

/**
 * A warning, if a sample of texts does not look like the languages that it is read as, or one of
 * those has no stop list. It is a notice too.
 */
export async function doubtLanguages(
  sample: readonly string[],
  steps: Steps,
  options: ReadOptions,
): Promise<string | undefined> {
  const { from, onNotice } = options;
  // The check may need a download that reading does not, and must not stop a job that is offline.
  const doubt = await findDoubt(sample, steps, options).catch((error) =>
    void onNotice?.(`Not checking the language of the text. ${error.message}`)
  );
  if (!doubt) return;
  const warning = from
    ? `${doubt}; a model keeps its languages, so train a new one for other text`
    : `${doubt}; name the language with ${optionName("language")}, ` +
      `or give your own stop list with ${optionName("stopwords")}`;
  onNotice?.(warning);
  return warning;
}

async function findDoubt(
  sample: readonly string[],
  steps: Steps,
  { from, language, stopwords }: ReadOptions,
): Promise<string | undefined> {
  const languages = languagesOf(steps);
  if (languages.length === 0) return;
  let listed = new Set<string>();
  for (const code of languages) {
    const list = await defaultStopwords(code);
    if (list.size === 0 && !from && stopwords === undefined) {
      return `There is no stop list for ${languageName(code)}, so its function words stay`;
    }
    listed = listed.union(list);
  }
  const isDetected = !from && language === undefined;
  const isEnglishOnly = `${languages}` === "en";
  const openings = openingsOf(isDetected && isEnglishOnly ? thinned(sample) : sample);
  const words = wordsIn(openings);
  const dropped = listed.union(
    new Set([steps, ...steps.otherLanguages ?? []].flatMap((list) => list.stopwords)),
  );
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
    const isPlain = own.size > 0 && !hasOwnScript
      ? listedIn(own.difference(listed), words).length > MIN_OTHER_SHARE * words.length
      : known < SURE_SHARE;
    if (isPlain) others.push(language);
  }
  if (others.length > 0) {
    const names = others.map(languageName).join(" and ");
    return `Some text seems to be ${names}, but ${readAs}`;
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
    `${quoteSome(examples, 4)} are in no stop list`;
}
