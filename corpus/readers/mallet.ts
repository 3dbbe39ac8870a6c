import { quote, unreadable } from "../../internal/errors.ts";
import { parseLines } from "./file.ts";
import type { OpenFile, Records } from "./record.ts";
import { readTable } from "./table.ts";

/** Between tabs, a name or a label may have spaces. */
const TABBED = /^([^\t]*)\t([^\t]*)\t(.*)$/s;
const SPACED = /^\s*([^\s,]+)[\s,]+([^\s,]+)[\s,]*(.*)$/s;

/** Whether lines start with an id of their own and one of a few labels. */
export function isMallet(lines: readonly string[]): boolean {
  const rows = lines.map((line) => line.split(/\s+/, 3));
  const distinct = (column: number): number => new Set(rows.map((row) => row[column])).size;
  // "1." and "12:30" number or time the lines of ordinary text.
  const isName = (name: string): boolean => /[\d/]/.test(name) && !/[.):\]]$|^\W?\d+:\d/.test(name);
  return rows.length >= 3 &&
    rows.every((row) => row.length === 3 && isName(row[0]) && /[\p{L}\d]/u.test(row[1])) &&
    distinct(0) === rows.length && distinct(1) <= Math.max(2, rows.length / 4);
}

/** Reads MALLET's lines of name, label and text, with tabs, spaces or commas between the three. */
export function readMallet(file: OpenFile): Records {
  const rows = parseLines<string[]>(file, (line, rows, number) => {
    if (line.trim() === "") return;
    const match = TABBED.exec(line) ?? SPACED.exec(line);
    if (match) return rows.push(match.slice(1));
    throw unreadable(
      file.source,
      `line ${number}, ${quote(line, 40)}, has no label: ` +
        "put a name, a label and the text on each line",
    );
  });
  return readTable({ ...file, usual: { text: ["text"] } }, ["id", "label", "text"], rows);
}
