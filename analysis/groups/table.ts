// Reading a table of documents in a few passes, so that its shares are never all in memory.

import { OptionError, quote, quoteSome } from "../../internal/errors.ts";
import { Yielder } from "../../internal/event_loop.ts";
import { describe } from "../../internal/options/rules.ts";
import { placeOfColumn } from "../../internal/labels.ts";
import { detached } from "../../internal/strings.ts";
import { rowsOfSentences } from "../../corpus/rows/sentences.ts";
import type { Partition } from "./partition.ts";

/** One document of a {@linkcode ShareTable}. */
export interface ShareRow {
  /** Its id, which tells the rows of sentences apart where some sentences are missing. */
  readonly id?: string;
  /** Its value in each of the table's columns. */
  readonly values: readonly string[];
  /** Its topic shares, or null if it has no words. Such a row is left out. */
  readonly shares: ArrayLike<number> | null;
}

/** Documents' topic shares beside their other columns, as in a run's `documents.csv`. */
export interface ShareTable {
  /** The names of the columns that describe the documents. */
  readonly columns: readonly string[];
  /** The number of shares in a row. With 0, columns can be checked before training. */
  readonly topicCount: number;
  /** The topics to leave out: an edited model's `removed`. */
  readonly removed?: readonly number[];
  /** Whether the documents are sentences, in order, with their numbers in the column `sentence`. */
  readonly sentences?: boolean;
  /** Gives the rows. It is called several times, and must give the same rows each time. */
  rows(): Iterable<ShareRow> | AsyncIterable<ShareRow>;
}

/** A column of the documents that have words. */
export interface Column {
  readonly name: string;
  /** Its different values, and the number of documents that have each. */
  readonly values: readonly string[];
  readonly counts: readonly number[];
  /** Each document's value, as an index into those. */
  readonly codes: Int32Array;
  /** Whether its values are too many or too long for it to be guessed as the clusters. */
  readonly isUnfit?: boolean;
}

/** What one reading of a table keeps in memory. */
export interface TableScan {
  /** The columns in the table's order. One that was not asked for may be missing. */
  readonly columns: readonly (Column | undefined)[];
  /** Every document's share of each of a few topics: enough to see whether documents cluster. */
  readonly probes: readonly Float32Array[];
}

/** Each part's sums of shares and of their squares: a row for each part, and a column for each topic. */
export interface PartSums {
  readonly sums: Float64Array;
  readonly squares: Float64Array;
  /** One row: the sums of the cubes over all parts. */
  readonly cubes: Float64Array;
}

const PROBE_TOPICS = 12;
const MAX_GUESSED_VALUES = 500_000;
const MAX_GUESSED_LENGTH = 300;
/** The most sums to hold at once. Beyond it, the topics are summed in several readings. */
const MAX_SUMS = 2 ** 25;

/** Where a column is in a table, whatever its letter case. */
export function findColumn(table: ShareTable, wanted: string): number {
  const columns = table.columns;
  const index = placeOfColumn(columns, wanted);
  if (index >= 0) return index;
  throw new OptionError(
    `Cannot find the column ${quote(wanted)}: ` +
      (columns.length > 0
        ? `use one of ${quoteSome(columns, 30)}`
        : "the input has no other columns"),
  );
}

/** For a table of sentences, the row of the input that each document with shares came from. */
export async function scanRows(table: ShareTable): Promise<Partition | null> {
  const place = table.sentences ? table.columns.indexOf("sentence") : -1;
  if (place < 0) return null;
  const numbers: number[] = [];
  const ids: unknown[] = [];
  const hasShares: boolean[] = [];
  for await (const { id, values, shares } of table.rows()) {
    numbers.push(Number(values[place]));
    ids.push(id);
    hasShares.push(shares !== null);
  }
  const rows = rowsOfSentences(numbers, ids).filter((_, at) => hasShares[at]);
  let size = 0;
  const codes = rows.map((row, at) => row === rows[at - 1] ? size - 1 : size++);
  return { size, codes };
}

/** The number of a column's documents whose value, by its index, passes a test. */
export function countWhere({ counts }: Column, test: (index: number) => unknown): number {
  return counts.reduce((sum, count, index) => test(index) ? sum + count : sum, 0);
}

/** A column in which the documents that fail a test are left out, as -1. Its counts still have them. */
export function only(column: Column, isUsed: (document: number) => boolean): Column {
  return { ...column, codes: column.codes.map((code, document) => isUsed(document) ? code : -1) };
}

/** Throws unless a value is a table. `action` follows "Cannot" in the message. */
export function checkTable(table: ShareTable, action: string): void {
  const isTable = Array.isArray(table?.columns) && Number.isInteger(table.topicCount) &&
    typeof table.rows === "function";
  if (isTable) return;
  throw new TypeError(
    `Cannot ${action} as the table is ${describe(table)}: pass { columns, topicCount, rows() }`,
  );
}

function keptTopics({ topicCount, removed }: ShareTable): number[] {
  return [...Array(topicCount).keys()].filter((topic) => !removed?.includes(topic));
}

/** Visits the documents that have shares, and returns their number. */
async function visitRows(
  table: ShareTable,
  visit: (document: number, shares: ArrayLike<number>, row: ShareRow) => void,
  signal?: AbortSignal,
): Promise<number> {
  signal?.throwIfAborted();
  const yielder = new Yielder(signal);
  let documents = 0;
  for await (const row of table.rows()) {
    const { shares } = row;
    if (shares === null) continue;
    if (shares.length !== table.topicCount) {
      throw new RangeError(
        `Cannot use the table as a row has ${shares.length} shares: give ${table.topicCount}`,
      );
    }
    visit(documents++, shares, row);
    if (yielder.isDue(100 + shares.length)) await yielder.yieldToEventLoop();
  }
  return documents;
}

/** Reads some columns and, if the clusters are to be guessed, all that could name them. */
export async function scanTable(
  table: ShareTable,
  needed: readonly number[],
  isGuessing: boolean,
  signal?: AbortSignal,
): Promise<TableScan> {
  let capacity = 1024;
  const columns = table.columns.map((name, index) =>
    isGuessing || needed.includes(index)
      ? {
        name,
        codeOf: new Map<string, number>(),
        values: [] as string[],
        counts: [] as number[],
        codes: new Int32Array(capacity),
        isUnfit: false,
      }
      : undefined
  );
  const topics = isGuessing && columns.length > 1 ? keptTopics(table).slice(0, PROBE_TOPICS) : [];
  let probes = topics.map(() => new Float32Array(capacity));
  const resize = (length: number): void => {
    capacity = length;
    probes = probes.map(({ buffer }) => new Float32Array(buffer.transfer(4 * length)));
    for (const column of columns) {
      if (column) column.codes = new Int32Array(column.codes.buffer.transfer(4 * length));
    }
  };
  const documents = await visitRows(table, (document, shares, { values }) => {
    if (document === capacity) resize(2 * capacity);
    for (let at = 0; at < topics.length; at++) probes[at][document] = shares[topics[at]];
    columns.forEach((column, index) => {
      if (!column) return;
      const value = values[index] ?? "";
      let code = column.codeOf.get(value);
      if (code === undefined) {
        code = column.counts.push(0) - 1;
        column.values.push(detached(value));
        column.codeOf.set(column.values[code], code);
        column.isUnfit ||= code > MAX_GUESSED_VALUES || value.length > MAX_GUESSED_LENGTH;
        if (column.isUnfit && !needed.includes(index)) columns[index] = undefined;
      }
      column.codes[document] = code;
      column.counts[code]++;
    });
  }, signal);
  resize(documents);
  return { columns, probes };
}

/** Sums the shares in each part of some partitions, for as many topics at a time as memory allows. */
export async function* sumShares(
  table: ShareTable,
  partitions: readonly Partition[],
  signal?: AbortSignal,
): AsyncGenerator<{ topics: number[]; totals: PartSums[] }> {
  const waiting = keptTopics(table);
  const rows = partitions.reduce((sum, { size }) => sum + 2 * size, 0);
  const maxWidth = Math.min(Math.ceil(MAX_SUMS / rows), waiting.length);
  // Every reading uses the same arrays, as new ones would double the memory.
  const arrays = partitions.map(({ size }) => ({
    sums: new Float64Array(size * maxWidth),
    squares: new Float64Array(size * maxWidth),
  }));
  while (waiting.length > 0) {
    const topics = waiting.splice(0, maxWidth);
    const width = topics.length;
    const totals = arrays.map(({ sums, squares }) => ({
      sums: sums.fill(0),
      squares: squares.fill(0),
      cubes: new Float64Array(width),
    }));
    const documents = await visitRows(table, (document, shares) => {
      partitions.forEach(({ codes }, index) => {
        const { sums, squares, cubes } = totals[index];
        const row = codes[document] * width;
        for (let at = 0; row >= 0 && at < width; at++) {
          const share = shares[topics[at]];
          sums[row + at] += share;
          squares[row + at] += share * share;
          cubes[at] += share * share * share;
        }
      });
    }, signal);
    if (documents !== partitions[0].codes.length) {
      throw new RangeError(
        "Cannot use the table as its rows changed: give the same rows each time",
      );
    }
    yield { topics, totals };
  }
}
