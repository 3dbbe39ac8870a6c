// The files that show a run: the report, and the tables of its topics.

import { effectRows, type Effects } from "../analysis/effects/result.ts";
import { questionOf } from "../internal/effect_units.ts";
import { type Excerpt, mergeExcerpts } from "../analysis/excerpts/finder.ts";
import { type Breakdown, breakdownRows } from "../analysis/groups/breakdown.ts";
import { type BreakdownOptions, breakdowns } from "../analysis/groups/breakdowns.ts";
import type { ShareTable } from "../analysis/groups/table.ts";
import { BREAKDOWNS } from "../analysis/option_table.ts";
import { type Wording, wordingRows } from "../analysis/wording/result.ts";
import { pick } from "../internal/options/option.ts";
import { csvFile } from "../report/csv.ts";
import { formatNames } from "../report/names_file.ts";
import { renderReport } from "../report/report.ts";
import type { Answers } from "./answers.ts";
import { FILES } from "./files.ts";
import type { Manifest, RunFolder } from "./folder.ts";
import type { MemoryTable } from "./memory_table.ts";
import type { View } from "./options.ts";
import type { RunContents } from "./save.ts";
import { readTable, topicRows } from "./topics_csv.ts";

/** A table's file, and its rows. */
type Table = [file: string, rows: Iterable<(string | number)[]>];

/** The shares by group and period that a view asks for. */
export function breakdownsOf(
  table: ShareTable,
  view: View,
  signal?: AbortSignal,
): Promise<Breakdown[]> {
  const time = view.time || undefined;
  const asked = { ...view, by: view.by || undefined, time, period: time && view.period, signal };
  return breakdowns(table, pick(asked, BREAKDOWNS) as BreakdownOptions);
}

/** Names tables for their columns, unlike each other and earlier files on any file system. */
function named(prefix: string, tables: readonly Table[], earlier: readonly string[]): Table[] {
  // macOS takes names for one if they differ only in case, or in how accents are encoded.
  const fold = (file: string): string => file.toUpperCase().normalize();
  const taken = new Set<string>();
  const isTaken = (file: string): boolean =>
    taken.has(fold(file)) ||
    !earlier.includes(file) && earlier.some((other) => fold(other) === fold(file));
  return tables.map(([column, rows]) => {
    const stem = [...column.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "_")].slice(0, 50).join("");
    let file = `${prefix}-${stem}.csv`;
    while (isTaken(file)) file = file.replace(/\.csv$/, "_.csv");
    taken.add(fold(file));
    return [file, rows];
  });
}

/** The tables that are named for a column. Each kind is one entry here. */
export function columnTables(
  { manifest: { files } }: RunFolder,
  groups: readonly Breakdown[],
  effects: readonly Effects[],
  names: readonly (string | null)[] = [],
  wording: readonly Wording[] = [],
): Table[] {
  const stemOf = ({ period, column }: Wording | Breakdown): string =>
    `${period ? "over" : "by"}-${column}`;
  return [
    ...named(
      "shares",
      groups.flatMap((each) => {
        const { over } = each;
        const own: Table = [stemOf(each), breakdownRows(each, names)];
        return over ? [own, [`${own[0]}-over-${over.column}`, breakdownRows(over, names)]] : [own];
      }),
      files,
    ),
    ...named("words", wording.map((each) => [stemOf(each), wordingRows(each, names)]), files),
    ...named("effects", effects.map((each) => [questionOf(each), effectRows(each, names)]), files),
  ];
}

/** The text of each file that shows a run, by the file's name. */
export async function renderViews(
  folder: RunFolder,
  { model, record, view, addedColumns = [] }: RunContents,
  table: MemoryTable,
  { groups, effects, wording }: Answers,
  excerpts?: Excerpt[][],
): Promise<Map<string, string>> {
  const { names } = model;
  const files = new Map([[
    FILES.topics as string,
    csvFile(topicRows(record, names, addedColumns)),
  ]]);
  for (const [file, rows] of columnTables(folder, groups, effects, names, wording)) {
    files.set(file, csvFile(rows));
  }
  const report = await renderReport({
    model,
    renames: countRenames(folder.manifest, names),
    effects,
    wording,
    run: record,
    columnsOf: table.columnsOf,
    excerpts: excerpts && mergeExcerpts([excerpts], view.excerpts || undefined),
    groups: groups.filter(({ period }) => period === null),
    time: groups.find(({ period }) => period !== null),
  });
  files.set(FILES.report, report);
  if (names.some(Boolean) || folder.manifest.files.includes(FILES.names)) {
    const rows = record.topicSummaries.map((summary) => ({
      ...summary,
      name: names[summary.topic],
    }));
    files.set(FILES.names, formatNames(rows));
  }
  return files;
}

/** How often each topic's name will have changed once these names are saved. */
export function countRenames(saved: Manifest, names: readonly (string | null)[]): number[] {
  const { renames = [], names: earlier = names } = saved;
  return names.map((name, topic) => (renames[topic] ?? 0) + Number(name !== earlier[topic]));
}

/** Gives today's names to a table that an earlier report wrote. */
export async function renameTopicsIn(
  folder: RunFolder,
  file: string,
  names: readonly (string | null)[],
): Promise<void> {
  const [header = [], ...rows] = await readTable(folder.path, file);
  const place = header.indexOf("name");
  if (place < 0) return;
  for (const row of rows) row[place] = names[Number(row[header.indexOf("topic")])] ?? "";
  await folder.write(file, csvFile([header, ...rows]));
}
