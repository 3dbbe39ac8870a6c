// How a page names what was read. It is sent to other people, so it names no folder.

import type { RunRecord } from "../analysis/scores/run_record.ts";
import { READ } from "../corpus/options.ts";
import { countOf } from "../internal/format.ts";
import type { OptionTable } from "../internal/options/option.ts";
import { TRAIN } from "../training/option_table.ts";

/** Where the documents came from. */
export interface Origin {
  /** The paths that were read. An empty list stands for the Brown corpus. */
  readonly input?: readonly string[];
  /** The credit for a corpus that was not the user's own. */
  readonly source?: string;
}

const OPTIONS: OptionTable = { ...READ, ...TRAIN };

// Both separators count, as the run may have been made on another system.
const SEPARATOR = /[\\/]/;

function fileName(path: string): string {
  return path.split(SEPARATOR).findLast(Boolean) ?? "";
}

/** The inputs of a run, if its settings have them. */
export function inputsOf({ input }: RunRecord["settings"]): string[] | undefined {
  return input === undefined || input === null ? undefined : [input].flat().map(String);
}

/** A title that ends in the corpus's name, if it has one, such as "notes.csv and 2 other inputs". */
export function titled(title: string, preposition: string, input: Origin["input"]): string {
  const names = input?.length === 0 ? ["the Brown corpus"] : input?.map(fileName) ?? [];
  const [first, ...rest] = names.filter((name) => /[^-.]/.test(name));
  const others = rest.length > 0 ? ` and ${countOf(rest.length, "other input")}` : "";
  return first ? `${title} ${preposition} ${first}${others}` : title;
}

/** The settings that have a value, as text. */
export function listSettings(settings: RunRecord["settings"]): string[][] {
  const textOf = (name: string, value: unknown): string => {
    if (name === "input") return inputsOf(settings)?.map(fileName).join(", ") ?? "";
    if (typeof value === "string") {
      return OPTIONS[name]?.isPath || name === "names" ? fileName(value) : value;
    }
    return [value ?? []].flat()
      .map((item) => typeof item === "object" ? JSON.stringify(item) : item).join(", ");
  };
  return Object.entries(settings)
    .map(([name, value]) => [name, textOf(name, value)])
    .filter(([, text]) => text !== "");
}

/**
 * Makes a function that takes the inputs' folders off a text. When several files or folders are
 * read, documents' ids and their `folder` column start with the paths as they were given.
 */
export function createPathShortener(input: Origin["input"] = []): (text: string) => string {
  const parents = new Set(input.map((path) => path.slice(0, path.lastIndexOf(fileName(path)))));
  return (text) => {
    if (text !== "" && (parents.has(`${text}/`) || parents.has(`${text}\\`))) return ".";
    // A message may have cut a label short within its folders.
    if (text.endsWith("…") && [...parents].some((path) => path.startsWith(text.slice(0, -1)))) {
      return "…";
    }
    for (let end = text.length; end > 0; end--) {
      if (SEPARATOR.test(text[end - 1]) && parents.has(text.slice(0, end))) return text.slice(end);
    }
    return text;
  };
}
