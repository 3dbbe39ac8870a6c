// CSV that opens correctly in a spreadsheet, and in which no text becomes a formula.

// Japanese Excel also takes the full-width signs. Text that already starts with an apostrophe before
// such a sign gets another, so that the guard can be taken off again.
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Writes one cell. */
export function csvCell(value: string | number): string {
  if (typeof value === "number") return String(value);
  const text = FORMULA.test(value) && !NUMBER.test(value) ? `'${value}` : value;
  // A spreadsheet may split on semicolons or tabs too, which would start a new cell.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The text that a cell was written for. */
export function unguard(cell: string): string {
  const rest = cell.slice(1);
  return cell[0] === "'" && FORMULA.test(rest) && !NUMBER.test(rest) ? rest : cell;
}

/** Writes one row. */
export function csvRow(cells: readonly (string | number)[]): string {
  return `${cells.map(csvCell).join(",")}\r\n`;
}

/** Writes a whole file. Its byte order mark makes Excel read it as UTF-8. */
export function csvFile(rows: readonly (readonly (string | number)[])[]): string {
  return "\ufeff" + rows.map(csvRow).join("");
}
