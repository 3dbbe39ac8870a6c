import { OptionError, optionName, quote, quoteSome } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { checkLimit, MAX_WHOLE_FILE } from "../limits.ts";
import { nameOf, readBytes } from "./file.ts";
import { findHeader, findNamedHeader, hasCells, reachOf, readGrid, SAMPLE_ROWS } from "./header.ts";
import type { Records, Schema } from "./record.ts";
import { foldName, type Rows, type TableOptions } from "./table.ts";
import { checkCellCount, listSheets, type Sheet, type SparseRow } from "./workbook.ts";
import { DamageError, openXmlArchive } from "./xml_archive.ts";

/** The most empty columns in a row that a table may have within it. */
const MAX_GAP = 50;

/** Reads one sheet of an Excel workbook. */
export async function* readXlsx(path: string, schema: Schema, options: TableOptions): Records {
  const source = nameOf(path);
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of readBytes(path, options)) {
    size += piece.length;
    checkLimit(size, MAX_WHOLE_FILE, source, "bytes in a workbook", "save it as CSV");
    pieces.push(piece);
  }
  let rows: SparseRow[];
  try {
    const archive = await openXmlArchive(
      new Blob(pieces.splice(0) as BlobPart[]),
      source,
      options.signal,
    );
    rows = await chooseSheet(source, await listSheets(archive, source), schema, options);
  } catch (cause) {
    if (!(cause instanceof DamageError)) throw cause;
    throw new SyntaxError(
      `Cannot read ${source} as it is not a whole .xlsx workbook: ` +
        "save it again as .xlsx without a password, or as CSV",
      { cause },
    );
  }
  if (rows.length === 0) return;
  yield* readGrid(source, gridOf(rows, source, schema, options), schema, options);
}

/** The rows of the sheet that was named, else of the first with the text columns, else of the longest. */
async function chooseSheet(
  source: string,
  sheets: readonly Sheet[],
  schema: Schema,
  options: TableOptions,
): Promise<SparseRow[]> {
  const names = sheets.map(({ name }) => name);
  if (options.sheet !== undefined) {
    const wanted = String(options.sheet);
    const sheet = sheets[names.map(foldName).indexOf(foldName(wanted))] ??
      sheets[Number(wanted) - 1];
    if (sheet) return await sheet.readRows();
    throw new OptionError(
      `Cannot read ${source} as it has no sheet ${quote(wanted)}: ` +
        `give ${optionName("sheet")} one of ${quoteSome(names, 30)}`,
    );
  }
  // A cover sheet or notes may come before the data.
  let best = { name: "", rows: [] as SparseRow[] };
  for (const { name, readRows } of sheets.filter(({ isHidden }) => !isHidden)) {
    const rows = await readRows();
    const hasText = findNamedHeader(sampleOf(rows), options) >= 0;
    if (hasText || rows.length > best.rows.length) best = { name, rows };
    if (hasText) break;
  }
  if (sheets.length > 1 && best.rows.length > 0) {
    schema.count("sheets", sheets.length - 1);
    options.onNotice?.(
      `Reading sheet ${quote(best.name)} of ${quoteSome(names, 5)}; ` +
        `${optionName("sheet")} chooses another`,
    );
  }
  return best.rows;
}

/** A row's cells in the first `width` columns, with blanks between them. */
function spread({ columns, cells }: SparseRow, width: number): string[] {
  const row: string[] = [];
  columns.forEach((column, index) => {
    if (column >= width) return;
    while (row.length < column) row.push("");
    row[column] = cells[index];
  });
  return row;
}

/** The first rows, without a cell that lies far to the right of all others. */
function sampleOf(rows: readonly SparseRow[]): string[][] {
  const first = rows.slice(0, SAMPLE_ROWS);
  const used = [...new Set(first.flatMap(({ columns }) => columns))].sort((a, b) => a - b);
  const last = used.find((column, index) => !(used[index + 1] - column <= MAX_GAP)) ?? 0;
  return first.map((row) => spread(row, last + 1));
}

/** The sheet's table, which ends at the first empty column after those that its header names. */
async function* gridOf(
  rows: readonly SparseRow[],
  source: string,
  schema: Schema,
  options: TableOptions,
): Rows {
  const sample = sampleOf(rows).filter(hasCells);
  const at = findHeader(sample, options);
  let width = reachOf(sample[at] ?? []);
  const used = new Set<number>();
  for (const { columns } of rows) for (const column of columns) used.add(column);
  while (used.has(width)) width++;
  if (options.keepSkipped) width = Math.max(...used) + 1;
  checkCellCount(width * rows.length, source);
  const outside = rows.flatMap(({ columns }) => columns.filter((column) => column >= width)).length;
  const what = `${countOf(outside, "cell")} to the right of the table`;
  schema.skip("cellsBesideTable", outside, what, options);
  for (let start = 0; start < rows.length; start += SAMPLE_ROWS) {
    const group = rows.slice(start, start + SAMPLE_ROWS).map((row) => spread(row, width));
    // The header must reach every column, named or not.
    for (const row of group) while (row.length < width) row.push("");
    yield group.filter(hasCells);
  }
}
