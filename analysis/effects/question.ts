// What each form of `effects` supplies. Covariates, clusters and corrections are common to them all.

import { OptionError } from "../../internal/errors.ts";
import type { Partition } from "../groups/partition.ts";
import type { Term } from "../regression/regression.ts";
import type { Effect, Effects } from "./result.ts";

/** An effect whose `adjustedP` is yet to be filled in. */
export type Row = { -readonly [Key in keyof Effect]: Effect[Key] };

/** One form's part of the work. */
export interface Question {
  /** The documents that are used, in the few groups against which clusters are looked for. */
  readonly parts: Partition;
  /** What was left out or assumed. `fit` may add to them. */
  readonly notes: string[];
  /**
   * Estimates the effects, with some terms held equal, once for each choice of clusters. The first
   * choice is the main one. Gives each one's rows, and the form's own fields of the result.
   */
  fit(
    held: readonly Term[],
    choices: readonly (Partition | null)[],
  ): Promise<{ answers: Row[][] } & Pick<Effects, "form" | "unit"> & Partial<Effects>>;
}

/** The error for a question that cannot be answered. */
export function refusal(cause: string): OptionError {
  return new OptionError(`Cannot estimate effects as ${cause}`);
}
