// Small tables that people type or save by hand, such as topics' names and seed words.

import { quote } from "../../internal/errors.ts";
import { cutRows, unclosedQuote } from "./csv_rows.ts";
import { hasCells } from "./header.ts";

/** Splits text into rows, at the separator that its first line uses. `what` is for messages. */
export function parseSmallTable(text: string, what: string): string[][] {
  const lines = `${text.replace(/^\ufeff/, "")}\n`;
  const { rows, end } = cutRows(lines, { separator: text.match(/[,;\t]/)?.[0] ?? "," });
  if (end < lines.length) throw unclosedQuote(what, quote(lines.slice(end), 40));
  return rows.filter(hasCells);
}

/**
 * Finds the header that has a name for each pattern, below any titles, and gives those columns of
 * the rows under it. Columns with no name after the last one found are added on. Gives null if there
 * is no such header.
 */
export function readColumns(text: string, names: RegExp[], what: string): string[][] | null {
  const placesIn = (cells: string[]): number[] =>
    names.map((name) => cells.findIndex((cell) => name.test(cell.replaceAll('"', "").trim())));
  const lines = text.split(/\r\n?|\n/);
  const start = lines.findIndex((line) => !placesIn(line.split(/[,;\t]/)).includes(-1));
  if (start < 0) return null;
  const [header, ...rows] = parseSmallTable(lines.slice(start).join("\n"), what);
  const places = placesIn(header);
  return rows.map((row) => [
    ...places.map((place) => row[place] ?? ""),
    ...row.filter((_, column) => column > Math.max(...places) && !header[column]?.trim()),
  ]);
}
