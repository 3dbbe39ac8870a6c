// What each form of `effects` supplies. Covariates, clusters and corrections are common to them all.

import { OptionError } from "../../internal/errors.ts";
import { sum } from "../../internal/mean.ts";
import type { Clusters } from "../groups/clusters.ts";
import { countParts, type Partition, partitionBy } from "../groups/partition.ts";
import type { ShareTable } from "../groups/table.ts";
import type { Estimate } from "../regression/coefficient.ts";
import { type Design, regress, type Term } from "../regression/regression.ts";
import type { Effect, Effects } from "./result.ts";

/** An effect whose `adjustedP` is yet to be filled in. */
export type Row = { -readonly [Key in keyof Effect]: Effect[Key] };

/** One form's part of the work. */
export interface Question {
  /** The documents that are used, in the few groups against which clusters are looked for. */
  readonly parts: Partition;
  /** Where those are compared groups, the coefficients that they take. Otherwise they are ranges. */
  readonly width?: number;
  /** Ranges of time, for clusters that do not keep to one group. */
  readonly spanned?: Partition;
  /** What was left out or assumed. `fit` may add to them. */
  readonly notes: string[];
  /**
   * Estimates the effects, with some terms held equal, once for each choice of clusters. The first
   * choice is the main one. Gives each one's rows, and the form's own fields of the result.
   */
  fit(
    held: readonly Term[],
    choices: readonly (Clusters | null)[],
  ): Promise<{ answers: Row[][] } & Pick<Effects, "form" | "unit"> & Partial<Effects>>;
}

/** Each design's estimates, by contrast and topic. */
export async function estimateAll(
  table: ShareTable,
  designs: readonly Omit<Design, "onEstimate">[],
  signal?: AbortSignal,
): Promise<Estimate[][][]> {
  const all = designs.map(({ contrasts, terms }) =>
    Array.from({ length: contrasts?.length ?? terms[0].width }, (): Estimate[] => [])
  );
  const listening = designs.map((design, at): Design => ({
    ...design,
    onEstimate(contrast, topic, estimate) {
      all[at][contrast][topic] = estimate;
    },
  }));
  await regress(table, listening, signal);
  return all;
}

/** One contrast's rows, from its estimate in each topic. */
export function rowsOf(estimates: readonly Estimate[], group = "", baseline = ""): Row[] {
  return estimates.map((estimate, topic) => ({
    topic,
    group,
    baseline,
    ...estimate,
    adjustedP: null,
  }));
}

/**
 * Fills in Benjamini and Hochberg's p-values, which bound the share of false discoveries, and closes
 * the gaps that removed topics leave among the rows.
 */
export function adjustPValues<Test extends Pick<Row, "p" | "adjustedP">>(rows: Test[]): Test[] {
  const tested = rows.filter(({ p }) => p !== null).sort((a, b) => b.p! - a.p!);
  let least = 1;
  tested.forEach((row, larger) => {
    least = Math.min(least, row.p! * tested.length / (tested.length - larger));
    row.adjustedP = least;
  });
  return rows.filter(Boolean);
}

/** The documents that are used, by their values' keys. A key that none of them has is no level. */
export function partitionUsed<Key>(
  codes: Int32Array,
  keys: readonly (Key | null)[],
  isUsed: (document: number) => boolean,
  compare?: (a: Key, b: Key) => number,
) {
  const used = codes.map((code, document) => isUsed(document) ? code : -1);
  const present = new Set(used);
  return partitionBy(used, keys.map((key, code) => present.has(code) ? key : null), compare);
}

/** The documents in at most so many ranges of about equal size. */
export function rangesOf(axis: Partition, most: number): Partition {
  const { counts } = countParts(axis);
  const total = sum(counts);
  let below = 0;
  const ranges = Array.from(counts, (count) => {
    below += count;
    return count > 0 ? Math.floor(most * (below - count / 2) / total) : null;
  });
  return partitionBy(axis.codes, ranges);
}

/** The error for a question that cannot be answered. */
export function refusal(cause: string): OptionError {
  return new OptionError(`Cannot estimate effects as ${cause}`);
}
