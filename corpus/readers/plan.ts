// Lists an input's files and chooses each one's format, before any is read.

import { dirname, join, resolve } from "node:path";
import { OptionError, optionName, unreadable } from "../../internal/errors.ts";
import { describe } from "../../internal/options/rules.ts";
import type { Format, InputOptions } from "../input_options.ts";
import { CONVERT, formatOfFile, NOT_TEXT, TO_CONVERT } from "./detect.ts";
import { nameOf, openingError } from "./file.ts";
import { chooseFiles } from "./folder.ts";
import { FORMATS, formatsTaking, isPaper } from "./formats.ts";

/** A file to read, and how. */
export interface InputFile {
  readonly path: string;
  format: Format;
  /** Whether nothing has told its format, so that its start decides when it is read. */
  isGuess: boolean;
  /** Its path within its folder, or as it was given. */
  readonly name: string;
  /** The subfolder that it is in. */
  readonly folder?: string;
}

/** The files of an input. */
export interface InputFiles {
  readonly files: readonly InputFile[];
  /** Whether no input was given, so that the Brown corpus is read. An empty list is an input. */
  readonly isBrown?: boolean;
  /** The number of files and subfolders of its folders that are not read. */
  readonly leftOut: number;
  /** What all of them hold. */
  readonly content: "text" | "tokens" | "bags";
  /** The file with the words of bags. */
  readonly vocabulary?: string;
}

/** The options that only some formats take. */
const FORMAT_OPTIONS = [...new Set(Object.values(FORMATS).flatMap(({ takes = [] }) => takes))];

/**
 * Finds an input's files and their formats. `plain` is the format of files whose names say nothing,
 * where it is known.
 */
export async function planInput(
  input: string | readonly string[] | undefined,
  options: InputOptions,
  plain?: Format,
): Promise<InputFiles> {
  const paths = [input === undefined ? [] : input].flat();
  for (const path of paths) {
    if (typeof path === "string") continue;
    throw new TypeError(`Cannot read the input as it is ${describe(path)}: pass paths as strings`);
  }
  if (paths.filter((path) => path === "-").length > 1) {
    throw new OptionError('Cannot read standard input twice: give "-" once');
  }
  const given = FORMAT_OPTIONS.filter((option) => [options[option] ?? []].flat().length > 0);
  // The format of a file that tells none: a table if an option asks for one, else plain text.
  const likely = given.some((option) => formatsTaking(option).includes("csv"))
    ? "csv"
    : plain ?? (paths.length > 1 ? "text" : "lines");
  const files: InputFile[] = [];
  let guessedWhole = false;
  let leftOut = 0;
  for (const name of paths) {
    const path = name !== "-" && options.cwd ? resolve(options.cwd, name) : name;
    const info = name === "-"
      ? null
      : await Deno.stat(path).catch((error) => Promise.reject(openingError(path, error)));
    if (info?.isDirectory) {
      const chosen = await chooseFiles(path, options);
      const prefix = paths.length > 1 ? name.replace(/[\\/]*$/, "/") : "";
      leftOut += chosen.leftOut;
      for (const { inner, own } of chosen.files) {
        const name = prefix + inner;
        files.push({
          path: join(path, inner),
          format: own ?? chosen.format,
          isGuess: !options.format && !own,
          name,
          folder: name.includes("/") ? dirname(name) : undefined,
        });
      }
      continue;
    }
    const format = formatOfInput(path, info?.isFile ?? false, options);
    const isGuess = format === undefined && likely !== plain;
    files.push({ path, format: format ?? likely, isGuess, name });
    guessedWhole ||= isGuess && likely === "text";
  }
  if (guessedWhole) {
    options.onNotice?.(
      `Taking each text file as one document; ${optionName("format", "lines")} takes each line`,
    );
  }
  // An empty list of inputs suits any option.
  for (const option of paths.length > 0 || input === undefined ? given : []) {
    const formats = formatsTaking(option);
    if (files.some(({ format }) => formats.includes(format))) continue;
    const shown = optionName(option, option === "header" ? options.header : undefined);
    throw new OptionError(
      `Cannot use ${shown} as the input is read as ${files[0]?.format ?? "the Brown corpus"}: ` +
        `leave it out, or give ${optionName("format")} one of ${formats.join(", ")}`,
    );
  }
  if (input === undefined && options.format) {
    throw new OptionError(
      `Cannot use ${optionName("format")} without an input: name a file, a folder or "-"`,
    );
  }
  const contents = new Set(files.map(({ format }) => FORMATS[format].content));
  if (contents.size > 1) {
    throw new OptionError(
      `Cannot read bags of words, tokens and text together: pass ${optionName("format")}`,
    );
  }
  const [content = "text"] = contents;
  if (content !== "bags") return { files, leftOut, content, isBrown: input === undefined };
  const vocabulary = options.vocabulary ?? await findVocabulary(files[0].path);
  return { files, leftOut, content, vocabulary };
}

/** The format of a file that is named as an input, where the options or the file itself tell it. */
function formatOfInput(
  path: string,
  isRegular: boolean,
  options: InputOptions,
): Format | undefined {
  const own = formatOfFile(path, isRegular);
  const format = options.format === "text" && isPaper(own) ? own : options.format ?? own;
  if (format) return format;
  if (TO_CONVERT.test(path)) {
    throw unreadable(nameOf(path), `its format is not one that Polya reads: ${CONVERT}`);
  }
  if (NOT_TEXT.test(path)) {
    throw unreadable(
      nameOf(path),
      "it is not text: unpack it, or save it as plain text, CSV or .xlsx",
    );
  }
  // A pipe has no telling name, but some options make sense for one format only.
  if (options.sheet !== undefined) return "xlsx";
  if (options.vocabulary !== undefined && /\.dat(\.gz)?$/i.test(path)) return "ldac";
}

/** The UCI collection keeps `vocab.NAME.txt` beside `docword.NAME.txt`, and gensim adds `.vocab`. */
async function findVocabulary(path: string): Promise<string> {
  const plain = path.replace(/\.gz$/, "");
  const uci = plain.replace(/(?<=^|[\\/])docword\.(?=[^\\/]*$)/, "vocab.");
  for (const beside of [uci, `${plain}.vocab`]) {
    if (beside !== plain && await Deno.stat(beside).catch(() => null)) return beside;
  }
  throw new OptionError(
    `Cannot read ${nameOf(path)} as its words are numbers: ` +
      `name their list with ${optionName("vocabulary")}`,
  );
}
