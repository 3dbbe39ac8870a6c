// Finding the column by which documents come in clusters, such as the speakers of speeches.

import { quote } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { foldLabel } from "../../internal/labels.ts";
import { readClusterColumn } from "./cluster_columns.ts";
import { mayBeMeasure, scoreClusters } from "./cluster_evidence.ts";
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
interface ClusteredScan extends Pick<TableScan, "columns"> {
  /** The rows that the documents are sentences of, as clusters, or null. */
  readonly rows: Clusters | null;
  /** The clusters that were asked for or found, or null. The groups are those of one column. */
  clustersFor(groups: Partition, column: number, arePeriods: boolean): Clusters | null;
}

/**
 * The name of the clusters that are the rows of sentences. With reviews dealt at random into two
 * groups, 41% of studies get a star if their sentences count as independent, and 5% with these.
 */
const ROWS = "id";

/** What has been read of a table. `guesses` is there if all columns were read. */
interface Known {
  rows?: Partition | null;
  scan?: TableScan & { guesses?: ReturnType<typeof listGuesses> };
}

const keptScans = new WeakMap<ShareTable, Known>();

/** Until it is disposed of, analyses of a table share one reading of its columns. */
export function keepScan(table: ShareTable): Disposable {
  keptScans.set(table, {});
  return { [Symbol.dispose]: () => keptScans.delete(table) };
}

/** Reads the columns that an analysis needs, and those for its `cluster` option. */
export async function scanWithClusters(
  table: ShareTable,
  needed: readonly number[],
  { cluster, signal }: { cluster?: string; signal?: AbortSignal },
): Promise<ClusteredScan> {
  const known = keptScans.get(table) ?? {};
  const isGuessing = cluster === undefined;
  if (cluster !== "none") known.rows ??= await scanRows(table);
  const rows = cluster !== "none" && known.rows
    ? { ...known.rows, column: ROWS, areRows: true }
    : null;
  const isColumn = !isGuessing && cluster !== "none" && !(rows && cluster === ROWS);
  const named = isColumn ? [findColumn(table, cluster)] : [];
  const wanted = [...needed, ...named];
  let { scan } = known;
  if (!scan || wanted.some((index) => !scan!.columns[index]) || isGuessing && !scan.guesses) {
    scan = await scanTable(table, wanted, isGuessing, signal);
    if (isGuessing) scan.guesses = listGuesses(table, scan, rows);
    known.scan = scan;
  }
  const { columns, guesses } = scan;
  const found = new Set<Column | undefined>();
  return {
    columns,
    rows,
    clustersFor(allGroups, asked, arePeriods) {
      if (!isGuessing) return isColumn ? clustersOf(columns[named[0]]!, rows) : rows;
      const { narrow, candidates, probes } = guesses!;
      const groups = narrow(allGroups);
      let best: Column | undefined;
      let bestScore = -Infinity;
      for (const { index, column, kind, clusters } of candidates) {
        if (index === asked) continue;
        const isKnown = arePeriods && found.has(columns[index]);
        const score = scoreClusters(clusters, groups, probes, { ...kind, arePeriods, isKnown });
        if (score <= bestScore || !isKnown && mayBeMeasure(column, kind, groups, probes)) continue;
        best = columns[index];
        bestScore = score;
      }
      found.add(best);
      return best ? clustersOf(best, rows) : rows;
    },
  };
}

/**
 * The columns that could name clusters. Every column repeats along a row's sentences, so a wider
 * cluster must show among whole rows: `narrow` keeps one document of each, with its mean shares.
 */
function listGuesses(table: ShareTable, scan: TableScan, rows: Partition | null) {
  const { counts, members } = rows ? countParts(rows) : {};
  const narrow = <T extends Pick<Partition, "codes">>(parts: T): T => ({
    ...parts,
    codes: members?.map((document) => parts.codes[document]) ?? parts.codes,
  });
  const probes = scan.probes.map((shares) => {
    if (!rows) return shares;
    const means = new Float32Array(rows.size);
    rows.codes.forEach((row, document) => {
      means[row] += shares[document] / counts![row];
    });
    return means;
  });
  // The topics of the run that the rows were chosen from make them alike, but own none.
  const isOldTopic = (name: string): boolean =>
    table.columns.includes("input_topic_name") && /^input_topic(_name|_\d+)?$/.test(name);
  const candidates = scan.columns.flatMap((all, index) => {
    if (!all || all.isUnfit || isOldTopic(all.name) || rows && all.name === "sentence") return [];
    const column = narrow(all);
    const kind = readClusterColumn(column);
    return kind ? { index, column, kind, clusters: clustersOf(column) } : [];
  });
  return { narrow, probes, candidates };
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
