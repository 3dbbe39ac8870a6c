// A share's slope along numbers or dates, and how the groups' slopes differ.

import { isSignificant } from "../../internal/differences.ts";
import { optionName, quote, quoteSome } from "../../internal/errors.ts";
import { mean } from "../../internal/mean.ts";
import { MAX_SCALE_POINTS } from "../groups/cluster_evidence.ts";
import { countParts, cross, type Partition, partitionBy, rangesOf } from "../groups/partition.ts";
import { type Column, only } from "../groups/table.ts";
import type { Estimate } from "../regression/coefficient.ts";
import { adjustPValues } from "../regression/correction.ts";
import type { Design, Term } from "../regression/regression.ts";
import { type Axis, MIN_SLOPE_VALUES } from "./axis.ts";
import { chooseBaseline, groupsToCompare } from "./comparison.ts";
import { categoryTerm } from "./covariates.ts";
import { estimateAll, type Question, refusal, rowsOf, type Study } from "./question.ts";

/** The most periods, or runs of neighbouring numbers, that count as clusters. */
const MAX_PERIODS = 50;
/** A share's course is followed through so many ranges, to see whether it turns. */
const RANGES = 5;

/** The question of a slope. */
export function askSlope(axis: Axis, study: Study): Question {
  study.notes.push(...axis.notes, "A slope is the straight line that fits best.");
  study.advice.push(
    `To compare the values of ${quote(axis.column)} as groups instead, name one with ` +
      `${optionName("baseline")}.`,
  );
  return {
    parts: rangesOf(axis, 2),
    async fit(held, choices) {
      const terms = [slopeTerm(axis), ...held];
      const { tests, ...fields } = await fitSlopes(axis, { terms }, choices, study);
      const turning = await findTurns(axis, held, choices[0], study);
      const answers = tests.map(([slopes]) =>
        rowsOf(slopes).map((row) => ({ ...row, turns: turning[row.topic] ?? false }))
      );
      return { answers, form: "slope", time: axis.areDates ? axis.column : null, ...fields };
    },
  };
}

/** The question of whether groups' trends differ. */
export function askTrends(by: Column, axis: Axis, study: Study): Question {
  const { notes } = study;
  // A group with documents at one time has no trend.
  const all = groupsToCompare(only(by, (document) => axis.codes[document] >= 0), notes);
  const times = all.labels.map((): number[] => []);
  all.codes.forEach((group, document) => times[group]?.push(axis.steps[axis.codes[document]]));
  const whole = spreadOf(times.flat());
  const spans = times.map((own) => spreadOf(own) / whole);
  const lone = all.labels.filter((_, group) => spans[group] === 0);
  const named = `${quoteSome(lone, 5)}, with a single ${quote(axis.column)} and no trend`;
  if (all.size - lone.length < 2) {
    throw refusal(
      `there are no two trends to compare without ${named}: leave out ${optionName("time")}`,
    );
  }
  const groups = groupsToCompare(only(by, (document) => spans[all.codes[document]] > 0));
  const { labels } = groups;
  notes.push(...axis.notes);
  if (lone.length > 0) notes.push(`Left out ${named}.`);
  const brief = all.labels.filter((_, group) => spans[group] > 0 && spans[group] < 0.5);
  if (brief.length > 0) {
    notes.push(
      `The documents of ${quoteSome(brief, 5)} keep to a short part of the time, ` +
        "so a trend may differ only for being of another time.",
    );
  }
  return {
    parts: groups,
    spanned: rangesOf(axis, 2),
    width: 2 * groups.size - 1,
    async fit(held, choices) {
      const { reference, ...compared } = chooseBaseline(groups, choices[0], study);
      const others = [...labels.keys()].toSpliced(reference, 1);
      const own = labels.map((_, group) => labels.map((_, other) => +(other === group)));
      const design = {
        terms: [slopeTerm(axis, groups), categoryTerm(groups), ...held],
        contrasts: [...own, ...others.map((group) => own[group].with(reference, -1))],
      };
      const { tests, ...fields } = await fitSlopes(axis, design, choices, study);
      const slopes = tests[0].slice(0, labels.length)
        .map((topics) => topics.map((slope) => ({ ...slope, adjustedP: null })));
      adjustPValues(slopes.flat());
      const answers = tests.map((answer) =>
        others.flatMap((group, at) =>
          rowsOf(answer[labels.length + at], labels[group], labels[reference]).map((row) => ({
            ...row,
            slope: slopes[group][row.topic],
            baselineSlope: slopes[reference][row.topic],
          }))
        )
      );
      return { answers, form: "trends", time: axis.column, ...compared, ...fields };
    },
  };
}

/** The mean distance of some times from their mean. */
function spreadOf(times: readonly number[]): number {
  // From the first time and not from 0, so that equal times have a spread of exactly 0.
  const middle = times[0] + mean(times.map((time) => time - times[0]));
  return mean(times.map((time) => Math.abs(time - middle)));
}

/** The term with one slope, or with one for each group. */
function slopeTerm(axis: Axis, groups?: Partition): Term {
  return {
    ...groups ? cross(groups, axis) : axis,
    width: groups?.size ?? 1,
    write(document, row, start) {
      row[start + (groups?.codes[document] ?? 0)] = axis.steps[axis.codes[document]];
    },
  };
}

/**
 * Tests a design under each choice of clusters, by choice, contrast and topic.
 *
 * News makes a period's documents alike, so they are no independent evidence of a trend. Where the
 * periods plainly scatter about the lines, they count as clusters too, and each test is the
 * more cautious of two. That also guards against codes that were taken for numbers.
 */
async function fitSlopes(
  axis: Axis,
  design: Pick<Design, "terms" | "contrasts">,
  choices: readonly (Partition | null)[],
  study: Study,
) {
  const { size, codes, column, unit, range } = axis;
  const length = Math.ceil(size / MAX_PERIODS);
  const periods = partitionBy(codes, axis.steps.map((_, level) => Math.floor(level / length)));
  // A rating scale's steps are no sample of other steps.
  const hasPeriods = study.cluster === undefined &&
    size >= (axis.areDates ? MIN_SLOPE_VALUES : MAX_SCALE_POINTS + 1);
  const onConfounded = (): never => {
    throw refusal(`${quote(column)} follows from the columns held equal: leave one out`);
  };
  // Only a cluster that spans periods can have a slope of its own.
  const designs = [...choices, ...hasPeriods ? [periods] : []].map((clusters) => ({
    ...design,
    onConfounded,
    clusters,
    variesByCluster: !!clusters && spansPeriods(clusters, periods),
  }));
  const tests = await estimateAll(study, designs);
  const byPeriod = hasPeriods && tests.pop()!;
  // Periods must add to the clusters that lie within them, or else to the documents.
  const within = tests.find((_, at) => !designs[at].variesByCluster) ?? tests.at(-1)!;
  if (!byPeriod || !isWider(byPeriod, within)) return { tests, unit, range };

  const cautious = tests.map((answer) =>
    answer.map((topics, contrast) =>
      topics.map((test, topic) => {
        const other = byPeriod[contrast][topic];
        return (other.p ?? 2) > (test.p ?? 2) ? other : test;
      })
    )
  );
  study.notes.push(
    `Documents that are close in ${quote(column)} are more alike than a line explains, ` +
      "and the intervals allow for that.",
  );
  const asClusters = !choices[0] && { cluster: column, clusters: periods.size };
  return { tests: cautious, unit, range, periods: periods.size, ...asClusters };
}

/** Whether any cluster has documents in two periods. */
function spansPeriods(clusters: Partition, periods: Partition): boolean {
  const { members } = countParts(cross(periods, clusters));
  return new Set(members.map((document) => clusters.codes[document])).size < members.length;
}

/** Whether one set of variances is larger than another on the whole, by twice their mean ratio's error. */
function isWider(first: Estimate[][], second: Estimate[][]): boolean {
  const others = second.flat();
  let excess = 0;
  let variance = 0;
  first.flat().forEach(({ standardError, degreesOfFreedom }, at) => {
    const other = others[at].standardError;
    if (standardError === null || !other || other < 1e-9) return;
    excess += (standardError / other) ** 2 - 1;
    variance += 2 / degreesOfFreedom!;
  });
  return excess > 2 * Math.sqrt(variance);
}

/** For each topic, whether it plainly rises and plainly falls, each by a quarter of the other or more. */
async function findTurns(
  axis: Axis,
  held: readonly Term[],
  clusters: Partition | null,
  study: Study,
): Promise<boolean[]> {
  const ranges = axis.size <= MAX_SCALE_POINTS ? axis : rangesOf(axis, RANGES);
  if (ranges.size < 3) return [];
  const all = [...Array(ranges.size).keys()];
  // Each range less each earlier one. The first has no coefficient.
  const contrasts = all.flatMap((later) =>
    all.slice(0, later).map((earlier) =>
      all.slice(1).map((at) => +(at === later) - +(at === earlier))
    )
  );
  const design = { terms: [categoryTerm(ranges), ...held], contrasts, clusters };
  const [changes] = await estimateAll(study, [design]);
  return changes[0].map((_, topic) => {
    const plain = changes.map((topics) => topics[topic])
      .filter(({ p }) => isSignificant({ adjustedP: p && p * contrasts.length }))
      .map(({ estimate }) => estimate);
    const rise = Math.max(0, ...plain);
    const fall = -Math.min(0, ...plain);
    return Math.min(rise, fall) > Math.max(rise, fall) / 4;
  });
}
