import type { Wording, WordUse } from "../analysis/wording/result.ts";

const MAX_GROUPS = 12;

/** For each topic, a row of text for each of the groups that have most of it, in their order. */
export function fitWording(
  { column, period, cluster, differences }: Wording,
  relabel: (label: string) => string,
) {
  const listOf = (uses: readonly WordUse[]): string => uses.map(({ word }) => word).join(", ");
  const topics: Record<number, string[][]> = {};
  for (const [topic, groups] of Map.groupBy(differences, ({ topic }) => topic)) {
    const largest = groups.toSorted((a, b) => b.tokens - a.tokens).slice(0, MAX_GROUPS);
    topics[topic] = groups.filter((group) => largest.includes(group))
      .map((it) => [relabel(it.group), listOf(it.more), listOf(it.less), it.frequent.join(", ")]);
  }
  return { column, period, cluster, topics };
}
