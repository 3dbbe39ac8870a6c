import { basename, dirname, join, resolve } from "node:path";
import { OptionError, optionName, quote, quoteSome, unreadable } from "../../internal/errors.ts";
import type { Format, InputOptions } from "../input_options.ts";
import { describe } from "../../internal/options/rules.ts";
import { nameOf, openingError } from "./file.ts";
import { listFolder } from "./folder.ts";
import {
  FORMAT_NAMES,
  formatBySignature,
  FORMATS,
  formatsTaking,
  isPaper,
  TABLES,
} from "./formats.ts";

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

/** Documents that the program which made them can save in a format that we read. */
const TO_CONVERT = /\.(doc|rtf|od[tp]|pptx?|epub|pages|wpd)$/;
const CONVERT = "save as PDF or .docx first";
const NOT_TEXT =
  /\.(xlsb?|sav|dta|rds|rdata|pkl|ods|zip|tar|tgz|bz2|xz|zst|7z|parquet|sqlite|db|png|jpe?g|gif|webp|heic|mp[34]|wav|mov|lda)$/;

const plainName = (path: string): string => basename(path).toLowerCase().replace(/\.gz$/, "");

function formatByName(path: string): Format | undefined {
  const name = plainName(path);
  return FORMAT_NAMES.find((format) => FORMATS[format].names?.test(name));
}

/** The format that a regular file's name tells, or else its first bytes. */
function formatOfFile(path: string): Format | undefined {
  const named = formatByName(path);
  // Text files may be a great many, and bytes that are read from /dev/stdin may be gone.
  if (named || /\.(txt|md|html?)$|^\/dev\//i.test(path) || NOT_TEXT.test(path)) return named;
  try {
    using file = Deno.openSync(path);
    const start = new Uint8Array(4);
    file.readSync(start);
    return formatBySignature(start.toHex());
  } catch (error) {
    throw openingError(path, error);
  }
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
    const own = info?.isFile ? formatOfFile(path) : formatByName(path);
    let format = options.format === "text" && isPaper(own) ? own : options.format ?? own;
    if (!format && TO_CONVERT.test(plainName(path))) {
      throw unreadable(nameOf(path), `its format is not one that Polya reads: ${CONVERT}`);
    }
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
  const { files, leftOut } = await listFolder(folder, options);
  const known = new Map(files.map((name) => [name, formatOfFile(join(folder, name))]));
  const toConvert = files.filter((name) => !known.get(name) && TO_CONVERT.test(plainName(name)));
  const filesOf = (format: Format): string[] => {
    // Tables that were saved as plain text are read only where no name says that it is a table.
    const isByName = format === "xlsx" || isPaper(format) ||
      (TABLES.includes(format) && [...known.values()].includes(format));
    return files.filter((name) => {
      const own = known.get(name);
      if (own || isByName) return own === format || (format === "text" && isPaper(own));
      return !NOT_TEXT.test(plainName(name)) && !TO_CONVERT.test(plainName(name));
    });
  };
  // A folder with no documents, and tables of one kind, is read as those.
  const [found, other] = new Set([...known.values()].filter(Boolean));
  const isTables = found && !other && TABLES.includes(found) && filesOf("text").length === 0;
  const format = options.format ?? (isTables ? found : "text");
  const kept = new Set(filesOf(format));
  const converting = `${quoteSome(toConvert, 4)}: ${CONVERT}`;
  if (kept.size === 0) {
    const problem = toConvert.length > 0
      ? `it holds files such as ${converting}`
      : `it holds no ${format} files: ` +
        (found ? `pass ${optionName("format", found)} to read those it has` : "check the path");
    throw new Error(`Cannot read ${quote(folder)} as ${problem}`);
  }
  if (toConvert.length > 0) options.onNotice?.(`Leaving out of ${quote(folder)} ${converting}`);
  const isSkipped = (name: string): boolean => !kept.has(name) && !TO_CONVERT.test(plainName(name));
  const skipped = [...files.filter(isSkipped), ...leftOut];
  if (skipped.length > 0) {
    options.onNotice?.(
      `Leaving out of ${quote(folder)}: ${quoteSome(skipped, 4)}; ` +
        "name a file as an input to read it",
    );
  }
  for (const inner of kept) {
    const name = prefix + inner;
    planned.push({
      path: join(folder, inner),
      format: known.get(inner) ?? format,
      isGuess: !options.format && !known.get(inner),
      name,
      folder: name.includes("/") ? dirname(name) : undefined,
    });
  }
  return skipped.length + toConvert.length;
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
