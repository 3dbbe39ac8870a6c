// The chart of a comparison, for its page and for perplexity.svg.

import type { ComparedRun } from "../analysis/selection/compare.ts";
import type { PlotLibrary } from "./chart_library.ts";

export const PERPLEXITY_LABEL = "Training perplexity (lower is better)";

// Each run has its own dashes, so that the chart reads without colour.
const COLOURS = ["#2f7ed8", "#1b9e77", "#d9730d", "#b45cb8"];
const DASHES = ["none", "8 4", "2 3", "9 3 2 3"];

/** With its title and axes. */
const PANEL_HEIGHT = 334;
const LEGEND_ENTRY = { width: 160, height: 20 };

export function labelOf({ algorithm, init }: ComparedRun): string {
  return `${algorithm.toUpperCase()}, ${init} start`;
}

/**
 * Draws training perplexity by sweep for each run, and an enlarged view of the minimum.
 *
 * @param plotOptions What Plot needs besides: the page's font, or a document where there is none.
 */
export function drawComparison(
  Plot: PlotLibrary,
  runs: readonly ComparedRun[],
  width: number,
  plotOptions: object,
): ReturnType<PlotLibrary["plot"]> {
  const columns = width >= 640 ? 2 : 1;
  const legendTop = PANEL_HEIGHT * 2 / columns + 10;
  const perRow = Math.max(1, Math.floor(width / LEGEND_ENTRY.width));
  const height = legendTop + Math.ceil((runs.length + 1) / perRow) * LEGEND_ENTRY.height - 8;
  const line = (run: number) => ({ stroke: COLOURS[run], strokeDasharray: DASHES[run] });
  const strokeWidth = 2;
  const position = { x: "iteration", y: "trainingPerplexity", strokeWidth };

  // One plot has one scale of perplexity, so each panel is a plot, which its margins put in place.
  const layer = { ...plotOptions, width, height };
  const panels = viewsOf(runs).map(([title, domain], panel) => {
    const left = panel % columns * width / 2;
    const top = Math.floor(panel / columns) * PANEL_HEIGHT;
    return Plot.plot({
      ...layer,
      marginLeft: left + 52,
      marginRight: width - left - width / columns + 16,
      marginTop: top + 28,
      marginBottom: height - top - PANEL_HEIGHT + 46,
      x: {
        zero: true,
        interval: 1,
        tickFormat: ",d",
        type: "linear",
        ticks: 5,
        tickSize: 0,
        tickPadding: 8,
        label: null,
      },
      y: { domain, ticks: 5, tickSize: 0, tickPadding: 8, grid: true, label: null },
      marks: [
        Plot.frame({ strokeOpacity: 0.4 }),
        Plot.text([title], { frameAnchor: "top-left", dy: -19, fontWeight: 600 }),
        Plot.text(["Sweep"], { frameAnchor: "bottom", dy: 35 }),
        runs.map(({ history, turn }, run) => [
          Plot.line(history, {
            ...position,
            ...line(run),
            strokeLinecap: history.length > 1 ? "butt" : "round",
            clip: true,
          }),
          turn && Plot.dot([turn], { ...position, stroke: COLOURS[run], r: 5 }),
        ]),
      ],
    });
  });

  const legend = Plot.plot({
    ...layer,
    x: { type: "identity", axis: null },
    y: { type: "identity", axis: null },
    marks: [...runs.map(labelOf), "Turn (stops falling)"].map((text, run) => {
      const x = run % perRow * LEGEND_ENTRY.width + 4;
      const y = legendTop + Math.floor(run / perRow) * LEGEND_ENTRY.height;
      return [
        run < runs.length
          ? Plot.ruleY([y], { x1: x, x2: x + 24, ...line(run), strokeWidth })
          : Plot.dot([[x + 12, y]], { r: 5, strokeWidth }),
        Plot.text([[x + 29, y]], { text: [text], textAnchor: "start" }),
      ];
    }),
  });
  legend.append(...panels.flatMap((panel) => [...panel.children]));
  return legend;
}

/** A range of perplexity that holds every point, and a closer one that holds each minimum and turn. */
function viewsOf(runs: readonly ComparedRun[]): [title: string, domain: number[]][] {
  const sorted = runs.map(({ history }) =>
    history.map((point) => point.trainingPerplexity).sort((a, b) => a - b)
  );
  const lowest = Math.min(...sorted.map((values) => values[0]));
  const turns = runs.map(({ turn }, run) => turn?.trainingPerplexity ?? sorted[run][0]);
  const close = Math.max(Math.max(...turns) - lowest, lowest * 0.01);
  const whole = Math.max(close, ...sorted.map((values) => values.at(-1)! - lowest));
  return [
    ["All sweeps", [lowest - whole * 0.05, lowest + whole * 1.05]],
    ["Near the minimum", [lowest - close * 0.1, lowest + close * 1.6]],
  ];
}
