// Choosing only some of a table's documents.

import { Schema, type TableOptions } from "../../corpus/readers/record.ts";
import type { DateOrder } from "../../corpus/rows/dates.ts";
import { chooseRows } from "../../corpus/rows/where.ts";
import { quote } from "../../internal/errors.ts";
import type { ShareTable } from "../groups/table.ts";

/** The positions of the rows that meet the `where` option. */
export async function choosePositions(
  columns: readonly string[],
  rows: ReturnType<ShareTable["rows"]>,
  options: TableOptions,
): Promise<Set<number>> {
  const schema = new Schema();
  schema.columns.push(...columns);
  // A record's text is its position.
  async function* records() {
    let position = 0;
    for await (const { id, values } of rows) {
      yield [{ id, values: [...values], text: String(position++) }];
    }
  }
  const chosen = new Set<number>();
  for await (const kept of chooseRows(records(), schema, options)) {
    for (const { text } of kept) chosen.add(Number(text));
  }
  return chosen;
}

/**
 * The table in which only the documents that meet all conditions have shares. The others keep
 * their places, which show the rows that sentences came from.
 */
export async function chooseDocuments(
  table: ShareTable,
  where: readonly string[],
  notes: string[],
  dateOrder?: DateOrder,
): Promise<ShareTable> {
  if (where.length === 0) return table;
  const { columns, topicCount, removed, sentences } = table;
  notes.push(`Only documents with ${where.map((one) => quote(one)).join(" and ")} count.`);
  const onNotice = (notice: string): void => void notes.push(`${notice}.`);
  const chosen = await choosePositions(columns, table.rows(), { where, dateOrder, onNotice });
  async function* rows() {
    let position = 0;
    for await (const row of table.rows()) {
      yield chosen.has(position++) ? row : { id: row.id, values: row.values, shares: null };
    }
  }
  return { columns, topicCount, removed, sentences, rows };
}
