// A zip archive of XML parts, which is what an .xlsx or .docx file is.

import { posix } from "node:path";
import { decodeXML } from "npm:entities@8.1.0/decode";
import { LimitError, unreadable } from "../../internal/errors.ts";
import { importPackage } from "../../internal/packages.ts";
import { Yielder } from "../../internal/event_loop.ts";
import { checkLimit, MAX_UNPACKED } from "../limits.ts";
import type { Reading } from "./record.ts";

/** Hears of a part's elements. Names come without their namespace's prefix. */
export interface XmlVisitor {
  open(name: string, attribute: (name: string) => string | undefined): void;
  /** `text` is what has come since the latest opening tag. */
  close?(name: string, text: string): void;
}

/** Streams a part through a visitor. A part that the archive lacks is empty. */
export type PartReader = (path: string, visitor: XmlVisitor) => Promise<void>;

/** The error for an archive, or XML in it, that is not well formed. */
export function damaged(source: string, cause?: unknown): SyntaxError {
  return unreadable(
    source,
    "it is not a whole .xlsx workbook: save it again as .xlsx without a password, or as CSV",
    cause,
  );
}

interface ZipEntry {
  readonly filename: string;
  readonly uncompressedSize: number;
  getData(target: WritableStream<Uint8Array>): Promise<unknown>;
}

interface ZipLibrary {
  ZipReader: new (reader: unknown, options: object) => { getEntries(): Promise<ZipEntry[]> };
  BlobReader: new (blob: Blob) => unknown;
}

interface XmlParser {
  on(event: string, use: (text: string, attributes: () => Record<string, string>) => void): void;
  write(xml: string): void;
  end(): void;
}

/** Excel allows a cell 32,767 characters. */
const MAX_ELEMENT_LENGTH = 10_000_000;

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Opens an archive. Whatever a visitor throws, but for a limit, means that it is damaged. */
export async function openXmlArchive(
  bytes: Uint8Array<ArrayBuffer>,
  { source, options }: Omit<Reading, "schema">,
): Promise<PartReader> {
  const { signal } = options;
  const zip = await importPackage<ZipLibrary>("@zip.js/zip.js", "lib/zip-core-native.js");
  const { Parser } = await importPackage<{ Parser: new () => XmlParser }>("saxen");
  // Some writers of workbooks fill in an entry's two headers differently.
  const settings = { useWebWorkers: false, checkCrc32: true, strictness: "tolerant" };
  const entries = await new zip.ZipReader(new zip.BlobReader(new Blob([bytes])), settings)
    .getEntries()
    .catch((cause) => Promise.reject(damaged(source, cause)));
  const key = (path: string): string => path.replaceAll("\\", "/").toLowerCase();
  const parts = new Map(entries.map((entry) => [key(entry.filename), entry]));
  const yielder = new Yielder(signal);
  // Real workbooks unpack to some ten times their size.
  const unpackedLimit = Math.min(20_000_000 + 100 * bytes.length, MAX_UNPACKED);
  let unpacked = 0;

  return async (path, visitor) => {
    const entry = parts.get(key(path));
    if (!entry) return;
    // The library refuses a part that outgrows the size which the archive states.
    unpacked += entry.uncompressedSize;
    checkLimit(unpacked, unpackedLimit, source, "bytes when unpacked", "save it as CSV");
    const parser = new Parser();
    let unfinished = 0;
    let text = "";
    parser.on("openTag", (name, attributesOf) => {
      text = "";
      visitor.open(localName(name), (wanted) => {
        const attributes = attributesOf();
        for (const key in attributes) {
          if (localName(key) === wanted) return decodeXML(attributes[key]);
        }
      });
    });
    parser.on("closeTag", (name) => {
      unfinished = 0;
      visitor.close?.(localName(name), text);
    });
    // The parser's own decoder cuts a character's number to 16 bits, which garbles emoji.
    parser.on("text", (piece) => {
      text += decodeXML(piece);
    });
    parser.on("cdata", (piece) => {
      text += piece;
    });
    const decoder = new TextDecoder();
    const write = async (piece: Uint8Array): Promise<void> => {
      const xml = decoder.decode(piece, { stream: true });
      // The parser goes over an unfinished element again with each piece.
      unfinished += xml.length;
      checkLimit(unfinished, MAX_ELEMENT_LENGTH, source, "characters in a cell", "save it as CSV");
      parser.write(xml);
      if (yielder.isDue()) await yielder.yieldToEventLoop();
    };
    try {
      await entry.getData(new WritableStream({ write }));
      parser.end();
    } catch (cause) {
      signal?.throwIfAborted();
      throw cause instanceof LimitError ? cause : damaged(source, cause);
    }
  };
}

/** The parts that a part refers to. Those of `""` are the archive's own. */
export async function linksOf(read: PartReader, part: string) {
  const folder = posix.dirname(part);
  const links: { id?: string; type: string; path: string }[] = [];
  await read(posix.join(folder, "_rels", `${posix.basename(part)}.rels`), {
    open(name, attribute) {
      if (name !== "Relationship") return;
      const path = posix.resolve("/", folder, attribute("Target") ?? "").slice(1);
      links.push({ id: attribute("Id"), type: posix.basename(attribute("Type") ?? ""), path });
    },
  });
  return links;
}
