// What the renderers write into a page, and the scripts in page/ read back.

import type { Comparison } from "../analysis/selection/compare.ts";
import type { Selection } from "../analysis/selection/select.ts";
import type { ReportData } from "./report_data.ts";

export type PageData = ReportData | ComparisonData | SelectionData;

export type Heading = Pick<ReportData, "title" | "source">;

export interface ComparisonData extends Heading {
  readonly kind: "comparison";
  readonly comparison: Comparison;
}

export interface SelectionData extends Heading {
  readonly kind: "selection";
  readonly selection: Selection;
}

/**
 * A mark that sets the direction of a label would turn the rest of our sentence round too. Another
 * invisible character takes its place, so that positions in an excerpt still hold.
 */
export function withoutDirections(text: string): string {
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "\u2060");
}

/** JSON that cannot end the script element that holds it. */
export function serializeData(data: PageData): string {
  return withoutDirections(JSON.stringify(data)).replaceAll("<", "\\u003c");
}
