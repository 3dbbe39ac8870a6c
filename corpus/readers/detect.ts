// Tells a file's format: by its name, else by its first bytes, else by the start of its text.

import { basename } from "node:path";
import { OptionError, optionName } from "../../internal/errors.ts";
import type { Format } from "../input_options.ts";
import { openingError, sampleOf } from "./file.ts";
import { FORMAT_NAMES, FORMATS, TABLES } from "./formats.ts";
import { notify, type OpenFile } from "./record.ts";
import { shapeOf } from "./shape.ts";

/** Documents that the program which made them can save in a format that we read. */
export const TO_CONVERT = /\.(doc|rtf|od[tp]|pptx?|epub|pages|wpd)(\.gz)?$/i;
export const CONVERT = "save as PDF or .docx first";
export const NOT_TEXT =
  /\.(xlsb?|sav|dta|rds|rdata|pkl|ods|zip|tar|tgz|bz2|xz|zst|7z|sqlite|db|png|jpe?g|gif|webp|heic|mp[34]|wav|mov|lda)(\.gz)?$/i;

/** Files are not documents if over two thirds of this many first ones hold records or code. */
export const TELLING_FILES = 9;

/** The format whose `names` or `signature` fits a file's plain name or its first bytes. */
export function formatBy(sign: "names" | "signature", text: string): Format | undefined {
  return FORMAT_NAMES.find((format) => FORMATS[format][sign]?.test(text));
}

/** The format that a file's name tells, or else, if it is no pipe, its first bytes. */
export function formatOfFile(path: string, isRegular = true): Format | undefined {
  const named = formatBy("names", basename(path).toLowerCase().replace(/\.gz$/, ""));
  // Text files may be a great many, and bytes that are read from /dev/stdin may be gone.
  if (named || !isRegular || /\.(txt|md|html?)$|^\/dev\//i.test(path) || NOT_TEXT.test(path)) {
    return named;
  }
  try {
    using file = Deno.openSync(path);
    const start = new Uint8Array(4);
    file.readSync(start);
    return formatBy("signature", start.toHex());
  } catch (error) {
    throw openingError(path, error);
  }
}

/** The first format that the start of a text matches. */
async function formatOf(sample: string): Promise<Format> {
  const lines = sample.split(/[\r\n]+/, 200).filter((line) => line.trim() !== "");
  for (const format of FORMAT_NAMES) {
    if (await FORMATS[format].matches?.(lines, sample)) return format;
  }
  return "lines";
}

/** What a sample looks like, and the remedy, if it is neither text nor in a format that we know. */
function problemOf(sample: string, format: Format): string | undefined {
  // Separated cells under a program's declarations, as in ARFF, SQL or CoNLL-U, have no header.
  const isDeclared = format === "csv" &&
    /^(@attribute\s|INSERT INTO \S+ (VALUES|\()|# (sent_id|text) = )/im.test(sample);
  const declared = isDeclared ? "columns without a header" : undefined;
  const shape = FORMATS[format].isWeakMatch ? shapeOf(sample) : declared;
  return shape && `it looks like ${shape}: export its texts as CSV or JSON Lines`;
}

/** The error for a file that is taken as plain text only where `format` is asked for. */
function refusal(source: string, problem: string, format: "lines" | "text"): OptionError {
  return new OptionError(
    `Cannot read ${source} as ${problem}, or pass ${optionName("format", format)} ` +
      `to take each whole ${format === "lines" ? "line" : "file"} as a document`,
  );
}

/** The format of a file that is the whole input. Throws where it needs an option or a conversion. */
export async function detectFormat(sample: string, source: string): Promise<Format> {
  const format = await formatOf(sample);
  const problem = format === "mallet"
    ? `each line seems to start with a name and a label: pass ${optionName("format", format)}`
    : problemOf(sample, format);
  if (problem) throw refusal(source, problem, "lines");
  return format;
}

/**
 * Gives the function that settles the format of each file whose name says nothing, by its start.
 * The plan says what is `likely`: lines for a lone file, a table where an option asks for one, and
 * else one document in each file.
 */
export function formatGuesser(fileCount: number) {
  const refusals: Error[] = [];
  let sampled = 0;
  return async (likely: Format, file: OpenFile): Promise<Format> => {
    const sample = await sampleOf(file);
    if (likely === "lines") {
      const format = await detectFormat(sample, file.source);
      if (format === likely) return format;
      notify(
        file,
        `Taking ${FORMATS[format].document ?? "each record"} of ${file.source} as a document; ` +
          `${optionName("format", "lines")} takes each line`,
      );
      return format;
    }
    const format = await formatOf(sample);
    const isTable = TABLES.includes(format) && !FORMATS[format].isWeakMatch;
    if (likely === "csv") return isTable ? format : likely;
    const asTable = `it holds records: pass ${optionName("format", format)} to read each`;
    const problem = problemOf(sample, format) ?? (isTable ? asTable : undefined);
    if (problem) refusals.push(refusal(file.source, problem, "text"));
    const isLast = ++sampled === Math.min(fileCount, TELLING_FILES);
    if (isLast && 3 * refusals.length > 2 * sampled) throw refusals[0];
    return likely;
  };
}
