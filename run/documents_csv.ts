// The layout of documents.csv, and writing it.

import { keptTopics } from "../analysis/kept_topics.ts";
import { writeFully } from "../internal/files.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { BYTE_ORDER_MARK, csvCell, csvRow } from "../report/csv.ts";
import { FILES } from "./files.ts";
import type { RunFolder } from "./folder.ts";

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
}

/** The columns that come before the shares, and those that come after the input's. */
export const FIRST_COLUMNS = ["id", "status", "tokens", "topic"];
export const NAME_COLUMN = "topic_name";
export const TEXT_COLUMN = "text";

/** Excel's limit is 32,767 characters. This leaves room for an ellipsis and a guarding apostrophe. */
const MAX_TEXT_LENGTH = 32_765;

/** Shares are written in whole millionths. */
export const MILLION = 1e6;

/** The names under which the input's columns are written. One named like ours gets `input_`. */
export function outputColumns(columns: readonly string[]): string[] {
  const taken = new Set(columns.map((name) => name.toLowerCase()));
  return columns.map((name) => {
    if (!/^(id|status|tokens|text|topic(_\d+|_name)?)$/i.test(name)) return name;
    do name = `input_${name}`; while (taken.has(name.toLowerCase()));
    taken.add(name.toLowerCase());
    return name;
  });
}

/** Rounds shares to millionths, in place. Each carries the rounding before it, so they sum to 1. */
export function roundShares(shares: number[]): void {
  for (let topic = 0, sum = 0, before = 0; topic < shares.length; topic++) {
    const upToHere = Math.floor((sum += shares[topic]) * MILLION + 0.5);
    shares[topic] = (upToHere - before) / MILLION;
    before = upToHere;
  }
}

/** A rounded share as a whole number. */
export function millionthsOf(share: number): number {
  return (share * MILLION + 0.5) | 0;
}

/** Sums up rows as they are written or read. */
export class Tally {
  /** The number of rows. */
  documents = 0;
  /** The number of documents that each topic leads. */
  readonly led: number[];
  /** A hash of the rows' numbers, in order. A spreadsheet may rewrite the rest, as `1E-06` or `7`. */
  checksum = 0;

  constructor(topicCount: number) {
    this.led = Array(topicCount).fill(0);
  }

  add({ tokens, topic, shares }: RunDocument): void {
    let hash = (Math.imul(this.checksum, 31) + tokens) | 0;
    for (let index = 0; shares !== null && index < shares.length; index++) {
      hash = (Math.imul(hash, 31) + millionthsOf(shares[index])) | 0;
    }
    this.checksum = hash >>> 0;
    this.documents++;
    if (topic !== null) this.led[topic]++;
  }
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

/** The columns of a documents.csv that come after the shares. */
export interface Layout {
  readonly columns: readonly string[];
  readonly hasText: boolean;
  /** False for a table of release 0.1.0, whose record would take the names for the input's. */
  readonly hasNames?: boolean;
}

/** Turns documents into the lines of documents.csv. */
export class DocumentFormatter {
  /** The first line. */
  readonly header: string;
  readonly #topics: number[];
  readonly #names: string[];
  readonly #hasText: boolean;
  readonly #hasNames: boolean;
  readonly #cells: DataView;

  constructor(model: TopicModel, { columns, hasText, hasNames = true }: Layout) {
    this.#topics = keptTopics(model);
    this.#names = model.names.map((name) => csvCell(name ?? ""));
    this.#hasText = hasText;
    this.#hasNames = hasNames;
    this.#cells = new DataView(
      new TextEncoder().encode(SHARE_CELL.repeat(this.#topics.length)).buffer,
    );
    this.header = BYTE_ORDER_MARK + csvRow([
      ...FIRST_COLUMNS,
      ...this.#topics.map((topic) => `topic_${topic}`),
      ...outputColumns(columns),
      ...hasNames ? [NAME_COLUMN] : [],
      ...hasText ? [TEXT_COLUMN] : [],
    ]);
  }

  /** One document's line. Its shares must have been rounded. */
  line({ id, tokens, topic, shares, values, text = "" }: RunDocument): string {
    let line = shares === null
      ? `${csvCell(id)},empty,0,,${",".repeat(this.#topics.length)}`
      : `${csvCell(id)},ok,${tokens},${topic},${this.#formatShares(shares)}`;
    for (const value of values) line += `${csvCell(value)},`;
    if (!this.#hasNames) line = line.slice(0, -1);
    else if (topic !== null) line += this.#names[topic];
    return this.#hasText ? `${line},${csvCell(fitToCell(text))}\r\n` : `${line}\r\n`;
  }

  /** A run can have many millions of shares, so their digits go straight into bytes. */
  #formatShares(shares: readonly number[]): string {
    const topics = this.#topics;
    const cells = this.#cells;
    for (let index = 0, at = 0; index < topics.length; index++, at += SHARE_CELL.length) {
      const millionths = millionthsOf(shares[topics[index]]);
      const thousandths = (millionths / 1000) | 0;
      cells.setUint8(at, thousandths < 1000 ? 48 : 49);
      cells.setInt32(at + 2, THREE_DIGITS[thousandths % 1000], true);
      cells.setInt32(at + 5, THREE_DIGITS[millionths - 1000 * thousandths], true);
    }
    return decoder.decode(cells);
  }
}

function fitToCell(text: string): string {
  if (text.length <= MAX_TEXT_LENGTH + 1) return text;
  return `${text.slice(0, MAX_TEXT_LENGTH).replace(/[\ud800-\udbff]$/, "")}…`;
}

const WRITE_LENGTH = 1 << 18;

/** Writes documents.csv from groups of documents whose shares have been rounded. */
export async function writeDocuments(
  folder: RunFolder,
  model: TopicModel,
  layout: Layout,
  groups: AsyncIterable<readonly RunDocument[]>,
): Promise<Tally> {
  const formatter = new DocumentFormatter(model, layout);
  const tally = new Tally(model.topicCount);
  await folder.write(FILES.documents, async (file) => {
    let waiting = formatter.header;
    for await (const documents of groups) {
      for (const document of documents) {
        tally.add(document);
        if ((waiting += formatter.line(document)).length < WRITE_LENGTH) continue;
        await writeFully(file, waiting);
        waiting = "";
      }
    }
    await writeFully(file, waiting);
  });
  return tally;
}
