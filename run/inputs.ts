// A new run's input: reading it, and keeping it from being overwritten.

import { join } from "node:path";
import type { Corpus } from "../corpus/corpus.ts";
import type { ReadOptions } from "../corpus/options.ts";
import { readCorpus } from "../corpus/read.ts";
import { nameOf } from "../corpus/readers/file.ts";
import { listFolder } from "../corpus/readers/folder.ts";
import { INPUT } from "../corpus/input_options.ts";
import { type OptionTable, pick } from "../internal/options/option.ts";
import { WORDS } from "../corpus/word_options.ts";
import { stat } from "./files.ts";
import { refusal, type RunFolder } from "./folder.ts";
import { TRAIN_RUN } from "./option_table.ts";
import type { CorpusOptions } from "./options.ts";

/** Files, folders or `"-"` for standard input. Undefined stands for the Brown corpus. */
export type Input = string | readonly string[] | undefined;

/** An input as a run's record describes it. */
export interface InputOrigin {
  /** Its paths. */
  readonly input: string[];
  /** A line on where it comes from, if it has no path. */
  readonly source?: string;
}

export function describeInput(input: Input): InputOrigin {
  if (input !== undefined) return { input: [input].flat() };
  return { input: [], source: "The Brown corpus (Francis and Kučera), for non-commercial use" };
}

/** Reads a corpus to train on. */
export async function readTrainingCorpus(
  input: Input,
  options: CorpusOptions & Pick<ReadOptions, "codes">,
  more: ReadOptions = {},
): Promise<Corpus> {
  const corpus = await readCorpus(input, {
    ...pick(options, { ...INPUT, ...WORDS }),
    codes: options.codes,
    ...more,
  });
  options.onRead?.(corpus);
  return corpus;
}

/** Those of some options that name a file. */
export function pathsIn(options: object): Record<string, string> {
  return Object.fromEntries(
    Object.entries(options)
      .filter(([name, value]) =>
        (TRAIN_RUN as OptionTable)[name]?.isPath && typeof value === "string"
      ),
  );
}

/** Tells one file from another, whatever links or names lead to it. */
function identify(path: string): string | undefined {
  try {
    const { dev, ino } = Deno.statSync(path === "-" ? "/dev/stdin" : path);
    return ino ? `${dev} ${ino}` : Deno.realPathSync(path);
  } catch {
    // Reading the input will say what is wrong with it.
    return undefined;
  }
}

/** Refuses a folder in which a new run would replace something that it reads, or a user's file. */
export async function checkDestination(
  folder: RunFolder,
  files: readonly string[],
  source: Input,
  options: object,
): Promise<void> {
  const replaced = [...files, ...folder.manifest.files].map((file) => join(folder.path, file));
  const identities = new Set(replaced.map(identify).filter(Boolean));
  if (identities.size === 0) return;
  const isRun = folder.manifest.files.length > 0;
  for (const input of [source ?? [], Object.values(pathsIn(options))].flat()) {
    const isFolder = input !== "-" && stat(input)?.isDirectory;
    const inside = isFolder ? (await listFolder(input)).files.map((file) => join(input, file)) : [];
    const lost = isFolder && isRun && identify(input) === identify(folder.path)
      ? input
      : [input, ...inside].find((path) => identities.has(identify(path)));
    if (lost) throw refusal(folder.name, `that would replace the input, ${nameOf(lost)}`);
  }
  folder.checkFree(files);
}
