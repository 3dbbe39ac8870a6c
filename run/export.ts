import { exportLdavis } from "../analysis/ldavis.ts";
import { check, withDefaults } from "../internal/options/option.ts";
import { EXPORT } from "./option_table.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { csvFile, csvRow } from "../report/csv.ts";
import { LAST_COLUMNS, lastColumns, outputColumns, shareColumns } from "./documents_csv.ts";
import { openRun, type Run } from "./open.ts";

/** Options of {@linkcode exportRun}. */
export interface ExportOptions {
  /**
   * `"ldavis"`, the default, is the arguments of pyLDAvis's `prepare` as JSON. `"topic-words"` is
   * CSV, with each word's probability in each topic. `"jsonl"` is the rows of `documents.csv`.
   */
  readonly format?: "ldavis" | "topic-words" | "jsonl";
  /** Ends the work, with the signal's reason. */
  readonly signal?: AbortSignal;
}

/**
 * Streams a run in a format for other programs.
 *
 * @param path The run folder.
 * @param options The format.
 * @returns Pieces of text, which together are the file.
 *
 * @example Export JSON Lines
 * ```ts
 * import assert from "node:assert/strict";
 * import { exportRun, trainRun } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir(), out = `${folder}/run`;
 * await Deno.writeTextFile(`${folder}/in.txt`, "tide sail\noven flour\n");
 * await trainRun(`${folder}/in.txt`, { topics: 2, out });
 * const lines = await Array.fromAsync(exportRun(out, { format: "jsonl" }));
 *
 * assert.equal(JSON.parse(lines[1]).text, "oven flour");
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export async function* exportRun(path: string, options: ExportOptions = {}): AsyncIterable<string> {
  check(options, EXPORT, "export");
  const { format, signal } = withDefaults(options, EXPORT);
  const run = await openRun(path);
  if (format === "topic-words") return yield* topicWords(run.model);
  // A damaged table is found only at its end, and must give no output.
  for await (const _ of run.documents()) signal?.throwIfAborted();
  yield* format === "jsonl" ? jsonLines(run) : exportLdavis(run.model, run.documents());
}

function* topicWords(model: TopicModel): Generator<string> {
  yield csvFile([["word", ...shareColumns(model)]]);
  for (const [index, word] of model.vocabulary.entries()) {
    yield csvRow([
      word,
      ...model.topics.map((topic) => Number(model.probability(topic, index).toPrecision(7))),
    ]);
  }
}

async function* jsonLines({ model, columns, documents }: Run): AsyncGenerator<string> {
  const names = outputColumns(columns, !!model.coding);
  const last = lastColumns(!!model.coding);
  for await (const document of documents()) {
    const { id, tokens, topic, shares, values } = document;
    const row = Object.fromEntries([
      ...Object.entries({ id, status: shares ? "ok" : "empty", tokens, topic }),
      ...model.topics.map((topic) => [`topic_${topic}`, shares && shares[topic]]),
      ...names.map((name, place) => [name, values[place]]),
      ...last.map((name) => [name, LAST_COLUMNS[name](document, model)]),
    ]);
    yield `${JSON.stringify(row)}\n`;
  }
}
