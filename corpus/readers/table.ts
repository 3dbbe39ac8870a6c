import { LimitError, OptionError, optionName, quote, quoteSome } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { lookAhead, totalLength } from "../streams.ts";
import {
  type InputRecord,
  notify,
  type Reading,
  type Records,
  type Rows,
  type TableOptions,
} from "./record.ts";
import { holdsSentences, isOldFigure, isRunTable } from "./run_table.ts";
import { unguard } from "../../internal/formulas.ts";
import { nestedText } from "./nested_text.ts";
import { findTextColumns } from "./text_column.ts";

const SAMPLE_ROWS = 500;

// Every row gets every column, so a long header over short rows could claim gigabytes.
const FREE_MISSING_CELLS = 10_000_000;
const MISSING_PER_CELL = 200;

/** A column's name as it is compared: without letter case, width or outer spaces. */
export function foldName(name: string): string {
  return name.normalize("NFKC").trim().toLowerCase();
}

/** The text columns that the caller named. */
export function namedText(options: TableOptions): readonly string[] {
  return [options.text ?? []].flat();
}

/** The folded names of the columns that the caller or a model takes the text and the id from. */
export function wantedColumns(options: TableOptions, usualId = ""): string[] {
  const { trainedText = [], id = options.trainedId ?? usualId } = options;
  return [...namedText(options), ...trainedText, id].map(foldName);
}

/**
 * Turns a table's rows into records. `names` is filled by the time the first rows come, and may
 * grow after that.
 */
export function readTable(reading: Reading, names: readonly string[], rows: Rows): Records {
  const { source, schema, options } = reading;

  function find(name: string): number {
    const exact = names.indexOf(name);
    return exact >= 0 ? exact : names.map(foldName).indexOf(foldName(name));
  }

  function ask(problem: string, option: string, howMany = "one", first: number[] = []): never {
    const choices = new Set([...first.map((column) => names[column]), ...names.filter(Boolean)]);
    throw new OptionError(
      `Cannot read ${source} as ${problem}: ` +
        `give ${optionName(option)} ${howMany} of ${quoteSome([...choices], 30)}`,
    );
  }

  function need(name: string, option: string): number {
    return find(name) >= 0 ? find(name) : ask(`it has no column ${quote(name)}`, option);
  }

  function chooseText(sample: string[][], id?: number): number[] {
    const named = namedText(options).map((name) => need(name, "text"));
    if (named.length > 0) return [...new Set(named)];
    if (isRunTable(names)) {
      return [names.includes("text") ? find("text") : ask("its run kept no text", "text")];
    }
    for (const earlier of [schema.textColumns, options.trainedText ?? []]) {
      const columns = earlier.map(find);
      if (columns.length > 0 && !columns.includes(-1)) return columns;
    }
    if (reading.usual) return reading.usual.text.map(find);
    const codes = options.codes === undefined ? -1 : find(options.codes);
    const candidates = names.map((name, at) => at === codes ? "" : foldName(name));
    const close = findTextColumns(candidates, sample, id);
    if (close.length !== 1) ask("no one column is plainly the text", "text", "one or more", close);
    const [column] = close;
    if (names.length > 1 || names[0] !== "text") {
      const remedy = `${optionName("text")} chooses another`;
      notify(reading, `Taking the text from column ${quote(names[column])}; ${remedy}`);
    }
    return [column];
  }

  return lookAhead(rows, totalLength(SAMPLE_ROWS), async function* (head, all) {
    const sample = head.flat().slice(0, SAMPLE_ROWS);
    if (sample.length === 0) return;
    const usualId = reading.usual?.id ?? "id";
    const trainedId = foldName(options.trainedId ?? "id") === "id" ? usualId : options.trainedId!;
    // R's jsonlite writes the names of rows as `_row`.
    const id = options.id === undefined
      ? [trainedId, usualId, reading.indexColumn ?? "_row"].map(find).find((at) => at >= 0)
      : need(options.id, "id");
    const text = chooseText(sample, id);
    const textOf = nestedText(reading, sample.flatMap((row) => text.map((at) => row[at] ?? "")));
    const isRun = isRunTable(names);
    if (schema.textColumns.length === 0) {
      if (isRun && holdsSentences(names, sample)) {
        schema.place("sentence");
        schema.hasSentences = true;
      }
      schema.textColumns = text.map((column) => names[column]);
      schema.idColumn = id === undefined ? null : names[id];
    }
    const others: { column: number; place: number }[] = [];
    /** Columns that have had neither a name nor a cell so far. */
    const blank = new Set<number>();
    let placed = 0;
    let allowance = FREE_MISSING_CELLS;
    let withoutText = 0;
    const toRecord = (row: string[]): InputRecord => {
      for (const column of blank) {
        if (column >= row.length) break;
        if (!row[column]?.trim()) continue;
        blank.delete(column);
        others.push({ column, place: schema.place(`column_${column + 1}`) });
      }
      if (text.every((column) => row[column] === undefined)) withoutText++;
      const values = new Array<string>(others.length);
      allowance += MISSING_PER_CELL;
      for (const { column, place } of others) {
        allowance += row[column] === undefined ? -1 : MISSING_PER_CELL;
        values[place] = row[column] ?? "";
      }
      if (allowance < 0) {
        throw new LimitError(
          `Cannot read ${source} as nearly all of its ${names.length} columns are missing from ` +
            "its rows: keep only the columns that you need",
        );
      }
      return {
        text: text.length === 1
          ? textOf(row[text[0]] ?? "")
          : text.map((column) => textOf(row[column] ?? "")).filter(Boolean).join("\n\n"),
        id: id === undefined ? undefined : row[id] ?? "",
        values,
      };
    };
    for await (const rows of all) {
      for (; placed < names.length; placed++) {
        if (placed === id || text.includes(placed)) continue;
        if (isRun && isOldFigure(names[placed], options)) continue;
        if (names[placed] === "") blank.add(placed);
        else others.push({ column: placed, place: schema.place(names[placed]) });
      }
      yield (isRun ? rows.map((row) => row.map(unguard)) : rows).map(toRecord);
    }
    if (withoutText === 0) return;
    const lack = `There is no ${quote(names[text[0]])} in`;
    notify(
      reading,
      `${lack} ${countOf(withoutText, "record")} of ${source}; ` +
        `if their text has another name, give ${optionName("text")} both`,
      lack,
      `${lack} some records of later files either`,
    );
  });
}
