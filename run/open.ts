import { basename, dirname, join } from "node:path";
import { optionsOf } from "../analysis/effects/effects.ts";
import type { Excerpt } from "../analysis/excerpts/finder.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import { checksumOf } from "../internal/checksum.ts";
import { quote } from "../internal/errors.ts";
import { check } from "../internal/options/option.ts";
import { describe } from "../internal/options/rules.ts";
import { TopicModel } from "../model/topic_model.ts";
import { type Documents, eachDocument, type RunDocument } from "./documents_csv.ts";
import { damaged, FILES, has, readFile, readJson, requireFile, stat } from "./files.ts";
import { readManifest } from "./folder.ts";
import { nameTopics } from "./names.ts";
import { isOlderModelOf, isOutdated, upgradeRecord } from "./older_releases.ts";
import { OPEN } from "./option_table.ts";
import type { NameOptions } from "./options.ts";
import type { RunContents } from "./save.ts";
import { openDocuments } from "./saved_documents.ts";
import { savedTokens } from "./tokens_file.ts";
import { readAddedColumns } from "./topics_csv.ts";

/** A finished run folder. */
export interface Run {
  /** The folder. */
  readonly path: string;
  /** The topics. Its `names` include those that were given or typed since training. */
  readonly model: TopicModel;
  /** What `run.json` holds. */
  readonly record: RunRecord;
  /** The names of the input's other columns, which each document's `values` follow. */
  readonly columns: readonly string[];
  /** From training or an edit: what differs or rose, and what not to trust, as the report says it. */
  readonly findings?: readonly string[];
  /** Streams the rows of `documents.csv`. After the last, it throws if they are not the run's. */
  documents(): AsyncIterable<RunDocument>;
}

/** The run folder that a path stands for. A model file under another name has none. */
export function folderOf(path: string): string | undefined {
  if (typeof path !== "string") {
    throw new TypeError(`Cannot open the run from ${describe(path)}: pass its path`);
  }
  if (stat(path)?.isDirectory) return path;
  return basename(path) === FILES.model ? dirname(path) : undefined;
}

/** The folder of a run that training has finished. */
export function finishedFolder(path: string): string {
  const folder = folderOf(path) ?? path;
  requireFile(folder, FILES.record);
  return folder;
}

async function readModel(path: string): Promise<[TopicModel, Uint8Array]> {
  const bytes = await readFile(path);
  try {
    return [TopicModel.fromBytes(bytes), bytes];
  } catch (cause) {
    throw new SyntaxError(`${quote(path)}: ${(cause as Error).message}`, { cause });
  }
}

/**
 * Opens the model of a run folder, or a model file, and names its topics.
 *
 * @param path A run folder, or a `.lda` file.
 * @param options A file of names, in place of those in the folder.
 *
 * @example Open a run's model
 * ```ts
 * import assert from "node:assert/strict";
 * import { openModel, trainRun } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${folder}/in.txt`, "tide sail\noven flour\n");
 * await trainRun(`${folder}/in.txt`, { topics: 2, out: `${folder}/run` });
 *
 * assert.equal((await openModel(`${folder}/run`)).infer("tide").status, "ok");
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export async function openModel(path: string, options: NameOptions = {}): Promise<TopicModel> {
  check(options, OPEN, "open the model");
  const folder = folderOf(path);
  const file = folder === path ? requireFile(path, FILES.model) : path;
  const [model] = await readModel(file);
  // The tables beside a model that a script saved are not a run's.
  const isRun = folder !== undefined && has(folder, FILES.record);
  return await nameTopics(model, isRun ? folder : undefined, options);
}

async function readRecord(folder: string): Promise<RunRecord> {
  const path = join(folder, FILES.record);
  const record = await readJson<RunRecord>(path);
  const command = "candidates" in record ? "select" : "runs" in record && "compare";
  if (command) {
    throw new Error(
      `Cannot use ${quote(path)} as ${command} wrote it, and saves no model: ` +
        "give a folder that train wrote",
    );
  }
  const fields = ["topicSummaries", "alpha", "warnings", "preprocessing", "settings"] as const;
  const missing = fields.find((field) => !record[field] || typeof record[field] !== "object");
  if (missing) throw damaged(path, `it has no ${quote(missing)}`);
  return upgradeRecord(record);
}

/** The one way in which a finished run is read. It checks that the files belong together. */
export async function loadRun(
  folder: string,
  options: NameOptions & { readonly signal?: AbortSignal },
): Promise<RunContents> {
  const record = await readRecord(folder);
  const file = requireFile(folder, FILES.model);
  const [saved, modelFile] = await readModel(file);
  const isOwn = record.checksums?.model === await checksumOf(modelFile) ||
    await isOlderModelOf(record, saved);
  if (!isOwn) throw damaged(file, `it is not the model that ${FILES.record} describes`);
  const model = await nameTopics(saved, folder, options);
  const { view = {}, effects = [], excerpts: checksum, tokens } = await readManifest(folder);
  return {
    model,
    modelFile,
    record,
    view,
    documents: await openDocuments(folder, model, record, options.signal),
    tokens: savedTokens(folder, tokens),
    addedColumns: await readAddedColumns(folder, record),
    effects: effects.map((result) => ({
      options: optionsOf(result),
      result: isOutdated(result) ? undefined : result,
    })),
    async excerpts() {
      if (view.excerpts === false || !has(folder, FILES.excerpts)) return undefined;
      const path = join(folder, FILES.excerpts);
      const excerpts = await readJson<Excerpt[][]>(path);
      const isChanged = checksum && checksum !== await checksumOf(JSON.stringify(excerpts));
      if (!isChanged && excerpts.length >= model.topicCount) return excerpts;
      throw damaged(path, "it is another run's, or was changed");
    },
  };
}

/** A run as the module's users get it. */
export function runAt(
  path: string,
  model: TopicModel,
  record: RunRecord,
  saved: Documents,
): Run {
  return { path, model, record, columns: saved.columns, documents: () => eachDocument(saved) };
}

/**
 * Opens a run folder, and checks that its files belong together.
 *
 * @param path A folder that `train` or `edit` wrote, in this release or an earlier one.
 * @param options A file of names, in place of those in the folder.
 *
 * @example Read a run's documents
 * ```ts
 * import assert from "node:assert/strict";
 * import { openRun, trainRun } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${folder}/in.txt`, "tide sail\noven flour\n");
 * await trainRun(`${folder}/in.txt`, { topics: 2, out: `${folder}/run` });
 * const run = await openRun(`${folder}/run`);
 *
 * assert.equal(run.model.topicCount, 2);
 * assert.equal((await Array.fromAsync(run.documents()))[1].text, "oven flour");
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export async function openRun(path: string, options: NameOptions = {}): Promise<Run> {
  check(options, OPEN, "open the run");
  const folder = finishedFolder(path);
  const { model, record, documents } = await loadRun(folder, options);
  return runAt(folder, model, record, documents);
}
