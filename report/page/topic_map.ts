import { formatShare } from "../../internal/format.ts";
import { fill, svg } from "./dom.ts";
import { layOut } from "./map_layout.ts";
import { card, hint } from "./parts.ts";
import { chartBox } from "./plot.ts";
import type { ReportState } from "./state.ts";
import { shorten } from "./text_width.ts";

const AREA_PER_LABEL = 4800;
const TITLE = "How the topics relate";
const CAPTION = "Area shows size. Thicker lines mean more shared words.";

/** Topics as linked bubbles. The list and a topic's related topics offer the same by keyboard. */
export function topicMap(state: ReportState): HTMLElement | false {
  const { length } = state.liveTopics;
  if (length < 2) return false;
  const height = length <= 6 ? 200 : length <= 30 ? 330 : 400;
  let restyle = () => {};
  state.watch(["topic", "names", "search"], () => restyle());
  const figure = {
    title: () => `${TITLE}: ${state.data.title}`,
    caption: CAPTION,
    draw: (width: number) => drawMap(state, width, height * 1.4).image,
  };
  const box = chartBox(figure, height, (width) => {
    const map = drawMap(state, width, height);
    restyle = map.restyle;
    restyle();
    return map.image;
  });
  return card(TITLE, box, hint(CAPTION));
}

/** The map, and a function that makes it show the reader's choice, names and search. */
function drawMap(state: ReportState, width: number, height: number) {
  const labelled = state.liveTopics.length * AREA_PER_LABEL <= width * height;
  // Topics that start with the same word are told apart by a later one.
  const wordOf = new Map<number, string>();
  const used = new Set<string>();
  for (const { topic, words } of state.liveTopics) {
    const word = words.find((word) => !used.has(word)) ?? words[0];
    wordOf.set(topic, word);
    used.add(word);
  }
  const labelOf = (topic: number) =>
    labelled && shorten(state.nameOf(topic) || wordOf.get(topic)!, 12);
  const { bubbles, links } = layOut(state.liveTopics, width, height, labelled);
  const lines = links.map(({ source, target, similarity }) =>
    svg("line", {
      x1: source.x,
      y1: source.y,
      x2: target.x,
      y2: target.y,
      "stroke-width": 0.4 + 5 * similarity,
    })
  );
  const nodes = bubbles.map(({ topic, radius, x, y }) => {
    const title = svg("title");
    const transform = `translate(${x} ${y})`;
    const label = svg("text", { class: "label", transform, y: radius + 12 }, labelOf(topic));
    const node = svg(
      "g",
      { transform, "data-topic": topic, click: () => state.reveal(topic) },
      title,
      svg("circle", { r: radius }),
      radius >= 7 &&
        svg("text", { dy: "0.35em", "font-size": Math.min(12, radius + 1) }, String(topic)),
    );
    return { topic, node, title, label };
  });

  function restyle(): void {
    const chosen = state.chosen.topic;
    links.forEach(({ source, target }, index) =>
      lines[index].classList.toggle("chosen", [source.topic, target.topic].includes(chosen))
    );
    for (const { topic, node, title, label } of nodes) {
      const faded = state.matches?.has(topic) === false;
      node.classList.toggle("chosen", topic === chosen);
      for (const part of [node, label]) part.classList.toggle("faded", faded);
      fill(
        title,
        `${topic}: ${state.labelOf(topic)} (${formatShare(state.topicOf(topic)!.share)})`,
      );
      fill(label, labelOf(topic));
    }
  }

  const image = svg(
    "svg",
    { class: "map", width, height, viewBox: `0 0 ${width} ${height}` },
    lines,
    nodes.map(({ node }) => node),
    svg("g", { lang: state.data.language }, nodes.map(({ label }) => label)),
  );
  return { image, restyle };
}
