// Which of a table's columns may hold what a person wrote. Only what is plainly a number, a date or
// a category is let through: in doubt, a column goes.

import { readDate } from "../corpus/rows/dates.ts";
import { placeOfColumn } from "../internal/labels.ts";
import { detached } from "../internal/strings.ts";
import { gatherData } from "../cluster/collectives.ts";
import { ALONE, type Ranks } from "../cluster/ranks.ts";
import type { Row } from "../corpus/corpus.ts";
import { OptionError, optionName, quote, quoteSome } from "../internal/errors.ts";
import { findCodesColumn } from "../model/code_cells.ts";
import { outputColumns } from "./documents_csv.ts";

/** "Less than once a month" is a label, and so is a long name whose words have capitals. */
const MAX_PLAIN_WORDS = 4;
const MAX_WORDS = 8;
/** A column that the user groups by may have this many phrases that only one row has. */
const MAX_LONE_PHRASES = 2;

/** Three letters of a script without spaces count as a word. */
const UNSPACED_WORD =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}]{1,3}/gu;

function wordsOf(value: string): string[] {
  // Dates, and amounts such as 1万円以上, are written with a letter or two after each number.
  return value.replace(/\p{Nd}\p{Lo}{1,2}/gu, "0").replace(UNSPACED_WORD, " w ")
    .split(/\s+/).filter((word) => /^\P{Nd}*\p{L}/u.test(word));
}

function countPlain(words: readonly string[]): number {
  return words.filter((word) => !/^\p{Lu}\p{Ll}/u.test(word)).length;
}

function isProse(value: string): boolean {
  const words = wordsOf(value);
  return words.length > MAX_WORDS || countPlain(words) > MAX_PLAIN_WORDS;
}

/** "My boss steals" is one, and "Trinidad and Tobago" is not. */
function isPhrase(value: string): boolean {
  const words = wordsOf(value);
  return words.length > 2 && countPlain(words) > 1;
}

function isNumberOrDate(value: string): boolean {
  if (!/\p{L}/u.test(value) || Number.isFinite(Number(value))) return true;
  const { dmy, mdy } = readDate(value);
  return dmy !== null || mdy !== null;
}

/** What a column's cells were. Labels are those that are neither numbers nor dates. */
interface Cells {
  hasProse: boolean;
  filled: number;
  readonly labels: Map<string, number>;
}

/** A table without its text. */
export interface TextFilter {
  /** The columns that stay. */
  readonly columns: string[];
  /** Those that go, as documents.csv names them. `id` is one if row numbers take its place. */
  readonly leftOut: string[];
  apply<T extends Row>(row: T, position: number): T;
}

/** What is known of a table besides its columns. */
interface TableFacts {
  /** Whether its rows are sentences, each with a copy of its input row's cells. */
  readonly sentences?: boolean;
  /** The column of codes. A cell in it is no text if it names topics, as all do in training. */
  readonly codes?: string;
  readonly isName?: (cell: string) => boolean;
}

/** Looks at every row of a table, and then says which columns to leave out. */
export class TextColumnFinder {
  readonly #columns: readonly string[];
  readonly #cells: Cells[];
  readonly #codesPlace: number;
  readonly #hasCodes: boolean;
  readonly #isName: (cell: string) => boolean;
  readonly #sentencePlace: number;
  #hasProseIds = false;

  constructor(columns: readonly string[], facts: TableFacts = {}) {
    const { sentences, codes, isName = () => true } = facts;
    this.#sentencePlace = sentences ? columns.indexOf("sentence") : -1;
    this.#hasCodes = codes !== undefined;
    this.#isName = isName;
    this.#codesPlace = codes === undefined ? -1 : findCodesColumn(columns, codes);
    this.#columns = columns;
    this.#cells = columns.map(() => ({ hasProse: false, filled: 0, labels: new Map() }));
  }

  add({ id, values }: Row): void {
    this.#hasProseIds ||= isProse(id) || isPhrase(id);
    // An answer does not become a label by being copied to each sentence of its row.
    const weight = Number(values[this.#sentencePlace]) > 1 ? 0 : 1;
    this.#cells.forEach((cells, column) => {
      const value = values[column]?.trim();
      if (!value || cells.hasProse) return;
      cells.filled += weight;
      if (column === this.#codesPlace && this.#isName(value)) return;
      const count = cells.labels.get(value);
      if (count !== undefined) cells.labels.set(value, count + weight);
      else if (isProse(value)) cells.hasProse = true;
      else if (!isNumberOrDate(value)) cells.labels.set(detached(value), weight);
    });
  }

  /** The user vouches for the labels of the `named` columns, but never for prose. */
  finish(named: readonly string[] = [], ranks: Ranks = ALONE): TextFilter {
    const names = outputColumns(this.#columns, this.#hasCodes);
    const isText = this.#cells.map(({ hasProse, filled, labels }, column) => {
      const parts = gatherData(ranks, { hasProse, filled, labels: [...labels] });
      if (parts.some((part) => part.hasProse)) return true;
      const lone = Map.groupBy(parts.flatMap((part) => part.labels), ([label]) => label)
        .values().filter((found) => found.reduce((sum, [, count]) => sum + count, 0) <= 1)
        .toArray();
      const phrases = lone.filter(([[label]]) => isPhrase(label)).length;
      if (namesAny(named, [names[column]])) return phrases > MAX_LONE_PHRASES;
      return phrases > 0 || 2 * lone.length > parts.reduce((sum, part) => sum + part.filled, 0);
    });
    const numbersRows = gatherData(ranks, this.#hasProseIds).includes(true);
    const stays = (_: string, column: number): boolean => !isText[column];
    return {
      columns: this.#columns.filter(stays),
      leftOut: [...numbersRows ? ["id"] : [], ...names.filter((_, column) => isText[column])],
      apply: (row, position) => ({
        ...row,
        id: numbersRows ? `${position + 1}` : row.id,
        values: row.values.filter(stays),
        // A code that the model lacks is a copy of its cell, and goes with it.
        ...isText[this.#codesPlace] && "code" in row && { code: "" },
      }),
    };
  }
}

/** Whether any of the names that the user typed stands for one of some columns of documents.csv. */
export function namesAny(names: readonly string[], columns: readonly string[]): boolean {
  return names.some((name) => placeOfColumn(columns, name) >= 0);
}

/** Refuses to go on without a column that is `needed`, and says which others are left out. */
export function announce(
  { leftOut }: TextFilter,
  needed: readonly string[],
  onNotice?: (message: string) => void,
): void {
  const lost = leftOut.find((column) => namesAny(needed, [column]));
  if (lost !== undefined) {
    throw new OptionError(
      `Cannot use the column ${quote(lost)} with ${optionName("excerpts", false)} as its values ` +
        "read as text: choose a column of short labels, numbers or dates",
    );
  }
  if (leftOut.length === 0) return;
  onNotice?.(`Leaving out columns that may hold text: ${quoteSome(leftOut, 100)}.`);
}
