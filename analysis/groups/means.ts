// Groups' mean shares, with 95% intervals that allow for clusters and for skew.

import type { BreakdownGroup } from "./breakdown.ts";
import { dispersionsOf, DispersionSums } from "./dispersion.ts";
import { ScoreTest } from "./score_interval.ts";
import type { PartSums } from "./table.ts";

type Means = Pick<BreakdownGroup, "documents" | "clusters"> & {
  readonly mean: number[];
  readonly low: number[] | null;
  readonly high: number[] | null;
};

/** Estimates groups' mean shares, some topics at a time, from sums over their parts. */
export class GroupMeans {
  /** One for each group. */
  readonly results: readonly Means[];
  readonly #groups: readonly (readonly number[])[];
  readonly #sizes: ArrayLike<number>;
  readonly #isClustered: boolean;

  /**
   * @param groups Each group's parts.
   * @param sizes Each part's number of documents.
   * @param topicCount The number of topics.
   * @param isClustered Whether each part is a cluster. Otherwise its documents are independent.
   */
  constructor(
    groups: readonly (readonly number[])[],
    sizes: ArrayLike<number>,
    topicCount: number,
    isClustered: boolean,
  ) {
    const zeros = (): number[] => Array(topicCount).fill(0);
    this.results = groups.map((parts) => {
      const documents = parts.reduce((sum, part) => sum + sizes[part], 0);
      const isLone = (isClustered ? parts.length : documents) === 1;
      return {
        documents,
        ...isClustered && { clusters: parts.length },
        mean: zeros(),
        low: isLone ? null : zeros(),
        high: isLone ? null : zeros(),
      };
    });
    this.#groups = groups;
    this.#sizes = sizes;
    this.#isClustered = isClustered;
  }

  /** Fills in some topics, from tables of sums with a column for each. */
  estimate(topics: readonly number[], totals: PartSums): void {
    const pooled = topics.map(() => new DispersionSums());
    const variances = this.#groups.map((_, group) => this.#fit(group, topics, totals, pooled));
    const dispersions = dispersionsOf(pooled, totals.cubes, variances.length);
    this.results.forEach(({ documents, mean, low, high }, group) => {
      if (!low || !high) return;
      const weights = this.#groups[group].map((part) => this.#sizes[part] / documents);
      const degrees = this.#isClustered ? satterthwaite(weights) : documents - 1;
      const byCluster = weights.reduce((sum, weight) => sum + weight ** 2, 0);
      topics.forEach((topic, at) => {
        const plus = { mean: mean[topic], byDocument: 1 / documents, byCluster };
        const contrast = { plus, variance: variances[group][at], degrees };
        [low[topic], high[topic]] = new ScoreTest(contrast, dispersions[at]).interval();
      });
    });
  }

  /** Fills in a group's means, and returns their CR2 variances: without clusters, the usual ones. */
  #fit(
    group: number,
    topics: readonly number[],
    { sums, squares }: PartSums,
    pooled: readonly DispersionSums[],
  ): Float64Array {
    const { documents, mean } = this.results[group];
    const width = topics.length;
    const means = new Float64Array(width);
    const variances = new Float64Array(width);
    for (const part of this.#groups[group]) {
      for (let at = 0; at < width; at++) means[at] += sums[part * width + at];
    }
    topics.forEach((topic, at) => mean[topic] = means[at] /= documents);
    for (const part of this.#groups[group]) {
      const size = this.#sizes[part];
      const divisor = documents * (documents - (this.#isClustered ? size : 1));
      for (let at = 0, cell = part * width; at < width; at++, cell++) {
        const scatter = pooled[at].addCell(size, sums[cell], squares[cell], means[at]);
        const residual = sums[cell] - size * means[at];
        if (this.#isClustered) pooled[at].addCluster(size, residual, size / documents);
        variances[at] += (this.#isClustered ? residual ** 2 : scatter) / divisor;
      }
    }
    return variances;
  }
}

/** The degrees of freedom of a mean's CR2 variance: one less than the clusters, if they are equal. */
function satterthwaite(weights: readonly number[]): number {
  let squaredWeights = 0;
  let terms = 0;
  let squaredTerms = 0;
  for (const weight of weights) {
    const term = weight ** 2 / (1 - weight);
    squaredWeights += weight ** 2;
    terms += term;
    squaredTerms += term ** 2;
  }
  return Math.max(1, 1 / (squaredWeights + terms ** 2 - squaredTerms));
}
