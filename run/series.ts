// The folders of `select` and `compare`, which train several models and keep none.

import { compare, type CompareOptions, type Comparison } from "../analysis/selection/compare.ts";
import { select, type Selection, type SelectOptions } from "../analysis/selection/select.ts";
import { OptionError, quote } from "../internal/errors.ts";
import { COMPARE, SELECT } from "../analysis/option_table.ts";
import { check, type OptionTable, pick } from "../internal/options/option.ts";
import { COMPARE_RUN, SELECT_RUN } from "./option_table.ts";
import { renderComparison } from "../report/comparison.ts";
import { comparisonChart } from "../report/comparison_chart.ts";
import { csvFile } from "../report/csv.ts";
import { renderSelection } from "../report/selection.ts";
import { FILES, jsonFile } from "./files.ts";
import { RunFolder } from "./folder.ts";
import {
  checkDestination,
  describeInput,
  type Input,
  pathsIn,
  readTrainingCorpus,
} from "./inputs.ts";
import type { CorpusOptions, FolderOptions } from "./options.ts";

/** The folder that {@linkcode selectRun} or {@linkcode compareRun} wrote. */
export interface SeriesRun<Result> {
  /** The folder. */
  readonly path: string;
  /** What its `run.json` holds: the result, the input's paths, and for Brown a line on it. */
  readonly record: Result & { readonly input: readonly string[]; readonly source?: string };
}

/** Refuses a folder in which the results would replace a model, an input or a user's file. */
async function checkFolder(
  folder: RunFolder,
  files: readonly string[],
  input: Input,
  options: object,
  table: OptionTable,
): Promise<void> {
  if (folder.manifest.files.some((file) => file === FILES.model || file === FILES.call)) {
    throw new OptionError(
      `Cannot write to ${quote(folder.name)} as that would remove the trained run there: ` +
        "name another folder",
    );
  }
  await checkDestination(folder, files, [
    ...describeInput(input).input,
    ...pathsIn(options, table),
  ]);
}

async function replaceAll(folder: RunFolder, contents: Record<string, string>): Promise<void> {
  await folder.claim(Object.keys(contents));
  for (const [file, content] of Object.entries(contents)) await folder.write(file, content);
  await folder.keepOnly(Object.keys(contents));
}

/**
 * Reads documents, runs {@linkcode select} on them, and writes its record and report to a folder.
 *
 * @param input Files, folders, or `"-"` for standard input.
 * @param options The flags of `select` in camel case.
 *
 * @example Try two sizes
 * ```ts
 * import assert from "node:assert/strict";
 * import { selectRun } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir(), out = `${folder}/sizes`;
 * await Deno.writeTextFile(`${folder}/in.txt`, "tide sail mast\noven flour yeast\n".repeat(20));
 * const { record } = await selectRun(`${folder}/in.txt`, { topics: [2, 3], seeds: 2, out });
 *
 * assert.equal(record.candidates.length, 2);
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export async function selectRun(
  input: Input,
  options: SelectOptions & CorpusOptions & FolderOptions = {},
): Promise<SeriesRun<Selection>> {
  check(options, SELECT_RUN, "select");
  using folder = await RunFolder.create(options);
  await checkFolder(folder, [FILES.record, FILES.report], input, options, SELECT_RUN);
  const selection = await select(await readTrainingCorpus(input, options), pick(options, SELECT));
  const record = { ...selection, ...describeInput(input) };
  await replaceAll(folder, {
    [FILES.record]: jsonFile(record),
    [FILES.report]: await renderSelection(selection, describeInput(input)),
  });
  return { path: folder.name, record };
}

/** With no input, Brown is prepared as in the published experiment. */
const EXPERIMENT = { stopwords: "none", phrases: false, minDf: 2, maxDf: 1, chunk: 0 };

function wordRows({ runs }: Comparison): (string | number)[][] {
  return [
    ["algorithm", "init", "at", "topic", "words"],
    ...runs.flatMap(({ algorithm, init, wordsAtTurn, wordsAtEnd }) =>
      Object.entries({ turn: wordsAtTurn ?? [], end: wordsAtEnd }).flatMap(([at, topics]) =>
        topics.map((words, topic) => [algorithm, init, at, topic, words.join(" ")])
      )
    ),
  ];
}

/**
 * Reads documents, runs {@linkcode compare} on them, and writes its record, chart and report to a
 * folder.
 *
 * @param input Files, folders, or `"-"` for standard input.
 * @param options The flags of `compare` in camel case.
 *
 * @example Compare the four ways to train
 * ```ts
 * import assert from "node:assert/strict";
 * import { compareRun } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir(), out = `${folder}/compared`;
 * await Deno.writeTextFile(`${folder}/in.txt`, "tide sail\noven flour\n");
 * const { record } = await compareRun(`${folder}/in.txt`, { topics: 2, iterations: 5, out });
 *
 * assert.equal(record.runs.length, 4);
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export async function compareRun(
  input: Input,
  options: CompareOptions & CorpusOptions & FolderOptions = {},
): Promise<SeriesRun<Comparison>> {
  check(options, COMPARE_RUN, "compare");
  using folder = await RunFolder.create(options);
  const files = [FILES.record, FILES.report, FILES.chart, FILES.words];
  await checkFolder(folder, files, input, options, COMPARE_RUN);
  const corpus = await readTrainingCorpus(input, {
    ...input === undefined && EXPERIMENT,
    ...options,
  });
  const comparison = await compare(corpus, pick(options, COMPARE));
  const record = { ...comparison, ...describeInput(input) };
  await replaceAll(folder, {
    [FILES.record]: jsonFile(record),
    [FILES.chart]: comparisonChart(comparison),
    [FILES.words]: csvFile(wordRows(comparison)),
    [FILES.report]: await renderComparison(comparison, describeInput(input)),
  });
  return { path: folder.name, record };
}
