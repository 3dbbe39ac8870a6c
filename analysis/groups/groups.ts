import { OptionError, optionName, quote } from "../../internal/errors.ts";
import type { Breakdown, Grouping } from "./breakdown.ts";
import { ValueSums } from "./value_sums.ts";
import { foldLabel, type ValueCounts } from "./table.ts";

const MAX_GROUPS = 2000;

/** The label of the group whose values are blank. */
export const BLANK = "(blank)";

/** What spreadsheets and statistics packages write for a missing value, in lower case. */
export const MISSING = /^(?:|na|n\/a|#n\/a|nan|null|[.-])$/;

/**
 * Gathers each topic's mean share by the values of a column, one document at a time. Its intervals
 * take the documents as independent; those of {@linkcode breakdowns} allow for clusters.
 */
export class GroupShares {
  readonly #sums: ValueSums;

  /**
   * Starts with no documents.
   *
   * @param column The column's name.
   * @param topicCount The number of topics.
   */
  constructor(column: string, topicCount: number) {
    this.#sums = new ValueSums(column, topicCount);
  }

  /**
   * Adds a document. Letter case and spacing do not tell groups apart, and blank values form one.
   *
   * @param value The document's value in the column.
   * @param shares Its topic shares.
   * @throws {RangeError} When the column has more than 2,000 different values.
   */
  add(value: string, shares: ArrayLike<number>): void {
    this.#sums.add(value, shares, groupKey(value));
    checkGroupCount(this.#sums.name, this.#sums.size);
  }

  /**
   * Works out the means and intervals.
   *
   * @returns The groups, with the numbers in their labels in order of value, and `(blank)` last.
   */
  finish(): Breakdown {
    return this.#sums.finish(groupByValue);
  }
}

/** What the values of one group have in common. A pivot table writes blanks as `(blank)`. */
export function groupKey(value: string): string {
  return foldLabel(value) || BLANK;
}

/** Gathers a column's values into groups, each under its most frequent spelling. */
export function groupByValue({ name, values, counts }: ValueCounts): Grouping {
  const spellings = Map.groupBy(values.keys(), (index) => groupKey(values[index]));
  checkGroupCount(name, spellings.size);
  const groups = [...spellings].map(([key, members]) => {
    const usual = members.reduce((best, index) => counts[index] > counts[best] ? index : best);
    return { label: key === BLANK ? BLANK : values[usual].trim().normalize("NFC"), members };
  });
  const compare = naturalOrder();
  groups.sort((a, b) => compare(a.label, b.label));
  const groupOf = values.map(() => 0);
  groups.forEach(({ members }, group) => members.forEach((index) => groupOf[index] = group));
  return {
    column: name,
    period: null,
    notes: [],
    groups: groups.map(({ label }) => ({ label })),
    groupOf,
  };
}

function checkGroupCount(column: string, count: number): void {
  if (count <= MAX_GROUPS) return;
  throw new OptionError(
    `Cannot group by ${quote(column)} as it has over ${MAX_GROUPS} different values: ` +
      `choose a column with fewer, or use ${optionName("time")} for dates`,
  );
}

function naturalOrder(): (a: string, b: string) => number {
  const { compare } = new Intl.Collator("en", { numeric: true });
  // The collator reads neither signs nor decimals, so plain numbers go first, by value.
  const valueOf = (label: string): number => {
    const value = Number(label.normalize("NFKC"));
    return label === BLANK ? Infinity : Number.isFinite(value) ? value : Number.MAX_VALUE;
  };
  return (a, b) => valueOf(a) - valueOf(b) || compare(a, b) || (a < b ? -1 : 1);
}
