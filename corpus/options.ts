import type { Exchange, Format } from "./corpus.ts";
import {
  BOOLEAN,
  check,
  FUNCTION,
  isString,
  isStrings,
  NUMBER,
  ONE_OR_MANY,
  oneOf,
  type Rule,
  SIGNAL,
  STRING,
  STRINGS,
  wholeNumber,
} from "./rules.ts";

/** Where an input's documents are, and how to go through them. */
export interface InputOptions {
  /** How the input holds its documents. By default its name decides. */
  readonly format?: Format;
  /** The columns or fields with the text. By default, the one that is plainly text. */
  readonly text?: string | readonly string[];
  /** The column or field with the ids. By default, one that is named `id`. */
  readonly id?: string;
  /** The file with the words of a `uci` or `ldac` corpus, one on each line. */
  readonly vocabulary?: string;
  /** Any label that `TextDecoder` knows. The default is UTF-8. */
  readonly encoding?: string;
  /** A workbook's sheet, by name or by number from 1. By default, the one with the text. */
  readonly sheet?: string | number;
  /** `"A:B"` takes documents A to B, counted from 0 and without B. Either may be left out. */
  readonly range?: string;
  /** The most workers to tokenize on. The default is all cores. It never changes a result. */
  readonly workers?: number;
  /** Ends the reading with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Hears of each choice that was made for the caller, and of what was left out. */
  readonly onNotice?: (message: string) => void;
  /** Gets each document's original text, in order. Bags of words have none. */
  readonly onText?: (text: string) => void;
}

/** Which words to keep. */
export interface PruneOptions {
  /** Keep words found in at least this many documents. */
  readonly minDf?: number;
  /** Keep words found in at most this share of documents. */
  readonly maxDf?: number;
  /** The length in tokens of the passages that count as documents, or 0 for whole documents. */
  readonly chunk?: number;
}

/** Options of {@linkcode readCorpus}: the command line's flags in camel case. */
export interface ReadOptions extends InputOptions, PruneOptions {
  /** A language code such as `"en"` or `"ja"`. By default the text decides. */
  readonly language?: string;
  /** The Japanese parts of speech to keep, in place of the default filters. */
  readonly pos?: readonly string[];
  /** `"none"`, a file or a list of words, in place of the language's stop list. */
  readonly stopwords?: string | readonly string[];
  /** A file or a list of words, on top of the stop list. */
  readonly extraStopwords?: string | readonly string[];
  /** A file or a list of Japanese words that are never split. */
  readonly userWords?: string | readonly string[];
  /** Whether to reduce English words to their lemmas. The default for raw English is true. */
  readonly lemmas?: boolean;
  /** Whether to join frequent pairs of words. The default is true for all but small raw texts. */
  readonly phrases?: boolean;
  /** The other processes that read the same input, each to keep its share. */
  readonly exchange?: Exchange;
}

/** Options of {@linkcode buildCorpus}. */
export interface BuildOptions extends PruneOptions {
  /** Words to drop. */
  readonly stopwords?: "none" | readonly string[];
  /** An id for each document. By default documents are numbered from 1. */
  readonly ids?: readonly string[];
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

const FORMATS = ["text", "lines", "tokens", "csv", "jsonl", "xlsx", "uci", "ldac"];

function accepts(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

const PRUNE_RULES: Record<keyof PruneOptions, Rule> = {
  minDf: wholeNumber(1),
  maxDf: {
    ...NUMBER,
    remedy: (share: number) =>
      !(share > 0 && share <= 1) && "use a share above 0 and at most 1, such as 0.5",
  },
  chunk: wholeNumber(0),
};

const READ_RULES: Record<keyof ReadOptions, Rule> = {
  ...PRUNE_RULES,
  format: oneOf(...FORMATS),
  text: ONE_OR_MANY,
  id: STRING,
  vocabulary: STRING,
  encoding: {
    ...STRING,
    remedy: (label: string) =>
      !accepts(() => new TextDecoder(label)) &&
      "use a label such as utf-8, utf-16le, shift_jis or windows-1252",
  },
  sheet: {
    type: "a name or a number",
    hasType: (value) => isString(value) || NUMBER.hasType(value),
  },
  range: {
    ...STRING,
    remedy: (range: string) => {
      const [start, end] = parseRange(range);
      return !(/^\d*:\d*$/.test(range) && start < end) &&
        "use A:B with A below B, such as 0:100 for the first 100 documents";
    },
  },
  workers: wholeNumber(1),
  signal: SIGNAL,
  onNotice: FUNCTION,
  onText: FUNCTION,
  language: {
    ...STRING,
    remedy: (code: string) =>
      !(/^[a-z]{2,3}([-_][a-z\d]+)*$/i.test(code) && isLanguage(primaryLanguage(code))) &&
      "use a language code such as en, ja or de",
  },
  pos: {
    ...STRINGS,
    remedy: (names: string[]) =>
      !(names.length > 0 && names.every((name) => PARTS_OF_SPEECH.has(name))) &&
      `choose from ${[...PARTS_OF_SPEECH.keys()].join(", ")}`,
  },
  stopwords: ONE_OR_MANY,
  extraStopwords: ONE_OR_MANY,
  userWords: ONE_OR_MANY,
  lemmas: BOOLEAN,
  phrases: BOOLEAN,
  exchange: {
    type: "an object with rank, size and allGather",
    hasType: (value) => typeof (value as Exchange | null)?.allGather === "function",
    remedy: ({ rank, size }: Exchange) =>
      !(Number.isInteger(rank) && Number.isInteger(size) && rank >= 0 && rank < size) &&
      "use a whole rank from 0 to below the size",
  },
};

const BUILD_RULES: Record<keyof BuildOptions, Rule> = {
  ...PRUNE_RULES,
  stopwords: {
    type: '"none" or an array of strings',
    hasType: (value) => value === "none" || isStrings(value),
  },
  ids: STRINGS,
};

/** Throws for an unknown option or a wrong value. */
export function checkReadOptions(options: ReadOptions): void {
  check(options, READ_RULES, "read the input");
}

/** Throws for an unknown option or a wrong value. */
export function checkBuildOptions(options: BuildOptions): void {
  check(options, BUILD_RULES, "build the corpus");
}

/** The first document of a range, and the one after its last. */
export function parseRange(range = ":"): [start: number, end: number] {
  const [start, end] = range.split(":");
  return [Number(start), end ? Number(end) : Infinity];
}

/** The language of a code, without its region: `"en"` for `"en-GB"`. */
export function primaryLanguage(code: string): string {
  return code.toLowerCase().split(/[-_]/)[0];
}

function isLanguage(code: string): boolean {
  // Loading the table of names takes longer than reading a small input.
  if (code === "en" || code === "ja") return true;
  const name = new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(code);
  return name !== undefined && (code.length === 2 || Intl.getCanonicalLocales(code)[0] === code);
}
