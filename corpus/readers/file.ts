import { EncodingError, optionName, quote, unreadable } from "../../internal/errors.ts";
import { unlessAborted } from "../../internal/event_loop.ts";
import { checkDocumentLength, checkLimit, MAX_WHOLE_FILE } from "../limits.ts";
import { lookAhead, totalLength } from "../streams.ts";
import type { Replay } from "./replay.ts";

/** How to read a file's text. */
export interface FileOptions {
  /** Its encoding, unless it has a byte order mark. Without one, errors ask for UTF-8. */
  readonly encoding?: string;
  /** Ends the reading with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Keeps what comes through a pipe, where the input may have to be read again. */
  readonly pipes?: Replay;
}

/** A file's text, in pieces of any length. */
export interface TextFile {
  /** Its name in messages. */
  readonly source: string;
  pieces: AsyncGenerator<string>;
}

/** A file's bytes, in pieces of any length. */
export type Bytes = AsyncGenerator<Uint8Array>;

const SAMPLE_LENGTH = 1 << 16;
const BYTE_ORDER_MARKS = [["efbbbf", "utf-8"], ["fffe", "utf-16le"], ["feff", "utf-16be"]];

/** Names that Windows and Python use, for encodings that the Encoding Standard calls otherwise. */
const ENCODING_ALIASES = new Map(Object.entries({
  cp932: "shift_jis",
  cp936: "gbk",
  cp949: "euc-kr",
  cp950: "big5",
  cp874: "windows-874",
  cp65001: "utf-8",
  utf8sig: "utf-8",
  utf16: "utf-16",
  utf16le: "utf-16le",
  utf16be: "utf-16be",
  latin1: "latin1",
  shiftjis: "shift_jis",
  eucjp: "euc-jp",
  euckr: "euc-kr",
  macroman: "macintosh",
}));

/** A decoder that refuses invalid bytes. It throws for an unknown label. */
export function decoderFor(label = "utf-8"): TextDecoder {
  const alias = ENCODING_ALIASES.get(label.toLowerCase().replace(/[-_]/g, ""));
  return new TextDecoder(alias ?? label, { fatal: true });
}

/** A path as messages show it. */
export function nameOf(path: string): string {
  return path === "-" ? "standard input" : quote(path);
}

/** Rewords the failure to open or list a path, and keeps its class. */
export function openingError(path: string, cause: unknown): unknown {
  const { NotFound, NotADirectory, PermissionDenied, IsADirectory } = Deno.errors;
  const reword = (Class: typeof NotFound, problem: string): Error =>
    new Class(`Cannot read ${nameOf(path)} as ${problem}`, { cause });
  if (cause instanceof NotFound || cause instanceof NotADirectory) {
    return reword(NotFound, "it does not exist: check the path");
  }
  if (cause instanceof IsADirectory) return reword(IsADirectory, "it is a folder: name a file");
  if (!(cause instanceof PermissionDenied)) return cause;
  return reword(PermissionDenied, "access is denied: check its permissions");
}

async function* readRaw(path: string, { signal, pipes }: FileOptions): Bytes {
  if (pipes?.has(path)) return yield* pipes.replay(path);
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  try {
    const file = path === "-" ? undefined : await unlessAborted(Deno.open(path), signal);
    const copy = pipes && !file?.statSync().isFile ? pipes.record(path) : undefined;
    reader = (file ?? Deno.stdin).readable.getReader();
    for (;;) {
      const { done, value } = await unlessAborted(reader.read(), signal);
      if (done) return;
      copy?.(value);
      yield value;
    }
  } catch (error) {
    throw openingError(path, error);
  } finally {
    // A failed stream rejects again with the error that is already on its way.
    await reader?.cancel().catch(() => {});
  }
}

async function* gunzip(bytes: Bytes, source: string): Bytes {
  const { createGunzip } = await import("node:zlib");
  const { pipeline } = await import("node:stream");
  try {
    yield* pipeline(bytes, createGunzip({ chunkSize: 1 << 18 }), () => {});
  } catch (cause) {
    if (!String((cause as { code?: unknown })?.code).startsWith("Z_")) throw cause;
    throw unreadable(source, "its gzip data is damaged or cut short: get a whole copy", cause);
  }
}

/** Hands a stream to `use` with its first bytes, in hexadecimal. */
export function withSignature<T>(
  bytes: Bytes,
  use: (signature: string, all: Bytes) => AsyncIterable<T>,
): AsyncGenerator<T> {
  return lookAhead(
    bytes,
    totalLength(4),
    (head, all) => use(head.map((piece) => piece.subarray(0, 4).toHex()).join(""), all),
  );
}

/** Streams a file, a pipe or, for `-`, standard input, gzipped or not. */
export function readBytes(path: string, options: FileOptions): Bytes {
  return withSignature(
    readRaw(path, options),
    (signature, raw) => signature.startsWith("1f8b") ? gunzip(raw, nameOf(path)) : raw,
  );
}

/** All of a file's bytes. Past the limit, the error calls the file `kind`, and gives the `remedy`. */
export async function wholeBytes(
  { source, bytes }: { source: string; bytes: Bytes },
  kind = "a file",
  remedy = "split it",
): Promise<Uint8Array<ArrayBuffer>> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for await (const piece of bytes) {
    length += piece.length;
    checkLimit(length, MAX_WHOLE_FILE, source, `bytes in ${kind}`, remedy);
    pieces.push(piece);
  }
  return await new Blob(pieces as BlobPart[]).bytes();
}

/**
 * Opens a file. A reader takes either its bytes or their text. Nothing is read before the first
 * piece is asked for.
 */
export function openFile(
  path: string,
  options: FileOptions = {},
  bytes = readBytes(path, options),
): TextFile & { path: string; bytes: Bytes } {
  const source = nameOf(path);
  const pieces = withSignature(bytes, async function* (signature, all) {
    const marked = BYTE_ORDER_MARKS.find(([mark]) => signature.startsWith(mark))?.[1];
    const decoder = decoderFor(marked ?? options.encoding);
    function decode(piece?: Uint8Array): string {
      options.signal?.throwIfAborted();
      try {
        const text = decoder.decode(piece, { stream: piece !== undefined });
        // Binary files and UTF-16 can be valid UTF-8, but text has a stray NUL at most.
        if (text.split("\0").length < 2.5 + text.length / 10) return text;
      } catch {
        // The error below says what to do.
      }
      const remedy = marked || !options.encoding
        ? "save it again as UTF-8"
        : signature.startsWith("504b0304")
        ? `unzip it, or pass ${optionName("format", "xlsx")} for a workbook or "docx" for Word`
        : `name its encoding with ${optionName("encoding")}, ` +
          "such as shift_jis, windows-1252 or utf-16le";
      throw new EncodingError(
        `Cannot read ${source} as it is not ${decoder.encoding.toUpperCase()} text: ${remedy}`,
      );
    }
    for await (const piece of all) yield decode(piece);
    yield decode();
  });
  return { source, path, bytes, pieces };
}

/** A file's start, in whole lines unless the first is very long. All of it is still to be read. */
export async function sampleOf(file: TextFile): Promise<string> {
  const rest = file.pieces;
  let head = "";
  while (head.length <= SAMPLE_LENGTH) {
    const { done, value } = await rest.next();
    if (done) break;
    head += value;
  }
  file.pieces = piecesOf(head, rest);
  if (head.length <= SAMPLE_LENGTH) return head;
  const start = head.slice(0, SAMPLE_LENGTH);
  const end = Math.max(start.lastIndexOf("\n"), start.lastIndexOf("\r")) + 1;
  return start.slice(0, end || undefined);
}

/** A text that is already in memory, and any that follows it, as the pieces of a file. */
export async function* piecesOf(text: string, rest?: TextFile["pieces"]): TextFile["pieces"] {
  yield text;
  yield* rest ?? [];
}

/** Reads all of a file as one document. */
export function readDocument(path: string, options?: FileOptions): Promise<string> {
  return wholeText(openFile(path, options));
}

/** Joins a file's pieces into one document. */
export async function wholeText({ source, pieces }: TextFile): Promise<string> {
  let text = "";
  for await (const piece of pieces) {
    text += piece;
    checkDocumentLength(text.length, source);
  }
  return text;
}

/** Streams a file's lines in groups. A line ends at LF, CRLF or CR. */
export async function* linesOf({ source, pieces }: TextFile): AsyncGenerator<string[]> {
  let open = "";
  let afterReturn = false;
  for await (let piece of pieces) {
    if (piece === "") continue;
    if (afterReturn && piece[0] === "\n") piece = piece.slice(1);
    afterReturn = piece.endsWith("\r");
    const lines = piece.includes("\r") ? piece.split(/\r\n?|\n/) : piece.split("\n");
    lines[0] = open + lines[0];
    checkDocumentLength(lines[0].length, source);
    open = lines.pop()!;
    if (lines.length > 0) yield lines;
  }
  if (open !== "") yield [open];
}

/** Streams in groups the items that `parse` adds for each line. Lines are numbered from 1. */
export async function* parseLines<T>(
  file: TextFile,
  parse: (line: string, items: T[], number: number) => unknown,
): AsyncGenerator<T[]> {
  let number = 0;
  for await (const lines of linesOf(file)) {
    const items: T[] = [];
    for (const line of lines) parse(line, items, ++number);
    yield items;
  }
}

/**
 * Reads a small text file, such as a list of words or names.
 *
 * @param path The file, gzipped or not, with any line ends.
 * @param options Its encoding, and a signal.
 * @returns Its lines, trimmed. Blank lines stay, apart from those at the end.
 */
export async function readLines(path: string, options?: FileOptions): Promise<string[]> {
  const text = await readDocument(path, options);
  checkLimit(text.length, MAX_WHOLE_FILE, nameOf(path), "characters in a list", "check the path");
  return /\S/.test(text) ? text.trimEnd().split(/\r\n?|\n/).map((line) => line.trim()) : [];
}
