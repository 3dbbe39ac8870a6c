// Choosing the rows that meet all conditions.

import { OptionError, optionName, quote, quoteSome } from "../../internal/errors.ts";
import { countOf, formatCount } from "../../internal/format.ts";
import { placeOfColumn } from "../../internal/labels.ts";
import type { InputRecord, Records, Schema, TableOptions } from "../readers/record.ts";
import { Condition, type Verdict } from "./condition.ts";

const EXAMPLES = 8;

/** A condition with what it has met. */
interface Test {
  readonly condition: Condition;
  readonly examples: Set<string>;
  readonly verdicts: Set<Verdict | undefined>;
  cellOf?: (record: InputRecord) => string;
}

/**
 * Passes on the records that meet the `where` option, and counts the others. A record waits, with
 * those after it, until the rest of the input has shown the order of its date, or a column it lacks.
 */
export async function* chooseRows(input: Records, schema: Schema, options: TableOptions): Records {
  const tests = [options.where!].flat().map((written): Test => ({
    condition: new Condition(written, options.dateOrder),
    examples: new Set(),
    verdicts: new Set(),
  }));
  const counts = { kept: 0, unmatched: 0, blank: 0, unreadable: 0 };
  const waiting: InputRecord[] = [];

  function judge(record: InputRecord): Verdict | undefined {
    const all = tests.map(({ condition, examples, verdicts, cellOf }) => {
      const cell = cellOf?.(record) ?? "";
      if (examples.size < EXAMPLES) examples.add(cell);
      const verdict = condition.judge(cell);
      verdicts.add(verdict);
      return cellOf || verdict !== "kept" ? verdict : undefined;
    });
    // Blanks and unreadable cells count only where the row might otherwise have been kept.
    return all.includes("unmatched")
      ? "unmatched"
      : all.includes(undefined)
      ? undefined
      : all.find((verdict) => verdict !== "kept") ?? "kept";
  }

  for await (const records of input) {
    for (const test of tests) test.cellOf ??= cellReader(schema, test.condition.column);
    // Any of the records may prove the order of dates, even behind one that waits.
    for (const record of records) {
      judge(record);
      waiting.push(record);
    }
    const kept: InputRecord[] = [];
    let decided = 0;
    for (; decided < waiting.length; decided++) {
      const verdict = judge(waiting[decided]);
      if (!verdict) break;
      counts[verdict]++;
      if (verdict === "kept") kept.push(waiting[decided]);
    }
    waiting.splice(0, decided);
    if (kept.length > 0) yield kept;
  }

  const { kept, unmatched, blank, unreadable } = counts;
  const total = kept + unmatched + blank + unreadable;
  if (total + waiting.length === 0) return;
  for (const { condition, cellOf } of tests) {
    if (!cellOf) {
      const columns = quoteSome([...schema.columns, ...schema.textColumns, "id"], 30);
      throw condition.refusal(`there is no column ${quote(condition.column)}: use ${columns}`);
    }
    if (waiting.length > 0 && !condition.judge(cellOf(waiting[0]))) condition.explainDoubt();
    condition.checkBareDates();
  }
  if (kept === 0) throw noMatch(tests);
  for (const { condition, verdicts } of tests) {
    if (!condition.excludes || verdicts.has("unmatched")) continue;
    options.onNotice?.(`${quote(condition.written)} leaves out nothing, as no row has that value`);
  }
  schema.count("unmatchedRows", unmatched);
  schema.count("rowsWithBlankCell", blank);
  schema.count("rowsWithUnreadableCell", unreadable);
  const doubts = [
    blank > 0 && `${formatCount(blank)} with a blank cell`,
    unreadable > 0 && `${formatCount(unreadable)} with a cell that cannot be compared`,
  ].filter(Boolean);
  options.onNotice?.(
    `Taking ${formatCount(kept)} of ${countOf(total, "row")}, by ${optionName("where")}` +
      (doubts.length > 0 ? `; those left out include ${doubts.join(" and ")}` : ""),
  );
}

/** Gives the function that reads a column's cell, if the input has shown that column. */
function cellReader({ columns, textColumns, idColumn }: Schema, name: string): Test["cellOf"] {
  const texts = textColumns.length === 1 ? textColumns : [];
  const { length } = columns;
  const place = placeOfColumn([...columns, idColumn ?? "id", ...texts], name);
  if (place < 0) return undefined;
  if (place < length) return ({ values }) => values?.[place] ?? "";
  return place === length ? ({ id }) => id ?? "" : ({ text }) => text;
}

function noMatch(tests: readonly Test[]): OptionError {
  const failed = tests.find(({ verdicts }) => !verdicts.has("kept"));
  if (!failed) {
    const all = quoteSome(tests.map(({ condition }) => condition.written), 10);
    return new OptionError(
      `Cannot use ${optionName("where")} as no row meets all of ${all}: leave one out`,
    );
  }
  const { condition, verdicts, examples } = failed;
  const cause = condition.compares && !verdicts.has("unmatched")
    ? "no cell can be compared with that"
    : "no row matches";
  return condition.refusal(
    `${cause}: ${quote(condition.column)} has values such as ${quoteSome([...examples], EXAMPLES)}`,
  );
}
