// The one way in which a run is written. `train` makes its contents, and `edit`, `report` and
// `effects` change those that `loadRun` gives.

import type { Effects, EffectsOptions } from "../analysis/effects/effects.ts";
import type { Excerpt } from "../analysis/excerpts/finder.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import { checksumOf } from "../internal/checksum.ts";
import { writeFully } from "../internal/files.ts";
import type { NoticeOptions, WorkOptions } from "../internal/options/work.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { findingLines } from "../report/findings.ts";
import { answersOf } from "./answers.ts";
import { type Documents, documentsFormat, joinChecksums } from "./documents_csv.ts";
import { FILES, jsonFile, RUN_FILES, UNFINISHED_FILES } from "./files.ts";
import type { RunFolder } from "./folder.ts";
import { MemoryTable } from "./memory_table.ts";
import { hasOnlyInputColumns } from "./older_releases.ts";
import { type Run, runAt } from "./open.ts";
import type { View } from "./options.ts";
import { rowsOf } from "./rows.ts";
import { openDocuments } from "./saved_documents.ts";
import { keepTokens, type TokenSource } from "./tokens_file.ts";
import type { AddedColumn } from "./topics_csv.ts";
import { countRenames, renameTopicsIn, renderViews } from "./views.ts";

/** All that a run folder holds. */
export interface RunContents {
  /** The model, with the run's names. */
  readonly model: TopicModel;
  /** The bytes of model.lda. */
  readonly modelFile: Uint8Array;
  readonly record: RunRecord;
  readonly view: View;
  readonly documents: Documents;
  /** The documents' tokens, if the run still has them. A new run's are read only once. */
  readonly tokens?: TokenSource;
  /** Gives each topic's excerpts, if the run keeps any. It is called once the documents are read. */
  excerpts(): Promise<Excerpt[][] | undefined>;
  /** The comparisons of groups. One with no result is estimated when the run is saved. */
  readonly effects: readonly { readonly options: EffectsOptions; readonly result?: Effects }[];
  /** The user's own columns in topics.csv. */
  readonly addedColumns?: readonly AddedColumn[];
}

/** What {@linkcode saveRun} writes besides the report and the tables. */
export interface SaveOptions extends NoticeOptions, WorkOptions {
  /** The run takes the place of whatever the folder held. Its documents are read only once. */
  readonly isNew?: boolean;
  /** The names of the files to write anew, of those of the model, the record and the excerpts. */
  readonly changed: readonly string[];
  /** Tables of earlier reports that start with this are removed. The others stay. */
  readonly staleTables?: string;
}

/** Goes through a run's documents, to fill a file or a table. It gives the record, with their counts. */
async function countDocuments(
  { model, modelFile, record, documents }: RunContents,
  table?: MemoryTable,
  file?: Deno.FsFile,
): Promise<RunRecord> {
  const { topics, names, coding } = model;
  const { hasText } = documents;
  const wanted = { topics, names, coding, hasText, lines: !!file, table: !!table };
  // For each topic, how many documents have it as their largest share.
  const documentsLed = names.map(() => 0);
  let checksum = 0;
  if (file) await writeFully(file, documentsFormat(model, documents).header);
  for await (const group of documents.readRows?.(wanted) ?? documents.read()) {
    const rows = "bytes" in group ? group : rowsOf(group, wanted);
    checksum = joinChecksums(checksum, rows.checksum, rows.numbers);
    for (const topic of rows.leaders) if (topic >= 0) documentsLed[topic]++;
    table?.add(rows.table!);
    if (file) await writeFully(file, rows.bytes);
  }
  const checksums = { model: await checksumOf(modelFile), documents: checksum };
  return { ...record, documentsLed, checksums };
}

/** Writes a run. A finished one is left as it was unless all its new files can be made. */
export async function saveRun(
  folder: RunFolder,
  run: RunContents,
  options: SaveOptions,
): Promise<Run> {
  const { isNew, changed, staleTables, onNotice } = options;
  const { model, view, documents } = run;
  const { names } = model;
  const table = new MemoryTable(model, documents.columns);
  const filled = view.by || view.time || run.effects.length > 0 ? table : undefined;
  let { record, tokens } = run;
  const writeDocuments = (table?: MemoryTable): Promise<void> =>
    folder.write(FILES.documents, async (file) => {
      record = await countDocuments(run, table, file);
    });
  if (isNew) {
    await writeDocuments(filled);
    await folder.keepOnly([FILES.documents, FILES.model, ...UNFINISHED_FILES]);
    // Even if its report fails, a run that goes on from this one must know to keep no text.
    if (view.excerpts === false) await folder.update({ view: { excerpts: false } });
    if (tokens) tokens = await keepTokens(folder, tokens, view.excerpts !== false);
  } else record = await countDocuments(run, filled);
  const excerpts = await run.excerpts();

  async function saveChanged(): Promise<void> {
    if (changed.includes(FILES.excerpts) && excerpts) {
      const json = JSON.stringify(excerpts);
      // After a kill, the new file must not be checked against the old one's checksum.
      await folder.update({ excerpts: undefined });
      await folder.write(FILES.excerpts, json);
      await folder.update({ excerpts: await checksumOf(json) });
    }
    if (!excerpts) await folder.remove([FILES.excerpts]);
    if (view.excerpts === false) await folder.remove([FILES.tokens]);
    if (changed.includes(FILES.record)) await folder.write(FILES.record, jsonFile(record));
    if (changed.includes(FILES.model)) await folder.write(FILES.model, run.modelFile);
  }
  // A new run is kept even if its report then fails, as `report` can mend that.
  if (isNew) await saveChanged();

  const answers = await answersOf(folder, { ...run, tokens }, table, options);
  const { groups, effects, kept } = answers;
  const views = await renderViews(folder, { ...run, record }, table, answers, excerpts);
  await folder.claim([...views.keys()]);
  const losesText = !isNew && changed.includes(FILES.record);
  // Whatever names a column goes before the column does, so that the work can be done again after
  // a kill.
  if (losesText) await folder.update({ view, ...kept });
  if (!isNew) await saveChanged();
  for (const [file, text] of views) await folder.write(file, text);

  for (const file of folder.manifest.files) {
    if (views.has(file) || RUN_FILES.includes(file)) continue;
    const isStale = staleTables !== undefined && file.startsWith(staleTables);
    // Words that could not be counted again may not be those of the groups in the new shares.
    if (isStale || views.has(file.replace(/^words-/, "shares-"))) await folder.remove([file]);
    else await renameTopicsIn(folder, file, names);
  }
  const isRenamed = JSON.stringify(names) !== JSON.stringify(folder.manifest.names);
  const isStale = losesText || (isRenamed && !hasOnlyInputColumns(run.record));
  if (isStale && !isNew) await writeDocuments();
  const renames = countRenames(folder.manifest, names);
  // The manifest comes last, so that after a kill the next save still sees what has changed.
  await folder.update({ view, ...kept, names, renames });
  if (isNew) await folder.remove(UNFINISHED_FILES);
  for (const note of new Set(groups.flatMap(({ notes }) => notes))) onNotice?.(note);
  const saved = await openDocuments(folder.path, model, record);
  const findings = findingLines({ model, run: record, groups, effects });
  return { ...runAt(folder.name, model, record, saved), findings };
}
