import { countOf } from "../../internal/format.ts";
import { checkDocumentLength } from "../limits.ts";
import { parseLines } from "./file.ts";
import { type OpenFile, type Records, type Rows, skip } from "./record.ts";
import { readTable } from "./table.ts";

const DATE = String.raw`\p{Nd}{1,4}(?:\p{Cf}?[-./] ?\p{Nd}{1,4}){2}`;
const CLOCK = String.raw`\p{Nd}{1,2}(?:(?:[:.]| h )\p{Nd}{2}){1,2}`;
/** What languages put around a time, such as `klo`, `p. m.` or `in the afternoon`. */
const WORDS = String.raw`[\p{L}\p{M}\p{Cf}\s.,،]{0,18}?`;
/** The start of a message, like `31/01/24, 09:30 - Ann: ` or `[2024-01-31 09:30:05] Ann: `. */
const MESSAGE = new RegExp(
  String
    .raw`^[\p{Cf}[]{0,9}((?:${DATE}${WORDS}\s${WORDS}${CLOCK}|${CLOCK}${WORDS}${DATE})${WORDS})` +
    String.raw`(\]|\s[-–])\s(?:([^:]{1,60}?)\s?:(?:\s|$))?`,
  "u",
);

/**
 * What WhatsApp writes in any language: `<Media omitted>` or `<This message was edited>` at the end
 * of a line, and `IMG-20240131-WA0001.jpg (file attached)`. `<sigh>` and `<T>` are a person's.
 */
const APP_TEXT =
  /(?<!\S)\p{Cf}{0,9}<(?:\p{Lu}\p{Ll}{1,40} |\p{Lo})[^<>="\n]{2,80}> *$|^.{0,9}\d{8}-WA\d+\.\w+ \(.{0,80}\) *$/gmu;
/** Notices with no shape to know them by, most of them for a deleted message. */
const KNOWN_NOTICE = new RegExp(
  "^\u200e?(?:null|This message was deleted|You deleted this message|" +
    "Messages and calls are end-to-end encrypted\\..*|" +
    "(?:Diese Nachricht wurde|Du hast diese Nachricht) gelöscht|" +
    "(?:Se eliminó|Eliminaste) este mensaje|Este mensaje fue eliminado|" +
    "(?:Esta mensagem foi|Mensagem) apagada|Ce message a été supprimé|" +
    "Vous avez supprimé ce message|Questo messaggio è stato eliminato|Dit bericht is verwijderd|" +
    "Pesan ini (?:telah )?dihapus|Bu mesaj silindi|Данное сообщение удалено)\\.?\\s*$",
);
/** An iPhone puts a left-to-right mark before its own words, such as the labels in a poll. */
const IPHONE_LABEL = /\u200e(?:<[^<\n]{0,400}>$|\p{Lu}{1,40}:(?: |$))/gmu;
/** A first line with that mark, unless it is long, asks or exclaims. Pasted text can have it too. */
const MARKED = /^\u200f?\u200e(?!.{999}|.*[?!\p{Emoji_Presentation}](?!.)).*/u;
/** A line that starts with that mark has an attachment, which is named after any caption. */
const IPHONE_ATTACHMENT = /(?:^.{0,400}\.\w{1,4} (?:• )?)?\u200e.{0,120}$/u;

/** Up to four words that do not end as a sentence would, such as `mum` or `Jan van Dijk`. */
const NAME = /^(?:\S+|(?:\S+\s){1,3}[^\p{Ll}\s]\S*)$/u;

/**
 * Whether the first lines of a file are messages, each after its time and its author. A log has
 * subjects in that place, which are no names or, over five lines or more, do not come again.
 */
export function isChat(lines: readonly string[]): boolean {
  if (!MESSAGE.test(lines[0] ?? "")) return false;
  const authors = lines.flatMap((line) => MESSAGE.exec(line)?.[3] ?? []);
  const named = authors.filter((author) =>
    NAME.test(author) && authors.indexOf(author) < authors.lastIndexOf(author)
  );
  const isShort = authors.length < 5 && authors.every((author) => NAME.test(author));
  return authors.length > lines.length / 5 && (isShort || named.length >= authors.length / 3);
}

interface Message {
  /** What stands before its text, as `MESSAGE` matched it. */
  readonly head: readonly string[];
  text: string;
}

/** A text's words between spaces, without marks and numbers. */
function wordingOf(text: string): string {
  return ` ${text.match(/[\p{L}\p{M}]+/gu)?.join(" ") ?? text} `;
}

/** The marked messages that are an iPhone's: they open the chat, name their author, or recur. */
function iphoneNotices(messages: Message[], first?: Message): Set<Message> {
  const marked = messages.filter(({ text }) => MARKED.test(text));
  const byWording = Map.groupBy(marked, ({ text }) => wordingOf(MARKED.exec(text)![0]));
  return new Set(
    [...byWording].flatMap(([wording, alike]) =>
      alike.filter((message) =>
        alike.length > 2 || message === first || wording.includes(wordingOf(message.head[3] ?? ""))
      )
    ),
  );
}

/** What a person wrote of a message. One with a time and no author is the app's. */
function ownWords({ head: [start, , closing, author], text }: Message, isNotice: boolean): string {
  if (start && !author || KNOWN_NOTICE.test(text)) return "";
  if (closing === "]") {
    if (/^\u200f?\u200e/.test(start)) text = text.replace(IPHONE_ATTACHMENT, "");
    if (isNotice) text = text.replace(MARKED, "");
    text = text.replace(IPHONE_LABEL, "");
  }
  return text.replace(APP_TEXT, "");
}

/** Reads an exported chat. A line without a time goes on with the message before it. */
export function readChat(file: OpenFile): Records {
  let notices = 0;
  function rowsOf(message: Message, isNotice = false): string[][] {
    const [, time = "", , author = ""] = message.head;
    const text = file.options.keepSkipped ? message.text : ownWords(message, isNotice);
    if (text === message.text) return [[time, author, text]];
    notices++;
    return text.trim() ? [[time, author, text.trim()]] : [];
  }
  async function* rows(): Rows {
    let first: Message | undefined;
    let message: Message | undefined;
    // From the first marked message on, all wait for the end, which shows what recurs.
    const held: Message[] = [];
    yield* parseLines<string[]>(file, (line, rows) => {
      const head = MESSAGE.exec(line);
      if (message && !head) {
        message.text += `\n${line}`;
        return checkDocumentLength(message.text.length, file.source);
      }
      if (message && (held.length > 0 || MARKED.test(message.text))) held.push(message);
      else if (message) rows.push(...rowsOf(message));
      message = { head: head ?? [], text: line.slice(head?.[0].length) };
      first ??= message;
    });
    if (message) held.push(message);
    const known = iphoneNotices(held, first);
    yield held.flatMap((message) => rowsOf(message, known.has(message)));
    skip(
      file,
      "chatNotices",
      notices,
      `${countOf(notices, "notice")} of the app in ${file.source}`,
    );
  }
  return readTable({ ...file, usual: { text: ["text"] } }, ["time", "author", "text"], rows());
}
