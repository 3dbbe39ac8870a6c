import { quote } from "../../internal/errors.ts";
import { checkLimit, MAX_COLUMNS } from "../limits.ts";
import type { Reading } from "./record.ts";
import { foldName, namedText } from "./table.ts";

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
 * Turns objects into the rows of one table. Fields of nested objects are named like `user.name`.
 * Where keys are data, such as dates or user names, a column for each would make the table grow with
 * the square of the input, so past a certain width new fields share one column.
 */
export class FieldTable {
  /** The columns so far. */
  readonly names: string[] = [];
  readonly #columns = new Map<string, number>();
  readonly #reading: Reading;
  readonly #wanted: readonly string[];
  #fullest = 0;
  #hasOverflowed = false;

  constructor(reading: Reading) {
    this.#reading = reading;
    const { options } = reading;
    const { id, trainedId, trainedText = [] } = options;
    this.#wanted = [...namedText(options), ...trainedText, id ?? trainedId ?? "id"].map(foldName);
  }

  /** An object's cells, placed as in {@linkcode FieldTable.names}. */
  rowOf(object: object): string[] {
    const row: string[] = [];
    const unseen: [name: string, cell: string][] = [];
    this.#fullest = Math.max(this.#fullest, this.#fill(row, unseen, object, ""));
    if (unseen.length === 0) return row;
    const width = SPARE_COLUMNS + 2 * this.#fullest;
    const overflow = unseen.filter(([name, cell]) => {
      if (this.names.length >= width && !this.#wanted.includes(foldName(name))) return true;
      row[this.#columnOf(name)] = cell;
    });
    if (overflow.length === 0) return row;
    if (!this.#hasOverflowed) {
      this.#hasOverflowed = true;
      this.#reading.options.onNotice?.(
        `The records keep bringing new fields: those from ${quote(overflow[0][0], 60)} on ` +
          `share the column ${quote(OVERFLOW)}`,
      );
    }
    row[this.#columnOf(OVERFLOW)] = JSON.stringify(Object.fromEntries(overflow));
    return row;
  }

  /** Fills the row with the fields that have a column, and gives the number of all fields. */
  #fill(row: string[], unseen: [string, string][], object: object, prefix: string): number {
    let count = 0;
    for (const key of Object.keys(object)) {
      const name = prefix + key;
      const value = (object as Record<string, unknown>)[key];
      if (isRecord(value) && prefix.length < MAX_PREFIX) {
        count += this.#fill(row, unseen, value, `${name}.`);
        continue;
      }
      const column = this.#columns.get(name);
      if (column === undefined) unseen.push([name, toCell(value)]);
      else row[column] = toCell(value);
      count++;
    }
    return count;
  }

  #columnOf(name: string): number {
    if (!this.#columns.has(name)) this.#columns.set(name, this.names.push(name) - 1);
    checkLimit(
      this.names.length,
      MAX_COLUMNS,
      this.#reading.source,
      "fields",
      "keep only those you need",
    );
    return this.#columns.get(name)!;
  }
}

/** Whether a value is an object with fields, and not a list, bytes or a value such as a date. */
export function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null && !(Symbol.iterator in value) &&
    !(value instanceof Date || value instanceof URL) && !RAW_JSON.isRawJSON(value);
}

function toCell(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === null || value === undefined || typeof value === "function") return "";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) {
    return value.join(", ");
  }
  const json = JSON.stringify(value);
  return json[0] === '"' ? JSON.parse(json) : json;
}
