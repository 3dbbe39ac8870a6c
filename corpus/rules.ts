// Settles the steps of preprocessing that come before any word is counted.

import { OptionError, optionName, quote } from "../internal/errors.ts";
import { languageName, parseLanguages } from "./word_options.ts";
import type { Negation, Preprocessing, Steps } from "./corpus.ts";
import { languagesOfSample } from "./languages/detect.ts";
import { doubtLanguages } from "./languages/doubt.ts";
import { negationOf } from "./languages/negators.ts";
import { hasStemmer } from "./languages/stemmers.ts";
import { defaultStopwords } from "./languages/stopwords.ts";
import type { ReadOptions } from "./options.ts";
import type { InputFiles } from "./readers/plan.ts";
import { ACRONYMS } from "./tokenize/capitals.ts";
import { negated, negatorsOf } from "./tokenize/negation.ts";
import { normalizeWord, recomposed, REVISION, toForm } from "./tokenize/normalize.ts";
import { languagesOf } from "./tokenize/tokenizer.ts";
import { readWordList, splitAtSpaces } from "./word_lists.ts";

/** Whether an input holds raw text, tokens or counts. */
export type Content = InputFiles["content"];

/** The caller's own word lists by option, spelled as forms are. */
export type OwnLists = Partial<Record<"stopwords" | "extraStopwords" | "userWords", string[]>>;

/** The steps of preprocessing that need no counts. */
export interface Rules {
  readonly steps: Steps;
  readonly ownLists: OwnLists;
  readonly languageWarning?: string;
}

/** Settles the languages and the word lists, from the options and a sample of the texts. */
export async function chooseRules(
  content: Content,
  sample: readonly string[],
  options: ReadOptions,
): Promise<Rules> {
  const ordered = content !== "bags";
  if (options.from) {
    const { preprocessing } = options.from;
    noteIgnored(preprocessing, options);
    const steps = stepsOfModel(preprocessing, content);
    return { steps, ownLists: {}, languageWarning: await doubtLanguages(sample, steps, options) };
  }
  const languages = await chooseLanguages(content, sample, options);
  const [language = null, ...others] = languages;
  const isJapanese = languages.includes("ja");
  const canStem = languages.some(hasStemmer);
  const refuse = (option: string, needs: string): never => {
    const actual = language === null ? content : `text in ${quote(language)}`;
    throw new OptionError(
      `Cannot use ${optionName(option)} on ${actual} as it needs ${needs}: leave it out`,
    );
  };
  if (options.pos && !isJapanese) refuse("pos", "raw Japanese");
  if (options.userWords && !isJapanese) refuse("userWords", "raw Japanese");
  if (options.lemmas && language !== null && !canStem && !isJapanese) refuse("lemmas", "a stemmer");
  if (options.negation && !languages.some(negationOf)) refuse("negation", "known negators");
  if (options.phrases && !ordered) refuse("phrases", "words in their order");
  if (Number(options.chunk) > 0 && !ordered) refuse("chunk", "words in their order");

  const ownLists: OwnLists = {};
  for (const option of ["stopwords", "extraStopwords"] as const) {
    const source = options[option];
    if (source === undefined || (option === "stopwords" && source === "none")) continue;
    const entries = splitAtSpaces(await readWordList(source, options), language !== null);
    ownLists[option] = entries.flatMap((entry) => spellings(entry, languages));
  }
  const userWords = (await readWordList(options.userWords ?? [], options))
    .map((word) => word.normalize("NFKC"));
  if (options.userWords) {
    ownLists.userWords = userWords.map((word) => normalizeWord(word, "ja").replace(/\s+/g, "_"));
  }
  const stopwordsOf = async (language: string | null): Promise<string[]> =>
    sortedSet([
      ...ownLists.stopwords ?? await languageStopwords(language, options),
      ...ownLists.extraStopwords ?? [],
      ...options.negation === false && ownLists.stopwords ? plainNegators(language) : [],
    ]);
  const stopwords = await stopwordsOf(language);
  const otherLanguages = await Array.fromAsync(
    others,
    async (language) => ({ language, stopwords: await stopwordsOf(language) }),
  );
  const steps = {
    revision: REVISION,
    language,
    otherLanguages,
    ordered,
    pos: options.pos ? [...options.pos] : null,
    userWords: sortedSet(userWords),
    stopwords,
    ...options.keepMarkup && { keepMarkup: true },
    negation: await chooseNegation(languages, ownLists, options),
    lemmas: language === null ? options.lemmas ?? false : canStem && (options.lemmas ?? true),
  };
  return { steps, ownLists, languageWarning: await doubtLanguages(sample, steps, options) };
}

/** The steps by which new input is read for a model. */
export function stepsOfModel(model: Preprocessing, content: Content): Steps {
  const { revision, language, otherLanguages, pos, userWords, stopwords } = model;
  const { lemmas, negation, keepMarkup } = model;
  const steps = {
    revision,
    language,
    otherLanguages,
    pos,
    userWords,
    stopwords,
    lemmas,
    negation,
    keepMarkup,
  };
  // Tokens for a model of raw text are finished words, as the command `tokens` prints them.
  const asWords = content !== "text" && language !== null &&
    { language: null, otherLanguages: [], lemmas: false };
  return { ...steps, ...asWords, ordered: content !== "bags" };
}

/** Names the options that ask for other steps than the model's. */
function noteIgnored(preprocessing: Preprocessing, options: ReadOptions): void {
  const { lemmas, negation, keepMarkup, chunk, phrases } = preprocessing;
  const { stopwords, extraStopwords, userWords, pos } = options;
  const differs = (given: unknown, own: unknown): boolean => given !== undefined && given !== own;
  const isIgnored = {
    language: differs(
      options.language && parseLanguages(options.language).join(),
      languagesOf(preprocessing).join(),
    ),
    stopwords,
    extraStopwords,
    userWords,
    pos,
    lemmas: differs(options.lemmas, lemmas),
    negation: differs(options.negation, negation !== undefined),
    phrases: options.phrases === false && phrases.length > 0,
    chunk: differs(options.chunk === "none" ? 0 : options.chunk, chunk),
    keepMarkup: differs(options.keepMarkup, keepMarkup ?? false),
    keepBoilerplate: options.keepBoilerplate && preprocessing.boilerplate,
  };
  const ignored = Object.entries(isIgnored).filter(([, value]) => value)
    .map(([option]) =>
      optionName(option, options[option as "lemmas"] === false ? false : undefined)
    );
  if (ignored.length > 0) {
    options.onNotice?.(`Ignoring ${ignored.join(" and ")}, as the model's own steps are taken`);
  }
}

async function chooseNegation(
  languages: readonly string[],
  { stopwords = [], extraStopwords = [] }: OwnLists,
  options: ReadOptions,
): Promise<Preprocessing["negation"]> {
  // Without a stop list "not" is a word, and parts of speech take the place of every default.
  if (!(options.negation ?? (options.stopwords !== "none" && !options.pos))) return undefined;
  const byLanguage: Record<string, Negation> = {};
  for (const language of languages) {
    const negation = negationOf(language);
    if (!negation) continue;
    // A word that the caller drops takes its negation with it, and does not pass it to the next.
    const own = new Set([...stopwords, ...extraStopwords])
      .difference(await defaultStopwords(language));
    byLanguage[language] = { ...negation, ends: [negation.ends ?? [], ...own].flat().join(" ") };
  }
  return Object.keys(byLanguage).length > 0 ? byLanguage : undefined;
}

function sortedSet(words: readonly string[]): string[] {
  return [...new Set(words)].sort();
}

async function chooseLanguages(
  content: Content,
  sample: readonly string[],
  options: ReadOptions,
): Promise<string[]> {
  if (content !== "text") {
    if (options.language !== undefined) {
      options.onNotice?.(
        `Ignoring ${optionName("language")}, as the input is already split into words`,
      );
    }
    return [];
  }
  if (options.language !== undefined) return parseLanguages(options.language);
  if (options.pos || options.userWords) return ["ja"];
  if (sample.length === 0) return ["en"];
  const languages = await languagesOfSample(sample);
  const names = languages.map(languageName);
  const last = names.pop();
  const found = names.length === 0 ? "the text as" : `each document as ${names.join(", ")} or`;
  options.onNotice?.(`Reading ${found} ${last}; ${optionName("language")} chooses another`);
  return languages;
}

async function languageStopwords(language: string | null, options: ReadOptions): Promise<string[]> {
  if (language === null || options.pos || options.stopwords === "none") return [];
  const list = [...await defaultStopwords(language)];
  if (list.length === 0) return [];
  // Text often quotes English. In the Latin script, most of its stop words could be native words.
  const quoted = /^\p{sc=Latin}/u.test(list[0])
    ? ["the", "of", "with"]
    : await defaultStopwords("en");
  return [...list, ...quoted, ...plainNegators(language)].map((word) =>
    recomposed(normalizeWord(word, language))
  );
}

/** A language's negators, as a stop list can hold them. */
function plainNegators(language: string | null): string[] {
  const negation = negationOf(language ?? "");
  return negation ? negatorsOf(negation).filter((word) => !word.endsWith("*")) : [];
}

/** The forms that a stop word takes in raw text. */
function spellings(entry: string, languages: readonly string[]): string[] {
  if (languages.length === 0) return [entry];
  return languages.flatMap((language) => {
    if (language === "ja") {
      return [entry, entry.replace("_", "")].map((it) => normalizeWord(it, "ja"));
    }
    const form = toForm(entry.replaceAll(".", ""), language, REVISION) ?? entry;
    const negation = negationOf(language);
    const [first, second] = form.split("_");
    if (second && negation && negatorsOf(negation).includes(first)) {
      return [form, negated(form.slice(first.length + 1), negation)];
    }
    return [form, ...ACRONYMS.filter((it) => language === "en" && it.toLowerCase() === form)];
  }).flatMap((form) => form.includes("-") ? ["_", ""].map((to) => form.replace("-", to)) : [form]);
}
