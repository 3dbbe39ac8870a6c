// Whether a column's values are clusters within some groups, by how they nest and by the shares.

import type { ClusterColumn } from "./cluster_columns.ts";
import { countParts, cross, type Partition, partitionByNumber } from "./partition.ts";
import type { Column } from "./table.ts";

/** How far clusters keep to one group, from 0 for chance to 1 for always, when they are nested. */
const NESTED = 0.9;
const PARTLY_NESTED = 0.5;
/** The same for a column whose name says that it holds authors or the like. */
const LEANING = 0.2;
/** With fewer clusters than this in a group, the column is only the groups under other names. */
const MIN_CLUSTERS = 1.3;
/** The most points on a rating scale: 0 to 10. */
export const MAX_SCALE_POINTS = 11;
/** With this many clusters in a group, allowing for them costs little even if they do not differ. */
const ENOUGH_CLUSTERS = 4;
/** Clusters that are not nested need this many in a group, or they are categories, such as sexes. */
const MANY_CLUSTERS = 8;

/**
 * Whether a column's numbers may measure something, as stars, ages and weeks do. Then the groups are
 * ranges of them, or documents with neighbouring numbers are alike. Authors' numbers mean nothing.
 */
export function mayBeMeasure(
  { codes }: Column,
  { numbers, isNamed }: ClusterColumn,
  groups: Partition,
  probes: readonly Float32Array[],
): boolean {
  if (!numbers || isNamed) return false;
  const ranks = partitionByNumber(codes, numbers);
  const cells = cellsOf(groups, ranks);
  const members = cells.members.toSorted((a, b) => ranks.codes[a] - ranks.codes[b]);
  const changesOf = ({ codes }: Partition): number =>
    members.filter((member, at) => at > 0 && codes[member] !== codes[members[at - 1]]).length;
  const isNested = changesOf(ranks) === members.length - 1;
  if (isNested && changesOf(groups) > groups.size) return false;
  if (ranks.size <= MAX_SCALE_POINTS) return true;
  const pairs = cross(groups, { ...ranks, codes: ranks.codes.map((rank) => rank >> 1) });
  const { effect, error } = designEffect(cellsOf(pairs, ranks), probes);
  // Neighbours must plainly differ, and by much of what any two do.
  return !(effect - 1 > Math.max(2 * error, (designEffect(cells, probes).effect - 1) / 3));
}

/**
 * How many times the clusters multiply the variance of the groups' means (the design effect), less
 * twice that figure's own error. It is -Infinity if the column is not to be taken for the clusters.
 * `isKnown` says that it has already been taken for those of other groups.
 */
export function scoreClusters(
  clusters: Partition,
  groups: Partition,
  probes: readonly Float32Array[],
  { isNamed, arePeriods, isKnown }: { isNamed: boolean; arePeriods: boolean; isKnown: boolean },
): number {
  const cells = cellsOf(groups, clusters);
  const { counts, members, groupOf, groupSizes } = cells;
  // One over a group's concentration is its number of clusters, with small ones counting for less.
  const concentrations = new Float64Array(groups.size);
  const cellCounts = new Int32Array(groups.size);
  const clusterSizes = new Int32Array(clusters.size);
  groupOf.forEach((group, cell) => {
    concentrations[group] += (counts[cell] / groupSizes[group]) ** 2;
    cellCounts[group]++;
    clusterSizes[clusters.codes[members[cell]]] += counts[cell];
  });

  const documents = sumOf(counts, (count) => count);
  const mostHave = (least: number): boolean =>
    sumOf(groupSizes, (size, group) => 1 / concentrations[group] >= least ? size : 0) >
      documents / 2;
  const accompanied = sumOf(counts, (count) => count > 1 ? count : 0) / documents;
  if (!isNamed && !mostHave(MIN_CLUSTERS) || accompanied === 0) return -Infinity;

  // Without a name to go by, "good" and "very good" are no clusters of "positive".
  const least = isNamed ? 2 : 3;
  const inSplitGroups = sumOf(groupSizes, (size, group) => cellCounts[group] >= least ? size : 0);
  if (inSplitGroups <= documents / 2) return -Infinity;

  // The chance that another document of a document's cluster is in its group too.
  const othersInCluster = (cell: number): number =>
    clusterSizes[clusters.codes[members[cell]]] - 1 || 1;
  const together = sumOf(counts, (count, cell) => count * (count - 1) / othersInCluster(cell)) /
    sumOf(clusterSizes, (size) => size > 1 ? size : 0);
  const byChance = sumOf(groupSizes, (size) => (size / documents) ** 2);
  const nesting = byChance < 1 ? (together - byChance) / (1 - byChance) : 0;
  const isNested = nesting > NESTED;
  const canSpan = mostHave(MANY_CLUSTERS) &&
    (arePeriods || nesting > (isNamed ? LEANING : PARTLY_NESTED));
  if (!isNested && !canSpan && !isKnown) return -Infinity;

  const { effect, error } = designEffect(cells, probes);
  // The plainer the column's structure, the less evidence the shares need to give.
  const isPlain = (isNested || isKnown) && accompanied > 0.5;
  const errorsNeeded = !isPlain ? 3 : isNamed || mostHave(ENOUGH_CLUSTERS) ? -Infinity : 1;
  return (effect - 1) / error > errorsNeeded ? effect - 2 * error : -Infinity;
}

/** The clusters within some groups, as cells: each one's documents, one of them, and its group. */
type Cells =
  & Record<"groups" | "cells", Partition>
  & Record<"counts" | "members" | "groupOf" | "groupSizes", Int32Array>;

function cellsOf(groups: Partition, clusters: Partition): Cells {
  const cells = cross(groups, clusters);
  const { counts, members } = countParts(cells);
  const groupOf = members.map((document) => groups.codes[document]);
  return { groups, cells, counts, members, groupOf, groupSizes: countParts(groups).counts };
}

/** The mean ratio of clustered to independent variance, and its error if documents are independent. */
function designEffect(
  { groups, cells, counts, groupOf, groupSizes }: Cells,
  probes: readonly Float32Array[],
): { effect: number; error: number } {
  // A cluster that is its whole group tells nothing, and weighs 0.
  const weights = new Float64Array(cells.size).map((_, cell) => {
    const rest = 1 - counts[cell] / groupSizes[groupOf[cell]];
    return rest > 0 ? 1 / rest : 0;
  });
  const documents = sumOf(counts, (count, cell) => weights[cell] > 0 ? count : 0);
  const pairs = sumOf(counts, (count, cell) => count * (count - 1) * weights[cell]);
  let effect = 0;
  for (const shares of probes) {
    const sums = new Float64Array(cells.size);
    const totals = new Float64Array(groups.size);
    const squares = new Float64Array(groups.size);
    for (let document = 0; document < shares.length; document++) {
      const group = groups.codes[document];
      const share = shares[document];
      if (group < 0) continue;
      sums[cells.codes[document]] += share;
      totals[group] += share;
      squares[group] += share * share;
    }
    for (let cell = 0; cell < cells.size; cell++) {
      const group = groupOf[cell];
      const size = groupSizes[group];
      const mean = totals[group] / size;
      const variance = (squares[group] - size * mean * mean) / (size - 1);
      if (weights[cell] === 0) continue;
      effect += variance > 1e-12
        ? weights[cell] * (sums[cell] - counts[cell] * mean) ** 2 / variance
        : counts[cell];
    }
  }
  effect /= documents * probes.length;
  // Shares sum to 1, so one topic tells nothing new.
  return { effect, error: Math.sqrt(2 * pairs / Math.max(probes.length - 1, 1)) / documents };
}

function sumOf(counts: Int32Array, termOf: (count: number, index: number) => number): number {
  return counts.reduce((sum, count, index) => sum + termOf(count, index), 0);
}
