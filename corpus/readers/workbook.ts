// The sheets of an .xlsx file (ECMA-376, part 1), as text. Only filled cells take memory.

import { checkLimit, MAX_CELLS, MAX_COLUMNS, MAX_UNPACKED } from "../limits.ts";
import { GENERAL, loadNumberFormats, type NumberFormat } from "./cell_format.ts";
import { damaged, linksOf, type PartReader, type XmlVisitor } from "./xml_archive.ts";

/** A row's filled cells, by their columns from 0. */
export type SparseRow = Map<number, string>;

/** A sheet of cells, whose rows are read when they are asked for. */
export interface Sheet {
  readonly name: string;
  readonly isHidden: boolean;
  readRows(): Promise<SparseRow[]>;
}

/** Merged ranges that fill more cells than this for each row must overlap, or hold next to nothing. */
const MAX_COPIES_PER_ROW = 200;

/** Lists a workbook's sheets, in the order of their tabs. `source` names it in messages. */
export async function listSheets(read: PartReader, source: string): Promise<Sheet[]> {
  const [main] = (await linksOf(read, "")).filter(({ type }) => type === "officeDocument");
  if (!main) throw damaged(source);
  const links = await linksOf(read, main.path);
  const pathOf = (type: string): string => links.find((link) => link.type === type)?.path ?? "";
  const paths = new Map(links.map(({ id, type, path }) => [id, type === "worksheet" ? path : ""]));
  const sheets: Sheet[] = [];
  let isFrom1904 = false;
  await read(main.path, {
    open(name, attribute) {
      if (name === "workbookPr") isFrom1904 ||= /^(1|true)$/.test(attribute("date1904") ?? "");
      if (name !== "sheet") return;
      const path = paths.get(attribute("id")) ?? "";
      sheets.push({
        name: attribute("name") ?? "",
        isHidden: /hidden/i.test(attribute("state") ?? ""),
        readRows: () => readSheet(read, path, source, show),
      });
    },
  });
  if (sheets.length === 0) throw damaged(source);
  const strings: string[] = [];
  await read(
    pathOf("sharedStrings"),
    textsOf("si", (text) => checkCellCount(strings.push(text), source)),
  );
  const formats = await readFormats(read, pathOf("styles"), isFrom1904);

  function show(stored: string, type = "n", style = "0"): string {
    if (type === "s") return strings[Number(stored)] ?? "";
    if (type === "b") return /^(1|true)$/.test(stored) ? "TRUE" : "FALSE";
    if (type === "d") return stored.replace(/(T00:00:00)?(\.0+)?Z?$/, "");
    return type === "n" ? (formats[Number(style)] ?? GENERAL)(stored.trim()) : stored;
  }
  return sheets;
}

/** Gives `use` the text of each string or cell, without its formula or the readings of its kanji. */
function textsOf(
  element: string,
  use: (text: string) => void,
  open?: XmlVisitor["open"],
): XmlVisitor {
  let text = "";
  let isInReading = false;
  return {
    open(name, attribute) {
      isInReading ||= name === "rPh";
      open?.(name, attribute);
    },
    close(name, inner) {
      if (name === "rPh") isInReading = false;
      if ((name === "t" || name === "v") && !isInReading) text += inner;
      if (name !== element) return;
      // Excel writes a control character like `_x000D_`.
      use(
        text.replace(/\r\n?/g, "\n")
          .replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16))),
      );
      text = "";
    },
  };
}

/** The number format of each cell style. */
async function readFormats(
  read: PartReader,
  path: string,
  isFrom1904: boolean,
): Promise<NumberFormat[]> {
  const formatOf = await loadNumberFormats(isFrom1904);
  const patterns = new Map<number, string | undefined>();
  const formats: NumberFormat[] = [];
  let list = "";
  await read(path, {
    open(name, attribute) {
      if (name === "numFmts" || name === "cellXfs") list = name;
      const id = Number(attribute("numFmtId") ?? 0);
      if (name === "numFmt" && list === "numFmts") patterns.set(id, attribute("formatCode"));
      if (name === "xf" && list === "cellXfs") formats.push(formatOf(patterns.get(id) ?? id));
    },
    close(name) {
      if (name === list) list = "";
    },
  });
  return formats;
}

/** A sheet's rows that are not blank. `show` gives a cell's text from what the file has. */
async function readSheet(
  read: PartReader,
  path: string,
  source: string,
  show: (stored: string, type?: string, style?: string) => string,
): Promise<SparseRow[]> {
  const rows: SparseRow[] = [];
  const numbers: number[] = [];
  const indices = new Map<number, number>();
  let row: SparseRow = new Map();
  let number = 0;
  let column = -1;
  let type: string | undefined;
  let style: string | undefined;
  let cellCount = 0;
  let copies = 0;
  let length = 0;

  function add(row: SparseRow, column: number, cell: string): void {
    checkCellCount(++cellCount, source);
    // Any number of cells can refer to one long string.
    length += cell.length;
    checkLimit(length, MAX_UNPACKED, source, "characters in a sheet", "save it as CSV");
    row.set(column, cell);
  }

  function addCell(stored: string): void {
    const cell = stored && show(stored, type, style);
    if (cell) add(row, column, cell);
    if (rows.at(-1) === row || !/\S/.test(cell)) return;
    indices.set(number, rows.push(row) - 1);
    numbers.push(number);
  }

  /** Cells that are merged downwards, such as a group's name, give their value to each row. */
  function fillDown(range: string): void {
    const [top, bottom = top] = range.split(":").map(parseAddress);
    const first = indices.get(top.row) ?? -1;
    const cell = rows[first]?.get(top.column);
    for (let at = first + 1; cell && numbers[at] <= bottom.row; at++) {
      if (++copies > MAX_COPIES_PER_ROW * rows.length) throw damaged(source);
      add(rows[at], top.column, cell);
    }
  }

  await read(
    path,
    textsOf("c", addCell, (name, attribute) => {
      // A row or a cell without an address follows the one before it.
      if (name === "row") {
        row = new Map();
        number = Number(attribute("r") ?? number + 1);
        column = -1;
      } else if (name === "c") {
        const address = attribute("r");
        column = address ? parseAddress(address).column : column + 1;
        if (column >= MAX_COLUMNS) throw damaged(source);
        type = attribute("t");
        style = attribute("s");
      } else if (name === "mergeCell") fillDown(attribute("ref") ?? "");
    }),
  );
  return rows;
}

/** An address such as `C7`: its column from 0, and its row's number. */
function parseAddress(address: string): { column: number; row: number } {
  const [, letters, digits] = /^([A-Z]{1,3})(\d*)$/.exec(address.toUpperCase()) ?? [];
  if (!letters) throw new SyntaxError(address);
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = 26 * column + letters.charCodeAt(at) - 64;
  return { column: column - 1, row: Number(digits) };
}

/** Throws when a sheet has too many cells. */
export function checkCellCount(count: number, source: string): void {
  checkLimit(count, MAX_CELLS, source, "cells in a sheet", "save it as CSV");
}
