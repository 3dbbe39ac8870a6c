// The options that say where an input's documents are.

import { flag, type OptionTable, toggle } from "../internal/options/option.ts";
import {
  BOOLEAN,
  FUNCTION,
  isString,
  NUMBER,
  ONE_OR_MANY,
  oneOf,
  STRING,
} from "../internal/options/rules.ts";
import { NOTICE, type NoticeOptions, WORK, type WorkOptions } from "../internal/options/work.ts";
import { decoderFor } from "./readers/file.ts";
import { FORMAT_NAMES } from "./readers/formats.ts";
import { CONDITION } from "./rows/condition.ts";
import type { DateOrder } from "./rows/dates.ts";

/** How an input holds its documents. */
export type Format =
  | "text"
  | "pdf"
  | "docx"
  | "lines"
  | "paragraphs"
  | "subtitles"
  | "tokens"
  | "csv"
  | "jsonl"
  | "xlsx"
  | "parquet"
  | "tagged"
  | "bibtex"
  | "chat"
  | "mallet"
  | "uci"
  | "ldac";

/** Where an input's documents are, and how to go through them. */
export interface InputOptions extends WorkOptions, NoticeOptions {
  /** How the input holds its documents. By default its name decides, or else its start. */
  readonly format?: Format;
  /** The columns or fields with the text. By default, the one that reads as prose. */
  readonly text?: string | readonly string[];
  /** The column or field with the ids. By default, one that is named `id`. */
  readonly id?: string;
  /**
   * Whether a table's first row names its columns. If not, they are `column_1` and so on. By default
   * it does, and a first row that looks like data is an error.
   */
  readonly header?: boolean;
  /**
   * Whether to read as documents what is otherwise skipped, such as titles above a table's header or
   * a folder's README. The corpus's `summary.skipped` counts those.
   */
  readonly keepSkipped?: boolean;
  /** The file with the words of a `uci` or `ldac` corpus, one on each line. */
  readonly vocabulary?: string;
  /** Such as `cp932` or `windows-1252`. The default is UTF-8, and a byte order mark overrides it. */
  readonly encoding?: string;
  /** A workbook's sheet, by name or by number from 1. By default, the one with the text. */
  readonly sheet?: string | number;
  /** `"A:B"` takes documents A to B, counted from 0 and without B. Either may be left out. */
  readonly range?: string;
  /**
   * Conditions that a row must all meet, such as `"airline=United"`. Also `!=` and, for numbers and
   * dates, `<`, `<=`, `>` and `>=`. Rows keep their ids and numbers.
   */
  readonly where?: string | readonly string[];
  /** The order in dates such as 03/04/2024. By default, the one that the other dates prove. */
  readonly dateOrder?: DateOrder;
  /**
   * Whether each sentence is a document, with its row's id and columns, and its number in the column
   * `sentence`. Under a model, the default is as in training.
   */
  readonly sentences?: boolean;
  /** The folder from which the input's relative paths start. Ids keep the paths as given. */
  readonly cwd?: string;
  /** Gets each document's original text, in order. Bags of words have none. */
  readonly onText?: (text: string) => void;
}

/** The first document of a range, and the one after its last. */
export function parseRange(range = ":"): [start: number, end: number] {
  const [start, end] = range.split(":");
  return [Number(start), end ? Number(end) : Infinity];
}

export const INPUT: OptionTable<InputOptions> = {
  format: {
    rule: oneOf(...FORMAT_NAMES),
    flag: flag("string", "NAME", `${FORMAT_NAMES.join(", ")}; default: by name and content`),
  },
  text: {
    rule: ONE_OR_MANY,
    flag: flag("strings", "COLUMN", "The column or field with the text; may repeat"),
  },
  id: { rule: STRING, flag: flag("string", "COLUMN", "The column or field with the ids") },
  header: {
    rule: BOOLEAN,
    flag: toggle("The first row is data; --header says that it names the columns", true),
  },
  keepSkipped: { rule: BOOLEAN, flag: toggle("Read title rows, READMEs and the like too") },
  sheet: {
    rule: {
      type: "a name or a number",
      hasType: (value) => isString(value) || NUMBER.hasType(value),
    },
    flag: flag("string", "NAME", "A workbook's sheet, by name or number"),
  },
  vocabulary: {
    rule: STRING,
    isPath: true,
    flag: flag("string", "FILE", "The words of a uci or ldac corpus"),
  },
  encoding: {
    rule: {
      ...STRING,
      remedy: (label: string) => {
        try {
          decoderFor(label);
          return false;
        } catch {
          return "use a label such as utf-8, utf-16le, shift_jis or windows-1252";
        }
      },
    },
    flag: flag("string", "LABEL", "Such as shift_jis or windows-1252; default: UTF-8"),
  },
  range: {
    rule: {
      ...STRING,
      remedy: (range: string) => {
        const [start, end] = parseRange(range);
        return !(/^\d*:\d*$/.test(range) && start < end) &&
          "use A:B with A below B, such as 0:100 for the first 100 documents";
      },
    },
    flag: flag("string", "A:B", "Only documents A to B, from 0 and without B"),
  },
  where: {
    rule: {
      ...ONE_OR_MANY,
      remedy: (where: string | string[]) =>
        ![where].flat().every((condition) => CONDITION.test(condition)) &&
        'write COLUMN=VALUE, or use !=, <, <=, > or >=, within quotes in a shell: "stars<3"',
    },
    flag: flag("strings", "COLUMN=VALUE", "Only these rows; also !=, <, <=, >, >=; may repeat"),
  },
  dateOrder: {
    rule: oneOf("dmy", "mdy"),
    flag: flag("string", "ORDER", "dmy or mdy, for dates such as 03/04/2024"),
  },
  sentences: {
    rule: BOOLEAN,
    flag: {
      ...toggle("Take each sentence as a document"),
      offHelp: "Keep texts whole, under a model of sentences",
    },
  },
  cwd: { rule: STRING, isIncidental: true },
  onText: { rule: FUNCTION, isIncidental: true },
  ...WORK,
  ...NOTICE,
};
