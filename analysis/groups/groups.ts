import { OptionError, optionName, quote } from "../../internal/errors.ts";
import type { Grouping } from "./breakdown.ts";
import { partitionBy } from "./partition.ts";
import { BLANK, groupKey } from "../../internal/labels.ts";
import { type Column, only } from "./table.ts";

const MAX_GROUPS = 2000;

/** Gathers a column's values into groups, each under its most frequent spelling. */
export function groupByValue({ name, values, counts, codes }: Column): Grouping {
  const spellings = Map.groupBy(values.keys(), (index) => groupKey(values[index]));
  if (spellings.size > MAX_GROUPS) {
    throw new OptionError(
      `Cannot group by ${quote(name)} as it has over ${MAX_GROUPS} different values: ` +
        `choose a column with fewer, or use ${optionName("time")} for dates`,
    );
  }
  const labels = [...values];
  for (const [key, members] of spellings) {
    const usual = members.reduce((best, index) => counts[index] > counts[best] ? index : best);
    for (const index of members) {
      labels[index] = key === BLANK ? key : values[usual].trim().normalize("NFC");
    }
  }
  const { levels, ...parts } = partitionBy(codes, labels, naturalOrder());
  return {
    parts,
    column: name,
    period: null,
    notes: [],
    groups: levels.map((label) => ({ label })),
  };
}

/** A column in which the documents with a blank value are left out. */
export function withoutBlanks(column: Column): Column {
  const areBlank = column.values.map((value) => groupKey(value) === BLANK);
  return only(column, (document) => !areBlank[column.codes[document]]);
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
