import type { Row } from "../corpus.ts";
import type { InputRecord } from "../readers/record.ts";

const decoder = new TextDecoder();

/** The ids and other cells of some documents. */
export interface PackedRows {
  /** The number of columns that the rows reach. */
  readonly width: number;
  /** A row, with a value for each of the columns. */
  at(index: number, columns: readonly string[]): Row;
}

/**
 * Packs rows as UTF-8 JSON, which is far smaller than objects. Records without an id are numbered
 * from `firstNumber`, `step` apart.
 */
export function packRows(
  records: readonly Omit<InputRecord, "text">[],
  firstNumber: number,
  step = 1,
): PackedRows {
  const width = records.reduce((most, { values }) => Math.max(most, values?.length ?? 0), 0);
  const hasCells = width > 0 || records.some(({ id }) => id !== undefined);
  const rows = hasCells ? records.map(({ id, values }) => `${JSON.stringify([id, values])}\n`) : [];
  const bytes = new TextEncoder().encode(rows.join(""));
  const starts = new Uint32Array(rows.length + 1);
  for (let row = 0; row < rows.length; row++) starts[row + 1] = bytes.indexOf(10, starts[row]) + 1;
  return {
    width,
    at(index, columns) {
      const [id, cells]: [string?, (string | null)[]?] = hasCells
        ? JSON.parse(decoder.decode(bytes.subarray(starts[index], starts[index + 1])))
        : [];
      const values = columns.map((_, column) => cells?.[column] ?? "");
      return { id: id ?? String(firstNumber + index * step), values };
    },
  };
}
