// Gets the text of a PDF file from PDF.js, which runs none of its scripts and fetches nothing.

import { Buffer } from "node:buffer";
import { importPackage, readPackageFile } from "../../internal/packages.ts";
import { MAX_UNPACKED } from "../limits.ts";
import { type PaperSettings, whileLoading } from "./paper_task.ts";
import type { PaperText } from "./paper_text.ts";
import { edgesOf, joinLines, type Line, linesOf, marginsOf, type TextItem } from "./pdf_layout.ts";

interface Page {
  readonly view: number[];
  streamTextContent(): ReadableStream<{ items: TextItem[] }>;
  cleanup(): void;
}

interface Field {
  readonly type: string;
  readonly value?: string;
  readonly hidden?: boolean;
  readonly password?: boolean;
}

interface Pdf {
  readonly numPages: number;
  getPage(number: number): Promise<Page>;
  /** A form's fields by name, each with all the places that show it. */
  getFieldObjects(): Promise<Map<string, Field[]> | null>;
}

interface PdfLibrary {
  getDocument(options: object): { promise: Promise<Pdf>; destroy(): Promise<void> };
}

/** Each piece of text takes about this much memory. */
const ITEM_BYTES = 500;

/** The bytes that the file being read may still claim. */
let allowance = Infinity;
let library: Promise<PdfLibrary> | undefined;

function claim(bytes: number): void {
  allowance -= bytes;
  if (allowance < 0) throw new RangeError("The file unpacks to too much");
}

/**
 * PDF.js has no limit on what a stream unpacks to. Without `DecompressionStream`, all its filters
 * unpack into arrays of bytes that it makes itself, so this worker counts those.
 */
function loadLibrary(): Promise<PdfLibrary> {
  const counting = (type: typeof Uint8Array | typeof Int8Array): unknown =>
    new Proxy(type, {
      construct(target, values, subclass): object {
        if (values.length === 1 && typeof values[0] === "number") claim(values[0]);
        return Reflect.construct(target, values, subclass.name === type.name ? target : subclass);
      },
    });
  Object.assign(globalThis, { Uint8Array: counting(Uint8Array), Int8Array: counting(Int8Array) });
  return importPackage("unpdf", "pdfjs");
}

/**
 * The fonts that give their glyphs' numbers for letters. Those come as control characters and
 * unassigned ones or, from a Chinese or Japanese font, scattered over the world's alphabets.
 */
function garbledFonts(items: readonly TextItem[]): Set<string> {
  const fonts = [...Map.groupBy(items, ({ fontName }) => fontName)].filter(([, own]) => {
    const text = own.map(({ str }) => str).join("");
    const unusual = text.match(/[\u0250-\u1dff\u2c00-\u2dff]/g) ?? [];
    const blocks = new Set(unusual.map((letter) => letter.charCodeAt(0) >> 7));
    const invalid = text.match(/[\p{Cc}\p{Co}\p{Cn}\ufffd]/gu) ?? [];
    return invalid.length > 0.08 * text.length ||
      (blocks.size >= 8 && unusual.length > 0.2 * text.length);
  });
  return new Set(fonts.map(([name]) => name));
}

const lengthOf = (items: readonly TextItem[]): number =>
  items.reduce((total, { str }) => total + str.trim().length, 0);

/** What has been typed into a form, which is no part of its pages' text. */
async function answersOf(pdf: Pdf): Promise<string[]> {
  const fields = await pdf.getFieldObjects().catch(() => null);
  const isShown = ({ type, hidden, password }: Field): boolean =>
    type === "text" && !hidden && !password;
  return [...fields?.values() ?? []].flatMap((places) => places.find(isShown)?.value || []);
}

/** Reads all pages, and then a form's answers. */
export async function readPdf(data: Uint8Array, settings: PaperSettings): Promise<PaperText> {
  library ??= whileLoading(settings, loadLibrary());
  const { getDocument } = await library;
  const { DecompressionStream } = globalThis;
  Object.assign(globalThis, { DecompressionStream: undefined });
  let missing: unknown;
  /** Gives the tables of East Asian encodings (CMaps). PDF.js would hide a failure to load one. */
  class BinaryDataFactory {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      if (kind !== "cMapUrl") throw new Error("Text needs no outlines of letters");
      const table = readPackageFile("pdfjs-dist", `cmaps/${filename}`);
      return await whileLoading(settings, table).catch((error) => {
        missing = error;
        throw error;
      });
    }
  }
  // Far more than real files claim, as their images are never unpacked.
  allowance = Math.min(100_000_000 + 100 * data.length, MAX_UNPACKED + 2 * data.length);
  // Every image states its height, in a part of the file that is never packed or locked.
  const hasImages = Buffer.from(data.buffer, data.byteOffset, data.length).includes("/Height");
  const task = getDocument({ data, BinaryDataFactory, verbosity: 0, useSystemFonts: true });
  const pages: { view: number[]; items: TextItem[] }[] = [];
  let problem: PaperText["problem"];
  let lostPages = 0;
  let answers: string[] = [];
  try {
    const pdf = await task.promise;
    for (let number = 1; number <= pdf.numPages; number++) {
      claim(ITEM_BYTES);
      try {
        const page = await pdf.getPage(number);
        const items: TextItem[] = [];
        for await (const part of page.streamTextContent()) {
          for (const { str } of part.items) claim(ITEM_BYTES + 10 * str.length);
          items.push(...part.items);
        }
        pages.push({ view: page.view, items });
        page.cleanup();
      } catch {
        lostPages++;
      }
    }
    answers = await answersOf(pdf);
  } catch (error) {
    problem = (error as Error).name === "PasswordException" ? "locked" : "damaged";
  }
  if (allowance < 0) problem = "large";
  allowance = Infinity;
  await task.destroy();
  Object.assign(globalThis, { DecompressionStream });
  if (missing) throw new Error(String(missing));
  if (problem || pages.length === 0) return { problem: problem ?? "damaged" };

  const garbled = garbledFonts(pages.flatMap(({ items }) => items));
  const lines = pages.map(({ view, items }): Line[] => {
    const readable = items.filter(({ fontName }) => !garbled.has(fontName));
    // Bullets and mathematical signs often have such fonts, and are no loss.
    const share = lengthOf(readable) / lengthOf(items);
    if (share < 0.8) lostPages++;
    // What is left beside much garbled text is seldom sound.
    return share < 0.2 ? [] : linesOf(readable, view);
  });
  const margins = marginsOf(lines);
  // With nothing between them they are the text itself, unless they are stamped on a scan.
  if (margins.size === lines.flat().length && !hasImages) margins.clear();
  const kept = lines.map((page) => page.filter((line) => settings.keeps || !margins.has(line)));
  const blank = kept.filter((page) => page.length === 0).length;
  const text = [joinLines(kept.flat()), ...answers].join("\n\n");
  if (lostPages > 0 && !/\p{L}{2}/u.test(text)) return { problem: "garbled" };
  return {
    text,
    margins: [...margins].map(({ text }) => text),
    edges: settings.keeps ? [] : edgesOf(kept[0]),
    // Any book has a few blank pages, but a scan with a typed cover has little else.
    lostPages: blank > pages.length / 2 ? Math.max(blank, lostPages) : lostPages,
  };
}
