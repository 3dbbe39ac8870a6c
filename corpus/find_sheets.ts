// Tells which of an input's files are coded sheets, and reads them.

import { resolve } from "node:path";
import { OptionError, optionName, quote, unreadable } from "../internal/errors.ts";
import type { Format } from "./input_options.ts";
import type { ReadOptions } from "./options.ts";
import { nameOf } from "./readers/file.ts";
import { TABLES } from "./readers/formats.ts";
import { SAMPLE_ROWS } from "./readers/header.ts";
import { readInput } from "./readers/input.ts";
import { planInput } from "./readers/plan.ts";
import { type InputRecord, Schema } from "./readers/record.ts";
import { foldName } from "./readers/table.ts";
import { findTextColumns } from "./readers/text_column.ts";
import { asInTraining } from "./rows/documents.ts";
import { sentencesOf } from "./rows/segmenter.ts";
import { foldId, foldText, keysOf, placeOf, type SheetRow } from "./sheets.ts";

/** A longer table without ids or codes is data, and no sheet that has lost a column. */
const MAX_INCOMPLETE_ROWS = 10_000;

/** Nothing for standard input, or for a wrong path, which reading the data will name. */
function statOf(path: string, cwd = "."): Promise<Deno.FileInfo | undefined> {
  return Deno.stat(resolve(cwd, path)).catch(() => undefined);
}

/** The rows of a file that may be a sheet, as it has a column of codes, or else one named `text`. */
async function readSheet(
  path: string,
  options: ReadOptions,
  hasCodes = options.codes !== undefined,
): Promise<SheetRow[] | undefined> {
  const { codes, cwd, encoding, signal } = options;
  if (!(await statOf(path, cwd))?.isFile) return;
  // With the codes as its text, the reader finds their header, separator and worksheet.
  const reading = { text: hasCodes ? codes : "text", trainedId: options.id, cwd, encoding, signal };
  const schema = new Schema();
  const records: InputRecord[] = [];
  let isTable = false;
  let lacks: string | undefined;
  try {
    const plan = await planInput(path, reading);
    isTable = !plan.files[0].isGuess && TABLES.includes(plan.files[0].format);
    for await (const group of readInput(plan, schema, reading)) {
      for (const record of group) records.push(record);
      lacks = !hasCodes ? codes ?? "code" : schema.idColumn === null ? "id" : undefined;
      if (codes === undefined && !hasSheetColumns(schema)) return;
      if (lacks && (!isTable || records.length > MAX_INCOMPLETE_ROWS)) return;
    }
  } catch (error) {
    if (isTable && codes !== undefined && !(error instanceof OptionError)) throw error;
    return isTable && hasCodes ? readSheet(path, options, false) : undefined;
  }
  if (!isTable && records.length === 0) return;
  const named = [options.text ?? []].flat().map((name) => placeOf(schema, name));
  const hasNamed = named.length > 0 && !named.includes(-1);
  const sentence = placeOf(schema, "sentence");
  const own = placeOf(schema, "text");
  const texts = hasNamed ? named : [own >= 0 ? own : proseColumn(schema, records)];
  const textIn = (values: string[]): string | undefined =>
    texts[0] < 0 ? undefined : foldText(texts.map((at) => values[at] ?? "").join(""));
  return records.map(({ id = "", text, values = [] }) => ({
    path,
    id,
    lacks,
    sentence: values[sentence]?.match(/^\d+$/)?.[0] ?? "",
    text: hasCodes ? textIn(values) : foldText(text),
    code: hasCodes ? text.trim() : "",
  }));
}

/** Whether a table has, beside its text, just the columns that `sample` prints. */
function hasSheetColumns({ idColumn, columns }: Schema): boolean {
  return idColumn !== null &&
    columns.filter((name) => !/^(sentence|guess|confidence)$/i.test(name)).length === 1;
}

function proseColumn({ columns }: Schema, records: readonly InputRecord[]): number {
  const rows = records.slice(0, SAMPLE_ROWS).map(({ values = [] }) => values);
  const close = findTextColumns(columns.map(foldName), rows);
  return close.length === 1 ? close[0] : -1;
}

/**
 * Tells an input's coded sheets from its data. A table with codes is a sheet if the data has one of
 * its ids or most of its texts, or if it numbers the sentences. Otherwise it is data too.
 * Without `codes`, a sheet whose rows are all in the data is refused, as they would count twice.
 */
export async function separateSheets<Input extends string | readonly string[] | undefined>(
  input: Input,
  options: ReadOptions,
  plain?: Format,
): Promise<{ data: Input | string[]; sheets: SheetRow[][] }> {
  const paths: string[] = Array.isArray(input) ? input : [];
  if (paths.length < 2) return { data: input, sheets: [] };
  const hasCodes = options.codes !== undefined;
  const tables: (SheetRow[] | undefined)[] = [];
  for (const path of paths) {
    const isRead = hasCodes || /\.(csv|tsv|xlsx)$/i.test(path);
    tables.push(isRead ? await readSheet(path, options) : undefined);
  }
  const candidates = tables.filter((table) => table !== undefined);
  if (candidates.length === 0) return { data: input, sheets: [] };
  const incomplete = candidates.filter(([row]) => row?.lacks).sort((a, b) => b.length - a.length);
  const takeAsData = (table: SheetRow[]): void => {
    tables[tables.indexOf(table)] = undefined;
  };
  if (candidates.length === paths.length) {
    // A sheet has no more rows than its data, unless they are sentences.
    const least = candidates[0][0]?.sentence ? 0 : candidates[0].length;
    takeAsData(incomplete[0]?.length >= least ? incomplete[0] : candidates[0]);
  }
  const dataPaths = (): string[] => paths.filter((_, index) => !tables[index]);

  const rows = tables.flatMap((table) => table ?? []);
  const newIds = new Set(rows.map(({ id }) => foldId(id)));
  const newTexts = new Set(rows.map(({ text }) => text));
  const pairOf = ({ id, text }: SheetRow): string => `${foldId(id)} ${text}`;
  const newPairs = new Set(rows.map(pairOf));
  const meet = (id: string, text?: string): void => {
    for (const key of id ? keysOf(id) : []) {
      newIds.delete(key);
      newPairs.delete(`${key} ${text}`);
    }
    if (text) newTexts.delete(text);
  };
  const isSheet = (table: SheetRow[]): boolean => {
    if (!hasCodes) return table.length > 0 && !table.some((row) => newPairs.has(pairOf(row)));
    // Each text counts once, as short answers such as "none" recur in any new data.
    const texts = new Set(table.map(({ text }) => text));
    return 2 * texts.difference(newTexts).size >= texts.size ||
      table.some(({ id, sentence, lacks }) =>
        !lacks && !newIds.has(foldId(id)) || options.sentences && sentence
      );
  };

  // A pipe can be read only once, so the tables with ids and codes beside it are taken to be sheets.
  const found = await Promise.all(paths.map((path) => statOf(path, options.cwd)));
  const hasPipe = found.some((info) => !info?.isFile && !info?.isDirectory);
  if (!hasCodes && (hasPipe || rows.length === 0)) return { data: input, sheets: [] };
  if (hasPipe) incomplete.forEach(takeAsData);
  else if (rows.length > 0) {
    const whole = {
      ...options,
      where: undefined,
      sentences: false,
      range: undefined,
      onNotice: undefined,
    };
    const quiet = asInTraining(whole, "text", options.from?.preprocessing);
    const plan = await planInput(dataPaths(), quiet, plain);
    const isSplit = !hasCodes && rows.some(({ sentence }) => sentence);
    let number = 0;
    for await (const records of readInput(plan, new Schema(), quiet)) {
      for (const { id, text } of records) {
        number++;
        for (const part of isSplit ? sentencesOf(text) : [text]) {
          meet(id ?? `${number}`, foldText(part));
        }
      }
    }
    for (const table of new Set([...incomplete, ...candidates])) {
      if (!tables.includes(table)) continue;
      if (!isSheet(table)) {
        for (const { id, text } of table) meet(id, text);
        takeAsData(table);
      } else if (!hasCodes) {
        throw unreadable(
          nameOf(table[0].path),
          "its rows are all in the data, and would count twice: " +
            `name its column of codes with ${optionName("codes")}, or leave it out`,
        );
      } else if (table[0]?.lacks) {
        throw unreadable(
          `the codes of ${nameOf(table[0].path)}`,
          `it repeats texts of the data, and has no column ${quote(table[0].lacks)}: ` +
            "give a sheet that column, or put further rows into the data's own file",
        );
      }
    }
  }
  return { data: dataPaths(), sheets: tables.filter((table) => table !== undefined) };
}
