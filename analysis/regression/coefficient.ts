// One coefficient's CR2 variance and its test. regression.ts gives the formulas and their letters.

import type { EffectTest } from "../effects/result.ts";
import { addOuter, addScaled, combine, dot, zeroRow, zeros } from "./algebra.ts";
import type { Dispersion } from "./dispersion.ts";
import { scoreTest } from "./score_interval.ts";

/** A coefficient in one topic, with its test. */
export type Estimate = Omit<EffectTest, "adjustedP"> & { readonly estimate: number };

/** A cluster, with an entry for each of its cells. */
interface Cluster {
  readonly counts: number[];
  /** The sums of each topic's shares. */
  readonly totals: number[][];
  /** One document's row of Z, and the row that stands for the cell. */
  readonly whitened: number[][];
  readonly z: number[][];
  /** The latter, times (I - Z Z')^(-1/2). */
  readonly adjusted: number[][];
  readonly residuals: number[][];
  /** Not by cell: the directions that this cluster alone decides. */
  readonly owned: number[][];
}

/** What stands for a test that cannot be made. */
export const UNTESTED = {
  standardError: null,
  degreesOfFreedom: null,
  low: null,
  high: null,
  p: null,
};

/** A weighted sum of shares. The documents with positive weights are one side, and the rest another. */
export interface Coefficient {
  /** Adds a cluster, which stands for so many with the same design. */
  add(cluster: Cluster, times: number): void;
  /** Tests each topic, once all clusters are added. */
  test(dispersions: Dispersion[], variesByCluster?: boolean): Estimate[];
}

/** Starts a coefficient with no clusters, from its row c of W and its estimate in each topic. */
export function createCoefficient(contrast: number[], estimates: number[]): Coefficient {
  // The coefficient's variance if every document's were 1.
  const unit = dot(contrast, contrast);
  const variances = zeroRow(estimates.length);
  // The plus side's weighted sum of each topic's shares, and its sum of weights.
  const plusSums = zeroRow(estimates.length);
  let scale = 0;
  const plus = { byDocument: 0, byCluster: 0 };
  const minus = { ...plus };
  // The sum of q q' over the clusters.
  const products = zeros(contrast.length, contrast.length);
  let trace = 0;
  let diagonal = 0;
  // Whether one cluster alone decides a part of the coefficient, which hides its error.
  let isHidden = false;
  return {
    add({ counts, totals, whitened, z, adjusted, residuals, owned }, times) {
      const weights = whitened.map((row) => dot(row, contrast));
      weights.forEach((weight, at) => {
        (weight > 0 ? plus : minus).byDocument += counts[at] * weight ** 2;
        if (weight <= 0) return;
        scale += counts[at] * weight;
        addScaled(plusSums, totals[at], weight);
      });
      const total = dot(weights, counts);
      (total > 0 ? plus : minus).byCluster += total ** 2;

      const a = adjusted.map((row) => dot(row, contrast));
      const errors = combine(a, residuals);
      for (let topic = 0; topic < errors.length; topic++) variances[topic] += errors[topic] ** 2;
      const q = combine(a, z);
      const shared = dot(q, q);
      const own = dot(a, a) - shared;
      isHidden ||= owned.some((direction) => dot(direction, contrast) ** 2 > 1e-6 * unit);
      trace += times * own;
      diagonal += times * own ** 2;
      // Among many groups, most clusters have next to no bearing on any one difference.
      if (times * shared < 1e-8 * unit) return;
      diagonal -= times * shared ** 2;
      addOuter(products, q, q, times);
    },

    test(dispersions, variesByCluster) {
      const degrees = trace ** 2 / products.reduce((sum, row) => sum + dot(row, row), diagonal);
      const sideOf = ({ byDocument, byCluster }: typeof plus, mean: number) => ({
        mean,
        byDocument: byDocument / scale ** 2,
        byCluster: byCluster / scale ** 2,
      });
      return estimates.map((estimate, at) => {
        if (isHidden) return { estimate, ...UNTESTED };
        const mean = plusSums[at] / scale;
        const { low, high, p } = scoreTest({
          plus: sideOf(plus, mean),
          minus: sideOf(minus, minus.byDocument && mean - estimate / scale),
          variance: variances[at] / scale ** 2,
          degrees,
          variesByCluster,
        }, dispersions[at]);
        return {
          estimate,
          standardError: Math.sqrt(variances[at]),
          degreesOfFreedom: degrees,
          low: low * scale,
          high: high * scale,
          p,
        };
      });
    },
  };
}
