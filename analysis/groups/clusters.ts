// Finding the column by which documents come in clusters, such as the speakers of speeches.

import { quote } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { foldLabel } from "../../internal/labels.ts";
import { type ClusterColumn, readClusterColumn } from "./cluster_columns.ts";
import { countParts, cross, type Partition, partitionBy } from "./partition.ts";
import {
  type Column,
  findColumn,
  scanRows,
  scanTable,
  type ShareTable,
  type TableScan,
} from "./table.ts";

/** The documents' clusters, with the column that names them. */
export interface Clusters extends Partition {
  readonly column: string;
  /** Whether they are the rows that sentences came from. */
  readonly areRows?: boolean;
}

/** A table's columns, with a way to get the clusters for some groups of its documents. */
interface ClusteredScan extends TableScan {
  /** The rows that the documents are sentences of, as clusters, or null. */
  readonly rows: Clusters | null;
  /** The clusters that were asked for or found, or null. The groups are those of one column. */
  clustersFor(groups: Partition, column: number, arePeriods: boolean): Clusters | null;
}

/** The name of the clusters that are the rows of sentences. */
const ROWS = "id";

/** How far clusters keep to one group, from 0 for chance to 1 for always, when they are nested. */
const NESTED = 0.9;
const PARTLY_NESTED = 0.5;
/** The same for a column whose name says that it holds authors or the like. */
const LEANING = 0.2;
/** With fewer clusters than this in a group, the column is only the groups under other names. */
const MIN_CLUSTERS = 1.3;
/** The most points on a rating scale: 0 to 10. */
const MAX_SCALE_POINTS = 11;
/** With this many clusters in a group, allowing for them costs little even if they do not differ. */
const ENOUGH_CLUSTERS = 4;
/** Clusters that are not nested need this many in a group, or they are categories, such as sexes. */
const MANY_CLUSTERS = 8;

/** Reads the columns that an analysis needs, and those for its `cluster` option. */
export async function scanWithClusters(
  table: ShareTable,
  needed: readonly number[],
  { cluster, signal }: { cluster?: string; signal?: AbortSignal },
): Promise<ClusteredScan> {
  const isGuessing = cluster === undefined;
  const parts = cluster === "none" ? null : await scanRows(table);
  const rows = parts && { ...parts, column: ROWS, areRows: true };
  const isColumn = !isGuessing && cluster !== "none" && !(rows && cluster === ROWS);
  const named = isColumn ? [findColumn(table, cluster)] : [];
  const scan = await scanTable(table, [...needed, ...named], isGuessing, signal);
  const found = new Set<string>();
  // Every column repeats along a row's sentences, so a wider cluster must show among whole rows.
  const { columns, probes, narrow } = byRow(scan, isGuessing ? rows : null);
  // The topics of the run that the rows were chosen from make them alike, but own none.
  const oldTopics = table.columns.includes("input_topic_name")
    ? /^input_topic(_name|_\d+)?$/
    : null;
  return {
    ...scan,
    rows,
    clustersFor(allGroups, column, arePeriods) {
      if (!isGuessing) return isColumn ? clustersOf(scan.columns[named[0]]!, rows) : rows;
      const groups = narrow(allGroups);
      let best: Column | undefined;
      let bestScore = -Infinity;
      for (const [index, candidate] of columns.entries()) {
        const kind = index !== column && candidate && readClusterColumn(candidate);
        if (!kind || oldTopics?.test(candidate.name) || rows && candidate.name === "sentence") {
          continue;
        }
        const clusters = clustersOf(candidate);
        const isKnown = arePeriods && found.has(candidate.name);
        const score = scoreClusters(clusters, groups, probes, {
          ...kind,
          arePeriods,
          isKnown,
        });
        if (score <= bestScore) continue;
        if (!isKnown && mayBeMeasure(candidate, kind, groups, probes)) continue;
        best = scan.columns[index];
        bestScore = score;
      }
      if (best) found.add(best.name);
      return best ? clustersOf(best, rows) : rows;
    },
  };
}

/** A scan with one document for each row, with its mean shares, and a way to narrow others so. */
function byRow(
  scan: TableScan,
  rows: Partition | null,
): TableScan & { narrow<T extends Pick<Partition, "codes">>(parts: T): T } {
  if (!rows) return { ...scan, narrow: (parts) => parts };
  const { counts, members } = countParts(rows);
  const narrow = <T extends Pick<Partition, "codes">>(parts: T): T => ({
    ...parts,
    codes: members.map((document) => parts.codes[document]),
  });
  const probes = scan.probes.map((shares) => {
    const means = new Float32Array(rows.size);
    rows.codes.forEach((row, document) => {
      means[row] += shares[document] / counts[row];
    });
    return means;
  });
  return { columns: scan.columns.map((column) => column && narrow(column)), probes, narrow };
}

/** Each group's documents and clusters, the clusters in all, and what to tell the user of those. */
export function countGroups(
  groups: Partition,
  clusters: Clusters | null,
): { sizes: { documents: number; clusters?: number }[]; total: number | null; notes: string[] } {
  const sizes = Array.from(
    countParts(groups).counts,
    (documents) => ({ documents, ...clusters && { clusters: 0 } }),
  );
  if (!clusters) return { sizes, total: null, notes: [] };
  const { members } = countParts(cross(groups, clusters));
  for (const document of members) sizes[groups.codes[document]].clusters!++;
  const total = new Set(members.map((document) => clusters.codes[document])).size;
  const alike = clusters.areRows
    ? "sentences of one row"
    : `documents with the same ${quote(clusters.column)}`;
  const note = `The intervals allow for ${alike} being alike (${countOf(total, "cluster")}).`;
  return { sizes, total, notes: [note] };
}

/**
 * Whether a column's numbers may measure something, as stars, ages and weeks do. Then the groups are
 * ranges of them, or documents with neighbouring numbers are alike. Authors' numbers mean nothing.
 */
function mayBeMeasure(
  { codes }: Column,
  { numbers, isNamed }: ClusterColumn,
  groups: Partition,
  probes: readonly Float32Array[],
): boolean {
  if (!numbers || isNamed) return false;
  const ranks = partitionBy(
    codes,
    numbers.map((number) => Number.isFinite(number) ? number : null),
    (a, b) => a - b,
  );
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

/** A column's values as clusters. A row with a blank value is a cluster of its own. */
function clustersOf({ name, values, codes }: Column, rows?: Partition | null): Clusters {
  const named = partitionBy(codes, values.map((value) => foldLabel(value) || null));
  let { size } = named;
  const numbered = named.codes.map((code, at) => {
    if (code >= 0) return code;
    const goesOn = rows && rows.codes[at] === rows.codes[at - 1] && named.codes[at - 1] < 0;
    return goesOn ? size - 1 : size++;
  });
  return { column: name, size, codes: numbered };
}

/**
 * How many times the clusters multiply the variance of the groups' means (the design effect), less
 * twice that figure's own error. It is -Infinity if the column is not to be taken for the clusters.
 * `isKnown` says that it has already been taken for those of other groups.
 */
function scoreClusters(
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
