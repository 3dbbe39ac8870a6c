// The result of `effects`, and what the terminal, the table and the report all say of it.

import type { DateOrder } from "../../corpus/rows/dates.ts";
import { isSignificant } from "../../internal/differences.ts";
import { quote } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { perStep } from "../../internal/effect_units.ts";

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

/** A change in a share for each `unit`, with its test. */
export interface Slope extends EffectTest {
  /** The change in the share. */
  readonly estimate: number;
}

/** One topic's answer to a question. */
export interface Effect extends EffectTest {
  /** The topic's number. */
  readonly topic: number;
  /** The group. It is empty for a slope or an outcome. */
  readonly group: string;
  /** The group that it is compared with, or likewise empty. */
  readonly baseline: string;
  /**
   * By the form, and other things equal: the group's mean share less the baseline's; the share's
   * change for each `unit`; the group's such slope less the baseline's; or the outcome's change for
   * each `unit` of the topic.
   */
  readonly estimate: number;
  /** For trends, the group's own slope. Its `adjustedP` allows for all groups' own slopes. */
  readonly slope?: Slope;
  /** For trends, the baseline's own slope. */
  readonly baselineSlope?: Slope;
  /** For a slope, whether the share plainly goes both up and down, so that a line hides its course. */
  readonly turns?: boolean;
  /** For an outcome, its mean among the documents that the topic leads, or null if it leads none. */
  readonly mean?: number | null;
  /** For an outcome, the number of those documents. */
  readonly documents?: number;
  /** The test without the clusters of `cluster`, if they change which effects stand. */
  readonly unclustered?: EffectTest;
}

/** Every topic's answer to one question, as plain data. */
export interface Effects {
  /**
   * The question: whether `groups` differ, whether shares have a `slope` along numbers or dates,
   * whether groups' `trends` over time differ, or how topics bear on an `outcome`.
   */
  readonly form: "groups" | "slope" | "trends" | "outcome";
  /** The column of groups, or of a slope's numbers or dates, or of the outcome. */
  readonly by: string;
  /** The column of dates, for trends and for a slope along dates. Otherwise null. */
  readonly time: string | null;
  /** The outcome's mean over all the documents that were used. */
  readonly mean?: number;
  /** What one step is: a noun such as "year" or "star", or an amount such as "100". Null for groups. */
  readonly unit: string | null;
  /** For a slope or trends, the lowest and the highest value that were used. */
  readonly range?: readonly [string, string];
  /** The group that the others are compared with. It is empty for a slope or an outcome. */
  readonly baseline: string;
  /** The columns that were held equal, and how. */
  readonly adjust: readonly { column: string; as: "spline" | "categories" }[];
  /** The conditions that chose the documents, if there were any. */
  readonly where?: readonly string[];
  /** The order of day and month that was given. */
  readonly dateOrder?: DateOrder;
  /** The column by which documents come in clusters, or null if they count as independent. */
  readonly cluster: string | null;
  /** The number of clusters, or null. */
  readonly clusters: number | null;
  /** The number of periods or runs of numbers, if they count as clusters too. Each test is then the more cautious of two. */
  readonly periods?: number;
  /** The number of documents that were used. */
  readonly documents: number;
  /** The size of each group, the baseline included. A slope or an outcome has none. */
  readonly groups: readonly { label: string; documents: number; clusters: number | null }[];
  /** One for each topic and, where there are groups, each but the baseline: by group, then by topic. */
  readonly effects: readonly Effect[];
  /** Sentences for the user about what was left out or assumed. */
  readonly notes: readonly string[];
  /** Sentences on options that the user might give instead. */
  readonly advice?: readonly string[];
}

/** What it means that clusters change which effects stand. */
export function describeBothAnswers(column: string, effects: readonly Effect[]): string {
  const standing = effects.filter(isSignificant).length;
  const plain = effects.filter(({ unclustered }) => isSignificant(unclustered!)).length;
  const name = quote(column);
  return `With clusters, ${standing} of ${countOf(effects.length, "estimate")} stand: use that ` +
    `answer to speak in general, where ${name} could have had other values. ` +
    `Without clusters ${plain} do: that answer holds only for the values of ${name} found here.`;
}

/** Lays effects out as a table: a header, then a row for each. */
export function effectRows(
  all: Effects,
  names: readonly (string | null)[] = [],
): (string | number)[][] {
  const round = (value?: number | null) => typeof value === "number" ? +value.toPrecision(6) : "";
  const sizes = new Map(all.groups.map(({ label, documents }) => [label, documents]));
  const testCells = (prefix: string, test?: EffectTest) =>
    test && {
      [`${prefix}low`]: round(test.low),
      [`${prefix}high`]: round(test.high),
      [`${prefix}p`]: round(test.p),
      [`${prefix}adjusted_p`]: round(test.adjustedP),
    };
  const slopeCells = (name: string, slope?: Slope) =>
    slope && { [name]: round(slope.estimate), ...testCells(`${name}_`, slope) };
  const rows = all.effects.map((effect): Record<string, string | number> => ({
    topic: effect.topic,
    name: names[effect.topic] ?? "",
    ...sizes.size > 0 && { group: effect.group, baseline: effect.baseline },
    estimate: round(effect.estimate),
    standard_error: round(effect.standardError),
    ...testCells("", effect),
    degrees_of_freedom: round(effect.degreesOfFreedom),
    clustered_by: all.cluster ?? "",
    ...sizes.size > 0
      ? {
        group_documents: sizes.get(effect.group)!,
        baseline_documents: sizes.get(effect.baseline)!,
      }
      : { documents: all.documents },
    ...all.unit && { unit: perStep(all) },
    ...all.form === "slope" && { rises_and_falls: effect.turns ? "yes" : "no" },
    ...all.form === "outcome" && { documents_led: effect.documents!, mean: round(effect.mean) },
    ...slopeCells("group_slope", effect.slope),
    ...slopeCells("baseline_slope", effect.baselineSlope),
    ...testCells("unclustered_", effect.unclustered),
    ...all.where && { where: all.where.join("; ") },
  }));
  return [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)];
}
