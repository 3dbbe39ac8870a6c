import { optionName, quote, unreadable } from "../../internal/errors.ts";
import { checkLimit, checkTokenCount, MAX_DOCUMENTS } from "../limits.ts";
import { linesOf, parseLines } from "./file.ts";
import type { InputRecord, OpenFile, Records } from "./record.ts";

const EMPTY: InputRecord = { text: "", bag: new Uint32Array() };

// A few digits can claim gigabytes. Beyond a free allowance, a file gets only so many tokens and
// documents for each count in it. Real corpora have about two tokens for each.
const FREE_TOKENS = 10_000_000;
const TOKENS_PER_COUNT = 200;
const FREE_DOCUMENTS = 100_000;
const DOCUMENTS_PER_COUNT = 10;

/** Collects a file's counts into bags, and names the line of a wrong one. */
function bagBuilder({ source, schema }: OpenFile) {
  let pairs: number[] = [];
  let tokens = 0;
  let bagStart = 0;
  const bags = {
    /** The number of counts so far. */
    entries: 0,
    /** The latest line and its number, which errors name. */
    line: "",
    number: 0,
    error: (problem: string): SyntaxError =>
      unreadable(source, `line ${bags.number}, ${quote(bags.line, 40)}, ${problem}`),

    /** Adds to the current bag. Words are numbered from `firstWord`. */
    add(word: number, count: number, firstWord: number): void {
      const { length } = schema.bagWords;
      if (word < firstWord || word - firstWord >= length) {
        throw bags.error(
          `has word ${word}, which is not among the ${length} of ${
            optionName("vocabulary")
          }: check that file`,
        );
      }
      tokens += count;
      bags.entries++;
      if (tokens > FREE_TOKENS + TOKENS_PER_COUNT * bags.entries) {
        throw bags.error(
          `brings the mean count past the limit of ${TOKENS_PER_COUNT}: check the counts`,
        );
      }
      pairs.push(word - firstWord, count);
    },

    /** Ends the current bag. */
    take(): InputRecord {
      if (pairs.length === 0) return EMPTY;
      checkTokenCount(tokens - bagStart);
      const bag = Uint32Array.from(pairs);
      pairs = [];
      bagStart = tokens;
      return { text: "", bag };
    },
  };
  return bags;
}

/** A whole number as programs write it, such as `12`, `12.0` or `1e+06`. Anything else gives NaN. */
function wholeNumber(field: string): number {
  const number = field[0] >= "0" && field[0] <= "9" ? Number(field) : NaN;
  return Number.isInteger(number) ? number : NaN;
}

/** Each field of a line as a whole number. Nearly all lines are three plain ones. */
function wholeNumbers(line: string): number[] {
  const plain = /^(\d+) (\d+) (\d+)$/.exec(line);
  return plain ? [+plain[1], +plain[2], +plain[3]] : line.match(/\S+/g)?.map(wholeNumber) ?? [];
}

/** Reads LDA-C: a line for each document, with its number of pairs, then `word:count` from 0. */
export function readLdac(file: OpenFile): Records {
  const bags = bagBuilder(file);
  const wrong = (): SyntaxError =>
    bags.error(
      'is not LDA-C: give the number of pairs, then pairs of whole numbers, as in "2 0:1 7:3"',
    );
  return parseLines(file, (line, records) => {
    bags.line = line;
    bags.number++;
    const [size, ...pairs] = line.match(/\S+/g) ?? [];
    if (size === undefined) return;
    if (wholeNumber(size) !== pairs.length) throw wrong();
    for (const pair of pairs) {
      const colon = pair.indexOf(":");
      const word = wholeNumber(pair.slice(0, colon));
      const count = wholeNumber(pair.slice(colon + 1));
      if (colon < 0 || Number.isNaN(word + count)) throw wrong();
      bags.add(word, count, 0);
    }
    records.push(bags.take());
  });
}

/**
 * Reads a UCI bag of words: the numbers of documents, words and entries, then a line
 * `document word count` for each entry, numbered from 1 and in the order of the documents. A Matrix
 * Market file is the same, below its comments.
 */
export async function* readUci(file: OpenFile): Records {
  const { source } = file;
  const bags = bagBuilder(file);
  const wordCount = file.schema.bagWords.length;
  const header: number[] = [];
  let document = 1;
  let records: InputRecord[] = [];

  // A document without entries has no line, but still counts.
  function* advanceTo(next: number): Generator<InputRecord[]> {
    const most = FREE_DOCUMENTS + DOCUMENTS_PER_COUNT * bags.entries;
    checkLimit(next - 1, most, source, "documents for so few counts", "number them without gaps");
    for (; document < next; document++) {
      if (records.push(bags.take()) < 256) continue;
      yield records;
      records = [];
    }
  }

  for await (const lines of linesOf(file)) {
    for (const line of lines) {
      bags.line = line;
      bags.number++;
      const numbers = wholeNumbers(line);
      if (numbers.length === 0 || (header.length === 0 && line[0] === "%")) continue;
      const isEntry = header.length === 3;
      if (
        numbers.includes(NaN) ||
        (isEntry ? numbers.length !== 3 : header.length + numbers.length > 3)
      ) {
        throw bags.error(
          "is not UCI: give the numbers of documents, words and entries on three lines, " +
            'then "document word count" on each, in whole numbers',
        );
      }
      if (!isEntry) {
        header.push(...numbers);
        checkLimit(header[0], MAX_DOCUMENTS, source, "documents", "check its first line");
        // gensim counts only up to the last word in use, which may be short of its vocabulary.
        if (header[1] > wordCount) {
          throw bags.error(
            `counts the words, but ${optionName("vocabulary")} has ${wordCount}: check that file`,
          );
        }
        continue;
      }
      const owner = numbers[0];
      if (owner < document || owner > header[0]) {
        throw bags.error(`is out of order: sort the lines by document, from 1 to ${header[0]}`);
      }
      if (owner > document) yield* advanceTo(owner);
      bags.add(numbers[1], numbers[2], 1);
    }
  }
  if (header.length === 0) return;
  if (bags.entries !== header[2]) {
    throw unreadable(
      source,
      `it has ${bags.entries} entries and its header says ` +
        `${header[2] ?? "nothing of them"}: get a whole copy`,
    );
  }
  yield* advanceTo(header[0] + 1);
  yield records;
}
