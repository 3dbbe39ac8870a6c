import { quote } from "../../internal/errors.ts";
import { checkLimit, MAX_COLUMNS } from "../limits.ts";
import { notify, type Reading, type Records, type Rows } from "./record.ts";
import { foldName, readTable, wantedColumns } from "./table.ts";

/** The column that holds, as JSON, the fields that got no column of their own. */
const OVERFLOW = "other_fields";
/** Columns allowed beyond twice the fields of the fullest record. */
const SPARE_COLUMNS = 100;
/** Objects are flattened until their names reach this length. */
const MAX_PREFIX = 200;

/** The part of `JSON` that keeps a number as it was written, which TypeScript does not declare. */
export const RAW_JSON = JSON as unknown as {
  rawJSON(source: string): object;
  isRawJSON(value: unknown): boolean;
};

/**
 * Reads objects as the rows that `toRows` makes of them. Fields of nested objects are named like `user.name`.
 * Where keys are data, such as dates or user names, a column for each would make the table grow with
 * the square of the input, so past a certain width new fields share one column.
 */
export function readObjects(
  reading: Reading,
  toRows: (rowOf: (object: object) => string[]) => Rows,
): Records {
  const wanted = wantedColumns(reading.options, "id");
  const names: string[] = [];
  const columns = new Map<string, number>();
  let fullest = 0;

  function columnOf(name: string): number {
    if (!columns.has(name)) columns.set(name, names.push(name) - 1);
    checkLimit(names.length, MAX_COLUMNS, reading.source, "fields", "keep only those you need");
    return columns.get(name)!;
  }

  function rowOf(object: object): string[] {
    const fields = fieldsOf(object);
    fullest = Math.max(fullest, fields.length);
    const row: string[] = [];
    const overflow: [name: string, cell: string][] = [];
    for (const [name, value] of fields) {
      const column = columns.get(name);
      const fits = column !== undefined || names.length < SPARE_COLUMNS + 2 * fullest ||
        wanted.includes(foldName(name));
      if (fits) row[column ?? columnOf(name)] = toCell(value);
      else overflow.push([name, toCell(value)]);
    }
    if (overflow.length === 0) return row;
    notify(
      reading,
      `The records keep bringing new fields: those from ${quote(overflow[0][0], 60)} on ` +
        `share the column ${quote(OVERFLOW)}`,
      OVERFLOW,
    );
    row[columnOf(OVERFLOW)] = JSON.stringify(Object.fromEntries(overflow));
    return row;
  }
  // A format's usual text columns are there even if no record has them.
  reading.usual?.text.forEach(columnOf);
  return readTable(reading, names, toRows(rowOf));
}

/** An object's fields, with those of nested objects named like `result.posts`. */
export function fieldsOf(
  object: object,
  prefix = "",
  fields: [name: string, value: unknown][] = [],
): typeof fields {
  for (const key of Object.keys(object)) {
    const value = object[key as never];
    if (isRecord(value) && prefix.length < MAX_PREFIX) fieldsOf(value, `${prefix}${key}.`, fields);
    else fields.push([prefix + key, value]);
  }
  return fields;
}

/** Whether a value is an object with fields, and not a list, bytes or a value such as a date. */
export function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null && !(Symbol.iterator in value) &&
    !(value instanceof Date || value instanceof URL) && !RAW_JSON.isRawJSON(value);
}

/** A value as the text of a cell. */
export function toCell(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === null || value === undefined || typeof value === "function") return "";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) {
    return value.join(", ");
  }
  const json = JSON.stringify(value);
  return json[0] === '"' ? JSON.parse(json) : json;
}
