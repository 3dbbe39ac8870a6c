// What the analysis, the terminal and the page must all say alike of differences between groups.

import { quote } from "./errors.ts";
import { countOf } from "./format.ts";

/** The level of every test and interval. */
export const LEVEL = 0.05;

/** Whether a difference stands after the correction for the number of tests. */
export function isSignificant({ adjustedP }: { adjustedP: number | null }): boolean {
  return adjustedP !== null && adjustedP < LEVEL;
}

/** A group's label and size. */
export function describeGroup(
  { label, documents, clusters }: { label: string; documents: number; clusters: number | null },
): string {
  const within = clusters === null ? "" : ` in ${countOf(clusters, "cluster")}`;
  return `${quote(label)} (${countOf(documents, "document")}${within})`;
}
