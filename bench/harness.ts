// What the benchmark scripts share: their input, running Polya as a process, and printing tables.

import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type Corpus, readCorpus, type ReadOptions, type RunRecord } from "../mod.ts";

/** The command that runs this checkout. */
export const POLYA: string[] = scriptCommand("../mod.ts");

/** A folder that is removed when the script ends. */
export const SCRATCH: string = Deno.makeTempDirSync({ prefix: "polya-bench-" });
addEventListener("unload", () => Deno.removeSync(SCRATCH, { recursive: true }));

/** Reads a script's arguments: corpora, how to read them, and the script's own flags with defaults. */
export function readArguments<Name extends string>(defaults: Record<Name, string>): {
  paths: string[];
  flags: Record<Name, string>;
  reading: ReadOptions;
} {
  const names = ["format", "text", "range", ...Object.keys(defaults)];
  const options = Object.fromEntries(names.map((name) => [name, { type: "string" as const }]));
  const { values, positionals } = parseArgs({ args: Deno.args, options, allowPositionals: true });
  const { format, text, range, ...flags } = values;
  return {
    paths: positionals,
    flags: { ...defaults, ...flags },
    reading: { format, text, range } as ReadOptions,
  };
}

/** A list of numbers between commas. */
export function numbers(list: string): number[] {
  return list.split(",").map(Number);
}

/** Writes a corpus in the `tokens` format, which every tool can read, and returns the path. */
export function writeTokens(corpus: Corpus, name: string): string {
  const path = join(SCRATCH, name);
  const lines: string[] = [];
  for (let document = 0; document < corpus.documentCount; document++) {
    const words = Array.from(corpus.tokensOf(document), (word) => corpus.vocabulary[word]);
    if (words.length > 0) lines.push(`${words.join(" ")}\n`);
  }
  Deno.writeTextFileSync(path, lines.join(""));
  return path;
}

/** Reads a corpus, Brown by default, and says which it is. */
export async function announceCorpus(
  path: string | undefined,
  reading: ReadOptions,
): Promise<Corpus> {
  const corpus = await readCorpus(path, reading);
  const { documentCount, tokenCount, vocabulary } = corpus;
  console.log(
    `${
      path ?? "Brown"
    }: ${documentCount} documents, ${tokenCount} tokens, ${vocabulary.length} words`,
  );
  return corpus;
}

/** Runs a command to its end, and gives its seconds and its output. */
export async function timed(
  [command, ...args]: string[],
): Promise<{ seconds: number; stdout: string; stderr: string }> {
  const start = performance.now();
  const output = await new Deno.Command(command, { args, cwd: SCRATCH }).output();
  const seconds = (performance.now() - start) / 1000;
  const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) =>
    new TextDecoder().decode(bytes)
  );
  if (!output.success) throw new Error(`${command} failed:\n${stderr.slice(-2000)}`);
  return { seconds, stdout, stderr };
}

/** Where {@linkcode runPolya} leaves its run. */
export const RUN: string = join(SCRATCH, "run");

/** The arguments that train on a `tokens` file. */
export function trainArguments(tokens: string, ...flags: (string | number)[]): string[] {
  return [
    "train",
    tokens,
    "--format",
    "tokens",
    "--out",
    RUN,
    "--force",
    "--json",
    "--quiet",
    ...flags.map(String),
  ];
}

/** Trains as a whole process, from a `tokens` file to a run folder, with this checkout or another. */
export async function runPolya(
  tokens: string,
  flags: (string | number)[],
  checkout?: string,
): Promise<RunRecord & { seconds: number }> {
  const command = checkout ? POLYA.with(-1, resolve(checkout, "mod.ts")) : POLYA;
  // An earlier release may refuse a folder that this one wrote.
  rmSync(RUN, { recursive: true, force: true });
  const { seconds, stdout } = await timed([...command, ...trainArguments(tokens, ...flags)]);
  return { ...JSON.parse(stdout), seconds };
}

/** The middle value. */
export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Prints a row of a Markdown table. Numbers that are not whole get three or four figures. */
export function printRow(...cells: (string | number | undefined)[]): void {
  const show = (cell?: string | number): string =>
    typeof cell !== "number" || Number.isInteger(cell)
      ? `${cell ?? "–"}`
      : Number.isNaN(cell)
      ? "–"
      : cell >= 100
      ? cell.toFixed(0)
      : cell.toPrecision(3);
  console.log(`| ${cells.map(show).join(" | ")} |`);
}

/** Prints a Markdown table's header. */
export function printHeader(...names: string[]): void {
  printRow(...names);
  printRow(...names.map(() => "--:"));
}

/** The command that runs one of the scripts beside this one. */
export function scriptCommand(name: string): string[] {
  return [Deno.execPath(), "run", "-A", fileURLToPath(new URL(name, import.meta.url))];
}

/** Runs the command line, under a launcher if one is given. `peak` is the largest process's, in MiB. */
export async function runMeasured(
  args: string[],
  launcher: string[] = [],
): Promise<{ seconds: number; peak: number; stdout: string }> {
  const { seconds, stdout, stderr } = await timed([
    ...launcher,
    ...scriptCommand("measured.ts"),
    ...args,
  ]);
  const peak = Math.max(...stderr.matchAll(/Peak MiB: ([\d.]+)/g).map((match) => Number(match[1])));
  return { seconds, peak, stdout };
}
