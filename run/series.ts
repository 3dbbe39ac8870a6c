// The folders of `select` and `compare`, which train several models and keep none.

import { compare, type CompareOptions, type Comparison } from "../analysis/selection/compare.ts";
import { select, type Selection, type SelectOptions } from "../analysis/selection/select.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { COMPARE, SELECT } from "../analysis/option_table.ts";
import { check, pick } from "../internal/options/option.ts";
import { COMPARE_RUN, SELECT_RUN } from "./option_table.ts";
import { renderComparison } from "../report/comparison.ts";
import { csvFile } from "../report/csv.ts";
import { loadComparisonChart } from "../report/perplexity_file.ts";
import { renderSelection } from "../report/selection.ts";
import { FILES, jsonFile } from "./files.ts";
import { refusal, RunFolder } from "./folder.ts";
import {
  checkDestination,
  describeInput,
  type Input,
  type InputOrigin,
  readTrainingCorpus,
} from "./inputs.ts";
import type { CorpusOptions, FolderOptions } from "./options.ts";

/** The folder that {@linkcode selectRun} or {@linkcode compareRun} wrote. */
export interface SeriesRun<Result> {
  /** The folder. */
  readonly path: string;
  /** What its `run.json` holds: the result, the input's paths, and for Brown a line on it. */
  readonly record: Result & InputOrigin;
}

/** Reads a corpus, does a job on it, and writes the result and the files that show it. */
async function runSeries<Result>(
  input: Input,
  options: CorpusOptions & FolderOptions,
  job: (corpus: Corpus) => Promise<Result>,
  views: Record<string, (result: Result, input: InputOrigin) => string | Promise<string>>,
): Promise<SeriesRun<Result>> {
  using folder = await RunFolder.create(options);
  if (folder.manifest.files.some((file) => file === FILES.model || file === FILES.unfinished)) {
    throw refusal(folder.name, "that would remove the trained run there");
  }
  const files = [FILES.record, ...Object.keys(views)];
  await checkDestination(folder, files, input, options);
  const result = await job(await readTrainingCorpus(input, options));
  const origin = describeInput(input);
  const record = { ...result, ...origin };
  await folder.write(FILES.record, jsonFile(record));
  for (const [file, render] of Object.entries(views)) {
    await folder.write(file, await render(result, origin));
  }
  await folder.keepOnly(files);
  return { path: folder.name, record };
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
  return await runSeries(input, options, (corpus) => select(corpus, pick(options, SELECT)), {
    [FILES.report]: renderSelection,
  });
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
  const reading = { ...input === undefined && EXPERIMENT, ...options };
  return await runSeries(input, reading, (corpus) => compare(corpus, pick(options, COMPARE)), {
    [FILES.chart]: await loadComparisonChart(),
    [FILES.words]: (comparison) => csvFile(wordRows(comparison)),
    [FILES.report]: renderComparison,
  });
}
