import { formatNames } from "../names_file.ts";
import { plainSummary } from "../plain_summary.ts";
import { serializeData } from "../page_data.ts";
import { fill, html } from "./dom.ts";
import { save } from "./download.ts";
import { button } from "./parts.ts";
import type { ReportState } from "./state.ts";

/** The two ways to take the topics' names out of the browser. */
export function saveButtons(state: ReportState): HTMLElement {
  return html(
    "div.actions",
    button("Download names", () => {
      state.names.noteDownload();
      save("names.csv", formatNames(state.namedTopics()));
    }),
    button("Save a copy with names", () => save("report.html", copyPage(state))),
  );
}

function copyPage(state: ReportState): string {
  const data = { ...state.data, topics: state.namedTopics() };
  const copy = document.documentElement.cloneNode(true) as HTMLElement;
  fill(
    copy.querySelector("#page")!,
    html("h1", data.title),
    plainSummary(data).map((line) => html("p", line)),
  );
  copy.querySelector("#data")!.textContent = serializeData(data);
  return `<!DOCTYPE html>\n${copy.outerHTML}`;
}
