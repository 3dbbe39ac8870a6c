// Tells the format of a file whose name says nothing, from its start.

import { OptionError, optionName } from "../../internal/errors.ts";
import type { Format } from "../input_options.ts";
import { isChat } from "./chat.ts";
import { chooseSeparator, DECLARED_SEPARATOR, sampleRows } from "./csv.ts";
import { findHeader, reachOf } from "./header.ts";
import { judgeFirstRow } from "./header_rows.ts";
import { isMallet } from "./mallet.ts";
import { CUE_TIMES, isWrappedProse } from "./plain.ts";
import { isTagged } from "./tagged.ts";
import { countWords } from "./text_column.ts";

/** Formats that hold records, and that we do not read. Their lines are no documents. */
const UNREAD: readonly [name: string, start: RegExp][] = [
  ["XML", /^\s*<(\?xml|\w[^<>]*>\s*[\r\n]\s*<)/],
  ["BibTeX", /^ *@(article|book|inproceedings|incollection|misc) *\{/im],
  ["ARFF", /^@relation\s/im],
  ["a mailbox", /^From \S+ .*\d{4}\r?\n[\w-]+: /],
];

function firstLines(sample: string): string[] {
  return sample.split(/[\r\n]+/, 200).filter((line) => line.trim() !== "");
}

/** The format of a sample that holds records with fields, if it does. */
export async function detectTable(sample: string): Promise<Format | undefined> {
  const lines = firstLines(sample);
  if (/^\s*(\{\s*"[^"\n]*"\s*:|\[\s*(\{\s*"|"[^\n]*"\s*[,\]]))/.test(sample.slice(0, 4000))) {
    return "jsonl";
  }
  if (isTagged(lines.slice(0, 10))) return "tagged";
  if (isChat(lines)) return "chat";
  if (DECLARED_SEPARATOR.test(sample) || await isDelimited(sample, lines)) return "csv";
}

/** The format of a file that is the whole input. Throws where it needs an option or a conversion. */
export async function detectFormat(sample: string, source: string): Promise<Format> {
  const lines = firstLines(sample);
  const start = sample.slice(0, 4000);
  if (lines.slice(0, 30).some((line) => CUE_TIMES.test(line))) return "subtitles";
  if (/^\s*(<\?xml[^<>]*>\s*)?<(!doctype html|html)\b/i.test(start)) return "text";
  const unread = UNREAD.find(([, pattern]) => pattern.test(start));
  const table = await detectTable(sample);
  // The data of an ARFF file are separated by commas, but have no header.
  if (unread && (!table || unread[0] === "ARFF")) {
    throw new OptionError(
      `Cannot read ${source} as it is ${unread[0]}: export its records as CSV or JSON Lines, ` +
        `or pass ${optionName("format", "lines")} to take each line as a document`,
    );
  }
  if (table) return table;
  if (isMallet(lines)) {
    throw new OptionError(
      `Cannot read ${source} as each line seems to start with a name and a label: pass ` +
        `${optionName("format", "mallet")}, or ${optionName("format", "lines")} ` +
        "if they are part of the text",
    );
  }
  return await isWrappedProse(sample) ? "paragraphs" : "lines";
}

/** Whether nearly all rows have the same cells, and the separators are not those of sentences. */
async function isDelimited(sample: string, lines: readonly string[]): Promise<boolean> {
  // Most plain text ends here, before the parser is loaded.
  const hasSeparator = (line: string): boolean =>
    /\S ?\t|[,;|][^\s\d]|\D[,;|]\d|^\d+[,;|]/.test(line);
  const isNames = /^\w+([,;|] +\w+)+$/.test(lines[0]?.slice(0, 4000) ?? "");
  const top = lines.slice(0, 10);
  if (top.length < 2) return false;
  if (!isNames && !hasSeparator(top[0]) && top.filter(hasSeparator).length < top.length / 2) {
    return false;
  }

  const separator = await chooseSeparator(sample, {});
  const all = await sampleRows(sample, separator);
  const [first, ...body] = all.slice(findHeader(all, {}));
  if (body.length === 0 || first.filter((cell) => cell.trim()).length < 2) return false;
  const fits = body.filter((row) => row.length >= reachOf(first) && reachOf(row) <= first.length);
  const verdict = judgeFirstRow(first, fits);
  const hasShortNames = first.every((cell) => countWords(cell) <= 3);
  if (fits.length < (verdict === "header" && hasShortNames && !isNames ? 0.6 : 0.9) * body.length) {
    return false;
  }
  if (separator === "\t") return true;
  if (sample.split(separator).slice(1).every((rest) => rest[0] === " ")) {
    return isNames && verdict === "header";
  }
  return verdict === "header" ||
    (verdict === "data" ? body.length >= 2 : hasShortNames && body.length >= 3);
}
