// Charts with a labelled row for each group, topic or word.

import { formatCount } from "../../internal/format.ts";
import type { Figure } from "./download.ts";
import { ACCENT, GREY, type KeyEntry } from "./key.ts";
import { chartBox, d3, type Labels, PAGE_FONT, Plot, type PlotOptions, X_TITLE } from "./plot.ts";
import { pixelsOf, wrap } from "./text_width.ts";

interface Row {
  readonly label: string;
  /** A fainter line under the label. */
  readonly detail?: string;
}

/** An estimate, with its interval if it has one. */
interface IntervalRow extends Row {
  readonly value: number;
  readonly low: number | null;
  readonly high: number | null;
  /** A few characters for the right margin. */
  readonly note: string;
  readonly tip: string;
  /** How its dot looks, and what that means. */
  readonly dot?: KeyEntry;
}

const LINE_HEIGHT = 14;
const LINES = { lineHeight: LINE_HEIGHT / 12 };
const ROW_GAP = 8;
const MEAN: KeyEntry = { mark: "dot", label: "Mean" };

/** Plots marks beside the rows' labels, which wrap. Each row gets the `y` of its middle and its `top`. */
function plotRows<Own extends Row>(
  rows: readonly Own[],
  width: number,
  { x, marginRight = 20 }: PlotOptions,
  marksOf: (placed: (Own & { y: number; top: number })[]) => PlotOptions["marks"],
): Element {
  const labelWidth = Math.min(300, width * 0.42);
  let bottom = 0;
  const placed = rows.map((row) => {
    const [labels, details] = [row.label, row.detail ?? ""].map((text) => wrap(text, labelWidth));
    const top = bottom;
    bottom += Math.max(1, labels.length + details.length) * LINE_HEIGHT + ROW_GAP;
    return { ...row, labels, details, top, y: (top + bottom) / 2 };
  });
  const lines = placed.flatMap(({ labels, details }) => [...labels, ...details]);
  const marginLeft = (d3.max(lines, (line) => pixelsOf(line)) ?? 0) + 16;
  const title = wrap(x!.label!, width - Math.abs(marginLeft - marginRight));
  const marginTop = 4;
  const marginBottom = 26 + title.length * LINE_HEIGHT;
  return Plot.plot({
    ...PAGE_FONT,
    width,
    height: marginTop + bottom + marginBottom,
    marginLeft,
    marginRight,
    marginTop,
    marginBottom,
    x: { ...X_TITLE, grid: true, ...x, label: title.join("\n") },
    y: { domain: [bottom, 0], label: null },
    marks: [
      Plot.axisY(placed, {
        ...LINES,
        y: ({ y, details }) => y - details.length * LINE_HEIGHT / 2,
        text: ({ labels }) => labels.join("\n"),
        tickSize: 0,
        tickPadding: 10,
      }),
      Plot.text(placed.filter(({ detail }) => detail), {
        ...LINES,
        y: ({ y, labels }) => y + labels.length * LINE_HEIGHT / 2,
        text: ({ details }) => details.join("\n"),
        frameAnchor: "left",
        textAnchor: "end",
        dx: -10,
        fill: GREY,
      }),
      marksOf(placed),
    ],
  });
}

/** Takes in zero and every estimate, but lets no one wide interval flatten the rest. */
export function domainOf(
  rows: readonly Pick<IntervalRow, "value" | "low" | "high">[],
): [number, number] {
  const ends = d3.sort(rows.map(({ low, high }) => Math.max(-(low ?? 0), high ?? 0)));
  const medianEnd = ends[Math.floor((ends.length - 1) / 2)];
  const reach = Math.max(medianEnd, ...rows.map(({ value }) => 2 * Math.abs(value)));
  return reach > 0
    ? [
      Math.max(-reach, Math.min(0, ...rows.map(({ value, low }) => low ?? value))),
      Math.min(reach, Math.max(0, ...rows.map(({ value, high }) => high ?? value))),
    ]
    : [0, 0.001];
}

/**
 * Estimates as dots on their intervals, with a key to the marks that it uses.
 *
 * @param eachEnd Of many rows, this many of the highest and of the lowest are shown, with a line between.
 */
export function intervalChart(
  labels: Labels,
  axis: PlotOptions["x"],
  all: readonly IntervalRow[],
  eachEnd = Infinity,
): HTMLElement {
  const hasGap = isMany(all, eachEnd);
  const hidden = all.length - 2 * eachEnd;
  const rows = (hasGap ? d3.sort(all, ({ value }) => -value).toSpliced(eachEnd, hidden) : all)
    .map((row) => ({ dot: MEAN, ...row }));
  const domain = domainOf(rows);
  const isCut = {
    left: ({ low }: IntervalRow) => (low ?? 0) < domain[0],
    right: ({ high }: IntervalRow) => (high ?? 0) > domain[1],
  };
  const key = [...new Set(rows.map(({ dot }) => dot))];
  if (rows.some(({ low }) => low !== null)) key.push({ mark: "interval", label: "95% interval" });
  if (rows.some(isCut.left) || rows.some(isCut.right)) {
    key.push({ mark: "arrow", label: "Runs past the axis" });
  }
  if (hasGap) {
    const label = `${formatCount(hidden)} more lie between`;
    key.push({ mark: "line", label, color: GREY, dashes: "2 3" });
  }
  const draw = (width: number) => {
    const marginRight = d3.max(rows, ({ note }) => pixelsOf(note))! + 12;
    const x = { ...axis, domain, ticks: width < 420 ? 3 : 5 };
    return plotRows(rows, width, { x, marginRight }, (points) => [
      domain[0] < 0 ? Plot.ruleX([0], { strokeOpacity: 0.6 }) : null,
      hasGap ? Plot.ruleY([points[eachEnd].top], { stroke: GREY, strokeDasharray: "2 3" }) : null,
      Plot.ruleY(points, {
        y: "y",
        x1: "low",
        x2: "high",
        stroke: ACCENT,
        strokeWidth: 2,
        strokeOpacity: 0.55,
        clip: true,
      }),
      (["left", "right"] as const).map((side) =>
        Plot.dot(points.filter(isCut[side]), {
          y: "y",
          frameAnchor: side,
          symbol: "triangle",
          rotate: side === "left" ? -90 : 90,
          r: 2.5,
          fill: ACCENT,
        })
      ),
      Plot.dot(points, {
        y: "y",
        x: "value",
        r: 3.5,
        stroke: ({ dot }) => dot.color ?? ACCENT,
        fill: ({ dot }) => dot.mark === "hollow" ? "var(--card)" : ACCENT,
      }),
      Plot.text(points, {
        y: "y",
        text: "note",
        frameAnchor: "right",
        dx: marginRight - 2,
        fontSize: 11,
        fill: GREY,
      }),
      Plot.tip(points, Plot.pointerY({ y: "y", x: "value", title: "tip" })),
    ]);
  };
  return chartBox({ ...labels, key, draw }, rows.length * (LINE_HEIGHT + ROW_GAP) + 44);
}

/** For download, the bars that the page shows inside a list. A `whole` lies behind its bar. */
export function barFigure(
  labels: Labels,
  axis: PlotOptions["x"],
  rowsOf: () => { label: string; value: number; whole?: number }[],
): Figure {
  const bar = { y: "y", strokeWidth: 18 };
  const draw = (width: number) =>
    plotRows(rowsOf(), width, { x: { ...axis, ticks: 6 } }, (bars) => [
      Plot.ruleY(bars, { ...bar, x: ({ whole }) => whole, stroke: "var(--corpus)" }),
      Plot.ruleY(bars, { ...bar, x: "value", stroke: ACCENT }),
    ]);
  return { ...labels, draw };
}

/** Whether there are so many rows that a chart shows only those at each end. */
export function isMany({ length }: readonly unknown[], eachEnd: number): boolean {
  return length > 2 * eachEnd + 2;
}
