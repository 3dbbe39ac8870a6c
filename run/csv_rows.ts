// Reading back the CSV that a run wrote. It is well formed and can be very large, and cutting it at
// its commas is several times as fast as the parser that takes anyone's CSV.

import { openingError } from "../corpus/readers/file.ts";
import { damaged } from "./files.ts";

const PIECE_BYTES = 1 << 18;

/** The row that starts at a place in some text, or undefined if the text ends before it does. */
function cutRow(text: string, start: number): { cells: string[]; end: number } | undefined {
  let cells: string[] = [];
  for (let at = start, end; (end = text.indexOf("\n", at) + 1) > 0;) {
    const line = text.slice(at, end - (text[end - 2] === "\r" ? 2 : 1));
    const open = line.indexOf('"');
    if (open < 0) return { cells: cells.concat(line.split(",")), end };
    if (open > 0) cells = cells.concat(line.slice(0, open - 1).split(","));
    let close = text.indexOf('"', at + open + 1);
    while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
    if (close < 0) return undefined;
    cells.push(text.slice(at + open + 1, close).replaceAll('""', '"'));
    if (text[close + 1] !== ",") {
      end = text.indexOf("\n", close) + 1;
      return end > 0 ? { cells, end } : undefined;
    }
    at = close + 2;
  }
}

/** Streams a file's rows in groups, and throws if it ends within a row. */
export async function* readRows(
  path: string,
  pieceBytes = PIECE_BYTES,
): AsyncGenerator<string[][]> {
  using file = await Deno.open(path).catch((error) => Promise.reject(openingError(path, error)));
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  while (true) {
    // Pieces grow with an unfinished row, so that a long one is not scanned again and again.
    const bytes = new Uint8Array(Math.max(pieceBytes, text.length));
    const count = await file.read(bytes);
    if (count === null) break;
    try {
      text += decoder.decode(bytes.subarray(0, count), { stream: true });
    } catch (cause) {
      throw damaged(path, "it is no longer UTF-8", cause);
    }
    const rows: string[][] = [];
    let start = 0;
    for (let row; (row = cutRow(text, start)); start = row.end) rows.push(row.cells);
    text = text.slice(start);
    if (rows.length > 0) yield rows;
  }
  if (text !== "") throw damaged(path, "it is cut short");
}
