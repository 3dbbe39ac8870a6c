import type { Comparison } from "../analysis/selection/compare.ts";
import { renderPage } from "./html.ts";
import { type Origin, titled } from "./inputs.ts";

/**
 * Writes a comparison of algorithms and starts as one HTML file that works offline.
 *
 * @param comparison The runs to show.
 * @param origin What was read, for the page to name.
 * @returns The page, with their figures, curves and words.
 */
export function renderComparison(comparison: Comparison, origin: Origin = {}): Promise<string> {
  return renderPage({
    kind: "comparison",
    title: titled("Algorithms and starts compared", "on", origin.input),
    source: origin.source,
    comparison,
  });
}
