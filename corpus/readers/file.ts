import { EncodingError, optionName, quote } from "../../internal/errors.ts";
import { unlessAborted } from "../../internal/event_loop.ts";
import { standardLabel } from "../input_options.ts";
import { checkDocumentLength, checkLimit, MAX_WHOLE_FILE } from "../limits.ts";
import { lookAhead, totalLength } from "../streams.ts";
import type { Replay } from "./replay.ts";

/** How to read a file's text. */
export interface FileOptions {
  /** The label of its encoding, unless it has a byte order mark. The default is UTF-8. */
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
  readonly pieces: AsyncGenerator<string>;
}

const SAMPLE_LENGTH = 1 << 16;
const BYTE_ORDER_MARKS = { "utf-8": "efbbbf", "utf-16le": "fffe", "utf-16be": "feff" };

/** A path as messages show it. */
export function nameOf(path: string): string {
  return path === "-" ? "standard input" : quote(path);
}

/** Rewords the failure to open or list a path. */
export function openingError(path: string, cause: unknown): unknown {
  const { NotFound, NotADirectory, PermissionDenied, IsADirectory } = Deno.errors;
  const start = `Cannot read ${nameOf(path)} as`;
  if (cause instanceof NotFound || cause instanceof NotADirectory) {
    return new NotFound(`${start} it does not exist: check the path`, { cause });
  }
  if (cause instanceof PermissionDenied) {
    return new PermissionDenied(`${start} access is denied: check its permissions`, { cause });
  }
  if (cause instanceof IsADirectory) {
    return new IsADirectory(`${start} it is a folder: name a file`, { cause });
  }
  return cause;
}

async function* readRaw(path: string, { signal, pipes }: FileOptions): AsyncGenerator<Uint8Array> {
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

async function* gunzip(path: string, bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { createGunzip } = await import("node:zlib");
  const { pipeline } = await import("node:stream");
  try {
    yield* pipeline(bytes, createGunzip({ chunkSize: 1 << 18 }), () => {});
  } catch (cause) {
    if (!String((cause as { code?: unknown })?.code).startsWith("Z_")) throw cause;
    throw new SyntaxError(
      `Cannot read ${nameOf(path)} as its gzip data is damaged or cut short: get a whole copy`,
      { cause },
    );
  }
}

/** The first bytes of a stream, in hexadecimal. */
function signatureOf(head: readonly Uint8Array[]): string {
  return Uint8Array.from(head.flatMap((piece) => [...piece.subarray(0, 4)])).toHex();
}

/** Streams the bytes of a file, a pipe or, for `-`, standard input, gzipped or not. */
export function readBytes(path: string, options: FileOptions): AsyncGenerator<Uint8Array> {
  return lookAhead(
    readRaw(path, options),
    totalLength(2),
    (head, bytes) => signatureOf(head).startsWith("1f8b") ? gunzip(path, bytes) : bytes,
  );
}

/** Opens a file as text. Nothing is read before its first piece is asked for. */
export function openText(path: string, options: FileOptions): TextFile {
  const source = nameOf(path);
  const pieces = lookAhead(
    readBytes(path, options),
    totalLength(4),
    async function* (head, all) {
      const signature = signatureOf(head);
      const marked = Object.entries(BYTE_ORDER_MARKS).find(([, mark]) =>
        signature.startsWith(mark)
      );
      const decoder = new TextDecoder(marked?.[0] ?? standardLabel(options.encoding), {
        fatal: true,
      });
      const decode = (bytes?: Uint8Array): string => {
        try {
          const text = decoder.decode(bytes, { stream: bytes !== undefined });
          // Binary files and UTF-16 can be valid UTF-8, but text has a stray NUL at most.
          if (!text.includes("\0") || text.split("\0").length < 2.5 + text.length / 10) return text;
        } catch (error) {
          if (!(error instanceof TypeError)) throw error;
        }
        const remedy = signature.startsWith("504b0304")
          ? `unzip it or, if it is a workbook, pass ${optionName("format", "xlsx")}`
          : marked
          ? "its byte order mark says that it is, so save it again in one encoding"
          : `name its encoding with ${optionName("encoding")}, ` +
            "such as shift_jis, windows-1252 or utf-16le";
        throw new EncodingError(
          `Cannot read ${source} as it is not ${decoder.encoding.toUpperCase()} text: ${remedy}`,
        );
      };
      for await (const bytes of all) {
        options.signal?.throwIfAborted();
        yield decode(bytes);
      }
      yield decode();
    },
  );
  return { source, pieces };
}

/** Hands the start of a file to `use`, with the whole file still to be read. */
export function withSample<T>(
  { source, pieces }: TextFile,
  use: (sample: string, file: TextFile) => AsyncIterable<T>,
): AsyncGenerator<T> {
  return lookAhead(pieces, totalLength(SAMPLE_LENGTH + 1), (head, all) => {
    return use(sampleOf(head.join("")), { source, pieces: all });
  });
}

/** The start of a text, in whole lines unless the first is very long. */
export function sampleOf(text: string): string {
  if (text.length <= SAMPLE_LENGTH) return text;
  const start = text.slice(0, SAMPLE_LENGTH);
  const end = Math.max(start.lastIndexOf("\n"), start.lastIndexOf("\r")) + 1;
  return end > 0 ? start.slice(0, end) : start;
}

/** A text that is already in memory, as the pieces of a file. */
export async function* piecesOf(text: string): AsyncGenerator<string> {
  yield text;
}

/** Reads all of a file as one document. */
export function readDocument(path: string, options: FileOptions): Promise<string> {
  return wholeText(openText(path, options));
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

/**
 * Reads a small text file, such as a list of words or names.
 *
 * @param path The file, gzipped or not, with any line ends.
 * @param options Its encoding, and a signal.
 * @returns Its lines, trimmed. Blank lines stay, apart from those at the end.
 */
export async function readLines(path: string, options: FileOptions = {}): Promise<string[]> {
  const all: string[] = [];
  let size = 0;
  for await (const lines of linesOf(openText(path, options))) {
    for (const line of lines) {
      size += line.length + 1;
      all.push(line.trim());
    }
    checkLimit(size, MAX_WHOLE_FILE, nameOf(path), "characters in a list", "check the path");
  }
  while (all.at(-1) === "") all.pop();
  return all;
}
