// Tells the format of a file whose name says nothing, from its start.

import { OptionError, optionName } from "../../internal/errors.ts";
import type { Format } from "../input_options.ts";
import { FORMAT_NAMES, FORMATS } from "./formats.ts";
import { shapeOf } from "./shape.ts";

/** The first format that a sample matches. */
export async function formatOf(sample: string): Promise<Format> {
  const lines = sample.split(/[\r\n]+/, 200).filter((line) => line.trim() !== "");
  for (const format of FORMAT_NAMES) {
    if (await FORMATS[format].matches?.(lines, sample)) return format;
  }
  return "lines";
}

/** What a sample looks like, and the remedy, if it is neither text nor in a format that we know. */
export function problemOf(sample: string, format: Format): string | undefined {
  // Separated cells under a program's declarations, as in ARFF or CoNLL-U, have no header.
  const isDeclared = format === "csv" && /^(@attribute\s|# (sent_id|text) = )/im.test(sample);
  const declared = isDeclared ? "columns without a header" : undefined;
  const shape = FORMATS[format].isWeakMatch ? shapeOf(sample) : declared;
  return shape && `it looks like ${shape}: export its texts as CSV or JSON Lines`;
}

/** The error for a file that is taken as plain text only where `format` is asked for. */
export function refusal(source: string, problem: string, format: "lines" | "text"): OptionError {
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
