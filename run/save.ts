// The one way in which a run is written. `train` makes its contents, and `edit`, `report` and
// `effects` change those that `loadRun` gives.

import { type Effects, type EffectsOptions, estimateEffects } from "../analysis/effects/effects.ts";
import { questionOf } from "../internal/effect_units.ts";
import type { Excerpt } from "../analysis/excerpts/finder.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import { checksumOf } from "../internal/checksum.ts";
import { writeFully } from "../internal/files.ts";
import type { NoticeOptions, WorkOptions } from "../internal/options/work.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { findingLines } from "../report/findings.ts";
import { type Documents, documentsFormat, joinChecksums } from "./documents_csv.ts";
import { FILES, jsonFile, RUN_FILES, UNFINISHED_FILES } from "./files.ts";
import type { RunFolder } from "./folder.ts";
import { MemoryTable } from "./memory_table.ts";
import { hasOnlyInputColumns } from "./older_releases.ts";
import type { View } from "./options.ts";
import { rowsOf } from "./rows.ts";
import { keepTokens, type TokenSource } from "./tokens_file.ts";
import type { AddedColumn } from "./topics_csv.ts";
import { withViewTests } from "./view_tests.ts";
import { breakdownsOf, countRenames, renameTopicsIn, renderViews } from "./views.ts";
import { wordingOf } from "./wording.ts";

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

/** Goes through a run's documents, to count them and to fill a file or a table. */
async function countDocuments(
  { model, documents }: RunContents,
  table?: MemoryTable,
  file?: Deno.FsFile,
): Promise<{ checksum: number; documentsLed: number[] }> {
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
  return { checksum, documentsLed };
}

/** Writes a run. A finished one is left as it was unless all its new files can be made. */
export async function saveRun(
  folder: RunFolder,
  run: RunContents,
  options: SaveOptions,
): Promise<{ record: RunRecord; findings: string[] }> {
  const { isNew, changed, staleTables, signal, onNotice } = options;
  const { model, view, documents } = run;
  const { names } = model;
  const table = new MemoryTable(model, documents.columns);
  const filled = view.by || view.time || run.effects.length > 0 ? table : undefined;
  let counts!: Awaited<ReturnType<typeof countDocuments>>;
  let { tokens } = run;
  if (isNew) {
    await folder.write(FILES.documents, async (file) => {
      counts = await countDocuments(run, filled, file);
    });
    await folder.keepOnly([FILES.documents, FILES.model, ...UNFINISHED_FILES]);
    // Even if its report fails, a run that goes on from this one must know to keep no text.
    if (view.excerpts === false) await folder.update({ view: { excerpts: false } });
    if (tokens) tokens = await keepTokens(folder, tokens, view.excerpts !== false);
  } else counts = await countDocuments(run, filled);
  const { checksum, documentsLed } = counts;
  const excerpts = await run.excerpts();
  const checksums = { model: await checksumOf(run.modelFile), documents: checksum };
  const record = { ...run.record, documentsLed, checksums };

  async function saveChanged(): Promise<void> {
    if (changed.includes(FILES.excerpts) && excerpts) {
      const json = JSON.stringify(excerpts);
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

  // Each question has one answer: the latest.
  let effects: Effects[] = [];
  for (const { options, result } of run.effects) {
    const added = result ??
      await estimateEffects(table, { dateOrder: view.dateOrder, signal, ...options });
    effects = [...effects.filter((each) => questionOf(each) !== questionOf(added)), added];
  }
  const groups = await breakdownsOf(table, view, signal);
  const tests = await withViewTests(folder, table, groups, effects, signal);
  const wording = await wordingOf(folder, { ...run, tokens }, table, groups, options);
  const shown = { ...run, record };
  const views = await renderViews(folder, shown, table, groups, tests, wording.shown, excerpts);
  await folder.claim([...views.keys()]);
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
  const isStale = changed.includes(FILES.record) || (isRenamed && !hasOnlyInputColumns(run.record));
  if (isStale && !isNew) {
    await folder.write(
      FILES.documents,
      async (file) => void await countDocuments(run, undefined, file),
    );
  }
  const renames = countRenames(folder.manifest, names);
  // The manifest comes last, so that after a kill the next save still sees what has changed.
  await folder.update({ view, effects, names, renames, wording: wording.kept });
  if (isNew) await folder.remove(UNFINISHED_FILES);
  for (const note of new Set(groups.flatMap(({ notes }) => notes))) onNotice?.(note);
  return { record, findings: findingLines({ model, run: record, groups, effects: tests }) };
}
