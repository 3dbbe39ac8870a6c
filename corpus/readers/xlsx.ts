import { OptionError, quote, quoteSome } from "../errors.ts";
import { checkLimit, MAX_WHOLE_FILE } from "../limits.ts";
import { unlessAborted } from "../streams.ts";
import { nameOf, readBytes } from "./file.ts";
import { findNamedHeader, hasCells, readGrid } from "./header.ts";
import type { Layout, Records } from "./record.ts";
import { foldName, type Rows, type TableOptions } from "./table.ts";

// In a constant, so that Deno downloads the package only when it is imported.
const LIBRARY = "npm:read-excel-file@9.3.20/node";

type Cell = string | number | boolean | Date | null;

interface Sheet {
  readonly name: string;
  readonly rows: string[][];
}

/** Reads one sheet of an Excel workbook. */
export async function* readXlsx(path: string, layout: Layout, options: TableOptions): Records {
  const { rows } = chooseSheet(path, await readSheets(path, options.signal), options);
  async function* grid(): Rows {
    for (let start = 0; start < rows.length; start += 1000) yield rows.slice(start, start + 1000);
  }
  yield* readGrid(path, grid(), layout, options);
}

async function readSheets(path: string, signal?: AbortSignal): Promise<Sheet[]> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of readBytes(path, signal)) {
    size += piece.length;
    checkLimit(size, MAX_WHOLE_FILE, nameOf(path), "bytes in a workbook", "save it as CSV");
    pieces.push(piece);
  }
  const { Buffer } = await import("node:buffer");
  const { default: readWorkbook } = await import(LIBRARY);
  let sheets: { sheet: string; data: Cell[][] }[];
  try {
    sheets = await unlessAborted(readWorkbook(Buffer.concat(pieces), { trim: false }), signal);
  } catch (cause) {
    signal?.throwIfAborted();
    throw new SyntaxError(
      `Cannot read ${nameOf(path)} as it is not a whole .xlsx workbook: ` +
        "save it again as .xlsx without a password, or as CSV",
      { cause },
    );
  }
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((row) => row.map(toText)).filter(hasCells),
  }));
}

function chooseSheet(path: string, sheets: readonly Sheet[], options: TableOptions): Sheet {
  const names = sheets.map(({ name }) => name);
  if (options.sheet !== undefined) {
    const wanted = String(options.sheet);
    const sheet = sheets[names.map(foldName).indexOf(foldName(wanted))] ??
      sheets[Number(wanted) - 1];
    if (sheet) return sheet;
    throw new OptionError(
      `Cannot read ${nameOf(path)} as it has no sheet ${quote(wanted)}: ` +
        `give --sheet one of ${quoteSome(names, 30)}`,
    );
  }
  const filled = sheets.filter(({ rows }) => rows.length > 0);
  const named = filled.filter(({ rows }) => findNamedHeader(rows, options) >= 0);
  // A cover sheet or notes may come before the data.
  const longest = filled.toSorted((a, b) => b.rows.length - a.rows.length);
  const sheet = named[0] ?? longest[0] ?? { name: "", rows: [] };
  if (filled.length > 1) {
    options.onNotice?.(
      `Reading sheet ${quote(sheet.name)} of ${quoteSome(names, 5)}; --sheet chooses another`,
    );
  }
  return sheet;
}

function toText(cell: Cell): string {
  if (!(cell instanceof Date)) return String(cell ?? "");
  // Excel keeps times as fractions of a day, which fall a little short of the second.
  const date = new Date(Math.round(cell.getTime() / 1000) * 1000);
  return date.toJSON()?.replace(/(T00:00:00)?\.000Z$/, "") ?? "";
}
