// The sheets of an .xlsx file (ECMA-376, part 1), as text. Only filled cells take memory.

import { posix } from "node:path";
import { checkLimit, MAX_CELLS, MAX_COLUMNS, MAX_UNPACKED } from "../limits.ts";
import { GENERAL, loadNumberFormats, type NumberFormat } from "./cell_format.ts";
import { DamageError, type PartReader, type XmlVisitor } from "./xml_archive.ts";

/** A row's filled cells, and the column of each from 0. */
export interface SparseRow {
  readonly number: number;
  readonly columns: number[];
  readonly cells: string[];
}

/** A sheet of cells, whose rows are read when they are asked for. */
export interface Sheet {
  readonly name: string;
  readonly isHidden: boolean;
  readRows(): Promise<SparseRow[]>;
}

/** Merged ranges that fill more cells than this for each row must overlap, or hold next to nothing. */
const MAX_COPIES_PER_ROW = 200;

/** What the cells of every sheet refer to. */
interface Shared {
  readonly strings: readonly string[];
  readonly formats: readonly NumberFormat[];
}

/** Lists a workbook's sheets, in the order of their tabs. `source` names it in messages. */
export async function listSheets(read: PartReader, source: string): Promise<Sheet[]> {
  const [main] = (await linksOf(read, "")).filter(({ type }) => type === "officeDocument");
  if (!main) throw new DamageError();
  const links = await linksOf(read, main.path);
  const pathOf = (type: string): string => links.find((link) => link.type === type)?.path ?? "";
  const paths = new Map(links.map(({ id, type, path }) => [id, type === "worksheet" ? path : ""]));
  const sheets: Sheet[] = [];
  let isFrom1904 = false;
  await read(main.path, {
    open(name, attribute) {
      if (name === "workbookPr") isFrom1904 ||= /^(1|true)$/.test(attribute("date1904") ?? "");
      if (name !== "sheet") return;
      sheets.push({
        name: attribute("name") ?? "",
        isHidden: /hidden/i.test(attribute("state") ?? ""),
        readRows: readRows.bind(null, paths.get(attribute("id")) ?? ""),
      });
    },
  });
  if (sheets.length === 0) throw new DamageError();
  const shared = {
    strings: await readStrings(read, pathOf("sharedStrings"), source),
    formats: await readFormats(read, pathOf("styles"), isFrom1904),
  };
  function readRows(path: string): Promise<SparseRow[]> {
    return readSheet(read, path, shared, source);
  }
  return sheets;
}

/** The parts that a part refers to. Those of `""` are the archive's own. */
async function linksOf(
  read: PartReader,
  part: string,
): Promise<{ id?: string; type: string; path: string }[]> {
  const folder = posix.dirname(part);
  const links: { id?: string; type: string; path: string }[] = [];
  await read(posix.join(folder, "_rels", `${posix.basename(part)}.rels`), {
    open(name, attribute) {
      if (name !== "Relationship") return;
      const path = posix.resolve("/", folder, attribute("Target") ?? "").slice(1);
      links.push({ id: attribute("Id"), type: posix.basename(attribute("Type") ?? ""), path });
    },
  });
  return links;
}

/** Collects the text of a string or a cell, without its formula or the readings of its kanji. */
class TextCollector implements XmlVisitor {
  #text = "";
  #isInText = false;
  #isInReading = false;

  open(name: string): void {
    if (name === "rPh") this.#isInReading = true;
    this.#isInText = (name === "t" || name === "v") && !this.#isInReading;
  }

  close(name: string): void {
    if (name === "rPh") this.#isInReading = false;
    this.#isInText = false;
  }

  text(text: string): void {
    if (this.#isInText) this.#text += text;
  }

  /** The text since the last call. Excel writes a control character like `_x000D_`. */
  take(): string {
    const text = this.#text;
    this.#text = "";
    return text.replace(/\r\n?/g, "\n")
      .replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
  }
}

async function readStrings(read: PartReader, path: string, source: string): Promise<string[]> {
  const strings: string[] = [];
  const collector = new TextCollector();
  await read(path, {
    open: (name) => collector.open(name),
    text: (text) => collector.text(text),
    close(name) {
      collector.close(name);
      if (name === "si") checkCellCount(strings.push(collector.take()), source);
    },
  });
  return strings;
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

async function readSheet(
  read: PartReader,
  path: string,
  shared: Shared,
  source: string,
): Promise<SparseRow[]> {
  const rows: SparseRow[] = [];
  const collector = new TextCollector();
  let row: SparseRow = { number: 0, columns: [], cells: [] };
  let column = -1;
  let type = "n";
  let style = 0;
  let cellCount = 0;
  let copies = 0;
  let length = 0;

  function add(row: SparseRow, column: number, cell: string): void {
    if (cell === "") return;
    checkCellCount(++cellCount, source);
    // Any number of cells can refer to one long string.
    length += cell.length;
    checkLimit(length, MAX_UNPACKED, source, "characters in a sheet", "save it as CSV");
    row.columns.push(column);
    row.cells.push(cell);
  }

  function show(stored: string): string {
    if (stored === "") return "";
    if (type === "s") return shared.strings[Number(stored)] ?? "";
    if (type === "b") return /^(1|true)$/.test(stored) ? "TRUE" : "FALSE";
    if (type === "d") return stored.replace(/(T00:00:00)?(\.0+)?Z?$/, "");
    return type === "n" ? (shared.formats[style] ?? GENERAL)(stored.trim()) : stored;
  }

  /** Cells that are merged downwards, such as a group's name, give their value to each row. */
  function fillDown(range: string): void {
    const [top, bottom = top] = range.split(":").map(parseAddress);
    let low = 0;
    for (let high = rows.length; low < high;) {
      const middle = (low + high) >> 1;
      if (rows[middle].number < top.row) low = middle + 1;
      else high = middle;
    }
    if (rows[low]?.number !== top.row) return;
    const cell = rows[low].cells[rows[low].columns.indexOf(top.column)];
    while (cell !== undefined && rows[++low]?.number <= bottom.row) {
      if (++copies > MAX_COPIES_PER_ROW * rows.length) throw new DamageError();
      add(rows[low], top.column, cell);
    }
  }

  await read(path, {
    open(name, attribute) {
      collector.open(name);
      // A row or a cell without an address follows the one before it.
      if (name === "row") {
        row = { number: Number(attribute("r") ?? row.number + 1), columns: [], cells: [] };
        column = -1;
      } else if (name === "c") {
        const address = attribute("r");
        column = address ? parseAddress(address).column : column + 1;
        if (column >= MAX_COLUMNS) throw new DamageError();
        type = attribute("t") ?? "n";
        style = Number(attribute("s") ?? 0);
      } else if (name === "mergeCell") fillDown(attribute("ref") ?? "");
    },
    text: (text) => collector.text(text),
    close(name) {
      collector.close(name);
      if (name === "c") add(row, column, show(collector.take()));
      else if (name === "row" && row.cells.some((cell) => /\S/.test(cell))) rows.push(row);
    },
  });
  return rows;
}

/** An address such as `C7`: its column from 0, and its row's number. */
function parseAddress(address: string): { column: number; row: number } {
  const [, letters, digits] = /^([A-Z]{1,3})(\d*)$/.exec(address.toUpperCase()) ?? [];
  if (!letters) throw new DamageError();
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = 26 * column + letters.charCodeAt(at) - 64;
  return { column: column - 1, row: Number(digits) };
}

/** Throws when a sheet has too many cells. */
export function checkCellCount(count: number, source: string): void {
  checkLimit(count, MAX_CELLS, source, "cells in a sheet", "save it as CSV");
}
