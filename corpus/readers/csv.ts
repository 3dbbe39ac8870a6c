import { optionName, quote } from "../../internal/errors.ts";
import { checkDocumentLength, MAX_DOCUMENT_LENGTH } from "../limits.ts";
import { piecesOf, type TextFile, withSample } from "./file.ts";
import { findNamedHeader, hasCells, readGrid } from "./header.ts";
import type { Records, Schema } from "./record.ts";
import { hasSwallowedRows, quoteStrayQuotes } from "./stray_quotes.ts";
import type { Rows, TableOptions } from "./table.ts";

const SEPARATORS = [",", ";", "\t", "|"];
/** Splits nothing, as Unicode keeps this code point out of text. */
const NO_SEPARATOR = "\uffff";
/** Excel's own way to name the separator. */
export const DECLARED_SEPARATOR = /^"?sep=(.)"?[\r\n]/i;

interface Dialect {
  readonly separator: string;
  readonly firstLine?: number;
}

/** Parses pieces of text into groups of rows. */
async function* parseRows(
  source: string,
  text: AsyncIterable<string>,
  { separator, firstLine = 1 }: Dialect,
): Rows {
  const { Parser } = await import("npm:csv-parse@7.0.3");
  const rows: string[][] = [];
  let lastLine = firstLine - 1;
  const unclosed = (): SyntaxError =>
    new SyntaxError(
      `Cannot read ${source} as a quote in the row at line ${lastLine + 1} is not closed: ` +
        "put the cell in double quotes, and double each quote within it",
    );
  const parser = new Parser({
    delimiter: separator,
    record_delimiter: ["\r\n", "\n", "\r"],
    from_line: firstLine,
    max_record_size: MAX_DOCUMENT_LENGTH,
    ltrim: true,
    skip_empty_lines: true,
    relax_column_count: true,
    relax_quotes: true,
    raw: true,
    on_record: (parsed: unknown, { lines }: { lines: number }) => {
      const { record, raw } = parsed as { record: string[]; raw: string };
      if (lines > lastLine + 1 && hasSwallowedRows(record, raw)) throw unclosed();
      rows.push(record);
      lastLine = lines;
      return null;
    },
  });
  // Each error also reaches the callback of the write that caused it.
  parser.on("error", () => {});
  const feed = (piece?: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const done = (error?: Error | null): void => error ? reject(error) : resolve();
      if (piece === undefined) parser.end(done);
      else parser.write(piece, done);
    });
  try {
    for await (const piece of text) {
      await feed(piece);
      yield rows.splice(0);
    }
    await feed();
    yield rows;
  } catch (error) {
    // The rows before a fault may be all that the caller wants.
    yield rows;
    const code = (error as { code?: string })?.code;
    if (code === "CSV_MAX_RECORD_SIZE") checkDocumentLength(Infinity, source);
    throw code === "CSV_QUOTE_NOT_CLOSED" ? unclosed() : error;
  } finally {
    parser.destroy();
  }
}

/** The first rows of a sample that are not empty. */
export async function sampleRows(sample: string, separator: string): Promise<string[][]> {
  let rows: string[][] = [];
  try {
    // The parser looks a few characters ahead before it ends a row.
    const file = { source: "", pieces: piecesOf(`${sample}\n\n\n\n`) };
    const pieces = separator === "\t" ? quoteStrayQuotes(file) : file.pieces;
    for await (const group of parseRows("", pieces, { separator })) {
      rows = rows.concat(group.filter(hasCells));
    }
  } catch (error) {
    // The sample may end within quotes, and a wrong separator misplaces them.
    if (!(error instanceof SyntaxError)) throw error;
  }
  return rows.slice(0, 200);
}

function medianWidth(rows: readonly string[][]): number {
  return rows.map((row) => row.length).sort((a, b) => a - b)[rows.length >> 1];
}

/** The separator that finds the named columns, else the one that gives the most even table. */
export async function chooseSeparator(sample: string, options: TableOptions): Promise<string> {
  const present = SEPARATORS.filter((separator) => sample.includes(separator));
  let best = { separator: present[0] ?? NO_SEPARATOR, score: -1 };
  for (const separator of present) {
    const rows = await sampleRows(sample, separator);
    if (rows.length === 0) continue;
    const named = findNamedHeader(rows, options);
    // Titles have no separators, so the table starts at the first row that has some.
    const start = named >= 0 ? named : rows.findIndex((row) => row.length > 1);
    const table = rows.slice(Math.max(start, 0));
    const width = start === 0 || named >= 0 ? table[0].length : medianWidth(table);
    const evenness = table.filter((row) => row.length === width).length / table.length;
    // Below a title, only a clear table counts. In sentences, a space comes after each separator.
    const isProse = sample.split(separator).slice(1).every((rest) => rest[0] === " ");
    const isTable = width > 1 &&
      (named >= 0 || start === 0 || (evenness >= 0.7 && !isProse && table.length > 1));
    const score = isTable ? (named >= 0 ? 2 : 0) + evenness + Math.min(width, 50) / 100 : 0;
    if (score > best.score) best = { separator: isTable ? separator : NO_SEPARATOR, score };
  }
  return best.separator;
}

/** Reads a table whose cells are separated by commas, semicolons, tabs or bars. */
export function readCsv(whole: TextFile, schema: Schema, options: TableOptions): Records {
  return withSample(whole, async function* (sample, file) {
    const { source } = file;
    if (/^\s*(\{\s*"|\[\s*\{)/.test(sample)) {
      throw new SyntaxError(
        `Cannot read ${source} as CSV, as it starts with ${quote(sample, 20)}: ` +
          `pass ${optionName("format", "jsonl")}`,
      );
    }
    const declared = DECLARED_SEPARATOR.exec(sample)?.[1];
    const separator = declared ?? await chooseSeparator(sample, options);
    const pieces = separator === "\t" ? quoteStrayQuotes(file) : file.pieces;
    async function* grid(): Rows {
      const dialect = { separator, firstLine: declared ? 2 : 1 };
      for await (const rows of parseRows(source, pieces, dialect)) yield rows.filter(hasCells);
    }
    yield* readGrid(source, grid(), schema, options);
  });
}
