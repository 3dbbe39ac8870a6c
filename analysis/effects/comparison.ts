// How shares differ between groups and a baseline.

import { optionName, quote, quoteSome } from "../../internal/errors.ts";
import { BLANK, groupKey, MISSING } from "../../internal/labels.ts";
import { type Clusters, countGroups } from "../groups/clusters.ts";
import { leftOut } from "../groups/date_column.ts";
import { groupByValue } from "../groups/groups.ts";
import type { Partition } from "../groups/partition.ts";
import type { Column, ShareTable } from "../groups/table.ts";
import { categoryTerm } from "./covariates.ts";
import type { EffectsOptions } from "./effects.ts";
import { estimateAll, partitionUsed, type Question, refusal, rowsOf } from "./question.ts";
import type { Effects } from "./result.ts";

/** The question of whether groups differ. */
export function askGroups(
  by: Column,
  table: ShareTable,
  isUsed: (document: number) => boolean,
  options: EffectsOptions,
): Question {
  const { groups, labels, notes } = groupsToCompare(by, isUsed);
  return {
    parts: groups,
    width: groups.size - 1,
    notes,
    async fit(held, choices) {
      const { reference, fields } = chooseBaseline(groups, labels, choices[0], options);
      const others = labels.toSpliced(reference, 1);
      const onConfounded = (group: number): never => {
        throw refusal(
          `${quoteSome([options.adjust!].flat(), 10)} cannot be held equal between ` +
            `${quote(others[group])} and ${quote(fields.baseline)}: leave out a column that ` +
            `decides the group, or give it as ${optionName("cluster")}`,
        );
      };
      const terms = [categoryTerm(groups, reference), ...held];
      const designs = choices.map((clusters) => ({ terms, clusters, onConfounded }));
      const answers = (await estimateAll(table, designs, options.signal)).map((tests) =>
        others.flatMap((group, at) => rowsOf(tests[at], group, fields.baseline))
      );
      return { answers, form: "groups", unit: null, ...fields };
    },
  };
}

/** The baseline's place among the groups, and what the result says of them. */
export function chooseBaseline(
  groups: Partition,
  labels: readonly string[],
  clusters: Clusters | null,
  { baseline }: EffectsOptions,
): { reference: number; fields: Pick<Effects, "baseline" | "groups"> } {
  const sizes = countGroups(groups, clusters).sizes.map(({ documents, clusters = null }, at) => ({
    label: labels[at],
    documents,
    clusters,
  }));
  const counts = sizes.map((size) => size.clusters ?? size.documents);
  const reference = findBaseline(labels, counts, baseline);
  return { reference, fields: { baseline: labels[reference], groups: sizes } };
}

/** The groups of the documents that have a value in their column, and are used. */
export function groupsToCompare(
  column: Column,
  isUsed: (document: number) => boolean,
): { groups: Partition; labels: string[]; notes: string[] } {
  const { groups, parts } = groupByValue(column);
  const blank = groups.findIndex(({ label }) => label === BLANK);
  const blanks = parts.codes.filter((group) => group === blank).length;
  const keys = groups.map(({ label }) => label === BLANK ? null : label);
  const kept = partitionUsed(parts.codes, keys, isUsed);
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
