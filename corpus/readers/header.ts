import { OptionError, optionName, quote, quoteSome, unreadable } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { checkLimit, MAX_COLUMNS } from "../limits.ts";
import { lookAhead, totalLength } from "../streams.ts";
import { countExtraHeaderRows, judgeFirstRow } from "./header_rows.ts";
import { type Reading, type Records, type Rows, skip, type TableOptions } from "./record.ts";
import { foldName, namedText, readTable } from "./table.ts";

/** The number of rows that decide where a table's header is. */
export const SAMPLE_ROWS = 200;
const MAX_TITLE_ROWS = 20;

const isFilled = (cell = ""): boolean => cell.trim() !== "";

/** The number of a row's cells, up to the last that is filled. */
export function reachOf(row: readonly string[]): number {
  return row.findLastIndex(isFilled) + 1;
}

/** Whether a row has anything in it. */
export function hasCells(row: readonly string[]): boolean {
  return row.some(isFilled);
}

/** The first row near the top that has the text columns which the caller expects, or -1. */
export function findNamedHeader(rows: readonly string[][], options: TableOptions): number {
  const wanted = (options.text === undefined ? options.trainedText ?? [] : namedText(options))
    .map(foldName);
  if (wanted.length === 0 || options.header === false) return -1;
  return rows.slice(0, MAX_TITLE_ROWS).findIndex((row) => {
    const names = row.map(foldName);
    return wanted.every((name) => names.includes(name));
  });
}

/** The first row that is no title. A title leaves most of the table's width blank. */
export function findHeader(rows: readonly string[][], options: TableOptions): number {
  const named = findNamedHeader(rows, options);
  if (named >= 0 || options.header === false) return Math.max(named, 0);
  const margin = Math.min(...rows.map((row) => row.findIndex(isFilled)));
  const reaches = rows.map((row) => reachOf(row) - margin).sort((a, b) => a - b);
  const used = new Set(rows.flatMap((row) => [...row.keys()].filter((at) => isFilled(row[at]))));
  const width = Math.min(reaches[Math.floor(reaches.length * 0.75)], used.size);
  const header = rows.slice(0, MAX_TITLE_ROWS).findIndex((row) => {
    const filled = row.filter(isFilled).length;
    // A question with many options names only the first of their columns.
    return 2 * filled > width || filled >= 5 || (width === 2 && reachOf(row) - margin === 2);
  });
  return Math.max(header, 0);
}

/** Gives every column a name of its own. A blank column without a name gets none. */
function nameColumns(header: readonly string[], body: readonly string[][]): string[] {
  const copies = new Map<string, number>();
  return Array.from(header, (cell = "", column) => {
    if (!isFilled(cell) && !body.some((row) => isFilled(row[column]))) return "";
    const base = cell.trim() || `column_${column + 1}`;
    let name = base;
    while (copies.has(name)) {
      copies.set(base, copies.get(base)! + 1);
      name = `${base}_${copies.get(base)}`;
    }
    copies.set(name, 1);
    return name;
  });
}

/** Finds the names of the columns, their row, and the number of rows of labels under it. */
function readHeader(
  { source, options }: Reading,
  sample: readonly string[][],
): { header: readonly string[]; at: number; extra: number } {
  // A model that was trained without a header knows its text by such a name.
  const hadNoHeader = options.header === undefined && options.text === undefined &&
    /^column_\d+$/.test(options.trainedText?.[0] ?? "");
  if (
    options.header === false ||
    (hadNoHeader && judgeFirstRow(sample[0], sample.slice(1)) !== "header")
  ) {
    const length = Math.max(...sample.map(reachOf));
    const header = Array.from({ length }, (_, column) => `column_${column + 1}`);
    return { header, at: -1, extra: 0 };
  }
  const at = findHeader(sample, options);
  const header = sample[at];
  const body = sample.slice(at + 1);
  const extra = countExtraHeaderRows(header, body);
  const isSure = options.header || extra > 0 || findNamedHeader(sample, options) >= 0;
  if (!isSure && judgeFirstRow(header, body) === "data") {
    const mallet = `, ${optionName("format", "mallet")} for lines of name, label and text`;
    throw new OptionError(
      `Cannot read ${source} as its first row, ${quoteSome(header, 3)}, looks like data: ` +
        `pass ${optionName("header", false)}${reachOf(header) === 3 ? mallet : ""}, ` +
        `or ${optionName("header", true)} if these are the columns' names`,
    );
  }
  return { header, at, extra };
}

/** Reads a grid of cells with no empty rows: any titles, then a header, then the documents. */
export function readGrid(reading: Reading, grid: Rows): Records {
  const { source, options } = reading;
  return lookAhead(grid, totalLength(SAMPLE_ROWS), async function* (head, all) {
    const sample = head.flat().slice(0, SAMPLE_ROWS);
    if (sample.length === 0) return;
    const widest = Math.max(...sample.map((row) => row.length));
    checkLimit(widest, MAX_COLUMNS, source, "columns", "keep only those you need");
    const { header, at, extra } = readHeader(reading, sample);
    const skipRows = (
      cause: string,
      count: number,
      where: string,
      row: readonly string[] = [],
    ): void => {
      const start = quote(row.find(isFilled) ?? "", 40);
      skip(reading, cause, count, `${countOf(count, "row")} ${where}, from ${start}`);
    };
    skipRows("titleRows", at, "above the header", sample[0]);
    skipRows("labelRows", extra, "of labels under the header", sample[at + 1]);
    const firstRow = at + 1 + extra;
    const names = nameColumns(header, sample.slice(firstRow));
    const last = reachOf(header) - 1;
    // Files that were joined end to end repeat their header.
    const isHeader = (row: readonly string[]): boolean =>
      last > 0 && row[last] === header[last] &&
      header.every((name, column) => name.trim() === (row[column] ?? "").trim());

    async function* body(): Rows {
      let index = -1;
      let repeats = 0;
      const isDocument = (row: readonly string[]): boolean => {
        index++;
        if (options.keepSkipped) return index !== at;
        if (index < firstRow) return false;
        if (!isHeader(row)) return true;
        repeats++;
        return false;
      };
      for await (const group of all) {
        const rows = group.filter(isDocument);
        const long = rows.find((row) => row.length > names.length && reachOf(row) > names.length);
        if (long) {
          throw unreadable(
            source,
            `the row ${quote(long.join(","), 60)} has ` +
              `${reachOf(long)} cells and the header ${names.length}: ` +
              "put double quotes around text that has the separator in it",
          );
        }
        yield rows;
      }
      skipRows("repeatedHeaders", repeats, "with the header again", header);
    }
    yield* readTable(reading, names, body());
  });
}
