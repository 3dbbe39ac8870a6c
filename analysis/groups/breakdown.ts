import type { DateOrder } from "../../corpus/rows/dates.ts";
import type { Partition } from "./partition.ts";

/** The length of the periods that dates are gathered into. */
export type Period = "day" | "week" | "month" | "quarter" | "year" | "decade";

/** Each topic's mean share among the documents of one group or period. */
export interface BreakdownGroup {
  /** The column's value, or a period such as `2024-03`. A week goes by the date of its Monday. */
  readonly label: string;
  /** A period's first day, as `YYYY-MM-DD`. */
  readonly start?: string;
  /** The number of documents. */
  readonly documents: number;
  /** The number of clusters that they come in, if the breakdown has a `cluster`. */
  readonly clusters?: number;
  /** Each topic's mean share. Every document counts the same, whatever its length. */
  readonly mean: readonly number[];
  /** The lower ends of the means' 95% intervals, or null for a lone document or cluster. */
  readonly low: readonly number[] | null;
  /** The upper ends of the means' 95% intervals, or null for a lone document or cluster. */
  readonly high: readonly number[] | null;
}

/** Topic shares by the values of one column, as plain data. */
export interface Breakdown {
  /** The column's name. */
  readonly column: string;
  /** The length of the periods, or null when the values are groups. */
  readonly period: Period | null;
  /** The order in which dates such as 03/04/2024 were read. */
  readonly dateOrder?: DateOrder;
  /** The column by which documents come in clusters, if the intervals allow for one. */
  readonly cluster?: string | null;
  /** The topics that an edit removed. Their means are 0, and tables leave them out. */
  readonly removed?: readonly number[];
  /** The groups in natural order, or the periods that have documents, earliest first. */
  readonly groups: readonly BreakdownGroup[];
  /** Sentences for the user about what was left out or assumed. */
  readonly notes: readonly string[];
}

/** How a column's values fall into groups or periods. */
export interface Grouping extends Pick<Breakdown, "column" | "period" | "dateOrder" | "notes"> {
  readonly groups: readonly Pick<BreakdownGroup, "label" | "start">[];
  readonly parts: Partition;
}

/**
 * Lays a breakdown out as a table with a row for each group and topic.
 *
 * @param breakdown The shares by group or period.
 * @param names The topics' names, where they have any.
 * @returns A header, then the rows. A lone document's interval is blank.
 */
export function breakdownRows(
  breakdown: Breakdown,
  names: readonly (string | null)[] = [],
): (string | number)[][] {
  const round = (share: number) => Number(share.toFixed(6));
  const { period, cluster, groups, removed = [] } = breakdown;
  const header = [period ?? "group", "documents", "topic", "name", "share", "low", "high"];
  return [
    [...header, ...cluster ? ["clustered_by", "clusters"] : []],
    ...groups.flatMap(({ label, documents, clusters, mean, low, high }) =>
      mean.map((share, topic) => [
        label,
        documents,
        topic,
        names[topic] ?? "",
        round(share),
        ...low && high ? [round(low[topic]), round(high[topic])] : ["", ""],
        ...cluster ? [cluster, clusters!] : [],
      ]).filter((_, topic) => !removed.includes(topic))
    ),
  ];
}
