// Writing a finished run's tables and report again, without its input.

import { join } from "node:path";
import type { Effects, EffectsOptions } from "../analysis/effects/effects.ts";
import { type Excerpt, ExcerptFinder } from "../analysis/excerpts/finder.ts";
import type { ExcerptCount } from "../analysis/excerpts/ranking.ts";
import { checkPeriod } from "../analysis/groups/breakdowns.ts";
import { EFFECTS } from "../analysis/option_table.ts";
import { OptionError, optionName, quote } from "../internal/errors.ts";
import { check, omit, pick, settingsOf } from "../internal/options/option.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import { visitDocuments } from "./documents_csv.ts";
import { FILES } from "./files.ts";
import { RunFolder } from "./folder.ts";
import { runWithoutText } from "./no_text.ts";
import { finishedFolder, loadRun } from "./open.ts";
import { EFFECTS_RUN, REPORT, VIEW } from "./option_table.ts";
import type { NameOptions, View } from "./options.ts";
import { type RunContents, saveRun } from "./save.ts";
import { TextSpool } from "./text_spool.ts";
import { columnTables } from "./views.ts";

/** Options of {@linkcode writeReport}. One that is left out stays as it last was. */
export interface ReportOptions extends View, NameOptions {
  /** With false, the charts and tables of {@linkcode writeEffects} are removed. */
  readonly effects?: boolean;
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
  check(options, REPORT, "write the report");
  using folder = await RunFolder.open(finishedFolder(path));
  let run = await loadRun(folder.name, options);
  const time = options.time ?? run.view.time;
  checkPeriod(options.period, time);
  // A period and an order of dates that were chosen for one column may not suit another.
  const kept = time === run.view.time ? run.view : omit(run.view, "period", "dateOrder");
  run = { ...run, view: { ...kept, ...settingsOf(options, VIEW) } };

  let changed: string[] = [];
  let staleTables: string | undefined;
  if (options.effects === false) {
    run = { ...run, effects: [] };
    staleTables = "effects";
  }
  const count = options.excerpts;
  // Only when it is asked for anew, as the user may since have added columns of their own.
  if (count === false) {
    run = await runWithoutText(run, options);
    changed = [FILES.record, FILES.model];
    // Any table of an earlier report may be by a column of text.
    staleTables = "";
  } else if (count && !suffices(await run.excerpts(), count, run)) {
    const excerpts = await findExcerpts(folder, run, count);
    run = { ...run, excerpts: () => Promise.resolve(excerpts) };
    changed = [FILES.excerpts];
  }
  await saveRun(folder, run, { ...options, changed, staleTables });
  if (count === false) options.onNotice?.("Removed the documents' text from the run folder.");
  return join(folder.name, FILES.report);
}

/**
 * Estimates differences, slopes, trends or bearings on an outcome in a run's documents, as
 * {@linkcode estimateEffects} does. It writes `effects-….csv`, and adds a chart to the report.
 *
 * @param path The run folder.
 * @param options The columns to ask about, and the columns to hold equal.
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
  const { signal, onNotice } = options;
  const run = await loadRun(folder.name, { signal });
  const asked = [...run.effects, { options: pick(options, EFFECTS) }];
  await saveRun(folder, { ...run, effects: asked }, { changed: [], signal });
  const effects = folder.manifest.effects!;
  const [file] = columnTables(folder, [], effects).at(-1)!;
  onNotice?.(`Saved in ${quote(join(folder.name, file))}, and charted in ${FILES.report}.`);
  return effects.at(-1)!;
}

/** Whether saved excerpts are enough to show so many for each topic. */
function suffices(
  saved: Excerpt[][] = [],
  count: ExcerptCount,
  { model, documents }: RunContents,
): boolean {
  // When all documents are kept, one more list holds the empty ones.
  const hasAll = saved.length > model.topicCount;
  if (count !== "all") return !hasAll && saved.some(({ length }) => length >= count);
  // An earlier release cut long documents shorter.
  return hasAll &&
    !(documents.hasText && saved.flat().some((one) => one.cutBefore || one.cutAfter));
}

/** Chooses excerpts anew from the texts in documents.csv. */
async function findExcerpts(
  folder: RunFolder,
  { model, record, documents }: RunContents,
  count: ExcerptCount,
): Promise<Excerpt[][]> {
  if (!documents.hasText) {
    throw new OptionError(
      `Cannot use ${optionName("excerpts", count)} as ${quote(folder.name)} ` +
        "does not hold the documents' text: give it when you train",
    );
  }
  const ids: string[] = [];
  using texts = new TextSpool(folder.path);
  await visitDocuments(documents, ({ id, text }) => {
    ids.push(id);
    texts.add(text!);
  });
  await model.prepare();
  const finder = new ExcerptFinder({
    model,
    deadTopics: record.deadTopics,
    excerpts: count,
    idOf: (document) => ids[document],
    textOf: (document) => texts.get(document),
  });
  await visitDocuments(documents, (document, position) => finder.add(position, document));
  return finder.finish();
}
