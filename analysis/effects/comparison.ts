// How shares differ between groups and a baseline.

import { optionName, quote, quoteSome } from "../../internal/errors.ts";
import { BLANK, groupKey, MISSING } from "../../internal/labels.ts";
import { type Clusters, countGroups } from "../groups/clusters.ts";
import { leftOut } from "../groups/date_column.ts";
import { groupByValue, withoutBlanks } from "../groups/groups.ts";
import type { Partition } from "../groups/partition.ts";
import { type Column, countWhere } from "../groups/table.ts";
import { categoryTerm } from "./covariates.ts";
import { estimateAll, type Question, refusal, rowsOf, type Study } from "./question.ts";
import type { Effects } from "./result.ts";

type Groups = Partition & { labels: string[] };

/** The question of whether groups differ. */
export function askGroups(by: Column, study: Study): Question {
  const groups = groupsToCompare(by, study.notes);
  return {
    parts: groups,
    width: groups.size - 1,
    async fit(held, choices) {
      const { reference, ...fields } = chooseBaseline(groups, choices[0], study);
      const others = groups.labels.toSpliced(reference, 1);
      const onConfounded = (group: number): never => {
        throw refusal(
          `${quoteSome([study.adjust!].flat(), 10)} cannot be held equal between ` +
            `${quote(others[group])} and ${quote(fields.baseline)}: leave out a column that ` +
            `decides the group, or give it as ${optionName("cluster")}`,
        );
      };
      const terms = [categoryTerm(groups, reference), ...held];
      const designs = choices.map((clusters) => ({ terms, clusters, onConfounded }));
      const answers = (await estimateAll(study, designs)).map((tests) =>
        others.flatMap((group, at) => rowsOf(tests[at], group, fields.baseline))
      );
      return { answers, form: "groups", unit: null, ...fields };
    },
  };
}

/** The groups of the documents that have a value in a column. A note counts those that have none. */
export function groupsToCompare(column: Column, notes: string[] = []): Groups {
  const { groups, parts } = groupByValue(withoutBlanks(column));
  if (parts.size < 2) {
    throw refusal(`${quote(column.name)} has fewer than two groups: choose another column`);
  }
  const blanks = countWhere(column, (index) => groupKey(column.values[index]) === BLANK);
  if (blanks > 0) notes.push(leftOut(blanks, column.name, "blank"));
  return { ...parts, labels: groups.map(({ label }) => label) };
}

/** The baseline: the group that was asked for, or else the first that is neither tiny nor NA. */
export function chooseBaseline(
  parts: Groups,
  clusters: Clusters | null,
  { baseline }: Study,
): { reference: number } & Pick<Effects, "baseline" | "groups"> {
  const { labels } = parts;
  const groups = countGroups(parts, clusters).sizes.map(({ documents, clusters = null }, at) => ({
    label: labels[at],
    documents,
    clusters,
  }));
  const keys = labels.map(groupKey);
  const counts = groups.map((size, at) =>
    MISSING.test(keys[at]) ? 0 : size.clusters ?? size.documents
  );
  const least = Math.max(2, Math.max(...counts) / 20);
  const reference = baseline === undefined
    ? Math.max(0, counts.findIndex((count) => count >= least))
    : keys.indexOf(groupKey(baseline));
  if (reference >= 0) return { reference, baseline: labels[reference], groups };
  throw refusal(
    `${optionName("baseline")} is ${quote(baseline!)}: use one of ${quoteSome(labels, 30)}`,
  );
}
