// Sorts the documents into clusters by their profiles, with spherical k-means.

import type { Ranks } from "../../cluster/ranks.ts";
import { BALANCE, CLUSTER_STEPS, MIN_PART } from "../constants.ts";
import type { Profiles } from "./profiles.ts";

/** How like each cluster's centre a document is. The row is reused by the next call. */
type Centres = (document: number) => Float64Array;

/**
 * The centres are kept by topic, so that a document meets only the clusters that it is near.
 *
 * @param sums For each topic, a row with its sum in each cluster; then a row of the clusters' sizes.
 */
function centresOf(
  { starts, topics, values, firstTopics }: Profiles,
  sums: Int32Array,
  clusterCount: number,
): Centres {
  const topicCount = firstTopics.at(-1)!;
  const squares = new Float64Array(clusterCount);
  for (let cell = 0; cell < topicCount * clusterCount; cell++) {
    if (sums[cell] > 0) squares[cell % clusterCount] += sums[cell] ** 2;
  }
  const scales = squares.map((square, cluster) =>
    sums[topicCount * clusterCount + cluster] ** -BALANCE / Math.sqrt(square)
  );
  const rows = new Uint32Array(topicCount + 1);
  const clusters: number[] = [];
  const weights: number[] = [];
  for (let topic = 0; topic < topicCount; topic++) {
    const row = topic * clusterCount;
    let floor = 0;
    for (let cluster = 0; cluster < clusterCount; cluster++) {
      floor += MIN_PART * sums[row + cluster];
    }
    for (let cluster = 0; cluster < clusterCount; cluster++) {
      if (sums[row + cluster] <= floor) continue;
      clusters.push(cluster);
      weights.push(sums[row + cluster] * scales[cluster]);
    }
    rows[topic + 1] = clusters.length;
  }
  const likeness = new Float64Array(clusterCount);
  return (document) => {
    likeness.fill(0);
    for (let entry = starts[document]; entry < starts[document + 1]; entry++) {
      const value = values[entry];
      const end = rows[topics[entry] + 1];
      for (let at = rows[topics[entry]]; at < end; at++) {
        likeness[clusters[at]] += value * weights[at];
      }
    }
    return likeness;
  };
}

/** The index of the largest of some numbers. */
export function indexOfLargest(values: Float64Array): number {
  let best = 0;
  for (let index = 1; index < values.length; index++) {
    if (values[index] > values[best]) best = index;
  }
  return best;
}

/** Finds the centres, starting each document in the group of topics that holds most of it. */
export function* clusterDocuments(
  profiles: Profiles,
  groupOf: Int32Array,
  clusterCount: number,
  ranks: Ranks,
): Generator<void, Centres> {
  const { starts, topics, values, firstTopics } = profiles;
  const sizes = firstTopics.at(-1)! * clusterCount;
  const votes = new Float64Array(clusterCount);
  const clusterOf = new Int32Array(starts.length - 1).fill(-1);
  const votesOf = (document: number): Float64Array => {
    votes.fill(0);
    for (
      let entry = starts[document];
      entry < starts[document + 1] && topics[entry] < groupOf.length;
      entry++
    ) {
      votes[groupOf[topics[entry]]] += values[entry] ** 2;
    }
    return votes;
  };
  const own = new Int32Array(sizes + clusterCount);
  const count = (document: number, sign: 1 | -1): void => {
    const cluster = clusterOf[document];
    for (let entry = starts[document]; entry < starts[document + 1]; entry++) {
      own[topics[entry] * clusterCount + cluster] += sign * values[entry];
    }
    own[sizes + cluster] += sign;
  };
  let centres = votesOf;
  for (let step = 0; step <= CLUSTER_STEPS; step++) {
    for (let document = 0; document < clusterOf.length; document++) {
      if (document % 256 === 0) yield;
      const cluster = indexOfLargest(centres(document));
      if (cluster === clusterOf[document]) continue;
      if (step > 0) count(document, -1);
      clusterOf[document] = cluster;
      count(document, 1);
    }
    const sums = own.slice();
    ranks.sum(sums);
    centres = centresOf(profiles, sums, clusterCount);
  }
  return centres;
}
