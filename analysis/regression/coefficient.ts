// One coefficient's CR2 variance and its test. regression.ts gives the formulas and their letters.

import type { EffectTest } from "../effects/result.ts";
import { addOuter, addScaled, dot, zeroRow, zeros } from "./algebra.ts";
import type { FittedRow } from "./cluster_rows.ts";
import type { Dispersion } from "./dispersion.ts";
import { scoreTest, type Side } from "./score_interval.ts";

/** A coefficient in one topic, with its test. */
export type Estimate = Omit<EffectTest, "adjustedP"> & { readonly estimate: number };

/** What stands for a test that cannot be made. */
export const UNTESTED = {
  standardError: null,
  degreesOfFreedom: null,
  low: null,
  high: null,
  p: null,
};

/** A weighted sum of shares. The documents with positive weights are one side, and the rest another. */
export class Coefficient {
  readonly #variances: number[];
  /** The plus side's weighted sum of each topic's shares, and its sum of weights. */
  readonly #plusSums: number[];
  #scale = 0;
  readonly #plus = { byDocument: 0, byCluster: 0 };
  readonly #minus = { byDocument: 0, byCluster: 0 };
  /** The sum of the weights so far in the present cluster. */
  #total = 0;
  /** The sum of q q' over the clusters. */
  readonly #products: number[][];
  #trace = 0;
  #diagonal = 0;
  /** The coefficient's variance if every document's were 1. */
  readonly #unit: number;
  /** Whether one cluster alone decides a part of the coefficient, which hides its error. */
  #isHidden = false;

  /** Starts with no documents, from its row c of W and its estimate in each topic. */
  constructor(readonly contrast: number[], readonly estimates: number[]) {
    this.#unit = dot(contrast, contrast);
    this.#variances = zeroRow(estimates.length);
    this.#plusSums = zeroRow(estimates.length);
    this.#products = zeros(contrast.length, contrast.length);
  }

  /** Adds some documents that have one row of Z, with their sums of shares. */
  addCell(z: number[], count: number, sums: number[]): void {
    const weight = dot(z, this.contrast);
    this.#total += count * weight;
    (weight > 0 ? this.#plus : this.#minus).byDocument += count * weight * weight;
    if (weight <= 0) return;
    this.#scale += count * weight;
    addScaled(this.#plusSums, sums, weight);
  }

  /** Ends a cluster, whose rows are orthogonal. It stands for so many with the same design. */
  endCluster(rows: readonly FittedRow[], times: number): void {
    const total = this.#total;
    (total > 0 ? this.#plus : this.#minus).byCluster += total * total;
    this.#total = 0;
    const errors = zeroRow(this.estimates.length);
    const q = zeroRow(this.contrast.length);
    let own = 0;
    for (const { z, residuals, leverage } of rows) {
      const weight = dot(z, this.contrast);
      // The cluster alone decides this direction, and leaves no residual there.
      if (leverage > 1 - 1e-7) {
        this.#isHidden ||= weight * weight > 1e-6 * this.#unit;
        continue;
      }
      const a = weight / Math.sqrt(1 - leverage);
      addScaled(errors, residuals, a);
      addScaled(q, z, a);
      own += weight * weight;
    }
    for (let at = 0; at < errors.length; at++) this.#variances[at] += errors[at] * errors[at];
    const shared = dot(q, q);
    this.#trace += times * own;
    this.#diagonal += times * own * own;
    // Among many groups, most clusters have next to no bearing on any one difference.
    if (times * shared < 1e-8 * this.#unit) return;
    this.#diagonal -= times * shared * shared;
    addOuter(this.#products, q, q, times);
  }

  /** Tests each topic, once all clusters are added. */
  test(dispersions: Dispersion[], variesByCluster?: boolean): Estimate[] {
    const scale = this.#scale;
    const degrees = this.#trace ** 2 /
      this.#products.reduce((sum, row) => sum + dot(row, row), this.#diagonal);
    const sideOf = ({ byDocument, byCluster }: Omit<Side, "mean">, mean: number): Side => ({
      mean,
      byDocument: byDocument / scale ** 2,
      byCluster: byCluster / scale ** 2,
    });
    return this.estimates.map((estimate, at) => {
      if (this.#isHidden) return { estimate, ...UNTESTED };
      const mean = this.#plusSums[at] / scale;
      const { low, high, p } = scoreTest({
        plus: sideOf(this.#plus, mean),
        minus: sideOf(this.#minus, this.#minus.byDocument && mean - estimate / scale),
        variance: this.#variances[at] / scale ** 2,
        degrees,
        variesByCluster,
      }, dispersions[at]);
      return {
        estimate,
        standardError: Math.sqrt(this.#variances[at]),
        degreesOfFreedom: degrees,
        low: low * scale,
        high: high * scale,
        p,
      };
    });
  }
}
