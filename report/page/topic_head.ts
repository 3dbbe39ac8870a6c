import { type Child, fill, html } from "./dom.ts";
import { button } from "./parts.ts";
import type { ReportState } from "./state.ts";

/** The chosen topic's number, the box for its name, and the way to its neighbours in the list. */
export function topicHead(state: ReportState): Child {
  const title = html("h2", { tabindex: -1 });
  const printedName = html("strong.printed", { dir: "auto" });
  const status = html("p.hint.name-status", { role: "status" });
  const name = html("input", {
    type: "text",
    dir: "auto",
    maxlength: 120,
    placeholder: "Name this topic",
    "aria-label": "Topic name",
    input: () => state.rename(name.value.trim()),
  });

  state.watch(["topic", "names"], () => {
    const { topic, name: inFile } = state.chosen;
    const current = state.nameOf(topic);
    // Setting the value would drop a space that was just typed, and end an input method's conversion.
    if (name.value.trim() !== current) name.value = current;
    fill(title, `Topic ${topic}`);
    fill(printedName, current);
    const message = current === inFile
      ? ""
      : state.names.areStored
      ? `Kept in this browser. The file has ${inFile ? `“${inFile}”` : "no name"}.`
      : "This browser will not keep names: download them to keep them.";
    // A screen reader would repeat it at every key.
    if (status.textContent !== message) fill(status, message);
  });

  function step(by: 1 | -1): void {
    const { listed } = state;
    const place = listed.indexOf(state.chosen.topic);
    // From a topic that the search has hidden, Next leads to the first and Previous to the last.
    const next = listed.at(place < 0 ? Math.min(by, 0) : (place + by) % listed.length);
    if (next !== undefined) state.choose(next);
  }

  return [
    html(
      "div.topic-head",
      title,
      name,
      printedName,
      state.data.topics.length > 1 &&
        html("div.actions", button("Previous", () => step(-1)), button("Next", () => step(1))),
    ),
    status,
  ];
}
