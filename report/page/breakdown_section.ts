import { type Breakdown, breakdownRows } from "../../analysis/groups/breakdown.ts";
import { breakdownChart, breakdownTitle, describeChart } from "./breakdown_chart.ts";
import { html } from "./dom.ts";
import { downloads } from "./download.ts";
import { card, hint, section, showSome } from "./parts.ts";
import { d3 } from "./plot.ts";
import type { ReportState } from "./state.ts";
import { topicLink } from "./topic_link.ts";
import { meanShare, trends } from "./trends.ts";

/** A small chart for each topic, those that differ most between groups first. */
export function breakdownSection(
  state: ReportState,
  breakdown: Breakdown,
  id: string,
): HTMLElement {
  const { period, notes, groups } = breakdown;
  // By the sum of squares between groups, relative to the topic's size so that small topics can lead.
  const topics = d3.sort(state.liveTopics, ({ topic }) => {
    const overall = meanShare(groups, topic);
    const squares = d3.sum(
      groups,
      ({ documents, mean }) => documents * (mean[topic] - overall) ** 2,
    );
    return overall > 0 ? -squares / overall : 0;
  });
  const grid = html("div.grid");
  const more = showSome(
    grid,
    topics,
    [6, 24],
    "topics",
    ({ topic }) => card(topicLink(state, topic), breakdownChart(state, breakdown, topic, "small")),
  );

  const rows = () => {
    const names: string[] = [];
    for (const { topic, name } of state.namedTopics()) names[topic] = name;
    return breakdownRows(breakdown, names);
  };

  return section(
    id,
    breakdownTitle(breakdown),
    period !== null && trends(state, breakdown),
    hint(
      `Each topic's mean share of a document in each ${period ?? "group"}. `,
      "The topics that vary most come first, and each chart has its own scale. ",
      `${describeChart(breakdown, "small")} `,
      notes.join(" "),
    ),
    grid,
    html(
      "div.toolbar",
      html("span", more),
      downloads({ csv: { title: `Shares by ${breakdown.column}`, rows } }),
    ),
  );
}
