// Small tables that people type or save by hand, such as topics' names and seed words.

import { parse } from "npm:csv-parse@7.0.3/sync";

/** Splits text into rows, at the separator that its first line uses. `what` is for messages. */
export function parseSmallTable(text: string, what: string): string[][] {
  try {
    return parse(text, {
      bom: true,
      delimiter: text.match(/[,;\t]/)?.[0] ?? ",",
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
    });
  } catch (cause) {
    throw new SyntaxError(
      `Cannot read ${what} as a quote is not closed: ` +
        "put the cell in double quotes, and double each quote within it",
      { cause },
    );
  }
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
