// Writing to stdout and stderr, so that users' text stays text.

import { writeFully, writeFullySync, writingError } from "../internal/files.ts";

/** Longer lines of prose are hard to read. */
const MAX_WIDTH = 100;
/** A longer cell pushes only its own row aside. */
const MAX_COLUMN = 50;

/** Shows the characters that a terminal would obey, or that reorder text, as their codes. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The same for text of several lines. */
export function printableLines(text: string): string {
  return text.replace(/[^\r\n]+|\r(?!\n)/g, printable);
}

/** Writes to stderr. The work goes on even if nothing can be written there. */
export function writeToStderr(text: string): void {
  try {
    writeFullySync(Deno.stderr, text);
  } catch {
    // There is nowhere left to say so.
  }
}

/** Tells the user something on stderr. */
export function tell(message: string): void {
  writeToStderr(`${printable(message)}\n`);
}

/** Throws a failure to print, unless the reader of a pipe, such as `head`, has all that it wants. */
function checkPrinting(error: unknown): void {
  if (!(error instanceof Deno.errors.BrokenPipe)) throw writingError("to standard output", error);
}

/** Prints lines that are already safe to show. */
export function print(...lines: string[]): void {
  try {
    writeFullySync(Deno.stdout, `${lines.join("\n")}\n`);
  } catch (error) {
    checkPrinting(error);
  }
}

/** The pieces of a JSON object that lists documents, one on each line. */
export async function* jsonList<T>(
  documents: AsyncIterable<T> | Iterable<T>,
  toJson: (document: T) => unknown,
): AsyncGenerator<string> {
  let separator = "";
  yield '{"documents":[';
  for await (const document of documents) {
    yield `${separator}\n${printable(JSON.stringify(toJson(document)))}`;
    separator = ",";
  }
  yield "]}\n";
}

/** Streams data to stdout: exactly as it is to a file or a pipe, and made safe for a terminal. */
export async function printStream(
  pieces: AsyncIterable<string> | Iterable<string>,
  signal: AbortSignal,
): Promise<void> {
  const isTerminal = Deno.stdout.isTerminal();
  let waiting = "";
  const flush = async (): Promise<boolean> => {
    signal.throwIfAborted();
    const text = isTerminal ? printableLines(waiting.replace(/^\ufeff/, "")) : waiting;
    waiting = "";
    return await writeFully(Deno.stdout, text).then(() => true, (error) => {
      checkPrinting(error);
      return false;
    });
  };
  for await (const piece of pieces) {
    waiting += piece;
    if (waiting.length >= 1 << 16 && !await flush()) return;
  }
  await flush();
}

/** Makes text bold on a terminal, unless NO_COLOR is set. */
export function bold(text: string): string {
  return Deno.stdout.isTerminal() && !Deno.noColor ? `\x1b[1m${text}\x1b[0m` : text;
}

/**
 * Breaks a line between words to fit the terminal. Its later parts start at the column `hang`, by
 * default twice its indent.
 */
export function wrap(line: string, hang?: number): string[] {
  const columns = Deno.stdout.isTerminal() && Deno.consoleSize().columns;
  const width = Math.min(columns || MAX_WIDTH, MAX_WIDTH);
  const [indent] = line.match(/^ */)!;
  const [first, ...words] = line.trimStart().split(" ");
  const lines = [indent + first];
  for (const word of words) {
    if (lines.at(-1)!.length + word.length < width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(" ".repeat(hang ?? 2 * indent.length) + word);
  }
  return lines;
}

/** Lays rows out under a header. Columns are set to the right, apart from those named. */
export function table(
  header: string[],
  rows: (string | number)[][],
  left: number[] = [],
): string[] {
  const cells = [header, ...rows].map((row) => row.map((cell) => printable(String(cell))));
  const widths = header.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, Math.min(row[column].length, MAX_COLUMN)), 0)
  );
  const [first, ...rest] = cells.map((row) =>
    row.map((cell, column) =>
      left.includes(column) ? cell.padEnd(widths[column]) : cell.padStart(widths[column])
    ).join("  ").trimEnd()
  );
  return [bold(first), ...rest];
}
