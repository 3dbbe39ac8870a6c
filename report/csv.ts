// CSV that opens correctly in a spreadsheet, and in which no text becomes a formula.

import { guard } from "../internal/formulas.ts";

export { unguard } from "../internal/formulas.ts";

/** Rows are joined as they come, as each string of its own takes several times its length. */
const ROWS_IN_PIECE = 1000;

/** Writes one cell. */
export function csvCell(value: string | number): string {
  if (typeof value === "number") return String(value);
  const text = guard(value);
  // A spreadsheet may split on semicolons or tabs too, which would start a new cell.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Writes one row. */
export function csvRow(cells: readonly (string | number)[]): string {
  return `${cells.map(csvCell).join(",")}\r\n`;
}

/** Writes a whole file. Its byte order mark makes Excel read it as UTF-8. */
export function csvFile(rows: Iterable<readonly (string | number)[]>): string {
  const pieces = ["\ufeff"];
  const lines: string[] = [];
  for (const row of rows) {
    lines.push(csvRow(row));
    if (lines.length === ROWS_IN_PIECE) pieces.push(lines.splice(0).join(""));
  }
  return pieces.concat(lines).join("");
}
