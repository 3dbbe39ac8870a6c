// Reading a table of topics' names, and finding the topic that each name was given to.

import { parseSmallTable, readColumns } from "../corpus/readers/small_table.ts";
import { quote } from "../internal/errors.ts";
import { unguard } from "../report/csv.ts";

/** A row of a names file. */
export interface NameRow {
  /** The topic's number in the model that the file was made for. */
  readonly topic: number;
  /** Its name, which may be empty. */
  readonly name: string;
  /** Its top words, if the file has them. */
  readonly words: readonly string[];
}

/**
 * Reads the CSV file that a report downloads, as it is or as a spreadsheet saves it: with commas,
 * semicolons or tabs, in any order, and with any other columns.
 *
 * @param text A table with the columns `topic`, `name` and perhaps `words`. Without a header, the
 * first two are its topics and names.
 * @param what The file, for messages.
 */
export function parseNames(text: string, what = "the names"): NameRow[] {
  const start = `Cannot read ${what} as`;
  const worded = readColumns(text, [/^topic$/i, /^name$/i, /^words$/i], what);
  const headed = worded ?? readColumns(text, [/^topic$/i, /^name$/i], what);
  const seen = new Set<number>();
  return (headed ?? parseSmallTable(text, what)).map(([cell, name = "", words = ""]) => {
    const number = cell.normalize("NFKC").trim();
    const topic = parseInt(number);
    if (!/^\d+([.,]0+)?$/.test(number)) {
      throw new SyntaxError(
        `${start} ${quote(number, 60)} is no topic's number: ` +
          'start the file with the line "topic,name", and each row with a number',
      );
    }
    if (seen.has(topic)) throw new RangeError(`${start} topic ${topic} has two rows: remove one`);
    seen.add(topic);
    return {
      topic,
      name: unguard(name.replace(/\s*[\r\n]\s*/g, " ").trim()),
      words: worded ? unguard(words).split(/,?\s+/).filter(Boolean) : [],
    };
  });
}

const COMPARED_WORDS = 10;
/** A row is a topic's only if it fits this well, and so much better than any rival. */
const MIN_FIT = 0.5;
const MIN_LEAD = 0.15;

/** How well a row's words fit a topic's top 20, from 0 to 1. Those past the tenth count half. */
function fit(words: readonly string[], ranks: ReadonlyMap<string, number>): number {
  let sum = 0;
  let total = 0;
  words.slice(0, COMPARED_WORDS).forEach((word, place) => {
    // The first words say the most about a topic.
    const weight = 2 * COMPARED_WORDS - place;
    const rank = ranks.get(word);
    total += weight;
    if (rank !== undefined) sum += rank < COMPARED_WORDS ? weight : weight / 2;
  });
  return total && sum / total;
}

/**
 * Finds each row's topic by its words. Rows without words go by their numbers, unless other rows
 * show that the file is another model's.
 *
 * @param topWords Each topic's top 20 words, or undefined for a topic that was removed.
 * @returns Each row's topic, or null where no topic is plainly the one.
 */
export function matchNames(
  rows: readonly NameRow[],
  topWords: readonly (readonly string[] | undefined)[],
): (number | null)[] {
  const isUnchanged = ({ topic, words }: NameRow): boolean =>
    words.slice(0, COMPARED_WORDS).join() ===
      topWords[topic]?.slice(0, Math.min(words.length, COMPARED_WORDS)).join();
  const isOwnFile = rows.every((row) => row.words.length === 0 || isUnchanged(row));
  if (isOwnFile) return rows.map(({ topic }) => topWords[topic] ? topic : null);

  const ranks = topWords.map((words = []) => new Map(words.map((word, rank) => [word, rank])));
  const fits = rows.map(({ words }) => ranks.map((topic) => fit(words, topic)));
  const isKept = rows.map((row) => row.words.length > 0 && isUnchanged(row));
  const taken = new Set(rows.filter((_, row) => isKept[row]).map(({ topic }) => topic));
  return fits.map((own, row) => {
    if (isKept[row]) return rows[row].topic;
    const best = Math.max(...own);
    const topic = own.indexOf(best);
    const isClose = (other: number): boolean => other > best - MIN_LEAD;
    const hasRival = own.some((other, index) => index !== topic && isClose(other)) ||
      fits.some((others, index) => index !== row && isClose(others[topic]));
    return best >= MIN_FIT && !hasRival && !taken.has(topic) ? topic : null;
  });
}
