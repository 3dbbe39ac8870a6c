// Tells the rows that describe a table's columns from its data, by how they differ from the rows
// below them.

import { foldName } from "./table.ts";
import { countWords, isTextName } from "./text_column.ts";

type Row = readonly string[];

const MISSING = /^(|-+|\?|n\/?a|nan|null|none|unknown)$/i;
/** The types and roles that Orange writes under the names, and those of them that are whole words. */
const TYPE = /^(|[cdst]|continuous|discrete|string|time|text|basket)$/;
const SPELLED_TYPE = /^(continuous|discrete|string)$/;
const ROLE = /^(?:(?:[cimw]|class|meta|ignore|weight|\w+=\S*)(?: +|$))*$/;
/** What SurveyMonkey writes under a question that has no options of its own. */
const OPTION_NAME = /^(Open-Ended )?Response$/;
/** What Qualtrics writes under its questions. */
const IMPORT_ID = /^\{\s*["']ImportId["']/;

/** A cell with each run of letters or digits reduced to one character, such as `a_0`. */
function shapeOf(cell: string): string {
  return cell.trim().replace(/\p{L}+/gu, "a").replace(/\d+/g, "0");
}

function cellsOf(rows: readonly Row[], column: number): string[] {
  return rows.map((row) => row[column]?.trim() ?? "").filter((cell) => !MISSING.test(cell));
}

/** Whether nearly all of some cells are numbers, dates or ids. */
function areCodes(cells: readonly string[]): boolean {
  const isCode = (cell: string): boolean =>
    cell.length <= 60 && /\d/.test(cell) && countWords(cell) <= (/^\d/.test(cell) ? 3 : 1);
  return cells.length > 0 && cells.filter(isCode).length >= 0.9 * cells.length;
}

/** Whether a row is a header or data, as far as the rows below it tell. */
export function judgeFirstRow(first: Row, body: readonly Row[]): "header" | "data" | "unknown" {
  if (first.some((cell) => isTextName(foldName(cell)))) return "header";
  // pandas numbers the columns that have no names.
  const filled = first.filter(Boolean);
  if (filled.every((cell, index) => cell === String(index))) return "header";

  // Files that were joined end to end repeat their header.
  const others = body.filter((row) => row.some((cell, column) => cell !== first[column]));
  let unlike = 0;
  let alike = 0;
  let prose = { words: 0, cell: "", cells: [""] };
  first.forEach((untrimmed, column) => {
    const cell = untrimmed.trim();
    const cells = cellsOf(others, column);
    if (MISSING.test(cell)) return;
    const words = cells.map(countWords).sort((a, b) => a - b)[cells.length >> 1];
    if (words > prose.words) prose = { words, cell, cells };
    if (!areCodes(cells)) alike += Number(cells.includes(cell));
    else if (cells.map(shapeOf).includes(shapeOf(cell))) alike++;
    else unlike += Number(!/\d/.test(cell));
  });
  // A survey's columns are named by its questions.
  const asks = (cell: string): boolean => /[?？:：]$/.test(cell);
  const isQuestion = asks(prose.cell) && prose.cells.filter(asks).length < prose.cells.length / 4;
  const isSentence = countWords(prose.cell) >= 4 && !isQuestion;
  if (unlike > alike || (unlike > 0 && !isSentence)) return "header";
  // A short or asking text is no name where the cells beside it are like those below them.
  if (alike > 0 || isSentence) return "data";
  if (isQuestion) return "header";
  return prose.words >= 2 * countWords(prose.cell) + 1 ? "header" : "unknown";
}

/**
 * The number of rows under the header that a survey or data mining tool wrote about the columns. Only
 * a tool's own marks count: an odd first answer is still an answer.
 */
export function countExtraHeaderRows(header: Row, body: readonly Row[]): number {
  const [first = [], second = []] = body.slice(0, 2).map((row) => row.map((cell) => cell.trim()));
  const has = (row: Row, pattern: RegExp): boolean => row.some((cell) => pattern.test(cell));
  const all = (row: Row, pattern: RegExp): boolean => row.every((cell) => pattern.test(cell));
  if (has(second, IMPORT_ID)) return 2;
  if (has(first, IMPORT_ID)) return 1;
  if (header.length < 2) return 0;

  const below = (column: number): string[] =>
    cellsOf(body.slice(1), column).filter((cell) => cell !== header[column]);
  const hasMark = (pattern: RegExp): boolean =>
    first.some((cell, column) => pattern.test(cell) && !below(column).includes(cell));
  if (hasMark(SPELLED_TYPE)) {
    if (all(second, ROLE) && has(second, /^(class|meta|ignore)\b/)) return 2;
    if (all(first, TYPE)) return 1;
  }
  if (first[0] === "" && hasMark(OPTION_NAME)) return 1;
  // A row of questions has "Start Date" between "StartDate" and the dates.
  const letters = (cell = ""): string => foldName(cell).replace(/[^\p{L}\d]/gu, "");
  const repeatsName = (cell: string, column: number): boolean =>
    letters(cell) === letters(header[column]) && /^\D\D+$/.test(letters(cell)) &&
    areCodes(below(column));
  return first.some(repeatsName) ? 1 : 0;
}
