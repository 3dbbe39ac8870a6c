import type { Breakdown, BreakdownGroup } from "../../analysis/groups/breakdown.ts";
import { LEVEL } from "../../internal/differences.ts";
import { type Child, html } from "./dom.ts";
import { card, hint } from "./parts.ts";
import { d3 } from "./plot.ts";
import type { ReportState } from "./state.ts";
import { pointsCell, shareCell, table } from "./table.ts";
import { topicLink } from "./topic_link.ts";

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
  // How much wider than a 95% interval one must be to hold for all the topics at once (Bonferroni).
  const widening = (Math.sqrt(2 * Math.log(state.liveTopics.length / LEVEL)) - 0.45) / 1.96;
  /**
   * How far the interval of a mean over some periods reaches to one side. Their errors are
   * independent, unless the same clusters may be in them all: then they are taken to add up.
   */
  function marginOf(periods: BreakdownGroup[], topic: number, end: "low" | "high"): number {
    const total = d3.sum(periods, ({ documents }) => documents);
    const margins = periods.map((period) => {
      const limit = period[end]?.[topic] ?? (end === "low" ? 0 : 1);
      return Math.abs(limit - period.mean[topic]) * period.documents / total;
    });
    return cluster ? d3.sum(margins) : Math.hypot(...margins);
  }
  const changes = state.liveTopics.map(({ topic }) => {
    const [early, late] = ends.map((periods) => meanShare(periods, topic));
    const [lower, higher] = early < late ? ends : ends.toReversed();
    const margin = Math.hypot(
      marginOf(lower, topic, "high"),
      marginOf(higher, topic, "low"),
    );
    const isClear = Math.abs(late - early) > widening * margin;
    return { topic, early, late, change: isClear ? late - early : 0 };
  });
  const list = (title: string, sign: number) => {
    const rows = changes.filter(({ change }) => sign * change >= MIN_CHANGE)
      .sort((a, b) => sign * (b.change - a.change)).slice(0, LISTED_TOPICS)
      .map(({ topic, early, late, change }) => [
        {
          get value() {
            return `${topic} ${state.labelOf(topic)}`;
          },
          shown: topicLink(state, topic),
        },
        shareCell(early),
        shareCell(late),
        pointsCell(change),
      ]);
    const columns = ["Topic", first, last, "Change in points"];
    return card(
      title,
      rows.length > 0 ? table(title, columns, rows, "fitted") : hint("None clearly did."),
    );
  };
  return [
    hint(
      "Mean shares in the first and the last third of the periods. A topic is listed " +
        "only if the two lie clearly further apart than chance would put them.",
    ),
    html("div.pair.trends", list("Rose most", 1), list("Fell most", -1)),
  ];
}

/** A topic's mean share over the documents of some groups. */
export function meanShare(groups: readonly BreakdownGroup[], topic: number): number {
  return d3.sum(groups, ({ documents, mean }) => documents * mean[topic]) /
    d3.sum(groups, ({ documents }) => documents);
}
