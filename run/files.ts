// The names of a run folder's files, and reading them.

import { join } from "node:path";
import { openingError } from "../corpus/readers/file.ts";
import { quote } from "../internal/errors.ts";
import { omit } from "../internal/options/option.ts";
import { RUN_MARKS } from "../internal/run_marks.ts";

/** The files that a run folder can hold, besides the tables that are named for a column. */
export const FILES = {
  ...RUN_MARKS,
  topics: "topics.csv",
  documents: "documents.csv",
  excerpts: "excerpts.json",
  tokens: "tokens.bin",
  names: "topic-names.csv",
  chart: "perplexity.svg",
  words: "compared-words.csv",
  manifest: "run-manifest.json",
  checkpoint: "unfinished-run.state",
} as const;

/** The files of a run that is yet to finish. */
export const UNFINISHED_FILES = [FILES.unfinished, FILES.checkpoint];

/** The files that a new run may write, whatever its options. */
export const RUN_FILES: string[] = Object.values(omit(FILES, "chart", "words", "manifest", "lock"));

/** What the system knows of a path, or undefined if nothing is there. */
export function stat(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    const { NotFound, NotADirectory } = Deno.errors;
    if (error instanceof NotFound || error instanceof NotADirectory) return undefined;
    throw openingError(path, error);
  }
}

/** Whether a folder has a file. */
export function has(folder: string, file: string): boolean {
  return stat(join(folder, file)) !== undefined;
}

/** The path of a file that a run folder must have. */
export function requireFile(folder: string, file: string): string {
  if (has(folder, file)) return join(folder, file);
  if (!stat(folder)) throw openingError(folder, new Deno.errors.NotFound());
  const remedy = has(folder, FILES.unfinished)
    ? `finish the run with train --resume ${quote(folder)}`
    : "give a folder that train wrote";
  throw new Error(`Cannot use ${quote(folder)} as it has no ${file}: ${remedy}`);
}

/** The error for a run's file that is not what it should be. */
export function damaged(path: string, reason: string, cause?: unknown): Error {
  return new SyntaxError(`Cannot use ${quote(path)} as ${reason}: restore it, or train again`, {
    cause,
  });
}

/** Reads a whole file. */
export function readFile(path: string): Promise<Uint8Array> {
  return Deno.readFile(path).catch((error) => Promise.reject(openingError(path, error)));
}

/** Reads a JSON file that holds an object or an array, with or without a byte order mark. */
export async function readJson<T>(path: string): Promise<T> {
  const text = new TextDecoder().decode(await readFile(path));
  try {
    return Object(JSON.parse(text));
  } catch (cause) {
    throw damaged(path, "it is not JSON", cause);
  }
}

/** A value as the text of a JSON file. */
export function jsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
