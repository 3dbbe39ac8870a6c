import type { Breakdown } from "../../analysis/groups/breakdown.ts";
import { countOf, formatCount, formatShare, formatShort } from "../../internal/format.ts";
import type { Child } from "./dom.ts";
import { hint } from "./parts.ts";
import { ACCENT, type Labels, LETTER_WIDTH, lineChart, Plot } from "./plot.ts";
import { describeExtremes, domainOf, intervalChart } from "./row_charts.ts";
import type { ReportState } from "./state.ts";
import { countCell, numbers, shareCell, table } from "./table.ts";
import { widthOf } from "./text_width.ts";

type Point = ReturnType<typeof pointsOf>[number];

const SIZES = { small: { eachEnd: 5, height: 190 }, large: { eachEnd: 12, height: 240 } };
const SHARE_AXIS = {
  label: "Mean share of a document",
  tickFormat: (share: number) => `${formatShort(100 * share)}%`,
};

export function breakdownTitle({ column, period }: Breakdown): string {
  return period === null ? `By ${column}` : `Over time (${column})`;
}

/** What the intervals are, and what they assume. */
export function describeIntervals({ cluster }: Pick<Breakdown, "cluster">): string {
  return cluster
    ? `95% intervals allow for clusters of documents with the same ${cluster}.`
    : "95% intervals take the documents as independent.";
}

/** What a reader of a chart needs to know: which groups it shows, and what its intervals assume. */
export function describeChart(breakdown: Breakdown, size: keyof typeof SIZES): string {
  const { period, groups } = breakdown;
  const shown = describeExtremes(groups.length, SIZES[size].eachEnd, " groups");
  return (period === null ? `${shown}A group has n documents. ` : "") +
    describeIntervals(breakdown);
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
  const title = () => `Topic ${topic} (${state.labelOf(topic)}) by ${breakdown.column}`;
  const labels = { title, caption: describeChart(breakdown, size) };
  if (breakdown.period !== null && points.length > 1) {
    return timeChart(labels, breakdown, points, height);
  }
  return intervalChart(labels, SHARE_AXIS, points, eachEnd);
}

/** The chart's numbers, for every group. */
export function breakdownTable(breakdown: Breakdown, topic: number): HTMLElement {
  const { column, cluster } = breakdown;
  return numbers(table(
    `Share of topic ${topic} by ${column}`,
    [column, "Documents", ...cluster ? ["Clusters"] : [], "Mean share", "95% low", "95% high"],
    pointsOf(breakdown, topic).map(({ label, documents, clusters, value, low, high }) => [
      label,
      ...(cluster ? [documents, clusters] : [documents]).map(countCell),
      ...[value, low, high].map(shareCell),
    ]),
  ));
}

function pointsOf({ groups }: Breakdown, topic: number) {
  return groups.map(({ label, start, documents, clusters, ...shares }) => {
    const value = shares.mean[topic];
    const low = shares.low?.[topic] ?? null;
    const high = shares.high?.[topic] ?? null;
    const tip = [
      `${label}: ${formatShare(value)}`,
      `95% interval: ${low === null ? "none" : `${formatShare(low)} to ${formatShare(high!)}`}`,
      countOf(documents, "document") + (clusters ? ` in ${countOf(clusters, "cluster")}` : ""),
    ].join("\n");
    const note = `n=${formatCount(documents)}`;
    return { label, date: new Date(start ?? 0), documents, clusters, value, low, high, note, tip };
  });
}

function timeChart(
  labels: Labels,
  { column, period }: Breakdown,
  points: Point[],
  height: number,
): HTMLElement {
  const line = {
    points,
    x: "date",
    y: "value",
    tip: ({ tip }: Point) => tip,
    r: points.length > 30 ? 1 : 2.5,
    strokeWidth: 1.5,
  };
  return lineChart(labels, height, line, (width) => {
    // Ticks fall on periods and carry their labels, so that three years get no ticks for months.
    const room = (widthOf(points[0].label) + 4) * LETTER_WIDTH;
    const gap = (+points.at(-1)!.date - +points[0].date) * room / (width - 80);
    const ticks: Point[] = [];
    for (const point of points) {
      if (ticks.length === 0 || +point.date - +ticks.at(-1)!.date >= gap) ticks.push(point);
    }
    // Over many years, round years make better ticks.
    const years = points.at(-1)!.date.getUTCFullYear() - points[0].date.getUTCFullYear();
    return {
      marginRight: room / 2 - 10,
      x: {
        label: column.toLowerCase() === period ? column : `${column}, by ${period}`,
        type: "utc",
        inset: 4,
        ...years > 12 ? { ticks: Math.min(10, width / 80), tickFormat: "%Y" } : {
          ticks: ticks.map(({ date }) => date),
          tickFormat: (_: Date, index: number) => ticks[index].label,
        },
      },
      y: { ...SHARE_AXIS, domain: domainOf(points) },
      marks: [
        Plot.areaY(points, {
          x: "date",
          y1: "low",
          y2: "high",
          fill: ACCENT,
          fillOpacity: 0.2,
          clip: true,
        }),
      ],
    };
  });
}
