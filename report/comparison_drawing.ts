// The chart of a comparison, for its page and for perplexity.svg. Observable Plot needs a DOM, which
// Deno lacks, so this is drawn with whichever function for making elements the caller has.

import type { ComparedRun, Comparison } from "../analysis/selection/compare.ts";
import { formatNumber } from "../internal/format.ts";

export const PERPLEXITY_LABEL = "Training perplexity (lower is better)";

/** Makes an SVG element, as a node or as text. */
export type ElementMaker<Element> = (
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Element | string)[]
) => Element;

type Range = readonly [from: number, to: number];

// Each run has its own dashes, so that the chart reads without colour.
const STROKES = [
  { stroke: "#2f7ed8", "stroke-dasharray": "none" },
  { stroke: "#1b9e77", "stroke-dasharray": "8 4" },
  { stroke: "#d9730d", "stroke-dasharray": "2 3" },
  { stroke: "#b45cb8", "stroke-dasharray": "9 3 2 3" },
].map((stroke) => ({ ...stroke, fill: "none", "stroke-width": 2 }));

const MARGIN = { left: 52, right: 16, top: 28, bottom: 46 };
const PANEL_HEIGHT = 260;
const LEGEND_ENTRY = { width: 160, height: 20 };
/** From this width, the panels stand side by side. */
const WIDE = 640;

export function labelOf({ algorithm, init }: ComparedRun): string {
  return `${algorithm.toUpperCase()}, ${init} start`;
}

/** Draws training perplexity by sweep for each run, and an enlarged view of the minimum. */
export function drawComparison<Element>(
  make: ElementMaker<Element>,
  { runs }: Comparison,
  width: number,
): { height: number; drawing: Element } {
  const columns = width >= WIDE ? 2 : 1;
  const outerHeight = MARGIN.top + PANEL_HEIGHT + MARGIN.bottom;
  const panelWidth = width / columns - MARGIN.left - MARGIN.right;
  const at = (x: number, y: number) => ({ transform: `translate(${x} ${y})` });
  const sweeps: Range = [0, Math.max(1, ...runs.map(({ history }) => history.at(-1)!.iteration))];

  const panels = viewsOf(runs).map(({ title, range }, panel) => {
    const along = ([from, to]: Range, value: number) => (value - from) / (to - from);
    const x = (sweep: number) => (along(sweeps, sweep) * panelWidth).toFixed(1);
    const y = (perplexity: number) => ((1 - along(range, perplexity)) * PANEL_HEIGHT).toFixed(1);
    const frame = { width: panelWidth, height: PANEL_HEIGHT };
    const faint = (opacity: number) => ({ stroke: "currentColor", "stroke-opacity": opacity });
    const below = (distance: number) => ({ y: PANEL_HEIGHT + distance, "text-anchor": "middle" });
    const curves = runs.map(({ history }, run) => {
      const points = history.map((point) => `${x(point.iteration)},${y(point.trainingPerplexity)}`);
      return make("polyline", { points: points.join(" "), ...STROKES[run] });
    });
    const rings = runs.flatMap(({ history, turn }, run) => {
      const point = turn ?? (history.length === 1 ? history[0] : null);
      if (point === null) return [];
      const centre = { cx: x(point.iteration), cy: y(point.trainingPerplexity) };
      const style = { ...STROKES[run], "stroke-dasharray": "none" };
      return [make("circle", { ...centre, ...style, r: turn ? 5 : 1 })];
    });
    return make(
      "g",
      at(
        MARGIN.left + panel % columns * width / 2,
        MARGIN.top + Math.floor(panel / columns) * outerHeight,
      ),
      make("text", { y: -10, "font-weight": 600 }, title),
      ...ticksOf(range, 0).flatMap(({ value, label }) => [
        make("path", { d: `M0 ${y(value)}h${panelWidth}`, ...faint(0.12) }),
        make("text", { x: -8, y: y(value), dy: 4, "text-anchor": "end" }, label),
      ]),
      ...ticksOf(sweeps, 1).map(({ value, label }) =>
        make("text", { x: x(value), ...below(17) }, label)
      ),
      make("text", { x: panelWidth / 2, ...below(35) }, "Sweep"),
      // An inner image clips what lies outside it.
      make("svg", frame, ...curves),
      make("rect", { ...frame, fill: "none", ...faint(0.4) }),
      ...rings,
    );
  });

  const entries = [
    ...runs.map((run, index) => [make("path", { d: "M0 0h24", ...STROKES[index] }), labelOf(run)]),
    [
      make("circle", { cx: 12, r: 5, fill: "none", stroke: "currentColor", "stroke-width": 2 }),
      "Turn",
    ],
  ];
  const perRow = Math.max(1, Math.floor(width / LEGEND_ENTRY.width));
  const top = outerHeight * panels.length / columns + 10;
  const legend = entries.map(([sample, label], index) =>
    make(
      "g",
      at(
        index % perRow * LEGEND_ENTRY.width + 4,
        top + Math.floor(index / perRow) * LEGEND_ENTRY.height,
      ),
      sample,
      make("text", { x: 29, dy: 4 }, label),
    )
  );
  return {
    height: top + Math.ceil(entries.length / perRow) * LEGEND_ENTRY.height - 8,
    drawing: make("g", { fill: "currentColor", "font-size": 12 }, ...panels, ...legend),
  };
}

/** A range of perplexity that holds every point, and a closer one that holds each minimum and turn. */
function viewsOf(runs: readonly ComparedRun[]): { title: string; range: Range }[] {
  const extremes = (pick: (a: number, b: number) => number) =>
    runs.map(({ history }) =>
      history.map((point) => point.trainingPerplexity).reduce((a, b) => pick(a, b))
    );
  const minima = extremes(Math.min);
  const lowest = Math.min(...minima);
  const turns = runs.map(({ turn }, run) => turn?.trainingPerplexity ?? minima[run]);
  const closeSpan = Math.max(Math.max(...turns) - lowest, lowest * 0.01);
  const wholeSpan = Math.max(Math.max(...extremes(Math.max)) - lowest, closeSpan);
  return [
    { title: "All sweeps", range: [lowest - wholeSpan * 0.05, lowest + wholeSpan * 1.05] },
    { title: "Near the minimum", range: [lowest - closeSpan * 0.1, lowest + closeSpan * 1.6] },
  ];
}

/** Up to seven round values within a range. */
function ticksOf([from, to]: Range, minStep: number): { value: number; label: string }[] {
  const rough = Math.max(minStep, (to - from) / 6);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const decimals = Math.max(0, -Math.floor(Math.log10(step)));
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => {
    const value = (first + index) * step;
    return { value, label: formatNumber(value, decimals) };
  });
}
