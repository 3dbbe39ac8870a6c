// The result of `effects`, and what the terminal, the table and the report all say of it.

import type { DateOrder } from "../../corpus/rows/dates.ts";
import { isSignificant } from "../../internal/differences.ts";
import { quote } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";

/** A difference's test. All is null when a side has one document or cluster, which hides its error. */
export interface EffectTest {
  /** The estimate's CR2 standard error. In a small group, the interval is a better guide. */
  readonly standardError: number | null;
  /** That error's degrees of freedom, by Satterthwaite's method. */
  readonly degreesOfFreedom: number | null;
  /** The lower end of the 95% interval. */
  readonly low: number | null;
  /** The upper end of the 95% interval. */
  readonly high: number | null;
  /** The two-sided p-value of no difference. It is below 0.05 when the interval leaves out 0. */
  readonly p: number | null;
  /** The p-value after Benjamini and Hochberg's correction for all the tests in the table. */
  readonly adjustedP: number | null;
}

/** How one topic's share differs between a group and the baseline. */
export interface Effect extends EffectTest {
  /** The topic's number. */
  readonly topic: number;
  /** The group. */
  readonly group: string;
  /** The group that it is compared with. */
  readonly baseline: string;
  /** The group's mean share less the baseline's, other things equal. */
  readonly estimate: number;
  /** The test with documents taken as independent, if clusters change which differences stand. */
  readonly unclustered?: EffectTest;
}

/** Every topic's differences between groups, as plain data. */
export interface Effects {
  /** The column whose groups are compared. */
  readonly by: string;
  /** The group that the others are compared with. */
  readonly baseline: string;
  /** The columns that were held equal, and how. */
  readonly adjust: readonly { column: string; as: "spline" | "categories" }[];
  /** The conditions that chose the documents, if there were any. */
  readonly where?: readonly string[];
  /** The order of day and month that was given with those conditions. */
  readonly dateOrder?: DateOrder;
  /** The column by which documents come in clusters, or null if they count as independent. */
  readonly cluster: string | null;
  /** The number of clusters, or null. */
  readonly clusters: number | null;
  /** The number of documents that were used. */
  readonly documents: number;
  /** The size of each group, the baseline included. */
  readonly groups: readonly { label: string; documents: number; clusters: number | null }[];
  /** One for each group but the baseline and each topic, by group and then by topic. */
  readonly effects: readonly Effect[];
  /** Sentences for the user about what was left out or assumed. */
  readonly notes: readonly string[];
}

/** What it means that clusters change which differences stand. */
export function describeBothAnswers(column: string, effects: readonly Effect[]): string {
  const standing = effects.filter(isSignificant).length;
  const plain = effects.filter(({ unclustered }) => isSignificant(unclustered!)).length;
  const name = quote(column);
  return `With clusters, ${standing} of ${countOf(effects.length, "difference")} stand: use that ` +
    `answer to speak of the groups in general, where ${name} could have had other values. ` +
    `Without clusters ${plain} do: that answer holds only for the values of ${name} found here.`;
}

/** Lays effects out as a table: a header, then a row for each group and topic. */
export function effectRows(
  { effects, groups, cluster, where }: Effects,
  names: readonly (string | null)[] = [],
): (string | number)[][] {
  const round = (value: number | null) => value === null ? "" : Number(value.toPrecision(6));
  const sizes = new Map(groups.map(({ label, documents }) => [label, documents]));
  const cellsOf = ({ low, high, p, adjustedP }: EffectTest) => [low, high, p, adjustedP].map(round);
  const test = ["low", "high", "p", "adjusted_p"];
  return [
    [
      ...["topic", "name", "group", "baseline", "estimate", "standard_error", ...test],
      ...["degrees_of_freedom", "clustered_by", "group_documents", "baseline_documents"],
      ...effects[0]?.unclustered ? test.map((name) => `unclustered_${name}`) : [],
      ...where ? ["where"] : [],
    ],
    ...effects.map((effect) => [
      effect.topic,
      names[effect.topic] ?? "",
      effect.group,
      effect.baseline,
      round(effect.estimate),
      round(effect.standardError),
      ...cellsOf(effect),
      round(effect.degreesOfFreedom),
      cluster ?? "",
      sizes.get(effect.group)!,
      sizes.get(effect.baseline)!,
      ...effect.unclustered ? cellsOf(effect.unclustered) : [],
      ...where ? [where.join("; ")] : [],
    ]),
  ];
}
