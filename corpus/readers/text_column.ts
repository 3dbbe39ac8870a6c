// Which column of a table reads as prose.

/** Names that settle a close choice, folded. `ab` is the abstract in bibliographic exports. */
const TEXT_NAMES = /^(text|full_?text|selftext|body|content|abstract|abstract note|ab)$/;
/** The start of a cell is enough to judge it. */
const MAX_LENGTH = 4000;

/** Whether a column's folded name says that it holds the text. */
export function isTextName(name: string): boolean {
  return TEXT_NAMES.test(name);
}

/** The number of words at the start of a cell. Two characters of a script without spaces are one. */
export function countWords(cell: string): number {
  return cell.slice(0, MAX_LENGTH).match(/[\u0e00-\u0eff\u3040-\u9fff]{1,2}|\p{L}\S*/gu)?.length ??
    0;
}

/**
 * Roughly the words of prose in a cell. Lists of references, authors, keywords or addresses may be
 * far longer than the text, but have a number or a separator for every word or two, where prose has
 * one for every ten.
 */
function proseIn(cell: string): number {
  const text = cell.slice(0, MAX_LENGTH).replace(/<[^<>]*>|&#?\w+;|\bhttps?:\S+/g, " ");
  const words = countWords(text);
  if (words === 0) return 0;
  const marks = text.match(/\d+|[,(]|(?<!\S)\p{Lu}\.|[;|={[]/gu) ?? [];
  // Semicolons and bars are rarer in prose than commas are.
  const weight = marks.length + marks.filter((mark) => ";|".includes(mark)).length;
  return words * Math.min(Math.max(1.5 - 3 * weight / words, 0.02), 1);
}

/** The words of prose in a typical cell. Counting stops once they are more than `enough`. */
export function scoreOf(name: string, cells: readonly string[], enough = Infinity): number {
  const filled = cells.filter((cell) => cell.trim() !== "");
  // A column that is mostly blank should not win on a few long cells.
  const count = Math.max(filled.length, cells.length / 3, 1);
  // A question or a product's description that many rows repeat counts once.
  let words = 0;
  for (const cell of isTextName(name) ? filled : new Set(filled)) {
    if (words / count > enough) break;
    words += proseIn(cell);
  }
  return words / count;
}

/** The column with the most prose. Where others come close and no name settles it, all of those. */
export function findTextColumns(
  foldedNames: readonly string[],
  rows: readonly string[][],
  idColumn?: number,
): number[] {
  const named = [...foldedNames.keys()].filter((column) => foldedNames[column] !== "");
  if (named.length === 1) return named;
  const columns = named.filter((column) => column !== idColumn).map((column) => {
    const cells = rows.map((row) => row[column] ?? "");
    return { column, cells, length: cells.reduce((sum, { length }) => sum + length, 0), score: 0 };
  }).sort((a, b) => a.length - b.length);
  let best = 0;
  for (const it of columns) {
    // The longest comes last, and need only be read until no other is close.
    it.score = scoreOf(
      foldedNames[it.column],
      it.cells,
      it === columns.at(-1) ? 2 * best : Infinity,
    );
    best = Math.max(best, it.score);
  }
  const close = columns.filter(({ score }) => 2 * score >= best)
    .sort((a, b) => b.score - a.score || a.column - b.column);
  const chosen = close.find(({ column }) => foldedNames[column] === "text") ??
    close.find(({ column }) => isTextName(foldedNames[column]));
  return (chosen ? [chosen] : close).map(({ column }) => column);
}
