import { fill, html } from "./dom.ts";
import { button } from "./parts.ts";
import type { ReportState } from "./state.ts";
import type { Cell } from "./table.ts";

/** A topic's number and label, which open it and follow its name. Make each only once. */
export function topicLink(state: ReportState, topic: number): HTMLElement {
  const link = button(null, () => state.reveal(topic), "link");
  state.watch(
    ["names"],
    () => fill(link, html("b", String(topic)), ` ${state.labelOf(topic)}`),
  );
  return link;
}

/** The same as a table's cell. */
export function topicCell(state: ReportState, topic: number): Cell {
  return {
    get value() {
      return `${topic} ${state.labelOf(topic)}`;
    },
    shown: topicLink(state, topic),
  };
}
