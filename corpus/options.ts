import type { Ranks } from "../cluster/ranks.ts";
import { INPUT, type InputOptions } from "./input_options.ts";
import type { OptionTable } from "../internal/options/option.ts";
import { isStrings, STRING, STRINGS } from "../internal/options/rules.ts";
import { PRUNE, type PruneOptions, type WordOptions, WORDS } from "./word_options.ts";
import { NOTICE, type NoticeOptions, WORK, type WorkOptions } from "../internal/options/work.ts";
import type { Lexicon } from "./corpus.ts";

/** Options of {@linkcode readCorpus}: the command line's flags in camel case. */
export interface ReadOptions extends InputOptions, WordOptions {
  /** The other processes that read the same input, each to keep its share. */
  readonly ranks?: Ranks;
  /** Another name for `ranks`. */
  readonly exchange?: Ranks;
  /**
   * A model to go on from. Its preprocessing takes the place of the options on words, apart from
   * `minDf` and `maxDf`, and no word that it knows is pruned.
   */
  readonly from?: Lexicon;
  /**
   * A column of hand codes, which is never guessed to be the text. An input that is a coded sheet of
   * the others' rows adds no documents: its codes go to the rows with the same id and text.
   */
  readonly codes?: string;
}

/** Options of {@linkcode corpusFromTexts}: those of `readCorpus` that are not about files. */
export interface FromTextsOptions extends
  WordOptions,
  WorkOptions,
  NoticeOptions,
  Pick<
    ReadOptions,
    "text" | "id" | "range" | "where" | "dateOrder" | "sentences" | "onText" | "from"
  > {}

/** Options of {@linkcode buildCorpus}. */
export interface BuildOptions extends PruneOptions {
  /** Words to drop. */
  readonly stopwords?: "none" | readonly string[];
  /** An id for each document. By default documents are numbered from 1. */
  readonly ids?: readonly string[];
}

/** The option that gives the ranks. */
export const RANKS = {
  rule: {
    type: "the result of joinMpi",
    hasType: (value: unknown) => typeof Object(value).allGather === "function",
    remedy: ({ rank, size }: Ranks) =>
      !(Number.isInteger(rank) && Number.isInteger(size) && rank >= 0 && rank < size) &&
      "use a whole rank from 0 to below the size",
  },
  isIncidental: true,
} as const;

export const READ: OptionTable<ReadOptions> = {
  ...INPUT,
  ...WORDS,
  from: {
    rule: {
      type: "a model or a corpus",
      hasType: (value) =>
        Array.isArray(Object(value).vocabulary) && "preprocessing" in Object(value),
    },
  },
  codes: { rule: STRING },
  ranks: RANKS,
  exchange: RANKS,
};

const { text, id, range, where, dateOrder, sentences, onText, from } = READ;
export const FROM_TEXTS: OptionTable<FromTextsOptions> = {
  text,
  id,
  range,
  where,
  dateOrder,
  sentences,
  onText,
  from,
  ...WORDS,
  ...WORK,
  ...NOTICE,
};

export const BUILD: OptionTable<BuildOptions> = {
  ...PRUNE,
  stopwords: {
    rule: {
      type: '"none" or an array of strings',
      hasType: (value) => value === "none" || isStrings(value),
    },
  },
  ids: { rule: STRINGS },
};
