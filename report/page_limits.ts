// Tables of groups can be far larger than a page should be, so it gets a part, with short numbers.

import type { Effects } from "../analysis/effects/effects.ts";
import { type Breakdown, roundShare } from "../analysis/groups/breakdown.ts";
import { largestCourses } from "../analysis/groups/courses.ts";
import type { Wording, WordUse } from "../analysis/wording/result.ts";
import { formatCount } from "../internal/format.ts";

const MIN_GROUPS = 12;
const MAX_GROUPS = 250;
const MAX_SHARES = 30_000;
/** A chart has a panel for each course that the page holds. */
const MAX_COURSES = 12;
const MAX_EFFECTS = 3000;
const MAX_WORDINGS = 12;

/** Gives a label as the page may show it. */
type Relabel = (label: string) => string;

/** The largest items, in their own order. */
function largest<Item>(items: readonly Item[], count: number, sizeOf: (item: Item) => number) {
  const kept = new Set(items.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, count));
  return items.filter((item) => kept.has(item));
}

function noteOn(kept: number, total: number): string {
  return `This page holds the ${kept} largest of ${formatCount(total)} groups. ` +
    "The run's CSV file has them all.";
}

/** Notes quote the labels of groups, which must not give away what `relabel` takes off. */
function relabelNotes(notes: readonly string[], relabel: Relabel): string[] {
  return notes.map((note) =>
    note.replace(
      /"(?:[^"\\]|\\.)*"/g,
      (quoted) => `"${relabel(quoted.slice(1, -1).replaceAll("\\\\", "\\"))}"`,
    )
  );
}

/** Keeps the largest groups, or their courses, in their order, and all periods, under the labels that `relabel` gives. */
export function fitBreakdown(
  breakdown: Breakdown,
  topicCount: number,
  relabel: Relabel,
): Breakdown {
  let { groups } = breakdown;
  const notes = relabelNotes(breakdown.notes, relabel);
  const limit = Math.min(MAX_GROUPS, Math.max(MIN_GROUPS, Math.floor(MAX_SHARES / topicCount)));
  if (breakdown.period === null && groups.length > limit) {
    notes.push(noteOn(limit, groups.length));
    groups = largest(groups, limit, ({ documents }) => documents);
  }
  if (groups[0]?.group !== undefined) {
    const courses = largestCourses(groups, MAX_SHARES / topicCount).slice(0, MAX_COURSES);
    const kept = new Set(courses.flat());
    const total = new Set(groups.map(({ group }) => group)).size;
    if (courses.length < total) notes.push(noteOn(courses.length, total));
    groups = groups.filter((cell) => kept.has(cell));
  }
  return {
    ...breakdown,
    notes,
    over: breakdown.over && fitBreakdown(breakdown.over, topicCount, relabel),
    groups: groups.map((group) => ({
      ...group,
      group: group.group && relabel(group.group),
      label: relabel(group.label),
      mean: group.mean.map(roundShare),
      low: group.low && group.low.map(roundShare),
      high: group.high && group.high.map(roundShare),
    })),
  };
}

/** Keeps the largest groups, in their order, under the labels that `relabel` gives them. */
export function fitEffects(
  all: Effects,
  topicCount: number,
  relabel: Relabel,
): Effects {
  const groups = [...Map.groupBy(all.effects, ({ group }) => group).values()];
  const limit = Math.max(MIN_GROUPS, Math.floor(MAX_EFFECTS / topicCount));
  const sizes = new Map(all.groups.map(({ label, documents }) => [label, documents]));
  const kept = largest(groups, limit, ([{ group }]) => sizes.get(group)!);
  const baseline = relabel(all.baseline);
  return {
    ...all,
    baseline,
    groups: all.groups.map((group) => ({ ...group, label: relabel(group.label) })),
    effects: kept.flat()
      .map((effect) => ({ ...effect, group: relabel(effect.group), baseline })),
    notes: relabelNotes(all.notes, relabel).concat(
      groups.length > limit ? noteOn(limit, groups.length) : [],
    ),
  };
}

/** For each topic, a row of text for each of the groups that have most of it, in their order. */
export function fitWording(
  { column, period, cluster, differences }: Wording,
  relabel: Relabel,
) {
  const listOf = (uses: readonly WordUse[]): string => uses.map(({ word }) => word).join(", ");
  const topics: Record<number, string[][]> = {};
  for (const [topic, groups] of Map.groupBy(differences, ({ topic }) => topic)) {
    topics[topic] = largest(groups, MAX_WORDINGS, ({ tokens }) => tokens)
      .map((it) => [relabel(it.group), listOf(it.more), listOf(it.less), it.frequent.join(", ")]);
  }
  return { column, period, cluster, topics };
}
