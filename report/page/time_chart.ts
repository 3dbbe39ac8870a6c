// Shares over time: one line, or a panel for each group's course.

import type { Breakdown } from "../../analysis/groups/breakdown.ts";
import { formatCount } from "../../internal/format.ts";
import { ACCENT, GREY, type KeyEntry } from "./key.ts";
import { axesChart, d3, type Labels, Plot, type PlotOptions } from "./plot.ts";
import { domainOf } from "./row_charts.ts";
import { type Point, SHARE_AXIS } from "./share_points.ts";
import { pixelsOf, wrap } from "./text_width.ts";

const DAY = 86_400_000;
/** The most days from the start of a period to that of the next. */
const LONGEST = { day: 1, week: 7, month: 31, quarter: 92, year: 366, decade: 3653 };
const MIN_PANEL_WIDTH = 140;
const PANEL_HEIGHT = 130;
const TITLE_FONT = "600 12px";
/** The usual width of a letter of a tick, in pixels. */
const LETTER_WIDTH = 7;

/**
 * Shares on a line with a band, both of which break at a period with no documents.
 *
 * @param overall The shares of all groups together, to draw behind each group's.
 */
export function timeChart(
  labels: Labels,
  { column, period, cluster }: Breakdown,
  points: Point[],
  height: number,
  overall: Point[] = [],
): HTMLElement {
  /** Cuts points into stretches of consecutive periods. */
  function stretchesOf(some: Point[]): (Point & { stretch: number })[] {
    let stretch = 0;
    return some.map((point, at) => {
      const last = some[at - 1] ?? point;
      if (point.group !== last.group || +point.date - +last.date > LONGEST[period!] * DAY) {
        stretch++;
      }
      return { ...point, stretch };
    });
  }
  const banded = stretchesOf(points.filter(({ low }) => low !== null));
  // A band of one period would have no width.
  const bars = d3.groups(banded, ({ stretch }) => stretch)
    .flatMap(([, stretch]) => stretch.length === 1 ? stretch : []);
  const panels = d3.groups(points, ({ group }) => group).map(([group, own]) => ({
    group,
    text: `${group} (n=${formatCount(d3.sum(own, ({ documents }) => documents))})`,
  }));
  const hasPanels = points[0].group !== undefined;
  const periods = overall.length > 0 ? overall : d3.sort(points, ({ date }) => date);
  const [first, last] = [periods[0].date, periods.at(-1)!.date];

  const mostColumns = Math.min(3, Math.ceil(Math.sqrt(panels.length)));
  const heightOf = (columns: number, least: number) =>
    Math.max(least, Math.ceil(panels.length / columns) * PANEL_HEIGHT + 60);

  function optionsAt(width: number, height: number): PlotOptions {
    const needed = d3.max(panels, ({ text }) => pixelsOf(text, TITLE_FONT))!;
    const fitting = Math.floor((width - 40) / Math.max(MIN_PANEL_WIDTH, needed));
    const columns = Math.max(1, Math.min(fitting, mostColumns));
    const panelWidth = (width - 70) / columns;
    const titles = panels.map(({ text }) => wrap(text, panelWidth, TITLE_FONT));
    const extraLines = 12 * (d3.max(titles, ({ length }) => length)! - 1);
    const placeOf = ({ group }: Point) => panels.findIndex((it) => it.group === group);
    const panel = hasPanels && {
      fx: (point: Point) => placeOf(point) % columns,
      fy: (point: Point) => Math.floor(placeOf(point) / columns),
    };
    const line = { x: "date", y: "value" };
    const band = { ...panel, x: "date", y1: "low", y2: "high", opacity: 0.2, clip: true };

    // Ticks fall on periods and carry their labels, so that three years get no ticks for months.
    const room = (periods[0].label.length + 3) * LETTER_WIDTH;
    const gap = (+last - +first) * room / (panelWidth - 10);
    // The last tick of a panel must leave room for the first of the next.
    const end = columns > 1 ? +last - gap * 0.8 : +last;
    const ticks = [periods[0]];
    for (const point of periods.slice(1)) {
      if (+point.date - +ticks.at(-1)!.date >= gap && +point.date <= end) ticks.push(point);
    }
    // Over many years, round years make better ticks.
    const isLong = last.getUTCFullYear() - first.getUTCFullYear() > 12;
    return {
      height: heightOf(columns, height) + extraLines * Math.ceil(panels.length / columns),
      marginTop: hasPanels ? 46 + extraLines : 28,
      marginRight: 24,
      fx: { axis: null, padding: 0.08 },
      fy: {
        axis: null,
        paddingOuter: 0,
        paddingInner: (32 + extraLines) / (PANEL_HEIGHT + extraLines),
      },
      x: {
        label: column.toLowerCase() === period ? column : `${column}, by ${period}`,
        type: "utc",
        inset: 4,
        ...isLong ? { ticks: Math.min(10, panelWidth / 70), tickFormat: "%Y" } : {
          ticks: ticks.map(({ date }) => date),
          tickFormat: (_: Date, index: number) => ticks[index].label,
        },
      },
      y: { ...SHARE_AXIS, ticks: 3, domain: domainOf([...points, ...overall]) },
      marks: [
        Plot.areaY(banded, { ...band, z: "stretch", fill: ACCENT }),
        Plot.ruleX(bars, { ...band, stroke: ACCENT, strokeWidth: 6 }),
        Plot.line(stretchesOf(overall), { ...line, z: "stretch", stroke: GREY, strokeWidth: 1 }),
        Plot.line(stretchesOf(points), { ...panel, ...line, z: "stretch", stroke: ACCENT }),
        Plot.dot(points, {
          ...panel,
          ...line,
          r: panelWidth * panels.length / points.length < 10 ? 1.5 : 2.5,
          stroke: ACCENT,
          strokeWidth: 1,
          fill: ({ low }) => low === null ? "var(--card)" : ACCENT,
        }),
        panel && Plot.text(panels, {
            ...panel,
            text: titles.map((lines) => lines.join("\n")),
            frameAnchor: "top-left",
            dy: -4,
            lineAnchor: "bottom",
            fontWeight: 600,
          }) || null,
        Plot.tip(points, Plot.pointerX({ ...panel, ...line, title: "tip" })),
      ],
    };
  }

  const entries: (KeyEntry | false)[] = [
    { mark: "line", label: "Mean share" },
    banded.length > 0 && { mark: "band", label: "95% interval" },
    banded.length < points.length &&
    { mark: "hollow", label: `One ${cluster ? "cluster" : "document"}, so no interval` },
    overall.length > 0 && { mark: "line", color: GREY, label: "All groups" },
  ];
  const key = entries.filter((entry) => entry !== false);
  return axesChart({ ...labels, key }, height, optionsAt, heightOf(mostColumns, height));
}
