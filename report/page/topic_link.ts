import { fill, html } from "./dom.ts";
import { button } from "./parts.ts";
import type { ReportState } from "./state.ts";

/** A topic's number and label, which open it and follow its name. Make each only once. */
export function topicLink(state: ReportState, topic: number): HTMLElement {
  const link = button(null, () => state.reveal(topic), "link");
  state.watch(
    ["names"],
    () => fill(link, html("b", String(topic)), ` ${state.labelOf(topic)}`),
  );
  return link;
}
