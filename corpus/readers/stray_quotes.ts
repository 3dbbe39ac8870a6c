// A text may start with a quotation mark that its writer did not escape. A CSV parser then takes all
// up to the next one as a single cell, and the rows between are lost.

import { checkDocumentLength } from "../limits.ts";
import type { TextFile } from "./file.ts";

const LINE_ENDS = /([\r\n]{1,16})/;
const countQuotes = (text: string): number => text.split('"').length - 1;
const isUnclosed = (cell: string): boolean => cell[0] === '"' && countQuotes(cell) % 2 === 1;
const isQuoted = (cell: string): boolean =>
  cell[0] === '"' && cell.endsWith('"') && !isUnclosed(cell);

/**
 * Passes on the text of a tab-separated file, with stray quotes escaped. Many programs never quote
 * such files, and text seldom has tabs. So a quote is stray when its line is a whole row, and the next
 * line is one too.
 */
export async function* quoteStrayQuotes(file: TextFile): AsyncGenerator<string> {
  let width = 0;
  let isInQuotes = false;

  function mend(line: string, next?: string): string {
    // A program that quotes its first row escapes its quotes too.
    if (width < 2 && line[0] === '"' && isQuoted(line.split("\t", 1)[0])) width = Infinity;
    if (width < 2) width = line.trimEnd().split("\t").length;
    if (width === Infinity || !line.includes('"')) return line;
    const cells = line.split("\t");
    if (!isInQuotes && !cells.some(isUnclosed)) return line;
    const below = next?.split("\t") ?? cells;
    const isStray = !isInQuotes && width > 1 && cells.length >= width &&
      below.length >= width && below[0].trim() !== "" && !cells.some(isQuoted) &&
      // Where a cell holds a tab, the line has more cells than a row and closes its own quote.
      (cells.length === width || countQuotes(line) % 2 === 1);
    if (isStray) {
      const escape = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;
      return cells.map((cell) => isUnclosed(cell) ? escape(cell) : cell).join("\t");
    }
    if (countQuotes(line) % 2 === 1) isInQuotes = !isInQuotes;
    return line;
  }

  // Line ends stay as they are, as they may be within cells. The last line of a piece may be cut
  // short, and the one before it waits to see it whole.
  let rest = "";
  for await (const piece of file.pieces) {
    rest += piece;
    checkDocumentLength(rest.length, file.source);
    if (!/[\r\n]/.test(piece)) continue;
    const parts = rest.split(LINE_ENDS);
    rest = parts.splice(-3).join("");
    yield mendAll(parts, rest.split(LINE_ENDS, 1)[0]);
  }
  yield mendAll(rest.split(LINE_ENDS));

  /** `parts` holds lines and the ends between them, in turn. */
  function mendAll(parts: readonly string[], next?: string): string {
    return parts.map((part, at) => at % 2 ? part : mend(part, parts[at + 2] || next)).join("");
  }
}
