import { editExcerpts } from "../analysis/excerpts/edit.ts";
import { estimateEffects, optionsOf } from "../analysis/effects/effects.ts";
import { recordEdit, type RunRecord } from "../analysis/scores/run_record.ts";
import { checksumOf } from "../internal/checksum.ts";
import { OptionError, optionName } from "../internal/errors.ts";
import { check, pick } from "../internal/options/option.ts";
import { EDIT } from "../model/edit.ts";
import { EDIT_RUN } from "./option_table.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import { editShares, type TopicEdit } from "../model/edit.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { outputColumns, roundShares, type RunDocument, writeDocuments } from "./documents_csv.ts";
import { readExcerpts, saveExcerpts } from "./excerpts.ts";
import { FILES, jsonFile } from "./files.ts";
import { RunFolder } from "./folder.ts";
import { checkDestination } from "./inputs.ts";
import { readManifest } from "./manifest.ts";
import { partsWithoutText } from "./no_text.ts";
import { openRun, type Run } from "./open.ts";
import type { FolderOptions } from "./options.ts";
import { openDocuments } from "./saved_documents.ts";
import { MemoryTable } from "./memory_table.ts";
import { RUN_FILES } from "./train.ts";
import { writeViews } from "./views.ts";

/** Options of {@linkcode editRun}. */
export interface EditRunOptions extends TopicEdit, FolderOptions, NoticeOptions {
  /** Ends the work, with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Below this share in the topics that are left, six decimals are too few to scale up. */
const MIN_SHARE_LEFT = 0.1;

function editedShares({ shares, tokens, text }: RunDocument, model: TopicModel): number[] {
  const { targets, alpha } = model.unedited!;
  const left = shares!.reduce(
    (sum, share, topic) => targets[topic] === null ? sum : sum + share,
    0,
  );
  const inferred = left < MIN_SHARE_LEFT && text ? model.infer(text) : undefined;
  // A text that was cut to fit its cell has fewer tokens.
  if (inferred?.shares && inferred.tokens === tokens) return inferred.shares;
  return editShares(left > 0 ? shares! : [...alpha], targets);
}

function editDocument(document: RunDocument, model: TopicModel): RunDocument {
  if (document.shares === null) return document;
  const shares = editedShares(document, model);
  const topic = shares.indexOf(Math.max(...shares));
  roundShares(shares);
  return { ...document, topic, shares };
}

/**
 * Merges and drops a run's topics, without its input, and writes the result as a new run folder. A
 * merged topic takes the lowest of its numbers, and all other topics keep theirs.
 *
 * @param path The run folder, which is left unchanged.
 * @param options The topics to merge and to drop, and the new folder.
 *
 * @example Merge two topics
 * ```ts
 * import assert from "node:assert/strict";
 * import { editRun, trainRun } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${folder}/in.txt`, "tide sail\noven flour\nsun moon\n");
 * await trainRun(`${folder}/in.txt`, { topics: 3, out: `${folder}/run` });
 * const edited = await editRun(`${folder}/run`, { merge: [[0, 1]], out: `${folder}/edited` });
 *
 * assert.deepEqual(edited.record.topicSummaries.map(({ topic }) => topic), [0, 2]);
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export async function editRun(path: string, options: EditRunOptions): Promise<Run> {
  check(options, EDIT_RUN, "edit the run");
  const edit = pick(options, EDIT);
  const { signal, onNotice } = options;
  if (!edit.merge?.length && !edit.drop?.length) {
    throw new OptionError(
      "Cannot edit the run as no change is given: " +
        `use ${optionName("merge")} or ${optionName("drop")}`,
    );
  }
  const run = await openRun(path, { onNotice });
  const manifest = await readManifest(run.path);
  const model = run.model.edit(edit);
  const parts = {
    record: run.record,
    saved: await openDocuments(run.path, run.model, run.record),
    view: manifest.view ?? {},
    effects: manifest.effects ?? [],
  };
  const hasNoText = parts.view.excerpts === false;
  const { saved, view, ...old } = hasNoText ? await partsWithoutText(parts, options) : parts;
  const oldExcerpts = hasNoText ? undefined : await readExcerpts(run, manifest);

  using folder = await RunFolder.create(options);
  await checkDestination(folder, RUN_FILES, [run.path]);
  await model.prepare();
  const table = new MemoryTable(model, outputColumns(saved.columns));
  const excerpted = new Map<number, number[] | null>(
    oldExcerpts?.flat().map(({ position }) => [position, null]),
  );
  async function* documents(): AsyncGenerator<RunDocument[]> {
    let position = 0;
    for await (const row of saved.read(signal)) {
      const document = editDocument(row, model);
      table.add(document);
      if (excerpted.has(position)) excerpted.set(position, document.shares);
      position++;
      yield [document];
    }
  }
  const tally = await writeDocuments(folder, model, { ...saved, hasNames: true }, documents());
  await folder.keepOnly([FILES.documents]);

  const bytes = model.toBytes();
  const record: RunRecord = {
    ...await recordEdit(old.record, model, edit),
    documentsLed: tally.led,
    checksums: { model: await checksumOf(bytes), documents: tally.checksum },
  };
  const excerpts = oldExcerpts && await editExcerpts(
    oldExcerpts,
    model,
    (position) => excerpted.get(position) ?? null,
    oldExcerpts.length > model.topicCount ? "all" : view.excerpts || undefined,
  );
  const effects = [];
  for (const earlier of old.effects) {
    const asked = { ...optionsOf(earlier), dateOrder: view.dateOrder, signal };
    effects.push(await estimateEffects(table, asked));
  }
  await folder.write(FILES.model, bytes);
  if (excerpts) await saveExcerpts(folder, excerpts);
  await folder.write(FILES.record, jsonFile(record));
  await writeViews(folder, { model, record, view, table, excerpts, effects }, options);
  return await openRun(folder.name);
}
