import type { Breakdown } from "../../analysis/groups/breakdown.ts";
import { countOf } from "../../internal/format.ts";
import { BLANK, foldLabel, MISSING } from "../../internal/labels.ts";
import type { Child } from "./dom.ts";
import { hint } from "./parts.ts";
import { d3 } from "./plot.ts";
import { intervalChart, isMany } from "./row_charts.ts";
import { pointsOf, SHARE_AXIS } from "./share_points.ts";
import type { ReportState } from "./state.ts";
import { countCell, numbers, shareCell, table } from "./table.ts";
import { timeChart } from "./time_chart.ts";

type Groups = Breakdown["groups"];

const SIZES = { small: { eachEnd: 5, height: 190 }, large: { eachEnd: 12, height: 240 } };
/** The highest and the lowest of many groups would otherwise be the smallest, by chance alone. */
const ENOUGH_DOCUMENTS = 20;

export function breakdownTitle({ column, period }: Breakdown): string {
  return period === null ? `By ${column}` : `Over time (${column})`;
}

/** What the intervals are, and what they assume. */
export function describeIntervals({ cluster }: Pick<Breakdown, "cluster">): string {
  return cluster
    ? `95% intervals allow for clusters of documents with the same ${cluster}.`
    : "95% intervals take the documents as independent.";
}

/** The groups that are large enough to mean something, or else the `count` largest. */
export function largeGroups(groups: Groups, count: number): Groups {
  const sizes = d3.sort(groups.map(({ documents }) => documents), d3.descending);
  // Where all groups are small, one of a usual size counts.
  const least = Math.min(ENOUGH_DOCUMENTS, d3.mean(sizes)! / 2, sizes[count - 1] ?? 0);
  return groups.filter(({ documents }) => documents >= least);
}

/** The groups that a chart chooses from: all of them if they fit, with the likes of NA last. */
function drawnGroups({ groups }: Breakdown, eachEnd: number): Groups {
  const all = isMany(groups, eachEnd) ? largeGroups(groups, 2 * eachEnd) : groups;
  return d3.sort(all, isMissing);
}

export function isMissing({ label }: Groups[number]): boolean {
  return label === BLANK || MISSING.test(foldLabel(label));
}

/** What a reader of a chart needs to know: which groups it shows, and what its intervals assume. */
export function describeChart(breakdown: Breakdown, size: keyof typeof SIZES): string {
  const intervals = describeIntervals(breakdown);
  if (breakdown.period !== null) return intervals;
  const { eachEnd } = SIZES[size];
  const large = drawnGroups(breakdown, eachEnd);
  const least = d3.min(large, ({ documents }) => documents);
  return [
    isMany(large, eachEnd) &&
    `The ${eachEnd} highest and ${eachEnd} lowest of ${countOf(large.length, "group")}.`,
    large.length < breakdown.groups.length && `Groups of under ${least} documents are not drawn.`,
    `A group has n documents. ${intervals}`,
  ].filter(Boolean).join(" ");
}

/** One topic's mean share in each group or period, with its 95% interval. */
export function breakdownChart(
  state: ReportState,
  breakdown: Breakdown,
  topic: number,
  size: keyof typeof SIZES,
): Child {
  const points = pointsOf(breakdown, topic);
  const { eachEnd, height } = SIZES[size];
  if (points.length === 0) return hint("No document has a value.");
  const title = () => `${state.titleOf(topic)} by ${breakdown.column}`;
  const labels = { title, caption: [describeChart(breakdown, size), ...breakdown.notes].join(" ") };
  if (breakdown.period !== null && points.length > 1) {
    return timeChart(labels, breakdown, points, height);
  }
  const groups = drawnGroups(breakdown, eachEnd);
  return intervalChart(labels, SHARE_AXIS, pointsOf({ ...breakdown, groups }, topic), eachEnd);
}

/** One topic's course over time in each group, as a chart and a table. */
export function courses(
  state: ReportState,
  by: string,
  over: Breakdown,
  topic: number,
): Child {
  const time = state.data.breakdowns.find(({ period }) => period !== null);
  const title = () => `${state.titleOf(topic)} by ${by} over ${over.column}`;
  const caption = [
    "Each panel is a group of n documents, and all have one scale.",
    ...over.notes,
    ...over.groups.some(({ low }) => low) ? [describeIntervals(over)] : [],
  ].join(" ");
  const overall = time ? pointsOf(time, topic) : [];
  return [
    timeChart({ title, caption }, over, pointsOf(over, topic), SIZES.large.height, overall),
    hint(caption),
    breakdownTable(over, topic, by),
  ];
}

/** The chart's numbers, for every group. A table of courses starts with the column `by`. */
export function breakdownTable(breakdown: Breakdown, topic: number, by?: string): HTMLElement {
  const { column, cluster } = breakdown;
  const columns = by === undefined ? [column] : [by, column];
  return numbers(table(
    `Share of topic ${topic} by ${columns.join(" and ")}`,
    [...columns, "Documents", ...cluster ? ["Clusters"] : [], "Mean share", "95% low", "95% high"],
    pointsOf(breakdown, topic).map(({ group, label, documents, clusters, value, low, high }) => [
      ...group === undefined ? [label] : [group, label],
      ...(cluster ? [documents, clusters] : [documents]).map(countCell),
      ...[value, low, high].map(shareCell),
    ]),
  ));
}
