import type { ReportData } from "../report_data.ts";
import { html } from "./dom.ts";
import { block, hint } from "./parts.ts";

const LISTS = ["Uses more", "Rarely uses", "Most frequent"];

/** The words in which the groups or periods of one column differ within a topic. */
export function topicWording(wording: ReportData["wording"][number], topic: number): HTMLElement {
  const { column, period, cluster, topics } = wording;
  const noun = period ? "period" : "group";
  const title = `Its words by ${period ? noun : column}`;
  const rows = topics[topic];
  if (!rows) {
    const units = cluster ? `many values of ${cluster}` : "hundreds of documents";
    const why = `There may still be one, as it often takes ${units} in each ${noun} to tell.`;
    return block(title, hint(`No difference in wording is clear enough to show. ${why}`));
  }
  return block(
    title,
    hint(
      `Each ${noun} beside all the others, within this topic. “Uses more” and “Rarely uses” list ` +
        `only what chance would hardly give. If a ${noun} rarely uses the topic's top words, its ` +
        `share rests on other words, and the topic's name may not fit it. The run's CSV file has ` +
        `the figures for every ${noun} that differs.`,
    ),
    rows.map(([group, ...lists]) =>
      html(
        "div.wording",
        html("h4", { dir: "auto" }, group),
        html(
          "dl",
          lists.map((words, at) =>
            words && [html("dt", LISTS[at]), html("dd", { dir: "auto" }, words)]
          ),
        ),
      )
    ),
  );
}
