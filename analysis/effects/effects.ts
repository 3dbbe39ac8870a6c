import { isSignificant } from "../../internal/differences.ts";
import { OptionError, optionName, quote, quoteSome } from "../../internal/errors.ts";
import { EFFECTS } from "../option_table.ts";
import { check } from "../../internal/options/option.ts";
import { countGroups, scanWithClusters } from "../groups/clusters.ts";
import { leftOut } from "../groups/date_column.ts";
import type { DateOrder } from "../../corpus/rows/dates.ts";
import { BLANK, groupKey, MISSING } from "../../internal/labels.ts";
import { groupByValue } from "../groups/groups.ts";
import { type Partition, partitionBy } from "../groups/partition.ts";
import { checkTable, type Column, findColumn, type ShareTable } from "../groups/table.ts";
import { loadLibrary } from "../regression/algebra.ts";
import { type Design, regress } from "../regression/regression.ts";
import { chooseDocuments } from "./chosen.ts";
import { categoryTerm, readCovariate, termOf } from "./covariates.ts";
import { describeBothAnswers, type Effect, type Effects } from "./result.ts";

export type { Effects };

/** Options of {@linkcode estimateEffects}. Columns are found whatever their letter case. */
export interface EffectsOptions {
  /** The column whose groups are compared. Numbers or dates of many values give a slope instead. */
  readonly by?: string;
  /** A column of dates. With `by`, the groups' trends are compared. Alone, it gives a slope. */
  readonly time?: string;
  /** A column of numbers, such as a rating, to find how each topic bears on it. */
  readonly outcome?: string;
  /** The group that the others are compared with. By default, the first that is not tiny. */
  readonly baseline?: string;
  /** Columns to hold equal: numbers and dates by a spline, and others as categories. */
  readonly adjust?: string | readonly string[];
  /** The column by which documents come in clusters, or `"none"`. By default it is looked for. */
  readonly cluster?: string;
  /** Conditions that the compared documents must all meet, such as `"stars<=2"`. */
  readonly where?: string | readonly string[];
  /** The order in dates such as 03/04/2024. By default, the one that the other dates prove. */
  readonly dateOrder?: DateOrder;
  /** Ends the work, with the signal's reason. */
  readonly signal?: AbortSignal;
}

type Row = { -readonly [Key in keyof Effect]: Effect[Key] };

/** The most coefficients in a regression. Memory grows with the cube of this. */
const MAX_COEFFICIENTS = 300;

/**
 * Estimates how each topic's share differs between groups, other things equal: a linear regression
 * of the shares, with tests that allow for clusters and small groups, and a correction for the number of tests.
 *
 * @param table The documents' shares and columns.
 * @param options The column of groups, those to hold equal, and the one of clusters.
 * @returns Each topic's difference between each group and the baseline.
 * @throws {RangeError} When a column is missing, or the groups cannot be told from the adjustments.
 *
 * @example Find that treated people write more on a topic
 * ```ts
 * import assert from "node:assert/strict";
 * import { estimateEffects } from "@polya/lda";
 *
 * const rows = Array.from({ length: 40 }, (_, person) => {
 *   const share = 0.3 + 0.2 * (person % 2) + 0.02 * (person % 5);
 *   return { values: [person % 2 ? "treated" : "control"], shares: [share, 1 - share] };
 * });
 * const table = { columns: ["arm"], topicCount: 2, rows: () => rows };
 * const { effects: [{ estimate, adjustedP }] } = await estimateEffects(table, { by: "arm" });
 *
 * assert.equal(estimate.toFixed(2), "0.20");
 * assert.ok(adjustedP! < 0.05);
 * ```
 */
export async function estimateEffects(
  table: ShareTable,
  options: EffectsOptions,
): Promise<Effects> {
  checkTable(table, "estimate effects");
  check(options, EFFECTS, "estimate effects");
  if (options.by === undefined) {
    throw refusal(`${optionName("by")} is missing: name a column of groups`);
  }
  const byIndex = findColumn(table, options.by);
  const held = [...new Set([options.adjust ?? []].flat().map((name) => findColumn(table, name)))];
  const where = [options.where ?? []].flat();
  const { dateOrder } = options;
  const chosen = await chooseDocuments(table, where, dateOrder);
  const [scan] = await Promise.all([
    scanWithClusters(chosen.table, [byIndex, ...held], options),
    loadLibrary(),
  ]);

  const by = scan.columns[byIndex]!;
  const covariates = held.map((index) => readCovariate(scan.columns[index]!, dateOrder));
  const { groups, labels, notes } = groupsToCompare(by, covariates);
  const clusters = scan.clustersFor(groups, byIndex, false);
  // What counts as one observation: a cluster, or else a document.
  const units = {
    size: clusters?.size ?? by.codes.length,
    codes: groups.codes.map((group, document) =>
      group < 0 ? -1 : clusters?.codes[document] ?? document
    ),
  };
  const counted = countGroups(groups, clusters);
  const unitCounts = counted.sizes.map((size) => size.clusters ?? size.documents);
  const reference = findBaseline(labels, unitCounts, options.baseline);
  const baseline = labels[reference];
  const others = labels.toSpliced(reference, 1);

  const terms = covariates.map((covariate) => termOf(covariate, units));
  const all = [categoryTerm(groups, reference), ...terms];
  if (all.reduce((sum, { width }) => sum + width, 1) > MAX_COEFFICIENTS) {
    const widest = all.reduce((most, term) => term.width > most.width ? term : most);
    const name = [by.name, ...covariates.map(({ column }) => column)][all.indexOf(widest)];
    throw refusal(
      `the columns have over ${MAX_COEFFICIENTS} categories in all, ${widest.size} of them in ` +
        `${quote(name)}: choose columns with fewer`,
    );
  }
  const designOf = (clusters: Partition | null, rows: Row[]): Design => ({
    terms: all,
    clusters,
    onConfounded(group) {
      throw refusal(
        `${quoteSome(covariates.map(({ column }) => column), 10)} cannot be held equal between ` +
          `${quote(others[group])} and ${quote(baseline)}: leave out a column that ` +
          `decides the group, or give it as ${optionName("cluster")}`,
      );
    },
    onEstimate(group, topic, estimate) {
      rows[group * table.topicCount + topic] = {
        topic,
        group: others[group],
        baseline,
        ...estimate,
        adjustedP: null,
      };
    },
  });
  const rows: Row[] = [];
  const plainRows: Row[] = [];
  await regress(
    chosen.table,
    // Sentences of one row are never independent, so the second answer keeps those clusters.
    [
      designOf(clusters, rows),
      ...clusters && clusters !== scan.rows ? [designOf(scan.rows, plainRows)] : [],
    ],
    options.signal,
  );
  const effects = adjustPValues(rows);
  const plain = adjustPValues(plainRows);

  notes.push(...covariates.flatMap((covariate) => covariate.notes), ...counted.notes);
  if (plain.some((test, at) => isSignificant(test) !== isSignificant(effects[at]))) {
    plain.forEach(({ standardError, degreesOfFreedom, low, high, p, adjustedP }, at) => {
      effects[at].unclustered = { standardError, degreesOfFreedom, low, high, p, adjustedP };
    });
    notes.push(describeBothAnswers(clusters!.column, effects));
  }
  const untested = [...new Set(effects.filter(({ p }) => p === null).map(({ group }) => group))];
  if (untested.length > 0) {
    notes.push(
      `There is no interval for ${quoteSome(untested, 5)}, as the difference from ` +
        `${quote(baseline)} rests on a single ${clusters ? "cluster" : "document"}.`,
    );
  }
  return {
    form: "groups",
    by: by.name,
    time: null,
    outcome: null,
    unit: null,
    baseline,
    adjust: covariates.map(({ column }, index) => ({
      column,
      as: terms[index].isSpline ? "spline" : "categories",
    })),
    ...where.length > 0 && { where, ...dateOrder && { dateOrder } },
    cluster: clusters?.column ?? null,
    clusters: counted.total,
    documents: groups.codes.filter((code) => code >= 0).length,
    groups: counted.sizes.map(({ documents, clusters = null }, group) => ({
      label: labels[group],
      documents,
      clusters,
    })),
    effects,
    notes: [...chosen.notes, ...notes],
  };
}

/** The options that give some effects again, as after an edit of the topics. */
export function optionsOf(
  { by, baseline, adjust, cluster, where, dateOrder }: Effects,
): EffectsOptions {
  const held = adjust.map(({ column }) => column);
  return {
    by,
    baseline,
    adjust: held,
    cluster: cluster ?? "none",
    where,
    ...dateOrder && { dateOrder },
  };
}

/**
 * Fills in Benjamini and Hochberg's p-values, which bound the share of false discoveries, and closes
 * the gaps that removed topics leave among the rows.
 */
function adjustPValues(rows: Row[]): Row[] {
  const tested = rows.filter(({ p }) => p !== null).sort((a, b) => b.p! - a.p!);
  let least = 1;
  tested.forEach((row, larger) => {
    least = Math.min(least, row.p! * tested.length / (tested.length - larger));
    row.adjustedP = least;
  });
  return rows.flat();
}

function refusal(cause: string): OptionError {
  return new OptionError(`Cannot estimate effects as ${cause}`);
}

/** The groups of the documents that have a value in their column and in every covariate. */
function groupsToCompare(
  column: Column,
  covariates: readonly Partition[],
): { groups: Partition; labels: string[]; notes: string[] } {
  const { groups, parts } = groupByValue(column);
  const blank = groups.findIndex(({ label }) => label === BLANK);
  const blanks = parts.codes.filter((group) => group === blank).length;
  const used = parts.codes.map((group, document) =>
    group === blank || covariates.some(({ codes }) => codes[document] < 0) ? -1 : group
  );
  const present = new Set(used);
  const kept = partitionBy(
    used,
    groups.map(({ label }, group) => present.has(group) ? label : null),
  );
  if (kept.size < 2) {
    throw refusal(`${quote(column.name)} has fewer than two groups: choose another column`);
  }
  return {
    groups: kept,
    labels: kept.levels,
    notes: blanks > 0 ? [leftOut(blanks, column.name, "blank")] : [],
  };
}

/** The group that was asked for, or else the first that is neither tiny nor a mark such as NA. */
function findBaseline(labels: readonly string[], counts: number[], wanted?: string): number {
  if (wanted === undefined) {
    const least = Math.max(2, Math.max(...counts) / 20);
    const isFit = (label: string, group: number): boolean =>
      counts[group] >= least && !MISSING.test(groupKey(label));
    return Math.max(0, labels.findIndex(isFit));
  }
  const index = labels.map(groupKey).indexOf(groupKey(wanted));
  if (index >= 0) return index;
  throw refusal(
    `${optionName("baseline")} is ${quote(wanted)}: use one of ${quoteSome(labels, 30)}`,
  );
}
