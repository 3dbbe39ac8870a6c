import { countOf } from "../internal/format.ts";
import { checkNames } from "../internal/options/option.ts";
import { renderPage } from "./html.ts";
import { reportData, type ReportInput } from "./report_data.ts";

const INPUTS = [
  "model",
  "run",
  "excerpts",
  "names",
  "renames",
  "groups",
  "time",
  "effects",
  "wording",
  "columnsOf",
];

/**
 * Writes a model's report: one HTML file that works offline and names no folder.
 * It needs permission to read the chart library from Deno's npm cache.
 *
 * @param input The model, its record, and what else to show.
 * @returns The page. Unless it holds every document, its size does not depend on their number.
 *
 * @example Write a report with a named topic
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, recordRun, renderReport, train } from "@polya/lda";
 *
 * const corpus = buildCorpus([["tide", "sail", "tide"], ["oven", "flour"]]);
 * const result = await train(corpus, { topics: 2 });
 * const run = await recordRun(corpus, result);
 * const page = await renderReport({ model: result.model, run, names: ["The sea"] });
 *
 * assert.match(page, /Topic 0, The sea/);
 * ```
 */
export async function renderReport(input: ReportInput): Promise<string> {
  const { model, run } = input;
  checkNames(input, INPUTS, "write the report");
  if (run.topicSummaries.length !== model.topics.length) {
    throw new RangeError(
      `Cannot write the report as the model has ${countOf(model.topics.length, "topic")} and the ` +
        `run's record ${run.topicSummaries.length}: pass a model and a record from one run`,
    );
  }
  return renderPage(await reportData(input));
}
