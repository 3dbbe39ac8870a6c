// The table of formats. The option's values, its help, detection and reading all derive from it.

import type { Format, InputOptions } from "../input_options.ts";
import { readLdac, readUci } from "./bags.ts";
import { isBibtex, readBibtex } from "./bibtex.ts";
import { isChat, readChat } from "./chat.ts";
import { isCsv, readCsv } from "./csv.ts";
import { parseLines } from "./file.ts";
import { JSON_START, readJsonl } from "./jsonl.ts";
import { isMallet, readMallet } from "./mallet.ts";
import { isWrappedProse, readLineDocuments, readParagraphs, readWhole } from "./plain.ts";
import type { OpenFile, Records } from "./record.ts";
import { hasCues, readSubtitles } from "./subtitles.ts";
import { isTagged, readTagged } from "./tagged.ts";

interface FormatEntry {
  /** Its files' names, in small letters and without `.gz`. */
  readonly names?: RegExp;
  /** Its files' first bytes, in hexadecimal. */
  readonly signature?: RegExp;
  /** Knows it by a file's start, which comes as lines that are not blank, and as it is. */
  readonly matches?: (lines: string[], sample: string) => boolean | Promise<boolean>;
  /** Whether other text can match too. */
  readonly isWeakMatch?: boolean;
  /** What a notice calls one of its documents. The default is "each record". */
  readonly document?: string;
  /** What its documents are, if not raw text. */
  readonly content?: "tokens" | "bags";
  /** The options that only some formats take. One that takes `text` is a table. */
  readonly takes?: readonly (keyof InputOptions)[];
  /**
   * Reads a file, from its bytes or from their text. A heavy reader is imported here. A format
   * without one is read by papers.ts, several files at a time.
   */
  readonly read?: (file: OpenFile) => Records;
}

const COLUMNS = ["text", "id"] as const;

/** Where a file's start matches several formats, the first of them wins. */
export const FORMATS: Record<Format, FormatEntry> = {
  subtitles: {
    matches: hasCues,
    document: "each subtitle",
    read: readSubtitles,
  },
  text: {
    matches: (_, sample) => /^\s*(<\?xml[^<>]*>\s*)?<(!doctype html|html)\b/i.test(sample),
    document: "the whole page",
    read: readWhole,
  },
  pdf: { names: /\.pdf$/, signature: /^25504446/ },
  docx: { names: /\.doc[xm]$/ },
  jsonl: {
    names: /\.(jsonl|ndjson|json)$/,
    matches: (_, sample) => JSON_START.test(sample.slice(0, 4000)),
    takes: COLUMNS,
    read: readJsonl,
  },
  tagged: { names: /\.(ris|nbib|enw|ciw)$/, matches: isTagged, takes: COLUMNS, read: readTagged },
  bibtex: { names: /\.bib(tex)?$/, matches: isBibtex, takes: COLUMNS, read: readBibtex },
  chat: { matches: isChat, document: "each message", takes: COLUMNS, read: readChat },
  csv: { names: /\.(csv|tsv|tab)$/, matches: isCsv, takes: [...COLUMNS, "header"], read: readCsv },
  xlsx: {
    names: /\.xls[xm]$/,
    takes: [...COLUMNS, "header", "sheet"],
    async *read(file) {
      yield* (await import("./xlsx.ts")).readXlsx(file);
    },
  },
  parquet: {
    names: /\.(parquet|parq|pq)$/,
    signature: /^504152(31|45)/,
    takes: COLUMNS,
    async *read(file) {
      yield* (await import("./parquet.ts")).readParquet(file);
    },
  },
  mallet: { matches: isMallet, isWeakMatch: true, takes: COLUMNS, read: readMallet },
  paragraphs: {
    matches: (_, sample) => isWrappedProse(sample),
    isWeakMatch: true,
    document: "each paragraph",
    read: readParagraphs,
  },
  lines: { matches: () => true, isWeakMatch: true, read: readLineDocuments },
  tokens: {
    content: "tokens",
    read: (file) => parseLines(file, (text, records) => records.push({ text })),
  },
  uci: { names: /^docword\.|\.(uci|mm)$/, content: "bags", takes: ["vocabulary"], read: readUci },
  ldac: { names: /\.(lda-?c|blei)$/, content: "bags", takes: ["vocabulary"], read: readLdac },
};

export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

/** Whether a format is PDF or Word. */
export function isPaper(format?: Format): boolean {
  return format !== undefined && !FORMATS[format].read;
}

/** The formats that take an option. */
export function formatsTaking(option: keyof InputOptions): Format[] {
  return FORMAT_NAMES.filter((format) => FORMATS[format].takes?.includes(option));
}

/** The formats whose documents have columns. */
export const TABLES = formatsTaking("text");
