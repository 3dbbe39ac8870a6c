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

const UNTESTED = { standardError: null, degreesOfFreedom: null, low: null, high: null, p: null };

/** A weighted sum of shares. The documents with positive weights are one side, and the rest another. */
export class Coefficient {
  readonly #contrast: number[];
  readonly #estimates: number[];
  readonly #variances: number[];
  /** The plus side's weighted sum of each topic's shares, and its sum of weights. */
  readonly #plusSums: number[];
  #scale = 0;
  readonly #plus = { byDocument: 0, byCluster: 0 };
  readonly #minus = { byDocument: 0, byCluster: 0 };
  /** The sum of q q' over the clusters. */
  readonly #products: number[][];
  #trace = 0;
  #diagonal = 0;
  /** Whether one cluster alone decides a part of the coefficient, which hides its error. */
  #isHidden = false;

  constructor(contrast: number[], estimates: number[]) {
    this.#contrast = contrast;
    this.#estimates = estimates;
    this.#variances = zeroRow(estimates.length);
    this.#plusSums = zeroRow(estimates.length);
    this.#products = zeros(contrast.length, contrast.length);
  }

  /** Adds a cluster, which stands for so many with the same design. */
  add({ counts, totals, whitened, z, adjusted, residuals, owned }: Cluster, times: number): void {
    const contrast = this.#contrast;
    const weights = whitened.map((row) => dot(row, contrast));
    weights.forEach((weight, at) => {
      (weight > 0 ? this.#plus : this.#minus).byDocument += counts[at] * weight ** 2;
      if (weight <= 0) return;
      this.#scale += counts[at] * weight;
      addScaled(this.#plusSums, totals[at], weight);
    });
    const total = dot(weights, counts);
    (total > 0 ? this.#plus : this.#minus).byCluster += total ** 2;

    const a = adjusted.map((row) => dot(row, contrast));
    combine(a, residuals).forEach((sum, topic) => {
      this.#variances[topic] += sum ** 2;
    });
    const q = combine(a, z);
    const shared = dot(q, q);
    const own = dot(a, a) - shared;
    // The coefficient's variance if every document's were 1.
    const unit = dot(contrast, contrast);
    this.#isHidden ||= owned.some((direction) => dot(direction, contrast) ** 2 > 1e-6 * unit);
    this.#trace += times * own;
    this.#diagonal += times * own ** 2;
    // Among many groups, most clusters have next to no bearing on any one difference.
    if (times * shared < 1e-8 * unit) return;
    this.#diagonal -= times * shared ** 2;
    addOuter(this.#products, q, q, times);
  }

  /** Tests each topic, once all clusters are added. */
  test(dispersions: readonly Dispersion[]): Estimate[] {
    const scale = this.#scale;
    const degrees = this.#trace ** 2 /
      this.#products.reduce((sum, row) => sum + dot(row, row), this.#diagonal);
    const [plus, minus] = [this.#plus, this.#minus].map(({ byDocument, byCluster }) => ({
      byDocument: byDocument / scale ** 2,
      byCluster: byCluster / scale ** 2,
    }));
    return this.#estimates.map((estimate, at) => {
      if (this.#isHidden) return { estimate, ...UNTESTED };
      const variance = this.#variances[at];
      const mean = this.#plusSums[at] / scale;
      const { low, high, p } = scoreTest({
        plus: { ...plus, mean },
        minus: { ...minus, mean: minus.byDocument && mean - estimate / scale },
        variance: variance / scale ** 2,
        degrees,
      }, dispersions[at]);
      const standardError = Math.sqrt(variance);
      return {
        estimate,
        standardError,
        degreesOfFreedom: degrees,
        low: low * scale,
        high: high * scale,
        p,
      };
    });
  }
}
