import type { Breakdown } from "../../analysis/groups/breakdown.ts";
import { countOf, formatCount, formatShare, formatShort } from "../../internal/format.ts";

export type Point = ReturnType<typeof pointsOf>[number];

export const SHARE_AXIS = {
  label: "Mean share of a document",
  tickFormat: (share: number) => `${formatShort(100 * share)}%`,
};

/** One topic's share in each group or period, as charts and tables show it. */
export function pointsOf({ groups }: Breakdown, topic: number) {
  return groups.map(({ group, label, start, documents, clusters, ...shares }) => {
    const value = shares.mean[topic];
    const low = shares.low?.[topic] ?? null;
    const high = shares.high?.[topic] ?? null;
    const tip = [
      `${group ? `${group}, ` : ""}${label}: ${formatShare(value)}`,
      `95% interval: ${low === null ? "none" : `${formatShare(low)} to ${formatShare(high!)}`}`,
      countOf(documents, "document") + (clusters ? ` in ${countOf(clusters, "cluster")}` : ""),
    ].join("\n");
    const note = `n=${formatCount(documents)}`;
    const date = new Date(start ?? 0);
    return { group, label, date, documents, clusters, value, low, high, note, tip };
  });
}
