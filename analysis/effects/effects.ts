import type { DateOrder } from "../../corpus/rows/dates.ts";
import { isSignificant } from "../../internal/differences.ts";
import { optionName, quote, quoteSome } from "../../internal/errors.ts";
import { check } from "../../internal/options/option.ts";
import { countGroups, scanWithClusters } from "../groups/clusters.ts";
import { checkTable, type Column, findColumn, only, type ShareTable } from "../groups/table.ts";
import { EFFECTS } from "../option_table.ts";
import { loadLibrary } from "../regression/algebra.ts";
import { adjustPValues } from "../regression/correction.ts";
import { MIN_SLOPE_VALUES, readAxis, whyGroups } from "./axis.ts";
import { chooseDocuments } from "./chosen.ts";
import { askGroups } from "./comparison.ts";
import { readCovariate, termOf } from "./covariates.ts";
import { askOutcome } from "./outcome.ts";
import { type Question, refusal, type Study } from "./question.ts";
import { describeBothAnswers, type Effects } from "./result.ts";
import { askSlope, askTrends } from "./slopes.ts";

export type { Effects };

/** Options of {@linkcode estimateEffects}. Columns are found whatever their letter case. */
export interface EffectsOptions {
  /** The column whose groups are compared. Numbers or dates of many values give a slope instead. */
  readonly by?: string;
  /** A column of dates. With `by`, the groups' trends are compared. Alone, it gives a slope. */
  readonly time?: string;
  /** A column of numbers, such as a rating, to find how each topic bears on it. */
  readonly outcome?: string;
  /** Whether `by` gives a slope. By default it does for four or more values that are not codes. */
  readonly slope?: boolean;
  /** The group that the others are compared with, which makes `by` groups. By default, the first that is not tiny. */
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

/** The most coefficients in a regression. Memory grows with the cube of this. */
const MAX_COEFFICIENTS = 300;

/**
 * Estimates how each topic's share differs between groups, changes along numbers or dates, or bears
 * on an outcome, other things equal. Each is a linear regression, with tests that allow for clusters
 * and small groups, and a correction for the number of tests.
 *
 * @param table The documents' shares and columns.
 * @param options The columns to ask about, those to hold equal, and the one of clusters.
 * @returns Each topic's estimates, in the `form` that the options ask for.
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
  checkQuestion(options);
  const asked = [options.outcome, options.by, options.time].filter((name) => name !== undefined)
    .map((name) => findColumn(table, name));
  const held = [...new Set([options.adjust ?? []].flat().map((name) => findColumn(table, name)))];
  const twice = asked.find((index, at) => [...asked.slice(at + 1), ...held].includes(index));
  if (twice !== undefined) {
    throw refusal(`${quote(table.columns[twice])} is named twice: use it in one way`);
  }
  const where = [options.where ?? []].flat();
  const { dateOrder } = options;
  const notes: string[] = [];
  const advice: string[] = [];
  const chosen = await chooseDocuments(table, where, notes, dateOrder);
  const [scan] = await Promise.all([
    scanWithClusters(chosen, [...asked, ...held], options),
    loadLibrary(),
  ]);

  const columns = asked.map((index) => scan.columns[index]!);
  const covariates = held.map((index) => readCovariate(scan.columns[index]!, dateOrder));
  const isUsed = (document: number): boolean =>
    covariates.every(({ codes }) => codes[document] >= 0);
  const question = ask(columns, isUsed, { ...options, table: chosen, notes, advice });
  const { parts, width } = question;
  // Clusters keep to one group, but may have documents all along numbers or dates.
  let clusters = scan.clustersFor(parts, asked[0], width === undefined);
  if (question.spanned && clusters === scan.rows) {
    clusters = scan.clustersFor(question.spanned, asked[0], true);
  }
  // What counts as one observation: a cluster, or else a document.
  const units = {
    size: clusters?.size ?? parts.codes.length,
    codes: parts.codes.map((part, document) =>
      part < 0 ? -1 : clusters?.codes[document] ?? document
    ),
  };
  const terms = covariates.map((covariate) => termOf(covariate, units));
  const all = [{ width: width ?? 1, size: parts.size, column: columns[0].name }, ...terms];
  if (all.reduce((sum, { width }) => sum + width, 1) > MAX_COEFFICIENTS) {
    const { size, column } = all.reduce((most, term) => term.width > most.width ? term : most);
    throw refusal(
      `the columns have too many categories, ${size} of them in ${quote(column)}: choose ` +
        `columns with at most ${MAX_COEFFICIENTS} in all, or half as many groups for trends`,
    );
  }
  // Sentences of one row are never independent, so the second answer keeps those clusters.
  const choices = clusters && clusters !== scan.rows ? [clusters, scan.rows] : [clusters];
  const { answers, ...fields } = await question.fit(terms, choices);
  for (const tests of answers) adjustPValues(tests);
  const [effects, plain = []] = answers;

  const counted = countGroups(parts, clusters);
  notes.push(...covariates.flatMap(({ notes }) => notes), ...counted.notes);
  if (plain.some((test, at) => isSignificant(test) !== isSignificant(effects[at]))) {
    plain.forEach(({ standardError, degreesOfFreedom, low, high, p, adjustedP }, at) => {
      effects[at].unclustered = { standardError, degreesOfFreedom, low, high, p, adjustedP };
    });
    notes.push(describeBothAnswers(clusters!.column, effects));
  }
  const untested = new Set(effects.filter(({ p }) => p === null).map(({ group }) => group));
  if (untested.size > 0 && fields.form !== "outcome") {
    const which = fields.baseline ? ` for ${quoteSome([...untested], 5)}` : "";
    const unit = clusters ? "cluster" : fields.periods ? "period" : "document";
    notes.push(`There is no interval${which}, as the estimate rests on a single ${unit}.`);
  }
  return {
    by: columns[0].name,
    time: null,
    baseline: "",
    adjust: terms.map(({ column, as }) => ({ column, as })),
    ...where.length > 0 && { where },
    ...dateOrder && { dateOrder },
    cluster: clusters?.column ?? null,
    clusters: counted.total,
    documents: parts.codes.filter((code) => code >= 0).length,
    groups: [],
    ...fields,
    effects,
    notes,
    ...advice.length > 0 && { advice },
  };
}

/** Throws unless the options ask one question. */
function checkQuestion({ by, time, outcome, baseline, slope }: EffectsOptions): void {
  if ((by ?? time ?? outcome) === undefined) {
    throw refusal(
      `${optionName("by")} is missing: name a column of groups, numbers or dates, ` +
        `or give ${optionName("outcome")}`,
    );
  }
  const given = { by, time, outcome, baseline, slope: slope || undefined };
  const clashes: (keyof typeof given)[][] = [
    ["outcome", "by"],
    ["outcome", "time"],
    ["outcome", "baseline"],
    ["slope", "baseline"],
    ["time", by === undefined ? "baseline" : "slope"],
  ];
  const clash = clashes.find((names) => names.every((name) => given[name] !== undefined));
  if (!clash) return;
  throw refusal(
    `${optionName(clash[0])} and ${optionName(clash[1])} ask different questions: give one`,
  );
}

/** Chooses the form, from the options and from the values of the columns that they name. */
function ask(
  columns: readonly Column[],
  isUsed: (document: number) => boolean,
  study: Study,
): Question {
  const { outcome, time, baseline, slope, dateOrder } = study;
  const [first, last = first] = columns.map((column) => only(column, isUsed));
  if (outcome !== undefined) return askOutcome(first, study);
  const isTime = time !== undefined;
  const mayHaveAxis = isTime || (slope ?? baseline === undefined);
  const mayBeGroups = !isTime && !slope;
  // A few dates are groups, whichever of their day and month comes first.
  const isFew = mayBeGroups && last.values.length < MIN_SLOPE_VALUES;
  const axis = mayHaveAxis ? readAxis(last, isFew ? "dmy" : dateOrder, isTime) : null;
  const reason = mayBeGroups && axis && whyGroups(columns[0], axis);
  if (mayBeGroups && (!axis || reason)) {
    const question = askGroups(first, study);
    // Between two values, a slope is no more than their difference.
    if (reason && question.parts.size > 2) {
      study.notes.push(reason);
      study.advice.push(`For one slope along the values, give ${optionName("slope", true)}.`);
    }
    return question;
  }
  if (!axis || axis.size < 2) {
    throw refusal(`${quote(last.name)} has fewer than two numbers or dates: choose another column`);
  }
  if (axis.hasJump) study.advice.push(`Leave out any false values with ${optionName("where")}.`);
  return last === first ? askSlope(axis, study) : askTrends(first, axis, study);
}

/** The options that give some effects again, as after an edit of the topics. */
export function optionsOf(effects: Effects): EffectsOptions {
  const { form = "groups", by, baseline, time, adjust, cluster, periods, where, dateOrder } =
    effects;
  const question = {
    groups: { by, baseline },
    slope: time ? { time } : { by, slope: true },
    trends: { by, baseline, time: time! },
    outcome: { outcome: by },
  }[form];
  return {
    ...question,
    adjust: adjust.map(({ column }) => column),
    // Periods count only when clusters are looked for.
    ...!periods && { cluster: cluster ?? "none" },
    where,
    ...dateOrder && { dateOrder },
  };
}
