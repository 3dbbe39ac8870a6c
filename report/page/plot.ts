import type * as D3 from "npm:@types/d3@7.4.3";
import type { PlotLibrary } from "../chart_library.ts";
import { fill, html } from "./dom.ts";
import { downloads, type Figure } from "./download.ts";
import { keyList } from "./key.ts";
import { onWidth } from "./parts.ts";
import { FONT_FAMILY } from "./text_width.ts";

export const { d3, Plot } = globalThis as unknown as { d3: typeof D3; Plot: PlotLibrary };

export type PlotOptions = NonNullable<Parameters<PlotLibrary["plot"]>[0]>;

export const ACCENT = "var(--accent)";

/** The usual width of a letter in a chart, in pixels. */
export const LETTER_WIDTH = 7;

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

/** A line through points. */
interface Line<Point> {
  readonly points: readonly Point[];
  /** The points' fields for each axis. */
  readonly x: string;
  readonly y: string;
  readonly tip: (point: Point) => string;
  /** The radius of the points' dots. */
  readonly r: number;
  readonly strokeWidth?: number;
}

/**
 * A chart of a measure along an axis, which is taller in a file than in the page.
 *
 * @param optionsAt Gives the axes for a width, and the marks that lie behind the line.
 */
export function lineChart<Point>(
  labels: Labels,
  height: number,
  { points, tip, r, strokeWidth = 2, ...position }: Line<Point>,
  optionsAt: (width: number) => PlotOptions,
): HTMLElement {
  const drawAt = (height: number) => (width: number) => {
    const { x, y, marks, marginRight } = optionsAt(width);
    return Plot.plot({
      ...PAGE_FONT,
      width,
      height,
      marginLeft: 52,
      marginTop: 28,
      marginBottom: 40,
      marginRight,
      x: { ...X_TITLE, ...x },
      y: { labelArrow: "none", grid: true, nice: true, ticks: 4, ...y },
      marks: [
        marks,
        Plot.lineY(points, { ...position, stroke: ACCENT, strokeWidth }),
        r > 0 ? Plot.dot(points, { ...position, fill: ACCENT, r }) : null,
        Plot.tip(points, Plot.pointerX({ ...position, title: tip })),
      ],
    });
  };
  return chartBox({ ...labels, draw: drawAt(340) }, height, drawAt(height));
}
