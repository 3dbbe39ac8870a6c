import { optionName, quote, unreadable } from "../../internal/errors.ts";
import { parseCsv } from "./csv_rows.ts";
import { piecesOf, sampleOf, type TextFile } from "./file.ts";
import { findHeader, findNamedHeader, hasCells, reachOf, readGrid, SAMPLE_ROWS } from "./header.ts";
import { judgeFirstRow } from "./header_rows.ts";
import type { OpenFile, Records, Rows, TableOptions } from "./record.ts";
import { quoteStrayQuotes } from "./stray_quotes.ts";
import { countWords } from "./text_column.ts";

const SEPARATORS = [",", ";", "\t", "|"];
/** Splits nothing, as Unicode keeps this code point out of text. */
const NO_SEPARATOR = "\uffff";
/** Excel's own way to name the separator. */
const DECLARED_SEPARATOR = /^"?sep=(.)"?[\r\n]/i;

/** A file's rows that are not empty, after the first `skipped` of all. */
async function* parseRows(file: TextFile, separator: string, skipped = 0): Rows {
  const pieces = separator === "\t" ? quoteStrayQuotes(file) : file.pieces;
  for await (const rows of parseCsv({ ...file, pieces }, { separator, trims: true })) {
    yield rows.slice(skipped).filter(hasCells);
    skipped = 0;
  }
}

/** The first rows of a sample that are not empty. */
async function sampleRows(sample: string, separator: string): Promise<string[][]> {
  const groups: string[][][] = [];
  try {
    const file = { source: "", pieces: piecesOf(sample) };
    for await (const group of parseRows(file, separator)) groups.push(group);
  } catch {
    // The sample may end within quotes, and a wrong separator misplaces them.
  }
  return groups.flat().slice(0, SAMPLE_ROWS);
}

/** In sentences, a space comes after each separator. */
function isProse(sample: string, separator: string): boolean {
  return sample.split(separator).slice(1).every((rest) => rest[0] === " ");
}

function medianWidth(rows: readonly string[][]): number {
  return rows.map((row) => row.length).sort((a, b) => a - b)[rows.length >> 1];
}

/** The separator that finds the named columns, else the one that gives the most even table. */
async function chooseSeparator(sample: string, options: TableOptions): Promise<string> {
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
    // Below a title, only a clear table counts.
    const isTable = width > 1 &&
      (named >= 0 || start === 0 ||
        (evenness >= 0.7 && !isProse(sample, separator) && table.length > 1));
    const score = isTable ? (named >= 0 ? 2 : 0) + evenness + Math.min(width, 50) / 100 : 0;
    if (score > best.score) best = { separator: isTable ? separator : NO_SEPARATOR, score };
  }
  return best.separator;
}

/** Reads a table whose cells are separated by commas, semicolons, tabs or bars. */
export async function* readCsv(file: OpenFile): Records {
  const sample = await sampleOf(file);
  if (/^\s*(\{\s*"|\[\s*\{)/.test(sample)) {
    throw unreadable(
      file.source,
      `CSV, as it starts with ${quote(sample, 20)}: pass ${optionName("format", "jsonl")}`,
    );
  }
  const declared = DECLARED_SEPARATOR.exec(sample)?.[1];
  const separator = declared ?? await chooseSeparator(sample, file.options);
  yield* readGrid(file, parseRows(file, separator, declared ? 1 : 0));
}

/** Whether nearly all rows have the same cells, and the separators are not those of sentences. */
export async function isCsv(lines: string[], sample: string): Promise<boolean> {
  if (DECLARED_SEPARATOR.test(sample)) return true;
  // Most plain text ends here.
  const hasSeparator = (line: string): boolean =>
    /\S ?\t|[,;|][^\s\d]|\D[,;|]\d|^\d+[,;|]/.test(line);
  const isNames = /^\w+([,;|] +\w+)+$/.test(lines[0]?.slice(0, 4000) ?? "");
  const top = lines.slice(0, 10);
  if (top.length < 2) return false;
  if (!isNames && !hasSeparator(top[0]) && top.filter(hasSeparator).length < top.length / 2) {
    return false;
  }

  const separator = await chooseSeparator(sample, {});
  const all = await sampleRows(sample, separator);
  const [first, ...body] = all.slice(findHeader(all, {}));
  if (body.length === 0 || first.filter((cell) => cell.trim()).length < 2) return false;
  const fits = body.filter((row) => row.length >= reachOf(first) && reachOf(row) <= first.length);
  const verdict = judgeFirstRow(first, fits);
  const hasShortNames = first.every((cell) => countWords(cell) <= 3);
  if (fits.length < (verdict === "header" && hasShortNames && !isNames ? 0.6 : 0.9) * body.length) {
    return false;
  }
  if (separator === "\t") return true;
  if (isProse(sample, separator)) return isNames && verdict === "header";
  return verdict === "header" ||
    (verdict === "data" ? body.length >= 2 : hasShortNames && body.length >= 3);
}
