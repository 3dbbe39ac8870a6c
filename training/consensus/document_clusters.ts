// Sorts the documents into clusters by their profiles, with spherical k-means.

import { indexOfLargest } from "../../internal/largest.ts";
import { BALANCE, CLUSTER_STEPS, MIN_PART } from "../constants.ts";
import { addTo, type Range, sharedArray, type Summed, sumOver, type Work } from "../ranges.ts";
import type { Profiles } from "./profiles.ts";

/** The centres are kept by topic, so that a document meets only the clusters that it is near. */
export interface Centres {
  /** Where each topic's entries start, and where the last's end. */
  readonly rows: Uint32Array;
  readonly clusters: Uint16Array;
  readonly weights: Float64Array;
}

/** @param sums For each topic, a row with its sum in each cluster; then a row of the clusters' sizes. */
function centresOf(sums: Int32Array, clusterCount: number): Centres {
  const topicCount = sums.length / clusterCount - 1;
  const squares = new Float64Array(clusterCount);
  for (let row = 0; row < topicCount * clusterCount; row += clusterCount) {
    for (let cluster = 0; cluster < clusterCount; cluster++) {
      squares[cluster] += sums[row + cluster] * sums[row + cluster];
    }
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
  return { rows, clusters: Uint16Array.from(clusters), weights: new Float64Array(weights) };
}

/** Writes how like each cluster's centre a document is. */
export function findLikeness(
  { starts, ends, topics, values }: Profiles,
  { rows, clusters, weights }: Centres,
  document: number,
  likeness: Float64Array,
): void {
  for (let cluster = 0; cluster < likeness.length; cluster++) likeness[cluster] = 0;
  const last = ends[document];
  for (let entry = starts[document]; entry < last; entry++) {
    const value = values[entry];
    const end = rows[topics[entry] + 1];
    for (let at = rows[topics[entry]]; at < end; at++) {
      likeness[clusters[at]] += value * weights[at];
    }
  }
}

/** What one step of k-means works on. The first has no centres. */
interface Clustering {
  readonly profiles: Profiles;
  readonly groupOf: Int32Array;
  readonly clusterCount: number;
  readonly clusterOf: Uint16Array;
  centres?: Centres;
}

/** Moves some documents to their nearest centres, or at first to the groups that hold most of them. */
export function moveDocuments(
  [first, end]: Range,
  { profiles, groupOf, clusterCount, clusterOf, sums, centres }: Clustering & Summed,
): void {
  const { starts, ends, topics, values } = profiles;
  const likeness = new Float64Array(clusterCount);
  const changes = new Int32Array(sums.length);
  const vote = (document: number): void => {
    likeness.fill(0);
    for (let at = starts[document]; at < ends[document] && topics[at] < groupOf.length; at++) {
      likeness[groupOf[topics[at]]] += values[at] * values[at];
    }
  };
  const count = (document: number, sign: 1 | -1): void => {
    const cluster = clusterOf[document];
    for (let entry = starts[document]; entry < ends[document]; entry++) {
      changes[topics[entry] * clusterCount + cluster] += sign * values[entry];
    }
    changes[changes.length - clusterCount + cluster] += sign;
  };
  for (let document = first; document < end; document++) {
    if (centres) findLikeness(profiles, centres, document, likeness);
    else vote(document);
    const cluster = indexOfLargest(likeness);
    if (centres && cluster === clusterOf[document]) continue;
    if (centres) count(document, -1);
    clusterOf[document] = cluster;
    count(document, 1);
  }
  addTo(sums, changes);
}

/** Finds the centres of so many clusters, in the space of all chains' topics. */
export async function clusterDocuments(
  given: Pick<Clustering, "profiles" | "groupOf" | "clusterCount">,
  topicCount: number,
  work: Work,
): Promise<Centres> {
  const { profiles: { starts: { length: count }, entryCount }, clusterCount } = given;
  const cells = (topicCount + 1) * clusterCount;
  const clustering: Clustering = { ...given, clusterOf: sharedArray(Uint16Array, count) };
  const sums = new Int32Array(cells);
  const loop = { count, cells, nanoseconds: 20 * entryCount + 2 * count * clusterCount };
  for (let step = 0; step <= CLUSTER_STEPS; step++) {
    addTo(sums, await sumOver(moveDocuments, clustering, loop, work));
    clustering.centres = centresOf(sums, clusterCount);
  }
  return clustering.centres!;
}
