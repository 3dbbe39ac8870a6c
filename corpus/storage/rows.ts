import type { Row } from "../corpus.ts";
import type { InputRecord } from "../readers/record.ts";

/** Rows are mostly read in order, and this many are written and parsed in little more time than one. */
const GROUP = 16;

const decoder = new TextDecoder();

/** The ids and other cells of some documents, as UTF-8 JSON, which is far smaller than objects. */
export interface PackedRows {
  /** The number of columns that the rows reach. */
  readonly width: number;
  /** Records without an id are numbered from here, `step` apart. */
  readonly firstNumber: number;
  readonly step: number;
  /** A line for each group of rows, or nothing if they have no id and no cell. */
  readonly bytes: Uint8Array;
  readonly starts: Uint32Array;
}

/** The group that was read last. */
let last: { rows: PackedRows; group: number; cells: [string?, (string | null)[]?][] } | undefined;

export function packRows(
  records: readonly Omit<InputRecord, "text">[],
  firstNumber: number,
  step = 1,
): PackedRows {
  const width = records.reduce((most, { values }) => Math.max(most, values?.length ?? 0), 0);
  const hasCells = width > 0 || records.some(({ id }) => id !== undefined);
  const lines: string[] = [];
  for (let first = 0; hasCells && first < records.length; first += GROUP) {
    const group = records.slice(first, first + GROUP).map(({ id, values }) => [id, values]);
    lines.push(`${JSON.stringify(group)}\n`);
  }
  const bytes = new TextEncoder().encode(lines.join(""));
  const starts = new Uint32Array(lines.length + 1);
  for (let at = 0; at < lines.length; at++) starts[at + 1] = bytes.indexOf(10, starts[at]) + 1;
  return { width, firstNumber, step, bytes, starts };
}

/** A copy of the groups that hold some rows, and the first row's place in it. */
export function copyRows(
  rows: PackedRows,
  first: number,
  count: number,
): { cells: PackedRows; offset: number } {
  const offset = first % GROUP;
  const starts = rows.starts.slice(
    (first - offset) / GROUP,
    Math.ceil((first + count) / GROUP) + 1,
  );
  const cells = {
    ...rows,
    firstNumber: rows.firstNumber + (first - offset) * rows.step,
    bytes: rows.bytes.slice(starts[0], starts.at(-1)),
    starts: starts.map((start) => start - starts[0]),
  };
  return { cells, offset };
}

/** A row, with a value for each of the columns. */
export function rowAt(rows: PackedRows, index: number, columns: readonly string[]): Row {
  const group = Math.floor(index / GROUP);
  if (last?.rows !== rows || last.group !== group) {
    const line = rows.bytes.subarray(rows.starts[group], rows.starts[group + 1]);
    last = { rows, group, cells: JSON.parse(decoder.decode(line) || "[]") };
  }
  const [id, cells] = last.cells[index % GROUP] ?? [];
  const values = columns.map((_, column) => cells?.[column] ?? "");
  return { id: id ?? String(rows.firstNumber + index * rows.step), values };
}
