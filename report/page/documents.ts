import { countOf, formatCount, formatShare } from "../../internal/format.ts";
import type { DocumentData, ReportData } from "../page_data.ts";
import { fill, html } from "./dom.ts";
import { csvButton, downloads } from "./download.ts";
import { button } from "./parts.ts";
import type { ReportState } from "./state.ts";

const FIRST_DOCUMENTS = 10;
const MORE_DOCUMENTS = 100;

/** Documents under a filter for each group and period. The filters stay from topic to topic. */
export function documentList(
  { data, filters }: Pick<ReportState, "data" | "filters">,
  title: string,
  documents: readonly DocumentData[],
): HTMLElement {
  const list = html("div");
  const status = html("span", { class: "hint", role: "status" });
  const more = button("Show more documents", () => show(MORE_DOCUMENTS)[0].focus(), "more");
  let matching: DocumentData[] = [];

  function show(count: number): HTMLElement[] {
    const from = list.childElementCount;
    const added = matching.slice(from, from + count).map((document) => quotation(data, document));
    list.append(...added);
    more.hidden = list.childElementCount === matching.length;
    return added;
  }

  function update(): void {
    matching = documents.filter(({ groups }) =>
      [...filters].every(([index, label]) => groups[index] === label)
    );
    fill(
      status,
      filters.size > 0 && `${formatCount(matching.length)} of `,
      countOf(documents.length, "document"),
    );
    fill(list);
    show(FIRST_DOCUMENTS);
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
    return labels.length > 0 && html("label", {}, `${column} `, select);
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
    "div",
    { class: "documents" },
    html("div", { class: "filters" }, controls, status, downloads(csvButton(title, rows))),
    list,
    more,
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
    html("mark", {}, text.slice(start, end)),
  ]);
  return html(
    "figure",
    { class: "excerpt", tabindex: -1 },
    html(
      "figcaption",
      {},
      valuesOf(data, document).map((value, index) =>
        value !== "" &&
        [
          html("bdi", {}, data.breakdowns[index].column),
          " ",
          html("bdi", { class: "group" }, value),
          " · ",
        ]
      ),
      "Document ",
      html("bdi", { class: "id" }, id),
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
