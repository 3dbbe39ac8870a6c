// The layout of documents.csv.

import type { TopicModel } from "../model/topic_model.ts";
import { csvCell, csvFile, csvRow } from "../report/csv.ts";
import type { Rows, RowsWanted } from "./rows.ts";

/** A row of a run's `documents.csv`. */
export interface RunDocument {
  /** The document's id. */
  readonly id: string;
  /** Its number of tokens that the model knows. */
  readonly tokens: number;
  /** The topic with the largest share, or null if it has no such token. */
  readonly topic: number | null;
  /** Each topic's share, or null likewise. A topic that an edit removed has 0. */
  readonly shares: number[] | null;
  /** Its value in each of the input's other columns. */
  readonly values: readonly string[];
  /** Its text, if the run keeps texts. A long one is cut to what a spreadsheet's cell holds. */
  readonly text?: string;
  /** Only under a model with codes: the chance that `topic` is right, which is 1 for a hand code. */
  readonly confidence?: number | null;
}

/** A row of `infer` can also have a hand code that is none of the model's topics. */
export type AnyDocument = RunDocument & { readonly code?: string };

/** A run's documents, wherever they come from. */
export interface Documents {
  /** The input's other columns, as documents.csv names them. */
  readonly columns: readonly string[];
  readonly hasText: boolean;
  /** Streams them in groups, with their shares rounded. */
  read(): AsyncIterable<readonly RunDocument[]>;
  /** Streams them as finished rows, where that is quicker than to make those from `read`. */
  readRows?(wanted: RowsWanted): AsyncIterable<Rows>;
}

/** What a table needs of a model. */
export type NamedTopics = Pick<TopicModel, "topics" | "names" | "coding">;

/** The columns before the shares. */
export const FIRST_COLUMNS = ["id", "status", "tokens", "topic"];

/** The columns after the input's, each with its value. The writer, reader and exports follow this. */
export const LAST_COLUMNS: Record<
  string,
  (document: AnyDocument, model: NamedTopics) => string | number | null | undefined
> = {
  topic_name: ({ topic, code = null }, { names }) => topic === null ? code : names[topic],
  text: ({ text }) => text,
  confidence: ({ confidence }) => confidence,
};

/** The names of those columns. Only a model with codes has a confidence. */
export function lastColumns(hasCodes: boolean): string[] {
  return Object.keys(LAST_COLUMNS).filter((name) => hasCodes || name !== "confidence");
}

/** The columns of a model's shares. */
export function shareColumns({ topics }: NamedTopics): string[] {
  return topics.map((topic) => `topic_${topic}`);
}

/** Excel's limit is 32,767 characters. This leaves room for an ellipsis and a guarding apostrophe. */
const MAX_TEXT_LENGTH = 32_765;

/** Shares are written in whole millionths. */
export const MILLION = 1e6;

/** The names under which the input's columns are written. One named like ours gets `input_`. */
export function outputColumns(columns: readonly string[], hasCodes = false): string[] {
  const own = [...FIRST_COLUMNS, ...lastColumns(hasCodes)];
  const taken = new Set(columns.map((name) => name.toLowerCase()));
  return columns.map((name) => {
    if (!own.includes(name.toLowerCase()) && !/^topic_\d+$/i.test(name)) return name;
    do name = `input_${name}`; while (taken.has(name.toLowerCase()));
    taken.add(name.toLowerCase());
    return name;
  });
}

/** Rounds shares to millionths, in place. Each carries the rounding before it, so they sum to 1. */
export function roundShares(shares: number[]): void {
  let sum = 0;
  let before = 0;
  for (let topic = 0; topic < shares.length; topic++) {
    sum += shares[topic];
    const upToHere = millionthsOf(sum);
    shares[topic] = (upToHere - before) / MILLION;
    before = upToHere;
  }
}

/** A share, rounded to a whole number of millionths. */
export function millionthsOf(share: number): number {
  return (share * MILLION + 0.5) | 0;
}

const CHECKSUM_BASE = 31;

/** Adds a row's numbers to a checksum. A spreadsheet may rewrite the rest, as `1E-06` or `7`. */
export function addToChecksum(checksum: number, { tokens, shares }: RunDocument): number {
  let hash = (Math.imul(checksum, CHECKSUM_BASE) + tokens) | 0;
  for (let topic = 0; shares !== null && topic < shares.length; topic++) {
    hash = (Math.imul(hash, CHECKSUM_BASE) + millionthsOf(shares[topic])) | 0;
  }
  return hash >>> 0;
}

/** The checksum of some rows, and then of later ones that have so many numbers. */
export function joinChecksums(earlier: number, later: number, numbers: number): number {
  for (let power = CHECKSUM_BASE; numbers > 0; numbers >>>= 1) {
    if (numbers & 1) earlier = Math.imul(earlier, power);
    power = Math.imul(power, power);
  }
  return (earlier + later) >>> 0;
}

/** The digits of 000 to 999, each followed by a comma, as little-endian 32-bit words. */
const THREE_DIGITS = Int32Array.from(
  { length: 1000 },
  (_, value) =>
    [...`${String(value).padStart(3, "0")},`]
      .reduceRight((word, character) => word << 8 | character.charCodeAt(0), 0),
);
const SHARE_CELL = "0.000000,";
const decoder = new TextDecoder();

/** The first line of documents.csv, and a function that gives a document's. */
export function documentsFormat(
  model: NamedTopics,
  { columns, hasText }: Pick<Documents, "columns" | "hasText">,
): { header: string; line(document: AnyDocument): string } {
  const { topics } = model;
  const hasCodes = model.coding !== undefined;
  const last = lastColumns(hasCodes).filter((name) => hasText || name !== "text");
  const cells = new DataView(new TextEncoder().encode(SHARE_CELL.repeat(topics.length)).buffer);

  /** A run can have many millions of shares, so their digits go straight into bytes. */
  function formatShares(shares: readonly number[]): string {
    for (let index = 0; index < topics.length; index++) {
      const at = index * SHARE_CELL.length;
      const millionths = millionthsOf(shares[topics[index]]);
      const thousandths = (millionths / 1000) | 0;
      // The digit before the decimal point: 0 or 1, in ASCII.
      cells.setUint8(at, thousandths < 1000 ? 48 : 49);
      cells.setInt32(at + 2, THREE_DIGITS[thousandths % 1000], true);
      cells.setInt32(at + 5, THREE_DIGITS[millionths - 1000 * thousandths], true);
    }
    return decoder.decode(cells);
  }

  return {
    header: csvFile([[
      ...FIRST_COLUMNS,
      ...shareColumns(model),
      ...outputColumns(columns, hasCodes),
      ...last,
    ]]),
    line(document) {
      const { id, tokens, topic, shares, values, code } = document;
      const lack = code === undefined ? "empty" : "new code";
      let line = shares === null
        ? `${csvCell(id)},${lack},${tokens},,${",".repeat(topics.length)}`
        : `${csvCell(id)},ok,${tokens},${topic},${formatShares(shares)}`;
      for (const value of values) line += `${csvCell(value)},`;
      const own = last.map((name) => fitToCell(`${LAST_COLUMNS[name](document, model) ?? ""}`));
      return line + csvRow(own);
    },
  };
}

function fitToCell(text: string): string {
  if (text.length <= MAX_TEXT_LENGTH + 1) return text;
  return `${text.slice(0, MAX_TEXT_LENGTH).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The same documents, each changed as it is read. */
export function mapDocuments(
  documents: Documents,
  change: (document: RunDocument, position: number) => RunDocument,
): Documents {
  return {
    ...documents,
    readRows: undefined,
    async *read() {
      let position = 0;
      for await (const group of documents.read()) yield group.map((row) => change(row, position++));
    },
  };
}

/** Streams documents one by one. */
export async function* eachDocument({ read }: Documents): AsyncGenerator<RunDocument> {
  for await (const group of read()) yield* group;
}

/** Reads all documents, and shows each to a function. */
export async function visitDocuments(
  documents: Documents,
  visit?: (document: RunDocument, position: number) => void,
): Promise<void> {
  let position = 0;
  for await (const group of documents.read()) for (const row of group) visit?.(row, position++);
}
