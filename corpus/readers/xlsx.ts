import { OptionError, optionName, quote, quoteSome } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { wholeBytes } from "./file.ts";
import { findHeader, findNamedHeader, hasCells, reachOf, readGrid, SAMPLE_ROWS } from "./header.ts";
import { notify, type OpenFile, type Reading, type Records, type Rows, skip } from "./record.ts";
import { foldName } from "./table.ts";
import { checkCellCount, listSheets, type Sheet, type SparseRow } from "./workbook.ts";
import { openXmlArchive } from "./xml_archive.ts";

/** The most empty columns in a row that a table may have within it. */
const MAX_GAP = 50;

/** Reads one sheet of an Excel workbook. */
export async function* readXlsx(file: OpenFile): Records {
  const data = await wholeBytes(file, "a workbook", "save it as CSV");
  const sheets = await listSheets(await openXmlArchive(data, file), file.source);
  const rows = await chooseSheet(file, sheets);
  if (rows.length > 0) yield* readGrid(file, gridOf(file, rows));
}

/** The rows of the sheet that was named, else of the first with the text columns, else of the longest. */
async function chooseSheet(reading: Reading, sheets: readonly Sheet[]): Promise<SparseRow[]> {
  const { source, schema, options } = reading;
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
    notify(
      reading,
      `Reading sheet ${quote(best.name)} of ${quoteSome(names, 5)}; ` +
        `${optionName("sheet")} chooses another`,
    );
  }
  return best.rows;
}

/** A row's cells in the first `width` columns, with blanks between them. */
function spread(cells: SparseRow, width: number): string[] {
  const row = Array(width).fill("");
  for (const [column, cell] of cells) if (column < width) row[column] = cell;
  return row;
}

/** The column of each filled cell. */
function columnsOf(rows: readonly SparseRow[]): number[] {
  return rows.flatMap((row) => [...row.keys()]);
}

/** The first rows, without a cell that lies far to the right of all others. */
function sampleOf(rows: readonly SparseRow[]): string[][] {
  const first = rows.slice(0, SAMPLE_ROWS);
  const used = [...new Set(columnsOf(first))].sort((a, b) => a - b);
  const last = used.find((column, index) => !(used[index + 1] - column <= MAX_GAP)) ?? 0;
  return first.map((row) => spread(row, last + 1));
}

/** The sheet's table, which ends at the first empty column after those that its header names. */
async function* gridOf(reading: Reading, rows: readonly SparseRow[]): Rows {
  const { source, options } = reading;
  const sample = sampleOf(rows).filter(hasCells);
  const at = findHeader(sample, options);
  let width = reachOf(sample[at] ?? []);
  const columns = columnsOf(rows);
  const used = new Set(columns);
  while (used.has(width)) width++;
  if (options.keepSkipped) width = Math.max(...used) + 1;
  checkCellCount(width * rows.length, source);
  const outside = columns.filter((column) => column >= width).length;
  skip(
    reading,
    "cellsBesideTable",
    outside,
    `${countOf(outside, "cell")} to the right of the table`,
  );
  for (let start = 0; start < rows.length; start += SAMPLE_ROWS) {
    yield rows.slice(start, start + SAMPLE_ROWS).map((row) => spread(row, width)).filter(hasCells);
  }
}
