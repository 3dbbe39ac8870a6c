import type * as D3 from "npm:@types/d3@7.4.3";
import type { PlotLibrary } from "../chart_library.ts";
import { fill, html } from "./dom.ts";
import { downloads, type Figure } from "./download.ts";
import { ACCENT, keyList } from "./key.ts";
import { onWidth } from "./parts.ts";
import { FONT_FAMILY } from "./text_width.ts";

export const { d3, Plot } = globalThis as unknown as { d3: typeof D3; Plot: PlotLibrary };

export type PlotOptions = NonNullable<Parameters<PlotLibrary["plot"]>[0]>;

/** What a chart says in words. */
export type Labels = Omit<Figure, "draw">;

export const PAGE_FONT = { style: { font: `12px ${FONT_FAMILY}` } };

/**
 * A chart that fills the width of its place, with its key and its download buttons.
 *
 * @param figure The chart as it is downloaded.
 * @param height The height to keep for it, so that the page does not move when it is drawn.
 * @param draw Draws it for the page, if that differs.
 */
export function chartBox(figure: Figure, height: number, draw = figure.draw): HTMLElement {
  const box = html("div.chart", {
    style: `min-height: ${height}px`,
    role: "img",
    "aria-label": figure.title(),
  });
  onWidth(box, (width) => fill(box, draw(width)));
  return html("div.figure", box, figure.key && keyList(figure.key), downloads({ figure }));
}

/** The title of a horizontal axis, as papers have it: in the middle, with no arrow. */
export const X_TITLE = { labelArrow: "none", labelAnchor: "center" } as const;

/**
 * A chart with two axes, which is taller in a file than in the page.
 *
 * @param optionsAt Gives its axes and marks for a size.
 * @param keptHeight The height to keep for it, if `optionsAt` gives another.
 */
export function axesChart(
  labels: Labels,
  height: number,
  optionsAt: (width: number, height: number) => PlotOptions,
  keptHeight = height,
): HTMLElement {
  const drawAt = (height: number) => (width: number) => {
    const { x, y, ...options } = optionsAt(width, height);
    return Plot.plot({
      ...PAGE_FONT,
      width,
      height,
      marginLeft: 52,
      marginTop: 28,
      marginBottom: 40,
      ...options,
      x: { ...X_TITLE, ...x },
      y: { labelArrow: "none", grid: true, nice: true, ticks: 4, ...y },
    });
  };
  return chartBox({ ...labels, draw: drawAt(340) }, keptHeight, drawAt(height));
}

/** A line through points, with a tip for each, and dots of the radius `r`. */
export function lineMarks<Point>(
  points: readonly Point[],
  position: { x: string; y: string },
  r: number,
  title: (point: Point) => string,
) {
  return [
    Plot.lineY(points, { ...position, stroke: ACCENT, strokeWidth: 2 }),
    r > 0 ? Plot.dot(points, { ...position, fill: ACCENT, r }) : null,
    Plot.tip(points, Plot.pointerX({ ...position, title })),
  ];
}
