import { OptionError, optionName, quoteSome } from "../../internal/errors.ts";
import { BREAKDOWNS } from "../option_table.ts";
import { check } from "../../internal/options/option.ts";
import { regress } from "../regression/regression.ts";
import type { Breakdown, Grouping, Period } from "./breakdown.ts";
import { type Clusters, countGroups, scanWithClusters } from "./clusters.ts";
import { groupCourses } from "./courses.ts";
import { type DateOrder, readDate } from "../../corpus/rows/dates.ts";
import { BLANK, groupKey } from "../../internal/labels.ts";
import { groupByValue } from "./groups.ts";
import { groupByPeriod, periodAt } from "./periods.ts";
import { checkTable, findColumn, type ShareTable } from "./table.ts";

/** Options of {@linkcode breakdowns}. Columns are found whatever their letter case. */
export interface BreakdownOptions {
  /** The columns whose values are groups. */
  readonly by?: string | readonly string[];
  /** The column of years or dates. */
  readonly time?: string;
  /** The length of the periods. By default, one that suits the span of the dates. */
  readonly period?: Period;
  /** The order in dates such as 03/04/2024. By default, the one that the other dates prove. */
  readonly dateOrder?: DateOrder;
  /** The column by which documents come in clusters, or `"none"`. By default it is looked for. */
  readonly cluster?: string;
  /** Ends the work, with the signal's reason. */
  readonly signal?: AbortSignal;
}

/**
 * Gives each topic's mean share by group and by period, with 95% intervals. When another column
 * shows that documents come in clusters, such as speakers within parties, the intervals allow for it.
 *
 * @param table The documents' shares and columns.
 * @param options The columns of groups, of dates and of clusters.
 * @returns A breakdown for each column of `by`, and then one for `time`. With both, each of
 * the former has its groups' courses over time as `over`.
 * @throws {RangeError} When a column is missing, has over 2,000 groups, or has unreadable dates.
 *
 * @example Find that speeches cluster by speaker
 * ```ts
 * import assert from "node:assert/strict";
 * import { breakdowns } from "@polya/lda";
 *
 * const rows = Array.from({ length: 120 }, (_, speech) => {
 *   const speaker = speech % 12, share = 0.2 + speaker / 20 + speech / 1000;
 *   return { values: [speaker < 6 ? "Left" : "Right", `${speaker}`], shares: [share, 1 - share] };
 * });
 * const table = { columns: ["party", "speaker"], topicCount: 2, rows: () => rows };
 * const [{ cluster, groups }] = await breakdowns(table, { by: "party" });
 *
 * assert.equal(cluster, "speaker");
 * assert.deepEqual(groups.map(({ label, clusters }) => [label, clusters]), [["Left", 6], ["Right", 6]]);
 * ```
 */
export async function breakdowns(
  table: ShareTable,
  options: BreakdownOptions,
): Promise<Breakdown[]> {
  checkTable(table, "break shares down");
  check(options, BREAKDOWNS, "break shares down");
  const { by = [], time, signal } = options;
  checkPeriod(options.period, time);
  const byColumns = [...new Set([by].flat().map((name) => findColumn(table, name)))];
  const needed = [...byColumns, ...time === undefined ? [] : [findColumn(table, time)]];
  if (needed.length === 0) return [];
  const scan = await scanWithClusters(table, needed, options);
  if (scan.columns[needed[0]]!.codes.length === 0) return [];

  const groupings = needed.map((index, place) => {
    const column = scan.columns[index]!;
    const isTime = place === byColumns.length;
    const grouping = isTime ? groupByPeriod(column, options) : groupByValue(column);
    // An author with some blank values still keeps to one group.
    const blank = grouping.groups.findIndex(({ label }) => label === BLANK);
    const codes = grouping.parts.codes.map((group) => group === blank ? -1 : group);
    return { grouping, clusters: scan.clustersFor({ ...grouping.parts, codes }, index, isTime) };
  });
  const periods = groupings[byColumns.length]?.grouping;
  const blanks: ReturnType<typeof blankBreakdown>[] = [];
  const add = (grouping: Grouping, clusters: Clusters | null): Breakdown => {
    blanks.push(blankBreakdown(table, grouping, clusters));
    return blanks.at(-1)!.breakdown;
  };
  const results = groupings.map(({ grouping, clusters }) => {
    const breakdown = add(grouping, clusters);
    if (!periods || periods.column === grouping.column) return breakdown;
    // A course has its group's clusters: those of the periods may be the groups themselves.
    const courses = groupCourses(grouping, periods, table.topicCount);
    // Its own notes would repeat its groups', and list every period with one document.
    const over = { ...add(courses, clusters), notes: courses.notes };
    return { ...breakdown, notes: [...breakdown.notes, ...over.notes], over };
  });
  await regress(table, blanks.map(({ design }) => design), (design, group, topic, result) => {
    const { mean, low, high } = blanks[design].breakdown.groups[group];
    mean[topic] = result.estimate;
    if (low) low[topic] = result.low ?? 0;
    if (high) high[topic] = result.high ?? 1;
  }, signal);
  return results;
}

/** A breakdown whose shares are all 0, and the design of the regression that fills them in. */
function blankBreakdown(
  { topicCount, removed = [] }: ShareTable,
  { parts, ...grouping }: Grouping,
  clusters: Clusters | null,
) {
  const { sizes, notes } = countGroups(parts, clusters);
  const zeros = (): number[] => Array(topicCount).fill(0);
  const groups = sizes.map((size, group) => {
    const isLone = (size.clusters ?? size.documents) === 1;
    return {
      ...grouping.groups[group],
      ...size,
      mean: zeros(),
      low: isLone ? null : zeros(),
      high: isLone ? null : zeros(),
    };
  });
  const lone = groups.filter(({ low }) => !low).map(({ label }) => label);
  if (lone.length > 0) {
    notes.push(
      `There is no interval for ${quoteSome(lone, 5)}, as a single ` +
        `${clusters ? "cluster" : "document"} does not show how much shares vary.`,
    );
  }
  const cluster = clusters?.column ?? null;
  return {
    design: { terms: [], strata: parts, clusters },
    breakdown: { ...grouping, notes: [...grouping.notes, ...notes], groups, cluster, removed },
  };
}

/** Refuses a period that no column of dates is there to be cut into. */
export function checkPeriod(period: string | undefined, time: string | false | undefined): void {
  if (!period || time) return;
  throw new OptionError(
    `Cannot use ${optionName("period")} without dates: give their column as ${optionName("time")}`,
  );
}

/** Makes a function that gives the index of a value's group or period in a breakdown, or -1. */
export function groupFinder(
  { groups, period, dateOrder = "mdy" }: Breakdown,
): (value: string) => number {
  const indexOf = new Map(
    groups.map(({ label }, index) => [period ? label : groupKey(label), index]),
  );
  return (value) => {
    if (period === null) return indexOf.get(groupKey(value)) ?? -1;
    const date = readDate(value)[dateOrder];
    return (date && indexOf.get(periodAt(period, date.time).label)) ?? -1;
  };
}
