// The apostrophe that keeps a spreadsheet from taking text for a formula.

// Japanese Excel also takes the full-width signs. Text that already starts with an apostrophe before
// such a sign gets another, so that the guard can be taken off again.
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A text as it is written in a cell. */
export function guard(text: string): string {
  return FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
}

/** The text that a cell was written for. */
export function unguard(cell: string): string {
  const rest = cell.slice(1);
  return cell[0] === "'" && FORMULA.test(rest) && !NUMBER.test(rest) ? rest : cell;
}
