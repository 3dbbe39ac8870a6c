import { countOf } from "../../internal/format.ts";
import { checkDocumentLength } from "../limits.ts";
import { parseLines } from "./file.ts";
import { type OpenFile, type Records, type Rows, skip } from "./record.ts";
import { readFixedTable } from "./table.ts";

const DATE = String.raw`\p{Nd}{1,4}(?:\p{Cf}?[-./] ?\p{Nd}{1,4}){2}`;
const CLOCK = String.raw`\p{Nd}{1,2}(?:(?:[:.]| h )\p{Nd}{2}){1,2}`;
/** What languages put around a time, such as `klo`, `p. m.` or `in the afternoon`. */
const WORDS = String.raw`[\p{L}\p{M}\p{Cf}\s.,،]{0,18}?`;
/** The start of a message, like `31/01/24, 09:30 - Ann: ` or `[2024-01-31 09:30:05] Ann: `. */
const MESSAGE = new RegExp(
  String.raw`^[\p{Cf}[]*((?:${DATE}${WORDS}\s${WORDS}${CLOCK}|${CLOCK}${WORDS}${DATE})${WORDS})` +
    String.raw`(\]|\s[-–])\s(?:([^:]{1,60}):(?:\s|$))?`,
  "u",
);

/**
 * What WhatsApp writes in any language: `<Media omitted>` or `<This message was edited>` at the end
 * of a line, and `IMG-20240131-WA0001.jpg (file attached)`. `<sigh>` and `<T>` are a person's.
 * Android's words for a deleted message have no mark or shape, so only the English are known.
 */
const APP_TEXT =
  /(?<!\S)\p{Cf}*<(?:\p{Lu}\p{Ll}+ |\p{Lo})[^<>="\n]{2,80}> *$|^.{0,9}\d{8}-WA\d+\.\w+ \(.*\)$|^(?:null|This message was deleted|You deleted this message)$/gmu;
/**
 * An iPhone puts a left-to-right mark before its own words: a notice, or a label in a poll. Pasted
 * text can have the mark too, so a question, an exclamation or what ends in an emoji stays.
 */
const IPHONE_TEXT =
  /^\u200f?\u200e(?!.*[?!\p{Emoji_Presentation}](?!.)).*|\u200e(?:<.*>$|\p{Lu}+: )/gu;
/** A line that starts with that mark has an attachment, which is named after any caption. */
const IPHONE_ATTACHMENT = /(?:^.*\.\w{1,4} (?:• )?)?\u200e.{0,120}$/u;

/** Up to four words that do not end as a sentence would, such as `mum` or `Jan van Dijk`. */
const NAME = /^(?:\S+|(?:\S+\s){1,3}[^\p{Ll}\s]\S*)$/u;

/**
 * Whether the first lines of a file are messages, each after its time and its author. A log has
 * subjects in that place, which are no names or do not come again.
 */
export function isChat(lines: readonly string[]): boolean {
  if (!MESSAGE.test(lines[0] ?? "")) return false;
  const authors = lines.flatMap((line) => MESSAGE.exec(line)?.[3] ?? []);
  const named = authors.filter((author) =>
    NAME.test(author) && authors.indexOf(author) < authors.lastIndexOf(author)
  );
  return authors.length > lines.length / 5 &&
    named.length >= authors.length / 3;
}

interface Message {
  /** What stands before its text, as `MESSAGE` matched it. */
  readonly head: readonly string[];
  text: string;
}

/** What a person wrote of a message. One with a time and no author is the app's. */
function ownWords({ head: [start, , closing, author], text }: Message): string {
  if (start && !author) return "";
  if (closing === "]") {
    if (/^\u200f?\u200e/.test(start)) text = text.replace(IPHONE_ATTACHMENT, "");
    text = text.replace(IPHONE_TEXT, "");
  }
  return text.replace(APP_TEXT, "");
}

/** Reads an exported chat. A line without a time goes on with the message before it. */
export function readChat(file: OpenFile): Records {
  let notices = 0;
  function rowsOf(message: Message): string[][] {
    const [, time = "", , author = ""] = message.head;
    const text = file.options.keepSkipped ? message.text : ownWords(message);
    if (text === message.text) return [[time, author, text]];
    notices++;
    return text.trim() ? [[time, author, text.trim()]] : [];
  }
  async function* rows(): Rows {
    let message: Message | undefined;
    yield* parseLines<string[]>(file, (line, rows) => {
      const head = MESSAGE.exec(line);
      if (message && !head) {
        message.text += `\n${line}`;
        return checkDocumentLength(message.text.length, file.source);
      }
      if (message) rows.push(...rowsOf(message));
      message = { head: head ?? [], text: line.slice(head?.[0].length) };
    });
    if (message) yield rowsOf(message);
    skip(
      file,
      "chatNotices",
      notices,
      `${countOf(notices, "notice")} of the app in ${file.source}`,
    );
  }
  return readFixedTable(file, ["time", "author", "text"], rows());
}
