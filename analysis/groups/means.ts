// One group's mean shares, with 95% intervals that allow for clusters and for skew.

import type { BreakdownGroup } from "./breakdown.ts";
import type { PartSums } from "./table.ts";

/** With all of the fitted skew, small groups' intervals hold the truth 97% of the time, not 95%. */
const SKEW_KEPT = 0.85;

/** Estimates a group's mean shares, some topics at a time, from sums over its parts. */
export class GroupMeans {
  readonly result: Omit<BreakdownGroup, "label" | "start"> & {
    readonly mean: number[];
    readonly low: number[] | null;
    readonly high: number[] | null;
  };
  readonly #sizes: readonly number[];
  readonly #isClustered: boolean;
  readonly #degrees: number;

  /**
   * @param sizes Each part's number of documents.
   * @param topicCount The number of topics.
   * @param isClustered Whether each part is a cluster. Otherwise its documents are independent.
   */
  constructor(sizes: readonly number[], topicCount: number, isClustered: boolean) {
    const documents = sizes.reduce((sum, size) => sum + size);
    const zeros = (): number[] => Array(topicCount).fill(0);
    const isLone = (isClustered ? sizes.length : documents) === 1;
    this.result = {
      documents,
      ...isClustered && { clusters: sizes.length },
      mean: zeros(),
      low: isLone ? null : zeros(),
      high: isLone ? null : zeros(),
    };
    this.#sizes = sizes;
    this.#isClustered = isClustered;
    this.#degrees = isClustered ? satterthwaite(sizes, documents) : documents - 1;
  }

  /** Fills in some topics, from tables of sums with a column for each, and the parts' rows in them. */
  estimate(topics: readonly number[], { sums, squares }: PartSums, rows: readonly number[]): void {
    const { documents, mean, low, high } = this.result, width = topics.length;
    const means = new Float64Array(width), spreads = new Float64Array(width);
    for (const row of rows) for (let at = 0; at < width; at++) means[at] += sums[row * width + at];
    topics.forEach((topic, at) => mean[topic] = means[at] /= documents);
    if (!low || !high) return;
    // The CR2 variance of a mean. For independent documents it is the usual one.
    this.#sizes.forEach((size, part) => {
      for (let at = 0, cell = rows[part] * width; at < width; at++, cell++) {
        spreads[at] += this.#isClustered
          ? (sums[cell] - size * means[at]) ** 2 / (1 - size / documents)
          : (squares[cell] - size * means[at] ** 2) / (1 - 1 / documents);
      }
    });
    topics.forEach((topic, at) => {
      const error = Math.sqrt(Math.max(spreads[at], 0)) / documents;
      [low[topic], high[topic]] = skewedInterval(means[at], error, this.#degrees);
    });
  }
}

/** The degrees of freedom of a mean's CR2 variance: one less than the clusters, if they are equal. */
function satterthwaite(sizes: readonly number[], documents: number): number {
  let squaredShares = 0, terms = 0, squaredTerms = 0;
  for (const size of sizes) {
    const share = size / documents, term = share ** 2 / (1 - share);
    squaredShares += share ** 2;
    terms += term;
    squaredTerms += term ** 2;
  }
  return Math.max(1, 1 / (squaredShares + terms ** 2 - squaredTerms));
}

/**
 * Most documents have little of a topic and a few have much, so a sample that lacks those few has
 * both a low mean and a small error, and Student's interval misses too often. Hall's transformation
 * corrects for that skew, which is taken from the beta distribution that fits the shares.
 */
function skewedInterval(mean: number, error: number, degrees: number): [number, number] {
  if (error === 0) return [mean, mean];
  const skew = SKEW_KEPT * 2 * (1 - 2 * mean) * error /
    (Math.abs(mean * (1 - mean)) + (degrees + 1) * error ** 2);
  const limitAt = (quantile: number): number => {
    const shifted = quantile - skew / 6, root = Math.cbrt(1 + skew * shifted);
    return mean - error * 3 * shifted / (root ** 2 + root + 1);
  };
  const critical = criticalT(degrees);
  return [Math.max(0, limitAt(critical)), Math.min(1, limitAt(-critical))];
}

/**
 * The 97.5th percentile of Student's t, to 0.1% from one degree of freedom up. Its logarithm is a
 * polynomial in 1 / degrees, fitted so that a table of means need not load a library.
 */
function criticalT(degrees: number): number {
  return 1.959964 *
    Math.exp((1.20286 + (0.77572 + (-0.03561 + -0.07425 / degrees) / degrees) / degrees) / degrees);
}
