// All that the folders of releases 0.1.0 and 0.2.0 need in order to open as today's do.
// Release 0.1.0 wrote no manifest and no checksums, and neither wrote verdicts.

import { join } from "node:path";
import type { Effects } from "../analysis/effects/effects.ts";
import { BREAKDOWNS } from "../analysis/option_table.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import { createEncoder } from "../corpus/encoder.ts";
import { checksumOf } from "../internal/checksum.ts";
import { omit, pick } from "../internal/options/option.ts";
import type { Tokens } from "../model/slicing.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { type Documents, visitDocuments } from "./documents_csv.ts";
import { FILES, has, readJson, RUN_FILES } from "./files.ts";
import type { Manifest } from "./folder.ts";

const BREAKDOWN_HEADER = /^\ufeff?\w+,documents,topic,name,share,low,high\r\n/;

/** Without a manifest, the record and the tables' headers say which files a run wrote. */
export async function deduceManifest(folder: string): Promise<Manifest> {
  const record = Object(await readJson(join(folder, FILES.record)).catch(() => ({})));
  const files: string[] = [FILES.record, FILES.report];
  if (record.candidates) return { files };
  if (record.runs) return { files: [...files, FILES.chart, FILES.words] };
  if (!record.topicSummaries) return { files: [] };
  const tables = [...Deno.readDirSync(folder)].filter(({ name, isFile }) =>
    isFile && /^shares-(by|over)-.*\.csv$/.test(name) &&
    BREAKDOWN_HEADER.test(Deno.readTextFileSync(join(folder, name)))
  );
  const own = RUN_FILES.filter((file) => file !== FILES.tokens && has(folder, file));
  return {
    files: [...own, ...tables.map(({ name }) => name)],
    view: pick(Object(record.settings), BREAKDOWNS),
  };
}

/**
 * Records before verdicts hold a stability with another meaning, a warning that misfired, and a
 * `converged` that the default recipe never measured. None of them is passed on.
 */
export function upgradeRecord(record: RunRecord): RunRecord {
  if (record.topicSummaries.some((summary) => "verdict" in summary)) return record;
  const unknown = { stability: null, verdict: null };
  return {
    ...record.settings.algorithm === "auto" ? omit(record, "converged") : record,
    stability: null,
    topicSummaries: record.topicSummaries.map((summary) => ({ ...summary, ...unknown })),
    warnings: record.warnings.filter(({ kind }) => String(kind) !== "common"),
  };
}

/** Whether a model is a record's, though the record lacks the checksum of its file. */
export async function isOlderModelOf(record: RunRecord, model: TopicModel): Promise<boolean> {
  // Removing text saves the record, and then the model in today's format. A kill can come between.
  if (record.checksums) return record.checksums.model === await checksumOf(model.toBytes());
  return record.vocabulary === model.vocabulary.length && `${record.alpha}` === `${model.alpha}` &&
    record.topicSummaries.every(({ topic, tokens }) =>
      tokens === Math.round(model.topicTokens[topic])
    );
}

/** Whether documents.csv is that of 0.1.0, in which every column after the shares is the input's. */
export function hasOnlyInputColumns(record: RunRecord): boolean {
  return !record.checksums;
}

/**
 * Release 0.2.0 wrote no tokens.bin, so the model reads the documents' texts again. That gives
 * nothing if over one token in a hundred is missing or new, as when long texts were cut.
 */
export async function tokensFromText(
  model: TopicModel,
  documents: Documents,
): Promise<Tokens | undefined> {
  if (!documents.hasText) return undefined;
  await model.prepare();
  const { encode } = createEncoder(model);
  const all: Uint32Array[] = [];
  let tokenCount = 0;
  let changed = 0;
  await visitDocuments(documents, ({ text, tokens }, position) => {
    all[position] = encode(text!);
    tokenCount += all[position].length;
    changed += Math.abs(all[position].length - tokens);
  });
  if (changed > tokenCount / 100) return undefined;
  return { documentCount: all.length, tokenCount, tokensOf: (document) => all[document] };
}

/** Release 0.2.0 saved no form and no sizes of groups, and tests that were too bold for small ones. */
export function isOutdated(effects: Effects): boolean {
  return !effects.form;
}
