// Writing a finished run's tables and report again, without its input.

import { checkPeriod } from "../analysis/groups/breakdowns.ts";
import { join } from "node:path";
import { type Effects, type EffectsOptions, estimateEffects } from "../analysis/effects/effects.ts";
import type { Excerpt } from "../analysis/excerpts/finder.ts";
import { OptionError, optionName, quote } from "../internal/errors.ts";
import { EFFECTS } from "../analysis/option_table.ts";
import { check, omit, pick, settingsOf } from "../internal/options/option.ts";
import { EFFECTS_RUN, OPEN, VIEW } from "./option_table.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import { type RunDocument, Tally, writeDocuments } from "./documents_csv.ts";
import { findExcerpts, readExcerpts, saveExcerpts } from "./excerpts.ts";
import { FILES } from "./files.ts";
import { RunFolder } from "./folder.ts";
import { partsWithoutText, removeText, type RunParts } from "./no_text.ts";
import { finishedFolder, openRun, type Run } from "./open.ts";
import type { NameOptions, View } from "./options.ts";
import { openDocuments } from "./saved_documents.ts";
import { MemoryTable } from "./memory_table.ts";
import { effectFiles, hasBreakdowns, writeViews } from "./views.ts";

/** Options of {@linkcode writeReport}. One that is left out stays as it last was. */
export interface ReportOptions extends View, NameOptions {
  /** Ends the work, with the signal's reason. */
  readonly signal?: AbortSignal;
}

/**
 * Writes a run's report and tables again, with other names, groups, periods or excerpts.
 *
 * @param path The run folder.
 * @param options What to change. With `excerpts: false`, all text is removed from the folder.
 * @returns The report's path.
 *
 * @example Add groups to a run
 * ```ts
 * import assert from "node:assert/strict";
 * import { trainRun, writeReport } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir(), out = `${folder}/run`;
 * await Deno.writeTextFile(`${folder}/in.csv`, "text,shop\ntide sail,North\noven flour,South\n");
 * await trainRun(`${folder}/in.csv`, { topics: 2, out });
 * const report = await writeReport(out, { by: "shop" });
 *
 * assert.match(await Deno.readTextFile(report), /North/);
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export async function writeReport(path: string, options: ReportOptions = {}): Promise<string> {
  check(options, VIEW, "write the report");
  using folder = await RunFolder.open(finishedFolder(path));
  await refresh(folder, options);
  return join(folder.name, FILES.report);
}

/**
 * Estimates how each topic's share differs between groups of a run's documents, as
 * {@linkcode estimateEffects} does. It writes `effects-by-….csv`, and adds a chart to the report.
 *
 * @param path The run folder.
 * @param options The groups to compare, and the columns to hold equal.
 *
 * @example Compare two shops
 * ```ts
 * import assert from "node:assert/strict";
 * import { trainRun, writeEffects } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir(), out = `${folder}/run`;
 * const rows = "tide sail,North\ntide sail tide,North\noven flour,South\nflour oven oven,South\n";
 * await Deno.writeTextFile(`${folder}/in.csv`, `text,shop\n${rows}`);
 * await trainRun(`${folder}/in.csv`, { topics: 2, out });
 * const { effects } = await writeEffects(out, { by: "shop" });
 *
 * assert.deepEqual([effects[0].group, effects[0].baseline], ["South", "North"]);
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export async function writeEffects(
  path: string,
  options: EffectsOptions & NoticeOptions,
): Promise<Effects> {
  check(options, EFFECTS_RUN, "estimate effects");
  using folder = await RunFolder.open(finishedFolder(path));
  const asked = { dateOrder: folder.manifest.view?.dateOrder, ...pick(options, EFFECTS) };
  const added = (await refresh(folder, { signal: options.signal }, asked))!;
  const files = effectFiles(folder.manifest.effects!);
  options.onNotice?.(
    `Saved in ${quote(join(folder.name, files.at(-1)!))}, and charted in ${FILES.report}.`,
  );
  return added;
}

/** Brings a folder's files up to date with its names and some options, and adds any effects. */
async function refresh(
  folder: RunFolder,
  options: ReportOptions,
  asked?: EffectsOptions,
): Promise<Effects | undefined> {
  const run = await openRun(folder.name, pick(options, OPEN));
  const { model } = run;
  const { signal } = options;
  const last = folder.manifest.view ?? {};
  checkPeriod(options.period, options.time ?? last.time);
  // A period and an order of dates that were chosen for one column may not suit another.
  const isSameTime = (options.time ?? last.time) === last.time;
  const kept = isSameTime ? last : omit(last, "period", "dateOrder");
  const parts: RunParts = {
    record: run.record,
    saved: await openDocuments(run.path, model, run.record),
    view: { ...kept, ...omit(settingsOf(options, VIEW), "names") },
    effects: folder.manifest.effects ?? [],
  };
  // Only when it is asked for anew, as the user may since have added columns of their own.
  const removesText = options.excerpts === false;
  const { saved, view, ...rest } = removesText ? await partsWithoutText(parts, options) : parts;
  const table = new MemoryTable(model, saved.columns);
  const tally = new Tally(model.topicCount);
  for await (const document of saved.read(signal)) {
    tally.add(document);
    if (asked || hasBreakdowns(view) || rest.effects.length > 0) table.add(document);
  }
  const added = asked && await estimateEffects(table, asked);
  const effects = rest.effects.filter(({ by }) => by !== added?.by);
  if (added) effects.push(added);

  const hasText = saved.hasText && view.excerpts !== false;
  let excerpts = view.excerpts === false ? undefined : await readExcerpts(run, folder.manifest);
  const isChosenAnew = options.excerpts && !suffices(excerpts, options.excerpts, run);
  if (isChosenAnew && !hasText) {
    throw new OptionError(
      `Cannot use ${optionName("excerpts", options.excerpts)} as ${quote(folder.name)} ` +
        "does not hold the documents' text: give it when you train",
    );
  }
  if (isChosenAnew) excerpts = await findExcerpts(run, options.excerpts);

  if (removesText) await removeText(folder, rest.record.columnsLeftOut!);
  const record = { ...rest.record, documentsLed: tally.led };
  await writeViews(folder, { model, record, view, table, excerpts, effects }, options);
  if (isChosenAnew) await saveExcerpts(folder, excerpts!);
  if (removesText || saved.hasOldNames || hasText !== saved.hasText) {
    await writeDocuments(folder, model, { ...saved, hasText }, oneByOne(saved.read(signal)));
  }
  if (removesText) options.onNotice?.("Removed the documents' text from the run folder.");
  return added;
}

/** Whether saved excerpts are enough to show so many for each topic. */
function suffices(saved: Excerpt[][] | undefined, count: number | "all", { model }: Run): boolean {
  if (saved === undefined) return false;
  // When all documents are kept, one more list holds the empty ones.
  const hasAll = saved.length > model.topicCount;
  return count === "all" ? hasAll : !hasAll && saved.some(({ length }) => length >= count);
}

async function* oneByOne(documents: AsyncIterable<RunDocument>): AsyncGenerator<RunDocument[]> {
  for await (const document of documents) yield [document];
}
