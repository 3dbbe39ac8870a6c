import type { Breakdown, BreakdownGroup } from "../../analysis/groups/breakdown.ts";

import { type Child, html } from "./dom.ts";
import { card, hint } from "./parts.ts";
import type { ReportState } from "./state.ts";
import { pointsCell, shareCell, table } from "./table.ts";
import { topicCell } from "./topic_link.ts";

const LISTED_TOPICS = 5;
/** A smaller change would be shown as 0.0 points. */
const MIN_CHANGE = 0.0005;

/** The topics that rose and fell most, from the first third of the periods to the last. */
export function trends(state: ReportState, { groups, cluster }: Breakdown): Child {
  if (groups.length < 2) return null;
  const third = Math.max(1, Math.round(groups.length / 3));
  const ends = [groups.slice(0, third), groups.slice(-third)];
  const [first, last] = ends.map((periods) =>
    third > 1 ? `${periods[0].label} to ${periods.at(-1)!.label}` : periods[0].label
  );
  const changes = state.liveTopics.map(({ topic }) => {
    const [early, late] = ends.map((periods) => meanShare(periods, topic));
    const [before, after] = ends.map((periods) => intervalOf(periods, topic, Boolean(cluster)));
    const isClear = before.high < after.low || after.high < before.low;
    return { topic, early, late, change: isClear ? late - early : 0 };
  });
  const list = (title: string, sign: number) => {
    const rows = changes.filter(({ change }) => sign * change >= MIN_CHANGE)
      .sort((a, b) => sign * (b.change - a.change)).slice(0, LISTED_TOPICS)
      .map(({ topic, early, late, change }) => [
        topicCell(state, topic),
        shareCell(early),
        shareCell(late),
        pointsCell(change),
      ]);
    const columns = ["Topic", first, last, "Change in points"];
    return card(
      title,
      rows.length > 0
        ? table(title, columns, rows, { className: "fitted" })
        : hint("None clearly did."),
    );
  };
  return [
    hint(
      "Mean shares in the first and the last third of the periods. A topic is listed " +
        "only if the two lie clearly further apart than chance would put them.",
    ),
    html("div", { class: "pair trends" }, list("Rose most", 1), list("Fell most", -1)),
  ];
}

/**
 * A cautious interval for a topic's mean share over some periods, from theirs. Their errors are
 * independent, unless the same clusters may be in them all: then they are taken to add up.
 */
function intervalOf(
  periods: readonly BreakdownGroup[],
  topic: number,
  isClustered: boolean,
): { low: number; high: number } {
  const total = periods.reduce((sum, { documents }) => sum + documents, 0);
  const reach = (end: "low" | "high", bound: number): number => {
    const errors = periods.map((period) =>
      Math.abs((period[end]?.[topic] ?? bound) - period.mean[topic]) * period.documents / total
    );
    return isClustered ? errors.reduce((sum, error) => sum + error) : Math.hypot(...errors);
  };
  const mean = meanShare(periods, topic);
  return { low: mean - reach("low", 0), high: mean + reach("high", 1) };
}

/** A topic's mean share over the documents of some groups. */
export function meanShare(groups: readonly BreakdownGroup[], topic: number): number {
  return groups.reduce((sum, { documents, mean }) => sum + documents * mean[topic], 0) /
    groups.reduce((sum, { documents }) => sum + documents, 0);
}
