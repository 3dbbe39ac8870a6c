// The key to a chart's marks, for the page and for its files.

import { html, svg } from "./dom.ts";

/** A mark, and what it stands for. */
export interface KeyEntry {
  readonly mark: keyof typeof MARKS;
  readonly label: string;
  /** A CSS colour. The accent, unless given. */
  readonly color?: string;
  /** A line's dashes, such as "4 3". */
  readonly dashes?: string;
}

export const ACCENT = "var(--accent)";
export const GREY = "var(--muted)";
export const SWATCH = { width: 24, height: 14 };

const MARKS = {
  dot: () => svg("circle", { cx: 12, cy: 7, r: 3.5 }),
  hollow: () => svg("circle", { cx: 12, cy: 7, r: 3.5, fill: "none" }),
  ring: () => svg("circle", { cx: 12, cy: 7, r: 6, fill: "none" }),
  line: () => svg("path", { d: "M0 7H24", "stroke-width": 2 }),
  interval: () => svg("path", { d: "M0 7H24", "stroke-width": 2, opacity: 0.55 }),
  arrow: () => svg("path", { d: "M0 7H17V4.5L22 7 17 9.5V7Z" }),
  band: () => svg("rect", { ...SWATCH, stroke: "none", opacity: 0.2 }),
  bar: () => svg("rect", { ...SWATCH, stroke: "none" }),
};

export function swatch({ mark, color = ACCENT, dashes }: KeyEntry): SVGElement {
  return svg(
    "svg",
    { ...SWATCH, fill: color, stroke: color, "stroke-width": 1.5 },
    { "stroke-dasharray": dashes ?? false },
    MARKS[mark](),
  );
}

export function keyList(entries: readonly KeyEntry[]): HTMLElement {
  return html("ul.legend", entries.map((entry) => html("li", swatch(entry), entry.label)));
}
