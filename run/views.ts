// The files that show a run: topics.csv, the tables by group and period, and the report.

import { estimateEffects, optionsOf } from "../analysis/effects/effects.ts";
import { effectRows, type Effects } from "../analysis/effects/result.ts";
import { type Excerpt, mergeExcerpts } from "../analysis/excerpts/finder.ts";
import { type Breakdown, breakdownRows } from "../analysis/groups/breakdown.ts";
import { type BreakdownOptions, breakdowns } from "../analysis/groups/breakdowns.ts";
import type { ShareTable } from "../analysis/groups/table.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import { BREAKDOWNS } from "../analysis/option_table.ts";
import { pick } from "../internal/options/option.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { csvFile } from "../report/csv.ts";
import { formatNames } from "../report/names_file.ts";
import { renderReport } from "../report/report.ts";
import { FILES, tableNames } from "./files.ts";
import type { RunFolder } from "./folder.ts";
import type { View } from "./options.ts";
import type { MemoryTable } from "./memory_table.ts";
import { topicsCsv } from "./topics_csv.ts";

/** What the views are made from. */
export interface ViewSource {
  /** The model, with its names. */
  readonly model: TopicModel;
  readonly record: RunRecord;
  readonly view: View;
  /** The documents. Only groups, periods and effects need any. */
  readonly table: MemoryTable;
  readonly excerpts?: Excerpt[][];
  readonly effects?: readonly Effects[];
}

/** Whether a view shows shares by group or period. */
export function hasBreakdowns({ by, time }: View): boolean {
  return Boolean(by || time);
}

/** The shares by group and period that a view asks for. */
export async function breakdownsOf(
  table: ShareTable,
  view: View,
  signal?: AbortSignal,
): Promise<Breakdown[]> {
  const time = view.time || undefined;
  const asked = { ...view, by: view.by || undefined, time, period: time && view.period, signal };
  return await breakdowns(table, pick(asked, BREAKDOWNS) as BreakdownOptions);
}

/** The name of each breakdown's table. */
export function breakdownFiles(all: readonly Breakdown[]): string[] {
  const columns = all.map(({ period, column }) => `${period ? "over" : "by"}-${column}`);
  return tableNames("shares", columns);
}

/** The name of the table of each result of `effects`. */
export function effectFiles(effects: readonly Effects[]): string[] {
  return tableNames("effects-by", effects.map(({ by }) => by));
}

/** Writes the views, and records in the manifest what they show. */
export async function writeViews(
  folder: RunFolder,
  source: ViewSource,
  { signal, onNotice }: NoticeOptions & { readonly signal?: AbortSignal },
): Promise<void> {
  const { model, record, view, table } = source;
  const { names } = model;
  const effects: Effects[] = [];
  for (const saved of source.effects ?? []) {
    // Release 0.2.0 saved no sizes of groups, and tests that were too bold for small ones.
    const options = { ...optionsOf(saved), dateOrder: view.dateOrder, signal };
    effects.push(saved.groups ? saved : await estimateEffects(table, options));
  }
  const all = await breakdownsOf(table, view, signal);
  const count = view.excerpts || undefined;
  const page = await renderReport({
    model,
    effects,
    run: record,
    columnsOf: table.columnsOf,
    excerpts: source.excerpts && mergeExcerpts([source.excerpts], count),
    groups: all.filter(({ period }) => period === null),
    time: all.find(({ period }) => period !== null),
  });
  const contents = new Map<string, string>([
    [FILES.report, page],
    [FILES.topics, await topicsCsv(folder.path, model, record)],
  ]);
  breakdownFiles(all).forEach((file, index) =>
    contents.set(file, csvFile(breakdownRows(all[index], names)))
  );
  effectFiles(effects).forEach((file, index) =>
    contents.set(file, csvFile(effectRows(effects[index], names)))
  );
  if (names.some(Boolean) || folder.manifest.files.includes(FILES.names)) {
    const rows = record.topicSummaries
      .map(({ topic, words }) => ({ topic, name: names[topic] ?? "", words }));
    contents.set(FILES.names, formatNames(rows));
  }
  await folder.claim([...contents.keys()]);
  for (const [file, content] of contents) await folder.write(file, content);
  await folder.update({ view, effects, names });
  for (const note of new Set(all.flatMap(({ notes }) => notes))) onNotice?.(note);
}
