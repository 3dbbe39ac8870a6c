import { countOf, formatCount, formatNumber, formatShare } from "../../internal/format.ts";
import { VERDICT_MEANINGS } from "../../internal/verdicts.ts";
import type { TopicData } from "../report_data.ts";
import { topicBreakdown } from "./breakdown_section.ts";
import { documentList } from "./documents.ts";
import { type Child, fill, html } from "./dom.ts";
import { topicEffects } from "./effects_section.ts";
import { term } from "./glossary.ts";
import { block, button, facts, hint } from "./parts.ts";
import type { ReportState } from "./state.ts";
import { topicHead } from "./topic_head.ts";
import { topicWording } from "./topic_wording.ts";
import { wordBars } from "./word_bars.ts";

/** All that the report knows of the chosen topic. */
export function topicView(state: ReportState): HTMLElement {
  const { breakdowns, effects, emptyDocuments } = state.data;
  const summary = html("div");
  const bars = wordBars(state);
  const rest = html("div");

  state.watch(["topic"], () => {
    const { topic, dead, excerpts, neighbors } = state.chosen;
    const chips = neighbors.map(({ topic }) =>
      button(
        [html("b", String(topic)), ` ${state.labelOf(topic)}`],
        () => state.reveal(topic),
        "chip",
      )
    );
    bars.hidden = dead;
    fill(
      summary,
      summaryOf(state),
      excerpts.length > 0 &&
        block(
          emptyDocuments ? "Its documents, the most typical first" : "Most typical documents",
          documentList(state, `Documents of topic ${topic}`, excerpts),
        ),
    );
    fill(
      rest,
      chips.length > 0 && hint("Shares most words with ", chips),
      !dead && [
        breakdowns.map((breakdown) => topicBreakdown(state, breakdown, topic)),
        state.data.wording.map((each) => topicWording(each, topic)),
        effects.map((all, index) =>
          html("div", { id: `topic-effects-${index}` }, topicEffects(state, all, topic))
        ),
      ],
      block("Scores", scoresOf(state.chosen)),
    );
  });

  return html(
    "article.card",
    { id: "topic" },
    topicHead(state),
    summary,
    bars,
    rest,
  );
}

/** The chosen topic's words, documents, verdict and warnings. */
function summaryOf(state: ReportState): Child {
  const { chosen, data } = state;
  const { topic, dead, verdict, words, share, earlierShare, documents } = chosen;
  const messages = dead
    ? ["This topic is dead: it holds too few words to read."]
    : state.warningsOf(topic).map(({ message }) => message);
  if (chosen.hasDrifted) {
    messages.push(
      "This topic has drifted from the earlier model's. Check that its name still fits.",
    );
  }
  return [
    html("p.top-words", { lang: data.language, dir: "auto" }, words.join(", ")),
    html(
      "p",
      documents !== null && `It is the main topic of ${countOf(documents, "document")}. `,
      `It makes up ${formatShare(share)} of the words`,
      earlierShare === undefined ? "." : `, against ${formatShare(earlierShare)} before.`,
    ),
    verdict && html(
      verdict === "solid" ? "p" : "p.warnings",
      html("strong", `Verdict: ${verdict}.`),
      ` This topic ${VERDICT_MEANINGS[verdict]}.`,
    ),
    messages.map((message) => html("p.warnings", message)),
  ];
}

function scoresOf({ tokens, npmi, umass, stability, drift }: TopicData): HTMLElement {
  return facts([
    [term("Token", "Tokens"), formatCount(tokens)],
    stability !== null && [term("Stability"), formatNumber(stability, 2), "out of 1"],
    drift !== null && ["Overlap", formatNumber(drift, 2), "with the earlier model"],
    npmi !== null && [term("Coherence", "NPMI"), formatNumber(npmi, 3), "higher is better"],
    umass !== null && [term("Coherence", "UMass"), formatNumber(umass, 2), "higher is better"],
  ]);
}
