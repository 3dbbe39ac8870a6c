import type { PlotLibrary } from "../chart_library.ts";
import { responsive } from "./dom.ts";

export const { Plot } = globalThis as unknown as { Plot: PlotLibrary };

export type PlotOptions = NonNullable<Parameters<PlotLibrary["plot"]>[0]>;

export const ACCENT = "var(--accent)";

/** A chart that fills the width of its place. It keeps its height while it waits to be drawn. */
export function chart(
  label: string,
  height: number,
  options: (width: number) => PlotOptions,
): HTMLElement {
  const box = responsive((width) =>
    Plot.plot({ width, height, style: { font: "inherit", fontSize: "12px" }, ...options(width) })
  );
  box.style.height = `${height}px`;
  box.setAttribute("role", "img");
  box.setAttribute("aria-label", label);
  return box;
}

/** An axis of sweeps, with ticks at whole numbers only. */
export function sweepAxis(lastSweep: number, width: number): PlotOptions["x"] {
  return {
    label: "Sweep",
    labelArrow: "none",
    domain: [0, Math.max(1, lastSweep)],
    ticks: Math.max(1, Math.min(lastSweep, width / 80)),
    tickFormat: ",d",
  };
}
