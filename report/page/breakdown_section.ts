import { type Breakdown, breakdownRows } from "../../analysis/groups/breakdown.ts";
import {
  breakdownChart,
  breakdownTable,
  breakdownTitle,
  courses,
  describeChart,
  isMissing,
  largeGroups,
} from "./breakdown_chart.ts";
import { type Child, fill, html } from "./dom.ts";
import { downloads } from "./download.ts";
import { block, button, card, hint, section, showSome } from "./parts.ts";
import { d3 } from "./plot.ts";
import type { ReportState } from "./state.ts";

/** A small chart for each topic, those that differ most between groups first. */
export function breakdownSection(
  state: ReportState,
  breakdown: Breakdown,
  id: string,
): HTMLElement {
  const { period, notes } = breakdown;
  const groups = largeGroups(breakdown.groups.filter((group) => !isMissing(group)), 2);
  const total = d3.sum(groups, ({ documents }) => documents);
  // By the sum of squares between groups, relative to the topic's size so that small topics can lead.
  const topics = d3.sort(state.liveTopics.map(({ topic }) => topic), (topic) => {
    const overall = d3.sum(groups, ({ documents, mean }) => documents * mean[topic]) / total;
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
    (topic) =>
      card(
        state.withNames(
          button(null, () => state.reveal(topic), "link"),
          () => [html("b", String(topic)), ` ${state.labelOf(topic)}`],
        ),
        breakdownChart(state, breakdown, topic, "small"),
      ),
  );

  const rows = () => {
    const names: string[] = [];
    for (const { topic, name } of state.namedTopics()) names[topic] = name;
    return [...breakdownRows(breakdown, names)];
  };

  return section(
    id,
    breakdownTitle(breakdown),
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
    coursesCard(state, breakdown, topics),
  );
}

/** The groups' courses over time, in the topic that the reader chooses. */
function coursesCard(state: ReportState, { column, over }: Breakdown, topics: number[]): Child {
  if (!over?.groups.length || topics.length === 0) return null;
  const options = topics.map((topic) =>
    state.withNames(html("option"), () => `${topic} ${state.labelOf(topic)}`)
  );
  const view = html("div");
  const show = () => fill(view, courses(state, column, over, topics[menu.selectedIndex]));
  const menu = html("select", { change: show }, options);
  show();
  return card(`By ${column} over time`, html("label", "Topic ", menu), view);
}

/** A breakdown's part of a topic's view. */
export function topicBreakdown(state: ReportState, breakdown: Breakdown, topic: number): Child {
  const { column, over } = breakdown;
  return [
    block(
      breakdownTitle(breakdown),
      breakdownChart(state, breakdown, topic, "large"),
      hint(describeChart(breakdown, "large")),
      breakdownTable(breakdown, topic),
    ),
    !!over?.groups.length && block(`By ${column} over time`, courses(state, column, over, topic)),
  ];
}
