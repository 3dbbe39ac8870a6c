// Finds which of the chains' topics are the same, by the documents that they share.

import { indexOfLargest } from "../../internal/largest.ts";
import { mean } from "../../internal/mean.ts";
import { clamp, FULL_WEIGHT_FROM } from "../constants.ts";
import { addTo, type Range, shareOut, type Summed, sumOver, type Work } from "../ranges.ts";
import type { Profiles } from "./profiles.ts";
import { wardGroups } from "./ward.ts";

/** Which topics are joined, and how. The first `seeded` of each chain keep their numbers. */
interface Grouping {
  readonly chainCount: number;
  readonly topicCount: number;
  readonly groupCount: number;
  readonly seeded: number;
}

/** Each topic's group, and how far the chains agree on the groups, from 0 to 1. */
interface Groups {
  readonly groupOf: Int32Array;
  readonly agreement: number;
}

/** Sums, over some documents, the products of each two of the first topics, each topic, and 1. */
export function sumProducts(
  [first, end]: Range,
  { starts, ends, topics, values, size, sums }: Profiles & { size: number } & Summed,
): void {
  const own = new Int32Array(sums.length);
  for (let document = first; document < end; document++) {
    const start = starts[document];
    for (let entry = start; entry < ends[document] && topics[entry] < size; entry++) {
      const row = topics[entry] * size;
      const value = values[entry];
      for (let other = start; other <= entry; other++) {
        own[row + topics[other]] += value * values[other];
      }
      own[size * size + topics[entry]] += value;
    }
  }
  own[own.length - 1] = end - first;
  addTo(sums, own);
}

/** Turns those sums into the topics' correlations, and each one's sum of shares. */
function correlate(sums: Int32Array, size: number): { table: Float32Array; sizes: Float64Array } {
  const means = size * size;
  const documents = sums.at(-1)!;
  const table = new Float32Array(sums.buffer, 0, size * size);
  const sizes = new Float64Array(size).map((_, topic) => sums[topic * size + topic] + 1);
  const scales = sizes.map((squares, topic) =>
    1 / Math.sqrt(squares - sums[means + topic] ** 2 / documents)
  );
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < a; b++) {
      const covariance = sums[a * size + b] + sums[b * size + a] -
        sums[means + a] * sums[means + b] / documents;
      table[a * size + b] = covariance * scales[a] * scales[b];
      table[b * size + a] = table[a * size + b];
    }
    table[a * size + a] = 1;
  }
  return { table, sizes };
}

/** Joins topics into groups by their sums of products. It is one step, which cannot be shared. */
export function joinTopics(
  _: Range,
  { sums, chainCount, topicCount, groupCount, seeded }: Grouping & Summed,
): Groups {
  const size = chainCount * topicCount;
  const { table, sizes } = correlate(sums, size);
  const groupOf = new Int32Array(size).map((_, topic) => topic % topicCount);
  const free = [...groupOf.keys()].filter((topic) => groupOf[topic] >= seeded);
  const distances = new Float32Array(free.length ** 2);
  for (let a = 0; a < free.length; a++) {
    for (let b = 0; b < free.length; b++) {
      distances[a * free.length + b] = 2 - 2 * table[free[a] * size + free[b]];
    }
  }
  const fullSize = FULL_WEIGHT_FROM * mean(free.map((topic) => sizes[topic]));
  const weights = Float64Array.from(free, (topic) => Math.min(sizes[topic] / fullSize, 1));
  wardGroups(distances, weights, groupCount - seeded)
    .forEach((group, index) => {
      groupOf[free[index]] = seeded + group;
    });

  // A group's agreement is the mean correlation, between each two chains, of their topics that are most like it.
  const members = Map.groupBy(groupOf.keys(), (topic) => groupOf[topic]);
  const agreements = Array.from({ length: groupCount }, (_, group) => {
    const likeness = new Float64Array(size);
    for (const member of members.get(group)!) {
      for (let topic = 0; topic < size; topic++) likeness[topic] += table[member * size + topic];
    }
    const matches = Array.from({ length: chainCount }, (_, chain) => {
      const first = chain * topicCount;
      return first + indexOfLargest(likeness.subarray(first, first + topicCount));
    });
    const pairs = matches.flatMap((a, index) =>
      matches.slice(0, index).map((b) => table[a * size + b])
    );
    return clamp(mean(pairs), 0, 1);
  });
  return { groupOf, agreement: mean(agreements) };
}

/** Joins the first chains' topics into groups. */
export async function groupTopics(
  profiles: Profiles,
  grouping: Grouping,
  work: Work,
): Promise<Groups> {
  const size = grouping.chainCount * grouping.topicCount;
  const cells = size * size + size + 1;
  const count = profiles.starts.length;
  const loop = { count, cells, nanoseconds: profiles.entryCount ** 2 / Math.max(count, 1) };
  const sums = await sumOver(sumProducts, { ...profiles, size }, loop, work);
  const once = { count: 1, nanoseconds: 100 * cells };
  return (await shareOut(joinTopics, { ...grouping, sums }, once, work))[0];
}
