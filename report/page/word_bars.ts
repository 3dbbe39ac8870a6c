import { fill, html } from "./dom.ts";
import { term } from "./glossary.ts";
import { hint } from "./parts.ts";
import { barFigure } from "./row_charts.ts";
import type { ReportState } from "./state.ts";
import { countCell, table } from "./table.ts";

/** Lets a phrase wrap between its words. */
const breakable = (phrase: string) => phrase.split(/(?<=_)/).map((word) => [word, html("wbr")]);

/** The chosen topic's words against their frequency in the corpus, under a relevance slider. */
export function wordBars(state: ReportState): HTMLElement {
  const holder = html("div");
  const weight = html("output");
  const slider = html("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.1,
    value: 1,
    "aria-label": "Relevance",
    input: draw,
  });

  function draw(): void {
    const { topic, bars, rankings } = state.chosen;
    const lambda = `λ = ${slider.valueAsNumber.toFixed(1)}`;
    const shown = (rankings[Math.round(slider.valueAsNumber * 10)] ?? []).map((bar) => bars[bar]);
    const longest = Math.max(...shown.map(([, , inCorpus]) => inCorpus));
    const bar = (className: string, count: number) =>
      html("i", { class: `bar ${className}`, style: `width: ${100 * count / longest}%` });
    const key = (className: string) => [html("i", { class: `key ${className}` }), "uses"];
    const figure = barFigure(
      {
        title: () => `Words of topic ${topic} (${state.labelOf(topic)})`,
        caption: `By relevance at ${lambda}.`,
        key: [
          { mark: "bar", label: "In the topic" },
          { mark: "bar", label: "In the corpus", color: "var(--corpus)" },
        ],
      },
      { label: "Uses", tickFormat: ",~f" },
      () => shown.map(([label, value, whole]) => ({ label, value, whole })),
    );
    fill(weight, term("Relevance", lambda));
    fill(
      holder,
      table(
        `Words of topic ${topic}`,
        ["Word", "Part in topic", ["Topic", key("topic")], ["Corpus", key("corpus")]],
        shown.map(([word, inTopic, inCorpus]) => [
          { value: word, shown: html("span", { lang: state.data.language }, breakable(word)) },
          { value: inTopic / inCorpus, shown: [bar("corpus", inCorpus), bar("topic", inTopic)] },
          countCell(inTopic),
          countCell(inCorpus),
        ]),
        "bars",
        figure,
      ),
    );
  }
  state.watch(["topic"], draw);

  return html(
    "div.word-bars.block",
    html(
      "div.relevance",
      html("h3", "Words"),
      html("label", "Distinctive", slider, "Frequent"),
      weight,
    ),
    holder,
    hint("Slide left to favour words that are rare outside this topic."),
  );
}
