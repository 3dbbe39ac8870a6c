// The options that say how text becomes words.

import { flag, type OptionTable, toggle } from "../internal/options/option.ts";
import {
  BOOLEAN,
  NUMBER,
  ONE_OR_MANY,
  STRING,
  STRINGS,
  wholeNumber,
} from "../internal/options/rules.ts";

/** Which words to keep. */
export interface PruneOptions {
  /** Keep words found in at least this many documents. */
  readonly minDf?: number;
  /** Keep words found in at most this share of documents. */
  readonly maxDf?: number;
  /**
   * The length in tokens of the passages that count as documents, or `"none"` or 0 for whole
   * documents. By default raw text is cut when it is mostly in long documents.
   */
  readonly chunk?: number | "none";
}

/** How text becomes words. */
export interface WordOptions extends PruneOptions {
  /** A language code such as `"en"` or `"ja"`, or several as `"en,de"`. By default the text decides. */
  readonly language?: string;
  /** The Japanese parts of speech to keep, in place of the default filters. */
  readonly pos?: readonly string[];
  /** `"none"`, a file or a list of words, in place of the language's stop list. */
  readonly stopwords?: string | readonly string[];
  /** A file or a list of words, on top of the stop list. */
  readonly extraStopwords?: string | readonly string[];
  /** A file or a list of Japanese words that are never split. */
  readonly userWords?: string | readonly string[];
  /** Whether the inflected forms of a word become one word. The default for raw text is true. */
  readonly lemmas?: boolean;
  /** Whether a negation stays with its word, as `not_work`. The default for raw text is true. */
  readonly negation?: boolean;
  /** Whether to join frequent pairs of words. The default is true for all but small raw texts. */
  readonly phrases?: boolean;
  /** Whether to keep tags, entities and placeholders such as `[deleted]` as text. */
  readonly keepMarkup?: boolean;
  /** Whether to keep runs of words that many documents of raw text share, such as a footer. */
  readonly keepBoilerplate?: boolean;
}

/** IPADIC's parts of speech, by the names that `pos` takes. */
export const PARTS_OF_SPEECH: ReadonlyMap<string, string> = new Map([
  ["noun", "名詞"],
  ["verb", "動詞"],
  ["adjective", "形容詞"],
  ["adverb", "副詞"],
  ["adnominal", "連体詞"],
  ["conjunction", "接続詞"],
  ["interjection", "感動詞"],
  ["prefix", "接頭詞"],
]);

/** The languages of some codes, without their regions: `["en", "de"]` for `"en-GB,de"`. */
export function parseLanguages(codes: string): string[] {
  return [...new Set(codes.toLowerCase().split(",").map((code) => code.split(/[-_]/)[0]))];
}

/** A language's name in English, if the code is one's. */
export function languageName(code: string): string | undefined {
  // Loading the table of names takes longer than reading a small input.
  return { en: "English", ja: "Japanese" }[code] ??
    new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(code);
}

function isLanguage(code: string): boolean {
  return languageName(code) !== undefined &&
    (code.length === 2 || Intl.getCanonicalLocales(code)[0] === code);
}

export const PRUNE: OptionTable<PruneOptions> = {
  minDf: {
    rule: wholeNumber(1),
    flag: flag("number", "N", "Keep words found in at least N documents"),
  },
  maxDf: {
    rule: {
      ...NUMBER,
      remedy: (share: number) =>
        !(share > 0 && share <= 1) && "use a share above 0 and at most 1, such as 0.5",
    },
    flag: flag("number", "SHARE", "Keep words found in at most this share of documents"),
  },
  chunk: {
    rule: {
      type: 'a number or "none"',
      hasType: (value) => value === "none" || typeof value === "number",
      remedy: (value: number | "none") =>
        value !== "none" && wholeNumber(0).remedy!(value as never),
    },
    flag: flag(
      "number",
      "N|none",
      "Cut documents into passages of N words; default: by their length",
    ),
  },
};

export const WORDS: OptionTable<WordOptions> = {
  language: {
    rule: {
      ...STRING,
      remedy: (codes: string) =>
        !(codes.split(",").every((code) => /^[a-z]{2,3}([-_][a-z\d]+)*$/i.test(code)) &&
          parseLanguages(codes).every(isLanguage)) &&
        "use a language code such as en, ja or de",
    },
    flag: flag("string", "CODE", "The text's language: en, ja, de, …, or en,de; default: detected"),
  },
  stopwords: {
    rule: ONE_OR_MANY,
    isPath: true,
    flag: flag(
      "string",
      "none|FILE",
      "Words to ignore, in place of the language's most common ones",
    ),
  },
  extraStopwords: {
    rule: ONE_OR_MANY,
    isPath: true,
    flag: flag("string", "FILE", "More words to ignore, one on each line"),
  },
  userWords: {
    rule: ONE_OR_MANY,
    isPath: true,
    flag: flag("string", "FILE", "Japanese words that are never split"),
  },
  pos: {
    rule: {
      ...STRINGS,
      remedy: (names: string[]) =>
        !(names.length > 0 && names.every((name) => PARTS_OF_SPEECH.has(name))) &&
        `choose from ${[...PARTS_OF_SPEECH.keys()].join(", ")}`,
    },
    flag: flag("list", "LIST", "Japanese parts of speech to keep, such as noun,verb,adjective"),
  },
  lemmas: { rule: BOOLEAN, flag: toggle("Keep forms such as walk and walked apart", true) },
  negation: {
    rule: BOOLEAN,
    flag: toggle('Ignore "not", which otherwise joins its word, as in not_work', true),
  },
  phrases: { rule: BOOLEAN, flag: toggle("Join no phrases such as climate_change", true) },
  keepMarkup: {
    rule: BOOLEAN,
    flag: toggle("Keep HTML tags and placeholders such as [deleted] as text"),
  },
  keepBoilerplate: { rule: BOOLEAN, flag: toggle("Keep footers and other repeated runs of words") },
  ...PRUNE,
};
