import { countOf } from "../../internal/format.ts";
import { type Finding, isItem, LABEL_WORDS, type Part } from "../finding.ts";
import { type Child, html } from "./dom.ts";
import { card } from "./parts.ts";
import type { ReportState } from "./state.ts";

/** The report's opening: its findings, with links to their evidence. */
export function findingsSection(state: ReportState): HTMLElement {
  const { findings: { main, answers, cautions }, run } = state.data;
  const box = (title: string, findings: Finding[], more?: Child) =>
    (findings.length > 0 || more) && card(
      null,
      html("h2", title),
      findings.map((finding) =>
        html(isItem(finding) ? "p.item" : "p", finding.map((part) => drawPart(state, part)))
      ),
      more,
    );
  // What bears on the whole page is never folded away.
  const grave = run.warnings.filter(({ kind }) => kind === "noise" || kind === "language");
  const others = run.warnings.filter((warning) => !grave.includes(warning));
  const warnings = others.length > 0 && html(
    "details.warnings",
    { open: others.length === 1 },
    html("summary", countOf(others.length, "warning")),
    html("ul", others.map(({ message }) => html("li", message))),
  );
  return html(
    "section.findings",
    { id: "findings", "aria-label": "Findings" },
    grave.map(({ message }) => html("p.warnings.grave", message)),
    box("Main topics", main),
    box("What differs or changed", answers),
    box("What not to trust", cautions, warnings),
  );
}

function drawPart(state: ReportState, part: Part): Child {
  if (typeof part === "string") {
    // A label in Arabic or Hebrew would draw the numbers after it to its other side.
    return part.split(/(?<=“)([^“”]*)(?=”)/).map((text, at) => at % 2 ? html("bdi", text) : text);
  }
  if ("quotation" in part) {
    return html("blockquote", { lang: state.data.language, dir: "auto" }, `“${part.quotation}”`);
  }
  if (!("topic" in part)) return html("a", { href: `#${part.id}` }, part.text);
  const { topic, text, id } = part;
  const link = html("a", {
    href: `#topic-${topic}`,
    click(event) {
      event.preventDefault();
      state.reveal(topic, id);
      if (id) document.querySelector(`#${id} details`)?.setAttribute("open", "");
    },
  });
  return state.withNames(
    link,
    () => text ?? ["“", html("bdi", state.labelOf(topic, LABEL_WORDS)), "”"],
  );
}
