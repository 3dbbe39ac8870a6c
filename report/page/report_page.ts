import { countOf, formatCount, formatNumber } from "../../internal/format.ts";
import type { ReportData } from "../report_data.ts";
import { breakdownSection } from "./breakdown_section.ts";
import { codesSection } from "./codes_section.ts";
import { documentList } from "./documents.ts";
import { type Child, fill, html } from "./dom.ts";
import { effectsSection } from "./effects_section.ts";
import { followHistory } from "./history.ts";
import { card, facts, hint, masthead, section } from "./parts.ts";
import { runSections } from "./run_sections.ts";
import { saveButtons } from "./save.ts";
import { searchBox } from "./search.ts";
import { ReportState } from "./state.ts";
import { topicList } from "./topic_list.ts";
import { topicMap } from "./topic_map.ts";
import { topicView } from "./topic_view.ts";

const EMPTY_TITLE = "Documents with no topic";

export function showReport(page: HTMLElement, data: ReportData): void {
  const state = new ReportState(data);
  const analyses = [
    ...data.breakdowns.map((one, index) => breakdownSection(state, one, `shares-${index}`)),
    ...data.effects.map((one, index) => effectsSection(state, one, `effects-${index}`)),
  ];
  const empty = data.emptyDocuments ?? [];
  const codes = codesSection(state);
  const aboutRun = runSections(data);
  fill(
    page,
    header(state, [...codes, ...analyses, ...aboutRun]),
    html(
      "main",
      data.changes.map((line) => hint(`${line}.`)),
      warnings(data),
      codes,
      html(
        "section.explorer",
        { id: "topics", "aria-label": "Topics" },
        html("div.overview", topicMap(state), card(null, searchBox(state), topicList(state))),
        topicView(state),
      ),
      analyses,
      empty.length > 0 && section(
        "empty",
        EMPTY_TITLE,
        hint("Preprocessing left these with no word."),
        card(null, documentList({ data, filters: new Map() }, EMPTY_TITLE, empty)),
      ),
      aboutRun,
    ),
  );
  followHistory(state);
}

/** The facts of the run, and a link to each of `sections` under its heading. */
function header(state: ReportState, sections: HTMLElement[]): HTMLElement {
  const { data } = state;
  const { run } = data;
  const heldOut = run.heldOutPerplexity;
  const held = data.emptyDocuments
    ? "every document, with its id"
    : "excerpts of the documents, with their ids";
  const link = (id: string, text: string) => html("a", { href: `#${id}` }, text);
  return masthead(
    "Topic model report",
    data,
    facts([
      ["Documents", formatCount(run.documents)],
      !!data.codes && ["Kappa", formatNumber(data.codes.kappa, 2), "agreement with hand codes"],
      ["Tokens", formatCount(run.tokens)],
      ["Vocabulary", formatCount(run.vocabulary), "words"],
      !data.codes &&
      ["Training perplexity", formatNumber(run.trainingPerplexity, 1), "lower is better"],
      typeof heldOut === "number" &&
      ["Held-out perplexity", formatNumber(heldOut, 1), "lower is better"],
      !data.codes && ["Coherence (NPMI)", formatNumber(run.npmi, 3), "higher is better"],
      !data.codes && ["Diversity", formatNumber(run.diversity, 2), "higher is better"],
    ]),
    html(
      "div.toolbar",
      html(
        "nav",
        { "aria-label": "Sections" },
        link("topics", "Topics"),
        sections.map(({ id, firstChild }) => link(id, firstChild!.textContent!)),
      ),
      saveButtons(state),
    ),
    hint(
      data.topics.some(({ excerpts }) => excerpts.length > 0)
        ? `This file holds ${held}. Share it only with people who may read them.`
        : "This file holds the documents' words, but no excerpts.",
    ),
  );
}

function warnings({ run }: ReportData): Child {
  // That the data hold no topics bears on the whole page, so it is never folded away.
  const noise = run.warnings.filter(({ kind }) => kind === "noise");
  const others = run.warnings.filter(({ kind }) => kind !== "noise");
  return [
    noise.map(({ message }) => html("p.warnings.grave", message)),
    others.length > 0 && html(
      "details.warnings",
      { open: others.length <= 4 },
      html("summary", countOf(others.length, "warning")),
      html("ul", others.map(({ message }) => html("li", message))),
    ),
  ];
}
