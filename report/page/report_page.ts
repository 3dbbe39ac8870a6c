import type { ReportData } from "../report_data.ts";
import { breakdownSection } from "./breakdown_section.ts";
import { codesSection } from "./codes_section.ts";
import { documentList } from "./documents.ts";
import { fill, html } from "./dom.ts";
import { effectsSection } from "./effects_section.ts";
import { findingsSection } from "./findings_section.ts";
import { followHistory } from "./history.ts";
import { card, hint, masthead, section } from "./parts.ts";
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
    header(data),
    html(
      "main",
      findingsSection(state),
      toolbar(state, [...codes, ...analyses, ...aboutRun]),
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

/** A link to each of `sections` under its heading, and the buttons that save names. */
function toolbar(state: ReportState, sections: HTMLElement[]): HTMLElement {
  const link = (id: string, text: string) => html("a", { href: `#${id}` }, text);
  return html(
    "div.toolbar",
    html(
      "nav",
      { "aria-label": "Sections" },
      link("topics", "Topics"),
      sections.map(({ id, firstChild }) => link(id, firstChild!.textContent!)),
    ),
    saveButtons(state),
  );
}

function header(data: ReportData): HTMLElement {
  const held = data.emptyDocuments
    ? "every document, with its id"
    : "excerpts of the documents, with their ids";
  return masthead(
    "Topic model report",
    data,
    hint(
      data.topics.some(({ excerpts }) => excerpts.length > 0)
        ? `This file holds ${held}. Share it only with people who may read them.`
        : "This file holds the documents' words, but no excerpts.",
    ),
  );
}
