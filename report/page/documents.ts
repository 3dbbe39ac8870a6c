import { countOf, formatCount, formatShare } from "../../internal/format.ts";
import type { DocumentData, ReportData } from "../report_data.ts";
import { fill, html } from "./dom.ts";
import { downloads } from "./download.ts";
import { showSome } from "./parts.ts";
import type { ReportState } from "./state.ts";

/** A document of more characters than this scrolls in a box of its own. */
const LONG_TEXT = 2000;

/** How many documents of each list the reader has had shown, so that Back finds them again. */
const shownCounts = new WeakMap<readonly DocumentData[], number>();

/** Documents under a filter for each group and period. The filters stay from topic to topic. */
export function documentList(
  { data, filters }: Pick<ReportState, "data" | "filters">,
  title: string,
  documents: readonly DocumentData[],
): HTMLElement {
  const shown = html("div");
  const status = html("span.hint", { role: "status" });
  let matching: DocumentData[] = [];

  /** The documents that pass every filter, or every one but that of a breakdown. */
  const passing = (except?: number) =>
    documents.filter(({ groups }) =>
      [...filters].every(([index, label]) => index === except || groups[index] === label)
    );

  const controls = data.breakdowns.map(({ column, groups }, index) => {
    const present = new Set(documents.map(({ groups }) => groups[index]));
    present.add(filters.get(index) ?? "").delete("");
    const options = [...new Set([...groups.map(({ label }) => label), ...present])]
      .filter((label) => present.has(label))
      .map((value) => html("option", { value, selected: value === filters.get(index) }));
    const select = html(
      "select",
      {
        change: () => {
          if (select.value === "") filters.delete(index);
          else filters.set(index, select.value);
          shownCounts.delete(documents);
          update();
        },
      },
      html("option", { value: "" }, "All"),
      options,
    );
    return { options, label: options.length > 0 && html("label", `${column} `, select) };
  });

  function update(): void {
    controls.forEach(({ options }, index) => {
      const members = Map.groupBy(passing(index), ({ groups }) => groups[index]);
      for (const option of options) {
        fill(option, `${option.value} (${formatCount(members.get(option.value)?.length ?? 0)})`);
      }
    });
    matching = passing();
    fill(
      status,
      filters.size > 0 && `${formatCount(matching.length)} of `,
      countOf(documents.length, "document"),
    );
    const list = html("div");
    const first = Math.max(10, shownCounts.get(documents) ?? 0);
    const more = showSome(list, matching, [first, 100], "documents", (one) => quotation(data, one));
    more.addEventListener("click", () => shownCounts.set(documents, list.childElementCount));
    fill(shown, list, more);
  }
  update();

  const rows = () => [
    ["id", ...data.breakdowns.map(({ column }) => column), "share", "tokens", "text"],
    ...matching.map((document) => {
      const { id, share, tokens, text, cutBefore, cutAfter } = document;
      const quoted = `${cutBefore ? "… " : ""}${text}${cutAfter ? " …" : ""}`;
      return [id, ...valuesOf(data, document), share, tokens, quoted];
    }),
  ];
  return html(
    "div.documents",
    html(
      "div.filters",
      controls.map(({ label }) => label),
      status,
      downloads({ csv: { title, rows } }),
    ),
    shown,
  );
}

/** A document's group or date, for each breakdown. */
function valuesOf({ breakdowns }: ReportData, { groups, date = "" }: DocumentData): string[] {
  return breakdowns.map(({ period }, index) => period === null ? groups[index] : date);
}

function quotation(data: ReportData, document: DocumentData): HTMLElement {
  const { id, share, tokens, text, marks, cutBefore, cutAfter } = document;
  const pieces = marks.map(([start, end], index) => [
    text.slice(marks[index - 1]?.[1] ?? 0, start),
    html("mark", text.slice(start, end)),
  ]);
  return html(
    "figure.excerpt",
    { tabindex: -1 },
    html(
      "figcaption",
      valuesOf(data, document).map((value, index) =>
        value !== "" &&
        [
          html("bdi", data.breakdowns[index].column),
          " ",
          html("bdi.group", value),
          " · ",
        ]
      ),
      "Document ",
      html("bdi.id", id),
      tokens > 0 && ` · ${formatShare(share)} of its ${countOf(tokens, "token")}`,
      data.emptyDocuments && (cutBefore || cutAfter) &&
        html(
          "strong",
          ` · too long for this page, which holds ${formatCount(text.length)} of its characters`,
        ),
    ),
    html(
      "blockquote",
      { lang: data.language, dir: "auto" },
      text.length > LONG_TEXT && { class: "long", tabindex: 0 },
      cutBefore && "… ",
      pieces,
      text.slice(marks.at(-1)?.[1] ?? 0),
      cutAfter && " …",
    ),
  );
}
