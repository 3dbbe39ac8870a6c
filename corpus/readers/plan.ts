import { basename, dirname, join, resolve } from "node:path";
import { OptionError, optionName, quote, quoteSome, unreadable } from "../../internal/errors.ts";
import type { Format, InputOptions } from "../input_options.ts";
import { describe } from "../../internal/options/rules.ts";
import { nameOf, openingError } from "./file.ts";
import { listFolder } from "./folder.ts";
import { FORMAT_NAMES, FORMATS, formatsTaking, TABLES } from "./formats.ts";

/** A file to read, and how. */
interface InputFile {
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

const NOT_TEXT =
  /\.(pdf|docx?|pptx?|xlsb?|sav|dta|rds|rdata|pkl|od[stp]|rtf|epub|zip|tar|tgz|bz2|xz|zst|7z|parquet|sqlite|db|png|jpe?g|gif|webp|heic|mp[34]|wav|mov|lda)$/;

const plainName = (path: string): string => basename(path).toLowerCase().replace(/\.gz$/, "");

function formatByName(path: string): Format | undefined {
  const name = plainName(path);
  return FORMAT_NAMES.find((format) => FORMATS[format].names?.test(name));
}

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
      const prefix = paths.length > 1 ? name.replace(/[\\/]*$/, "/") : "";
      leftOut += await planFolder(path, prefix, options, files);
      continue;
    }
    let format = options.format ?? formatByName(path);
    if (!format && NOT_TEXT.test(plainName(path))) {
      throw unreadable(
        nameOf(path),
        "it is not text: unpack it, or save it as plain text, CSV or .xlsx",
      );
    }
    // A pipe has no telling name, but some options make sense for one format only.
    if (given.includes("sheet")) format ??= "xlsx";
    if (given.includes("vocabulary") && plainName(path).endsWith(".dat")) format ??= "ldac";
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

/** Adds a folder's files to `planned`, with `prefix` before each name, and counts those left out. */
async function planFolder(
  folder: string,
  prefix: string,
  options: InputOptions,
  planned: InputFile[],
): Promise<number> {
  const format = options.format ?? "text";
  const { files, leftOut } = await listFolder(folder, options);
  // Tables that were saved as plain text are read only where no name says that it is a table.
  const isByName = TABLES.includes(format) && files.some((name) => formatByName(name) === format);
  const suits = (name: string): boolean => {
    const named = formatByName(name);
    if (named !== undefined || isByName) return named === format;
    return format !== "xlsx" && !NOT_TEXT.test(plainName(name));
  };
  const kept = files.filter(suits);
  const others = files.filter((name) => !suits(name));
  if (kept.length === 0) {
    const found = others.map(formatByName).find(Boolean);
    throw new Error(
      `Cannot read ${quote(folder)} as it holds no ${format} files: ` +
        (found ? `pass ${optionName("format", found)} to read its tables` : "check the path"),
    );
  }
  const skipped = [...others, ...leftOut];
  if (skipped.length > 0) {
    options.onNotice?.(
      `Leaving out of ${quote(folder)}: ${quoteSome(skipped, 4)}; ` +
        "name a file as an input to read it",
    );
  }
  for (const inner of kept) {
    const name = prefix + inner;
    const subfolder = name.includes("/") ? dirname(name) : undefined;
    planned.push({
      path: join(folder, inner),
      format,
      isGuess: !options.format,
      name,
      folder: subfolder,
    });
  }
  return skipped.length;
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
