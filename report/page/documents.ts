import { countOf, formatCount, formatShare } from "../../internal/format.ts";
import type { DocumentData, ReportData } from "../report_data.ts";
import { fill, html } from "./dom.ts";
import { downloads } from "./download.ts";
import { showSome } from "./parts.ts";
import type { ReportState } from "./state.ts";

/** Documents under a filter for each group and period. The filters stay from topic to topic. */
export function documentList(
  { data, filters }: Pick<ReportState, "data" | "filters">,
  title: string,
  documents: readonly DocumentData[],
): HTMLElement {
  const shown = html("div");
  const status = html("span.hint", { role: "status" });
  let matching: DocumentData[] = [];

  function update(): void {
    matching = documents.filter(({ groups }) =>
      [...filters].every(([index, label]) => groups[index] === label)
    );
    fill(
      status,
      filters.size > 0 && `${formatCount(matching.length)} of `,
      countOf(documents.length, "document"),
    );
    const list = html("div");
    fill(
      shown,
      list,
      showSome(list, matching, [10, 100], "documents", (one) => quotation(data, one)),
    );
  }

  const controls = data.breakdowns.map(({ column, groups }, index) => {
    const members = Map.groupBy(documents, ({ groups }) => groups[index]);
    const chosen = filters.get(index);
    const labels = [
      ...new Set([...groups.map(({ label }) => label), ...members.keys(), chosen ?? ""]),
    ]
      .filter((label) => label !== "" && (members.has(label) || label === chosen));
    const select = html(
      "select",
      {
        change: () => {
          if (select.value === "") filters.delete(index);
          else filters.set(index, select.value);
          update();
        },
      },
      html("option", { value: "" }, "All"),
      labels.map((label) =>
        html(
          "option",
          { value: label, selected: label === chosen },
          `${label} (${formatCount(members.get(label)?.length ?? 0)})`,
        )
      ),
    );
    return labels.length > 0 && html("label", `${column} `, select);
  });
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
    html("div.filters", controls, status, downloads({ csv: { title, rows } })),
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
    ),
    html(
      "blockquote",
      { lang: data.language, dir: "auto" },
      cutBefore && "… ",
      pieces,
      text.slice(marks.at(-1)?.[1] ?? 0),
      cutAfter && " …",
    ),
  );
}
