import { indexOfLargest } from "../internal/largest.ts";
import { editExcerpts } from "../analysis/excerpts/edit.ts";
import { recordEdit } from "../analysis/scores/run_record.ts";
import { OptionError, optionName } from "../internal/errors.ts";
import { check, pick } from "../internal/options/option.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import { confidenceOf } from "../model/confidence.ts";
import { EDIT, editShares, shareLeft, type TopicEdit } from "../model/edit.ts";
import { roundConfidence } from "../model/shares.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { mapDocuments, outputColumns, roundShares, type RunDocument } from "./documents_csv.ts";
import { RUN_FILES } from "./files.ts";
import { RunFolder } from "./folder.ts";
import { leadingCode } from "./hand_coder.ts";
import { checkDestination } from "./inputs.ts";
import { withNames } from "./names.ts";
import { runWithoutText } from "./no_text.ts";
import { finishedFolder, loadRun, type Run } from "./open.ts";
import { EDIT_RUN } from "./option_table.ts";
import type { FolderOptions } from "./options.ts";
import { saveRun } from "./save.ts";
import { inMemory } from "./tokens_file.ts";

/** Options of {@linkcode editRun}. */
export interface EditRunOptions extends TopicEdit, FolderOptions, NoticeOptions {
  /** Ends the work, with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Below this share in the topics that are left, six decimals are too few to scale up. */
const MIN_SHARE_LEFT = 0.1;

function editedShares({ shares, tokens, text }: RunDocument, model: TopicModel): number[] {
  const { targets, trained: { alpha } } = model;
  const left = shareLeft(shares!, targets);
  const inferred = left < MIN_SHARE_LEFT && text ? model.infer(text) : undefined;
  // A text that was cut to fit its cell has fewer tokens.
  if (inferred?.shares && inferred.tokens === tokens) return inferred.shares;
  return editShares([...left > 0 ? shares! : alpha], targets);
}

function editDocument(document: RunDocument, model: TopicModel): RunDocument {
  if (document.shares === null) return document;
  const { targets, coding } = model;
  const left = shareLeft(document.shares, targets);
  if (left === 0 && document.tokens === 0) {
    return { ...document, topic: null, shares: null, confidence: null };
  }
  const isHandCoded = document.confidence === 1 && left > 0;
  const shares = isHandCoded ? editShares(document.shares, targets) : editedShares(document, model);
  const topic = isHandCoded
    ? leadingCode(shares, targets[document.topic!])
    : indexOfLargest(shares);
  roundShares(shares);
  if (!coding || isHandCoded) return { ...document, topic, shares };
  // The rest of what a confidence depends on is not in the table, and an edit does not change it.
  const change = confidenceOf(coding, { ...document, shares }) /
    confidenceOf(coding, { ...document, shares: document.shares });
  const confidence = roundConfidence(document.confidence! * left * change || 0);
  return { ...document, topic, shares, confidence };
}

/** Each topic's name or note after an edit. A merged topic has those of all its parts. */
function joinParts(cells: readonly (string | null)[], { targets }: TopicModel): string[] {
  return targets.map((_, topic) => {
    const parts = cells.filter((cell, part) => cell && targets[part] === topic);
    return [...new Set(parts)].join(" / ");
  });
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
  if (!edit.merge?.length && !edit.drop?.length) {
    throw new OptionError(
      "Cannot edit the run as no change is given: " +
        `use ${optionName("merge")} or ${optionName("drop")}`,
    );
  }
  const source = finishedFolder(path);
  let run = await loadRun(source, options);
  const edited = run.model.edit(edit);
  const model = withNames(edited, joinParts(run.model.names, edited).map((name) => name || null));
  if (run.view.excerpts === false) run = await runWithoutText(run, options);
  const excerpts = await run.excerpts();
  const count = excerpts && excerpts.length > model.topicCount ? "all" : run.view.excerpts;
  // A damaged file must be found before anything is written.
  const tokens = run.tokens && await inMemory(run.tokens);

  using folder = await RunFolder.create(options);
  await checkDestination(folder, RUN_FILES, source, options);
  await model.prepare();
  const excerpted = new Map<number, number[] | null>(
    excerpts?.flat().map(({ position }) => [position, null]),
  );
  const columns = outputColumns(run.documents.columns, !!model.coding);
  return await saveRun(folder, {
    model,
    modelFile: model.toBytes(),
    record: recordEdit(run.record, model, edit),
    view: run.view,
    tokens,
    documents: mapDocuments({ ...run.documents, columns }, (row, position) => {
      const document = editDocument(row, model);
      if (excerpted.has(position)) excerpted.set(position, document.shares);
      return document;
    }),
    excerpts: async () =>
      excerpts &&
      await editExcerpts(excerpts, model, (position) =>
        excerpted.get(position)!, count || undefined),
    effects: run.effects.map(({ options }) => ({ options })),
    addedColumns: run.addedColumns?.map(({ header, cells }) => ({
      header,
      cells: joinParts(cells, model),
    })),
  }, { ...options, isNew: true, changed: RUN_FILES });
}
