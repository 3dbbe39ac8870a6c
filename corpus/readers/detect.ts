// Tells the format of a file whose name says nothing, from its start.

import { OptionError, optionName } from "../../internal/errors.ts";
import type { Format } from "../input_options.ts";
import { FORMAT_NAMES, FORMATS, TABLES } from "./formats.ts";

/** Formats that hold records, and that we do not read. Their lines are no documents. */
const UNREAD: readonly [name: string, start: RegExp][] = [
  ["XML", /^\s*<(\?xml|\w[^<>]*>\s*[\r\n]\s*<)/],
  ["BibTeX", /^ *@(article|book|inproceedings|incollection|misc) *\{/im],
  ["ARFF", /^@relation\s/im],
  ["a mailbox", /^From \S+ .*\d{4}\r?\n[\w-]+: /],
];

async function firstMatch(formats: Format[], sample: string): Promise<Format | undefined> {
  const lines = sample.split(/[\r\n]+/, 200).filter((line) => line.trim() !== "");
  for (const format of formats) if (await FORMATS[format].matches?.(lines, sample)) return format;
}

/** The format of a sample that holds records with fields, if it surely does. */
export function detectTable(sample: string): Promise<Format | undefined> {
  return firstMatch(TABLES.filter((format) => !FORMATS[format].isWeakMatch), sample);
}

/** The format of a file that is the whole input. Throws where it needs an option or a conversion. */
export async function detectFormat(sample: string, source: string): Promise<Format> {
  const format = (await firstMatch(FORMAT_NAMES, sample))!;
  const refuse = (problem: string): OptionError =>
    new OptionError(
      `Cannot read ${source} as ${problem}, ` +
        `or pass ${optionName("format", "lines")} to take each whole line as a document`,
    );
  const unread = UNREAD.find(([, pattern]) => pattern.test(sample.slice(0, 4000)))?.[0];
  // The data of an ARFF file are separated by commas, but have no header.
  if (unread && (FORMATS[format].isWeakMatch || (unread === "ARFF" && format === "csv"))) {
    throw refuse(`it is ${unread}: export its records as CSV or JSON Lines`);
  }
  if (format !== "mallet") return format;
  throw refuse(
    `each line seems to start with a name and a label: pass ${optionName("format", format)}`,
  );
}
