import { checkDocumentLength } from "../limits.ts";
import { parseLines } from "./file.ts";
import type { OpenFile, Records, Rows } from "./record.ts";
import { readFixedTable } from "./table.ts";

/** The start of a message, like `31/01/24, 09:30 - Ann: ` or `[2024-01-31 09:30:05] Ann: `. */
const MESSAGE =
  /^\u200e?\[?(\d{1,4}[-./]\d\d?[-./]\d{1,4},?\s\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?\s?m\.?)?)(?:\]\s|\s[-–]\s)(?:([^:]{1,60}):\s)?/i;

/** Up to four words that do not end as a sentence would, such as `mum` or `Jan van Dijk`. */
const NAME = /^(?:\S+|(?:\S+\s){1,3}[^\p{Ll}\s]\S*)$/u;

/**
 * Whether the first lines of a file are messages, each after its time and its author. A log has
 * subjects in that place, which are no names or do not come again.
 */
export function isChat(lines: readonly string[]): boolean {
  const authors = lines.flatMap((line) => MESSAGE.exec(line)?.[2] ?? []);
  const named = authors.filter((author) =>
    NAME.test(author) && authors.indexOf(author) < authors.lastIndexOf(author)
  );
  return MESSAGE.test(lines[0] ?? "") && authors.length > lines.length / 5 &&
    named.length >= authors.length / 3;
}

/** Reads an exported chat. A line without a time goes on with the message before it. */
export function readChat(file: OpenFile): Records {
  async function* rows(): Rows {
    let message: string[] | undefined;
    yield* parseLines<string[]>(file, (line, messages) => {
      const [start = "", time = "", author = ""] = MESSAGE.exec(line) ?? [];
      if (message && !start) {
        message[2] += `\n${line}`;
        return checkDocumentLength(message[2].length, file.source);
      }
      if (message) messages.push(message);
      message = [time, author, line.slice(start.length)];
    });
    if (message) yield [message];
  }
  return readFixedTable(file, ["time", "author", "text"], rows());
}
