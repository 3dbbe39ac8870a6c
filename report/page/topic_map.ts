import { formatShare } from "../../internal/format.ts";
import { fill, svg } from "./dom.ts";
import { layOut } from "./map_layout.ts";
import { card, hint } from "./parts.ts";
import { chartBox } from "./plot.ts";
import type { ReportState } from "./state.ts";
import { wrap } from "./text_width.ts";

const AREA_PER_LABEL = 4800;
const LABEL_WIDTH = 84;
const TITLE = "How the topics relate";
const CAPTION =
  "A bubble is a topic, and its area is its size. Thicker lines mean more shared words.";

/** Topics as linked bubbles. The list and a topic's related topics offer the same by keyboard. */
export function topicMap(state: ReportState): HTMLElement | false {
  const { length } = state.liveTopics;
  if (length < 2) return false;
  const height = length <= 6 ? 200 : length <= 30 ? 330 : 400;
  let redraw = () => {};
  state.watch(["topic", "names", "search"], () => redraw());
  const figure = {
    title: () => `${TITLE}: ${state.data.title}`,
    // A bubble has room for only the start of a name.
    get caption() {
      const named = state.liveTopics.filter(({ topic }) => state.nameOf(topic));
      return [CAPTION, ...named.map(({ topic }) => `${topic}: ${state.nameOf(topic)}.`)].join(" ");
    },
    draw: (width: number) => mapOf(state, width, height * 1.4)(),
  };
  const box = chartBox(figure, height, (width) => {
    const draw = mapOf(state, width, height);
    redraw = () => draw(state.chosen.topic, state.matches);
    return draw(state.chosen.topic, state.matches);
  });
  return card(TITLE, box, hint(CAPTION));
}

function shorten(label: string): string {
  const [first, ...rest] = wrap(label, LABEL_WIDTH);
  return rest.length > 0 ? `${first}…` : first;
}

/** Lays the map out once, and gives the function that draws it with a choice and a search. */
function mapOf(state: ReportState, width: number, height: number) {
  const labelled = state.liveTopics.length * AREA_PER_LABEL <= width * height;
  const { bubbles, links } = layOut(state.liveTopics, width, height, labelled);
  // Topics that start with the same word are told apart by a later one.
  const used: string[] = [];
  for (const { words } of state.liveTopics) {
    used.push(words.find((word) => !used.includes(word)) ?? words[0]);
  }
  const image = svg("svg", { class: "map", width, height, viewBox: `0 0 ${width} ${height}` });

  return (chosen?: number, matches?: ReportState["matches"]) => {
    const place = ({ topic, x, y }: typeof bubbles[number]) => ({
      transform: `translate(${x} ${y})`,
      opacity: matches?.has(topic) === false && 0.25,
    });
    fill(
      image,
      links.map(({ source, target, similarity }) =>
        svg("path", {
          class: [source.topic, target.topic].includes(chosen!) && "chosen",
          d: `M${source.x} ${source.y} ${target.x} ${target.y}`,
          "stroke-width": 0.4 + 5 * similarity,
        })
      ),
      bubbles.map((bubble) => {
        const { topic, radius, share } = bubble;
        return svg(
          "g",
          place(bubble),
          {
            class: topic === chosen && "chosen",
            "data-topic": topic,
            click: () => state.reveal(topic),
          },
          svg("title", `${topic}: ${state.labelOf(topic)} (${formatShare(share)})`),
          svg("circle", { r: radius }),
          radius >= 7 &&
            svg("text", { dy: "0.35em", "font-size": Math.min(12, radius + 1) }, String(topic)),
        );
      }),
      labelled && bubbles.map((bubble, index) =>
        svg(
          "text",
          place(bubble),
          { class: "label", lang: state.data.language, y: bubble.radius + 12 },
          shorten(state.nameOf(bubble.topic) || used[index]),
        )
      ),
    );
    return image;
  };
}
