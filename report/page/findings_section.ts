import { countOf } from "../../internal/format.ts";
import type { Finding, Part } from "../finding.ts";
import { type Child, fill, html } from "./dom.ts";
import { card } from "./parts.ts";
import type { ReportState } from "./state.ts";

/** The report's opening: its findings, with links to their evidence. */
export function findingsSection(state: ReportState): HTMLElement {
  const { findings: { main: [lead, ...topics], answers, cautions }, run } = state.data;
  const draw = (finding: Finding) => finding.map((part) => drawPart(state, part));
  const list = (findings: Finding[]) => html("ul", findings.map((one) => html("li", draw(one))));
  // That the data hold no topics bears on the whole page, so it is never folded away.
  const noise = run.warnings.filter(({ kind }) => kind === "noise");
  const others = run.warnings.filter(({ kind }) => kind !== "noise");
  const warnings = others.length > 0 && html(
    "details.warnings",
    { open: others.length === 1 },
    html("summary", countOf(others.length, "warning")),
    html("ul", others.map(({ message }) => html("li", message))),
  );
  return html(
    "section.findings",
    { id: "findings", "aria-label": "Findings" },
    noise.map(({ message }) => html("p.warnings.grave", message)),
    lead && card(null, html("h2", "Main topics"), html("p", draw(lead)), list(topics)),
    answers.length > 0 && card(null, html("h2", "What differs or changed"), list(answers)),
    (cautions.length > 0 || warnings) &&
      card(null, html("h2", "What not to trust"), list(cautions), warnings),
  );
}

function drawPart(state: ReportState, part: Part): Child {
  if (typeof part === "string") return part;
  if ("quotation" in part) {
    return html("blockquote", { lang: state.data.language, dir: "auto" }, `“${part.quotation}”`);
  }
  if (!("topic" in part)) return html("a", { href: `#${part.id}` }, part.text);
  const { topic, text, id } = part;
  const link = html("a", {
    href: `#topic-${topic}`,
    click(event) {
      event.preventDefault();
      state.reveal(topic);
      if (id) document.getElementById(id)!.scrollIntoView();
    },
  });
  state.watch(["names"], () => fill(link, text ?? ["“", html("bdi", state.labelOf(topic)), "”"]));
  return link;
}
