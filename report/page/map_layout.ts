import type { TopicData } from "../report_data.ts";
import { d3 } from "./plot.ts";

const FILLED_SHARE = 0.16;

/**
 * Places topics in a box: linked ones close together, and none on top of another.
 * D3's simulation has a fixed seed, so a box of one size always gets the same map.
 *
 * @param labelled Whether to leave room for a label under each bubble.
 */
export function layOut(
  topics: readonly TopicData[],
  width: number,
  height: number,
  labelled: boolean,
) {
  const minRadius = labelled ? 9 : topics.length <= 100 ? 7 : 2.5;
  const largest = Math.max(...topics.map(({ share }) => share));
  const bubbles = topics.map(({ topic, share }) => {
    const area = Math.min(FILLED_SHARE, 0.08 / largest) * width * height * share;
    return { topic, share, radius: Math.max(minRadius, Math.sqrt(area / Math.PI)), x: NaN, y: NaN };
  });
  const byTopic = d3.index(bubbles, ({ topic }) => topic);
  const pairs = topics.flatMap(({ topic, neighbors }) =>
    neighbors.filter((other) => byTopic.has(other.topic)).map(({ topic: other, similarity }) => {
      const link = { source: byTopic.get(topic)!, target: byTopic.get(other)!, similarity };
      return [d3.sort([topic, other]).join(), link] as const;
    })
  );
  // Two topics that are each other's neighbours get one link.
  const links = [...new Map(pairs).values()];
  const ticks = topics.length > 300 ? 40 : topics.length > 100 ? 150 : 300;
  const strongest = Math.max(...links.map(({ similarity }) => similarity));

  d3.forceSimulation(bubbles).stop()
    .alphaDecay(1 - 0.01 ** (1 / ticks))
    .force(
      "links",
      d3.forceLink(links)
        .distance(({ similarity }) => 60 - 40 * similarity / strongest)
        .strength(({ similarity }) => 0.1 + 0.7 * similarity / strongest),
    )
    .force("apart", d3.forceManyBody().strength(-150))
    .force("x", d3.forceX().strength(0.08))
    .force("y", d3.forceY().strength(0.12))
    .tick(ticks);

  // Stretch that shape over the box, then push overlapping bubbles apart.
  const roomOf = ({ radius }: typeof bubbles[number]) =>
    labelled ? Math.max(radius + 12, 29) : radius + 1.5;
  const inset = topics.length <= 4 ? 0.3 : 0.07;
  for (const [axis, length] of [["x", width], ["y", height]] as const) {
    const extent = d3.extent(bubbles, (bubble) => bubble[axis]) as number[];
    const stretch = d3.scaleLinear(extent, [length * inset, length * (1 - inset)]);
    for (const bubble of bubbles) bubble[axis] = stretch(bubble[axis]);
  }
  const collisions = d3.forceSimulation(bubbles).stop().force("apart", d3.forceCollide(roomOf));
  for (let tick = 0; tick < ticks / 2; tick++) {
    collisions.tick();
    for (const bubble of bubbles) {
      const side = roomOf(bubble) + (labelled ? 6 : 0);
      const top = bubble.radius + 3;
      bubble.x = Math.max(side, Math.min(width - side, bubble.x));
      bubble.y = Math.max(top, Math.min(height - top - (labelled ? 14 : 0), bubble.y));
    }
  }
  return { bubbles, links };
}
