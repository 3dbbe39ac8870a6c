// A coded sheet is a table of ids, texts and hand codes that is given beside the data. It adds no
// rows: its codes go to the rows of the data that have the same id and the same text.

import { optionName, quote, unreadable } from "../internal/errors.ts";
import { countOf } from "../internal/format.ts";
import { parseRange } from "./input_options.ts";
import type { ReadOptions } from "./options.ts";
import { nameOf } from "./readers/file.ts";
import type { InputRecord, Records, Schema } from "./readers/record.ts";
import { foldName } from "./readers/table.ts";

/** A sheet's text may be cut to fit a cell, so only its start is compared. */
const COMPARED_LENGTH = 10_000;
/** Excel writes a longer number to CSV with six digits, as in 5.70306E+17. */
const MAX_SHOWN_DIGITS = 11;

/** A row of a sheet. */
export interface SheetRow {
  readonly path: string;
  readonly id: string;
  readonly sentence: string;
  /** Folded, or undefined in a sheet without a text column. */
  readonly text?: string;
  readonly code: string;
  /** The column that its table lacks to be used as a sheet. */
  readonly lacks?: string;
}

/** A text without what a spreadsheet may change: spaces, line ends and a guarding apostrophe. */
export function foldText(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, "").replace(/^'+/, "").slice(0, COMPARED_LENGTH)
    .toLowerCase();
}

/** An id without what a spreadsheet may change, such as the zeros of 007 or of 1.50. */
export function foldId(id: string): string {
  const bare = id.trim().replace(/^'+/, "").toLowerCase();
  const isRounded = /^\d([.,]\d+)?e\+\d+$|^\d{15}0+$/.test(bare);
  if (isRounded) return Number(bare.replace(",", ".")).toPrecision(6);
  if (/^\d{1,15}[.,]\d+$/.test(bare)) return String(Number(bare.replace(",", ".")));
  return bare.replace(/^\+?0*(?=\d+$)/, "");
}

/** The folded ids under which a sheet may have a row of the data. */
export function keysOf(id: string): string[] {
  const key = foldId(id);
  const isLong = key.length > MAX_SHOWN_DIGITS && /^\d+$/.test(key);
  return isLong ? [key, Number(key).toPrecision(6)] : [key];
}

/** A column's place, in any letter case, or -1. */
export function placeOf({ columns }: Schema, name: string): number {
  const exact = columns.indexOf(name);
  return exact >= 0 ? exact : columns.map(foldName).indexOf(foldName(name));
}

/** Writes the sheets' codes into the records' column of codes. The last code of a row wins. */
export async function* withSheetCodes(
  input: Records,
  schema: Schema,
  sheets: readonly SheetRow[][],
  options: ReadOptions,
): Records {
  const rows = sheets.flat();
  const order = new Map(rows.map((row, index) => [row, index]));
  const byId = Map.groupBy(rows, ({ id }) => foldId(id));
  const idsMet = new Set<string>();
  const matched = new Set<SheetRow>();
  let number = parseRange(options.range)[0];
  let place = -1;

  function withCode(record: InputRecord): InputRecord {
    number++;
    const keys = keysOf(record.id ?? `${number}`).filter((key) => byId.has(key));
    if (keys.length === 0) return record;
    const text = foldText(record.text);
    const sentence = record.values?.[placeOf(schema, "sentence")]?.trim();
    const found: SheetRow[] = [];
    for (const key of keys) {
      idsMet.add(key);
      for (const row of byId.get(key)!) {
        if (row.sentence && sentence && row.sentence !== sentence) continue;
        // Without a text to check, only the data's own id, on one row, is safe to go by.
        if (row.text === undefined && (schema.idColumn === null || matched.has(row))) {
          throw mismatch(row, 'needs its text to be found in the data: keep the column "text"');
        }
        if ((row.text ?? text) !== text) continue;
        matched.add(row);
        if (row.code) found.push(row);
      }
    }
    if (found.length === 0) return record;
    const values = [...record.values ?? []];
    values[place] = found.sort((a, b) => order.get(b)! - order.get(a)!)[0].code;
    return { ...record, values };
  }

  for await (const records of input) {
    if (place < 0) place = placeOf(schema, options.codes!);
    if (place < 0) place = schema.place(options.codes!);
    yield records.map(withCode);
  }

  const isKnown = ({ id }: SheetRow): boolean => idsMet.has(foldId(id));
  const isPart = options.range !== undefined || [options.where ?? []].flat().length > 0;
  for (const sheet of sheets) {
    const lost = sheet.filter((row) => !matched.has(row) && (!isPart || isKnown(row)));
    // Uncoded rows that are not the data's may be more data, which must not vanish.
    const row = lost.find((row) => row.code || row.text && !isKnown(row)) ??
      (2 * lost.length > sheet.length && lost[0]);
    if (row) {
      throw mismatch(
        row,
        `${isKnown(row) ? "has another text in the data" : "is not in the data"}: ` +
          `give the data, ${optionName("id")} and ${optionName("sentences")} that it was sampled ` +
          "with, or remove the row; further data needs ids of its own",
      );
    }
    if (sheet.length === 0) continue;
    const coded = sheet.filter(({ code }) => code);
    const used = coded.filter((row) => matched.has(row)).length;
    const unused = coded.length - used;
    options.onNotice?.(
      `Taking the codes of ${countOf(used, "row")} from ${nameOf(sheet[0].path)}` +
        (unused > 0 ? `, and not of ${countOf(unused, "row")} outside the chosen rows` : ""),
    );
  }
}

function mismatch({ path, id, sentence }: SheetRow, problem: string): Error {
  const row = `the row with id ${quote(id)}${sentence && `, sentence ${sentence},`}`;
  return unreadable(`the codes of ${nameOf(path)}`, `${row} ${problem}`);
}
