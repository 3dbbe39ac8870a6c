import type { DateOrder } from "../../corpus/rows/dates.ts";
import type { Partition } from "./partition.ts";

/** The length of the periods that dates are gathered into. */
export type Period = "day" | "week" | "month" | "quarter" | "year" | "decade";

/** Each topic's mean share among the documents of one group or period. */
export interface BreakdownGroup {
  /** The column's value, or a period such as `2024-03`. A week goes by the date of its Monday. */
  readonly label: string;
  /** In a breakdown's `over`, the group whose documents in the period these are. */
  readonly group?: string;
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
  /**
   * With both `by` and `time`, each group's course: a breakdown by the column of dates, with an
   * entry for each period in which a group has documents, by group and then by period.
   */
  readonly over?: Breakdown;
}

/** How a column's values fall into groups or periods. */
export interface Grouping extends Pick<Breakdown, "column" | "period" | "dateOrder" | "notes"> {
  readonly groups: readonly Pick<BreakdownGroup, "label" | "group" | "start">[];
  readonly parts: Partition;
}

/** A share to six decimals. */
export function roundShare(share: number): number {
  return Math.round(share * 1e6) / 1e6;
}

/**
 * Lays a breakdown out as a table with a row for each group or period, or both, and topic.
 * The rows come one at a time, as a table of courses may have millions.
 *
 * @param breakdown The shares by group or period.
 * @param names The topics' names, where they have any.
 * @returns A header, then the rows. A lone document's interval is blank.
 */
export function* breakdownRows(
  breakdown: Breakdown,
  names: readonly (string | null)[] = [],
): Generator<(string | number)[]> {
  const { period, cluster, groups, removed = [] } = breakdown;
  const header = [period ?? "group", "documents", "topic", "name", "share", "low", "high"];
  const isCourse = groups[0]?.group !== undefined;
  yield [...isCourse ? ["group"] : [], ...header, ...cluster ? ["clustered_by", "clusters"] : []];
  for (const { group, label, documents, clusters, mean, low, high } of groups) {
    for (const [topic, share] of mean.entries()) {
      if (removed.includes(topic)) continue;
      yield [
        ...isCourse ? [group!] : [],
        label,
        documents,
        topic,
        names[topic] ?? "",
        roundShare(share),
        ...low && high ? [roundShare(low[topic]), roundShare(high[topic])] : ["", ""],
        ...cluster ? [cluster, clusters!] : [],
      ];
    }
  }
}
