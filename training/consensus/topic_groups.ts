// Finds which of the chains' topics are the same, by the documents that they share.

import type { Ranks } from "../../cluster/ranks.ts";
import { mean } from "../../internal/mean.ts";
import { clamp, FULL_WEIGHT_FROM, MAX_COMPARED_TOPICS, MIN_CHAINS } from "../constants.ts";
import { indexOfLargest } from "./document_clusters.ts";
import type { Profiles } from "./profiles.ts";
import { wardGroups } from "./ward.ts";

/** The correlations, across documents, of the first topics, and each one's sum of shares. */
function* correlate(
  { starts, topics, values }: Profiles,
  size: number,
  ranks: Ranks,
): Generator<void, { table: Float32Array; sizes: Float64Array }> {
  // The products of each two topics, then each topic's sum, then the number of documents.
  const sums = new Int32Array(size * size + size + 1);
  const means = size * size;
  for (let document = 0; document + 1 < starts.length; document++) {
    for (
      let entry = starts[document];
      entry < starts[document + 1] && topics[entry] < size;
      entry++
    ) {
      const row = topics[entry] * size;
      const value = values[entry];
      for (let other = starts[document]; other <= entry; other++) {
        sums[row + topics[other]] += value * values[other];
      }
      sums[means + topics[entry]] += value;
    }
    if (document % 256 === 0) yield;
  }
  sums[sums.length - 1] = starts.length - 1;
  ranks.sum(sums);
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
    yield;
  }
  return { table, sizes };
}

/**
 * Joins the first chains' topics into so many groups, and says how far the chains agree on them, from
 * 0 to 1. The first `seeded` of each chain keep their numbers.
 */
export function* groupTopics(
  profiles: Profiles,
  groupCount: number,
  seeded: number,
  ranks: Ranks,
): Generator<void, { groupOf: Int32Array; agreement: number; firstTopics: number[] }> {
  const firstTopics = profiles.firstTopics.filter((first, chains) =>
    chains <= MIN_CHAINS ||
    first <= MAX_COMPARED_TOPICS
  );
  const size = firstTopics.at(-1)!;
  const { table, sizes } = yield* correlate(profiles, size, ranks);
  const groupOf = new Int32Array(size).map((_, topic) =>
    topic - firstTopics.findLast((first) => first <= topic)!
  );
  const free = [...groupOf.keys()].filter((topic) => groupOf[topic] >= seeded);
  const distances = new Float32Array(free.length ** 2);
  for (let a = 0; a < free.length; a++) {
    for (let b = 0; b < free.length; b++) {
      distances[a * free.length + b] = 2 - 2 * table[free[a] * size + free[b]];
    }
  }
  yield;
  const fullSize = FULL_WEIGHT_FROM * mean(free.map((topic) => sizes[topic]));
  const weights = Float64Array.from(free, (topic) => Math.min(sizes[topic] / fullSize, 1));
  wardGroups(distances, weights, groupCount - seeded)
    .forEach((group, index) => {
      groupOf[free[index]] = seeded + group;
    });
  yield;

  // A group's agreement is the mean correlation, between each two chains, of their topics that are most like it.
  const members = Map.groupBy(groupOf.keys(), (topic) => groupOf[topic]);
  const agreements = Array.from({ length: groupCount }, (_, group) => {
    const likeness = new Float64Array(size);
    for (const member of members.get(group)!) {
      for (let topic = 0; topic < size; topic++) likeness[topic] += table[member * size + topic];
    }
    const matches = firstTopics.slice(0, -1).map((first, chain) =>
      first + indexOfLargest(likeness.subarray(first, firstTopics[chain + 1]))
    );
    const pairs = matches.flatMap((a, index) =>
      matches.slice(0, index).map((b) => table[a * size + b])
    );
    return clamp(mean(pairs), 0, 1);
  });
  return { groupOf, firstTopics, agreement: mean(agreements) };
}
