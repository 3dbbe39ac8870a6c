// Charts with a labelled row for each group, topic or word.

import { formatCount } from "../../internal/format.ts";
import type { Figure } from "./download.ts";
import {
  ACCENT,
  chartBox,
  d3,
  type Labels,
  LETTER_WIDTH,
  PAGE_FONT,
  Plot,
  type PlotOptions,
  X_TITLE,
} from "./plot.ts";
import { shortenAll, widthOf } from "./text_width.ts";

/** An estimate, with its interval if it has one. */
interface IntervalRow {
  readonly label: string;
  readonly value: number;
  readonly low: number | null;
  readonly high: number | null;
  /** A few characters for the right margin. */
  readonly note: string;
  readonly tip: string;
  readonly isHollow?: boolean;
}

const ROW_HEIGHT = 22;

function heightOf(rows: readonly unknown[]): number {
  return rows.length * ROW_HEIGHT + 44;
}

/** Plots marks whose `y` is a row's index, beside the rows' labels. */
function plotRows(
  rows: readonly { label: string }[],
  width: number,
  { x, ...options }: PlotOptions,
): Element {
  const labels = rows.map(({ label }) => label);
  const letters = Math.min(
    Math.max(...labels.map(widthOf)),
    Math.floor(width * 0.4 / LETTER_WIDTH),
  );
  const short = shortenAll(labels, letters);
  return Plot.plot({
    ...PAGE_FONT,
    ...options,
    width,
    height: heightOf(rows),
    marginLeft: letters * LETTER_WIDTH + 20,
    marginTop: 4,
    marginBottom: 40,
    x: { ...X_TITLE, grid: true, ...x },
    y: {
      type: "band",
      label: null,
      domain: [...labels.keys()],
      tickSize: 0,
      tickPadding: 10,
      tickFormat: (index: number) => short[index],
    },
  });
}

/** Takes in zero and every estimate, but lets no one wide interval flatten the rest. */
export function domainOf(
  rows: readonly Pick<IntervalRow, "value" | "low" | "high">[],
): [number, number] {
  const ends = d3.sort(rows.map(({ low, high }) => Math.max(-(low ?? 0), high ?? 0)));
  const medianEnd = ends[Math.floor((ends.length - 1) / 2)];
  const reach = Math.max(0.001, medianEnd, ...rows.map(({ value }) => 2 * Math.abs(value)));
  return [
    Math.max(-reach, Math.min(0, ...rows.map(({ value, low }) => low ?? value))),
    Math.min(reach, Math.max(0.001, ...rows.map(({ value, high }) => high ?? value))),
  ];
}

/**
 * Estimates as dots on their intervals.
 *
 * @param eachEnd Of many rows, this many of the highest and of the lowest are shown, with a line between.
 */
export function intervalChart(
  labels: Labels,
  axis: PlotOptions["x"],
  all: readonly IntervalRow[],
  eachEnd: number,
): HTMLElement {
  const hasGap = isMany(all.length, eachEnd);
  const rows = hasGap
    ? d3.sort(all, ({ value }) => -value).toSpliced(eachEnd, all.length - 2 * eachEnd)
    : all;
  const domain = domainOf(rows);
  const points = rows.map((row, y) => ({ ...row, y }));
  const noteWidth = Math.max(...rows.map(({ note }) => note.length)) * LETTER_WIDTH;
  // An arrowhead shows that an interval runs on past the axis.
  const arrows = (side: "left" | "right", isCut: (row: IntervalRow) => boolean) =>
    Plot.dot(points.filter(isCut), {
      y: "y",
      frameAnchor: side,
      symbol: "triangle",
      rotate: side === "left" ? -90 : 90,
      r: 2.5,
      fill: ACCENT,
    });
  const draw = (width: number) =>
    plotRows(rows, width, {
      marginRight: noteWidth + 16,
      x: { ...axis, domain, ticks: width < 420 ? 3 : 5 },
      marks: [
        domain[0] < 0 ? Plot.ruleX([0], { strokeOpacity: 0.6 }) : null,
        hasGap ? Plot.ruleY([eachEnd], { dy: -ROW_HEIGHT / 2, strokeDasharray: "2 3" }) : null,
        Plot.ruleY(points, {
          y: "y",
          x1: "low",
          x2: "high",
          stroke: ACCENT,
          strokeWidth: 2,
          strokeOpacity: 0.55,
          clip: true,
        }),
        arrows("left", ({ low }) => (low ?? 0) < domain[0]),
        arrows("right", ({ high }) => (high ?? 0) > domain[1]),
        Plot.dot(points, {
          y: "y",
          x: "value",
          r: 3.5,
          stroke: ACCENT,
          fill: ({ isHollow }) => isHollow ? "var(--card)" : ACCENT,
        }),
        Plot.text(points, {
          y: "y",
          text: "note",
          frameAnchor: "right",
          dx: noteWidth + 14,
          fontSize: 11,
          fill: "var(--muted)",
        }),
        Plot.tip(points, Plot.pointerY({ y: "y", x: "value", title: "tip" })),
      ],
    });
  return chartBox({ ...labels, draw }, heightOf(rows));
}

/** For download, the bars that the page shows inside a list. A `whole` lies behind its bar. */
export function barFigure(
  labels: Labels,
  axis: PlotOptions["x"],
  rowsOf: () => { label: string; value: number; whole?: number }[],
): Figure {
  const draw = (width: number) => {
    const bars = rowsOf().map((row, y) => ({ whole: 0, ...row, y }));
    return plotRows(bars, width, {
      x: { ...axis, ticks: 6 },
      marks: [
        Plot.barX(bars, { y: "y", x: "whole", fill: "var(--corpus)" }),
        Plot.barX(bars, { y: "y", x: "value", fill: ACCENT }),
      ],
    });
  };
  return { ...labels, draw };
}

function isMany(count: number, eachEnd: number): boolean {
  return count > 2 * eachEnd + 2;
}

/** Which rows an interval chart shows, or "" if it shows them all. */
export function describeExtremes(count: number, eachEnd: number, unit = ""): string {
  return isMany(count, eachEnd)
    ? `The ${eachEnd} highest and ${eachEnd} lowest of ${formatCount(count)}${unit}. `
    : "";
}
