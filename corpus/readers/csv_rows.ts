// The one CSV parser. Text between quotes is cut with `split`, which is several times as fast as
// the libraries that look at each character.

import { unreadable } from "../../internal/errors.ts";
import { checkDocumentLength, MAX_DOCUMENT_LENGTH } from "../limits.ts";
import { openFile, type TextFile } from "./file.ts";
import type { Rows } from "./record.ts";

interface Dialect {
  readonly separator: string;
  /** Whether white space at the start of a cell is dropped, unless it is quoted. */
  readonly trims?: boolean;
  /** Whether a last row without a line end means that the file is cut short. */
  readonly endsLines?: boolean;
}

/** Gives the next place of a character, or the text's end. Each stretch is searched only once. */
function finder(text: string, character: string): (from: number) => number {
  let found = -1;
  return (from) => {
    if (found < from) found = text.indexOf(character, from);
    if (found < 0) found = text.length;
    return found;
  };
}

/** The place of the quote that closes a cell, or -1. Quotes within a cell are doubled. */
function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

/**
 * The whole rows of some text, where they end, and their number of lines. Quotes that do not enclose
 * a cell are text. But where such a quote closes a cell of several lines, the opening one was stray
 * and has swallowed rows, so the rows stop there with `isBroken`.
 */
export function cutRows(
  text: string,
  { separator, trims }: Dialect,
): { rows: string[][]; end: number; lines: number; isBroken: boolean } {
  const nextQuote = finder(text, '"');
  const nextFeed = finder(text, "\n");
  const nextReturn = finder(text, "\r");
  const cellEnds = [separator, "\r", "\n"];
  const rows: string[][] = [];
  let row: string[] = [];
  // The start of a cell that has a quote in it.
  let cell = "";
  let end = 0;
  let lines = 0;
  let rowLines = 1;
  let isBroken = false;
  for (let at = 0;; at++) {
    const start = at;
    at = Math.min(nextQuote(at), nextFeed(at), nextReturn(at));
    const cells = text.slice(start, at).split(separator);
    if (cell) cells[0] = cell + cells[0];
    for (let index = cell ? 1 : 0; trims && index < cells.length; index++) {
      cells[index] = cells[index].trimStart();
    }
    // Copying at once is quicker, but must not be done again for each quoted cell of a wide row.
    if (row.length === 0) row = cells;
    else if (cells.length > row.length) row = row.concat(cells);
    else for (const whole of cells) row.push(whole);
    if (text[at] !== '"') {
      // A CR that ends the text may be half of a CRLF.
      if (text[at] === "\r" && (text[at + 1] ?? "\n") === "\n") at++;
      if (at >= text.length) break;
      // A writer that doubles its quotes has left none stray.
      if (isBroken && !text.slice(end, at).includes('"""')) return { rows, end, lines, isBroken };
      rows.push(row);
      row = [];
      cell = "";
      end = at + 1;
      lines += rowLines;
      rowLines = 1;
      isBroken = false;
      continue;
    }
    cell = row.pop()!;
    if (cell) cell += '"';
    else {
      const closing = closingQuote(text, at);
      if (closing < 0) break;
      cell = text.slice(at + 1, closing).replaceAll('""', '"');
      const spansLines = Math.min(nextFeed(at), nextReturn(at)) < closing;
      if (spansLines) rowLines += cell.split(/\r\n?|\n/).length - 1;
      at = closing;
      if (cellEnds.includes(text[at + 1])) continue;
      cell = `"${cell}"`;
      isBroken ||= spansLines;
    }
  }
  return { rows, end, lines, isBroken: false };
}

/** The error for a quote that is not closed, in the row that `place` names. */
export function unclosedQuote(source: string, place: string): SyntaxError {
  return unreadable(
    source,
    `a quote in the row ${place} is not closed: ` +
      "put the cell in double quotes, and double each quote within it",
  );
}

/** Streams a file's rows in groups. Those before a fault come first, as they may be enough. */
export async function* parseCsv({ source, pieces }: TextFile, dialect: Dialect): Rows {
  let text = "";
  let line = 1;
  let unfinished = 0;
  function* take(): Generator<string[][]> {
    const { rows, end, lines, isBroken } = cutRows(text, dialect);
    line += lines;
    text = text.slice(end);
    unfinished = text.length;
    if (rows.length > 0) yield rows;
    if (isBroken) throw unclosedQuote(source, `at line ${line}`);
    checkDocumentLength(unfinished, source);
  }
  for await (const piece of pieces) {
    text += piece;
    // A long row is tried again only when it has doubled or passed the limit, so time is linear.
    if (text.length > Math.min(2 * unfinished, MAX_DOCUMENT_LENGTH)) yield* take();
  }
  if (!dialect.endsLines) text += "\n";
  yield* take();
  if (text === "") return;
  throw dialect.endsLines
    ? unreadable(source, "it is cut short")
    : unclosedQuote(source, `at line ${line}`);
}

/** Streams the rows of a CSV file that Polya wrote, in groups. */
export function readCsvRows(path: string): Rows {
  return parseCsv(openFile(path), { separator: ",", endsLines: true });
}
