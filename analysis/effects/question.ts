// What each form of `effects` supplies. Covariates, clusters and corrections are common to them all.

import { OptionError } from "../../internal/errors.ts";
import type { Clusters } from "../groups/clusters.ts";
import type { Partition } from "../groups/partition.ts";
import type { ShareTable } from "../groups/table.ts";
import type { Estimate } from "../regression/coefficient.ts";
import { type Design, regress, type Term } from "../regression/regression.ts";
import type { EffectsOptions } from "./effects.ts";
import type { Effect, Effects } from "./result.ts";

/** An effect whose `adjustedP` is yet to be filled in. */
export type Row = { -readonly [Key in keyof Effect]: Effect[Key] };

/** What every form works from. */
export interface Study extends EffectsOptions {
  readonly table: ShareTable;
  /** The result's notes and advice, to which each step adds. */
  readonly notes: string[];
  readonly advice: string[];
}

/** One form's part of the work. */
export interface Question {
  /** The documents that are used, in the few groups against which clusters are looked for. */
  readonly parts: Partition;
  /** Where those are compared groups, the coefficients that they take. Otherwise they are ranges. */
  readonly width?: number;
  /** Ranges of time, for clusters that do not keep to one group. */
  readonly spanned?: Partition;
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
  { table, signal }: Study,
  designs: readonly Design[],
): Promise<Estimate[][][]> {
  const all = designs.map((): Estimate[][] => []);
  await regress(table, designs, (design, contrast, topic, estimate) => {
    all[design][contrast] ??= [];
    all[design][contrast][topic] = estimate;
  }, signal);
  return all;
}

/** One contrast's rows, from its estimate in each topic. A removed topic has neither. */
export function rowsOf(estimates: readonly Estimate[], group = "", baseline = ""): Row[] {
  return estimates.flatMap((estimate, topic) => ({
    topic,
    group,
    baseline,
    ...estimate,
    adjustedP: null,
  }));
}

/** The error for a question that cannot be answered. */
export function refusal(cause: string): OptionError {
  return new OptionError(`Cannot estimate effects as ${cause}`);
}
