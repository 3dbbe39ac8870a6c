import { formatCount, formatNumber, formatShare } from "../../internal/format.ts";
import { VERDICT_MEANINGS } from "../../internal/verdicts.ts";
import {
  breakdownChart,
  breakdownTable,
  breakdownTitle,
  describeChart,
} from "./breakdown_chart.ts";
import { documentList } from "./documents.ts";
import { type Child, fill, html } from "./dom.ts";
import { topicEffects } from "./effects_section.ts";
import { block, button, facts, hint } from "./parts.ts";
import type { ReportState } from "./state.ts";
import { wordBars } from "./word_bars.ts";

/** All that the report knows of the chosen topic. */
export function topicView(state: ReportState): HTMLElement {
  const { topics, breakdowns, effects, emptyDocuments } = state.data;
  const title = html("h2", { tabindex: -1 });
  const unsaved = html("p.hint", { role: "status" });
  const name = html("input", {
    type: "text",
    dir: "auto",
    maxlength: 120,
    placeholder: "Name this topic",
    "aria-label": "Topic name",
    input: () =>
      fill(
        unsaved,
        !state.rename(name.value.trim()) &&
          "This browser will not keep names: download them to keep them.",
      ),
  });
  const printedName = html("strong.printed", { dir: "auto" });
  const step = (by: number) =>
    state.choose(topics.at((topics.indexOf(state.chosen) + by) % topics.length)!.topic);
  const summary = html("div");
  const bars = wordBars(state);
  const rest = html("div");

  state.watch(["topic", "names"], () => {
    const current = state.nameOf(state.chosen.topic);
    // A space that was just typed is no part of the name yet, and must stay in the box.
    if (name.value.trim() !== current) name.value = current;
    fill(printedName, current);
  });
  state.watch(["topic"], () => {
    const { topic, dead, excerpts, neighbors } = state.chosen;
    const chips = neighbors.map(({ topic }) =>
      button(
        [html("b", String(topic)), ` ${state.labelOf(topic)}`],
        () => state.reveal(topic),
        "chip",
      )
    );
    fill(title, `Topic ${topic}`);
    bars.hidden = dead;
    fill(summary, summaryOf(state));
    fill(
      rest,
      chips.length > 0 && hint("Shares most words with ", chips),
      excerpts.length > 0 &&
        block(
          emptyDocuments ? "Its documents, the most typical first" : "Most typical documents",
          documentList(state, `Documents of topic ${topic}`, excerpts),
        ),
      !dead &&
        breakdowns.map((breakdown) =>
          block(
            breakdownTitle(breakdown),
            breakdownChart(state, breakdown, topic, "large"),
            hint(describeChart(breakdown, "large")),
            breakdownTable(breakdown, topic),
          )
        ),
      !dead && effects.map((all) => topicEffects(state, all, topic)),
    );
  });

  return html(
    "article.card",
    { id: "topic" },
    html(
      "div.topic-head",
      title,
      name,
      printedName,
      topics.length > 1 &&
        html("div.actions", button("Previous", () => step(-1)), button("Next", () => step(1))),
    ),
    unsaved,
    summary,
    bars,
    rest,
  );
}

/** The chosen topic's figures, verdict and warnings. */
function summaryOf({ chosen, data }: ReportState): Child {
  const { topic, dead, verdict, share, tokens, documents, npmi, umass, stability, drift } = chosen;
  const messages = dead
    ? ["This topic is dead: it holds too few tokens to read."]
    : data.run.warnings.filter(({ topics }) => topics.includes(topic)).map(({ message }) =>
      message
    );
  if (chosen.hasDrifted) {
    messages.push(
      "This topic has drifted from the earlier model's. Check that its name still fits.",
    );
  }
  return [
    facts([
      ["Size", formatShare(share), `${formatCount(tokens)} tokens`],
      chosen.earlierShare !== undefined &&
      ["Earlier size", formatShare(chosen.earlierShare), "before the new documents"],
      documents !== null &&
      ["Leads", formatCount(documents), documents === 1 ? "document" : "documents"],
      stability !== null && ["Stability", formatNumber(stability, 2), "out of 1"],
      drift !== null && ["Overlap", formatNumber(drift, 2), "with the earlier model"],
      npmi !== null && ["NPMI", formatNumber(npmi, 3), "higher is better"],
      umass !== null && ["UMass", formatNumber(umass, 2), "higher is better"],
    ]),
    verdict && html(
      verdict === "solid" ? "p.hint" : "p.warnings",
      html("strong", `Verdict: ${verdict}`),
      ` (${VERDICT_MEANINGS[verdict]}).`,
    ),
    messages.map((message) => html("p.warnings", message)),
  ];
}
