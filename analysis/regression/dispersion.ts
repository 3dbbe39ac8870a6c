// How a topic's shares scatter about their fitted means, over all groups together.

/** What a test borrows from all the documents. */
export interface Dispersion {
  /** The shares' variance, as a part of the largest that their means allow. */
  readonly dispersion: number;
  /** The dispersion of all topics together. */
  readonly usual: number;
  /** How far the topic is too rare to show its own, from 0 to 1. */
  readonly doubt: number;
  /** The correlation between two documents of one cluster. */
  readonly correlation: number;
  /** That correlation's standard error. */
  readonly correlationError: number;
  /** The shares' skew. */
  readonly skew: number;
  /** Their third moment, where that of all-or-nothing shares is 1 and a gamma variable's is 2. */
  readonly tail: number;
  /** The clusters, or else the documents, less the number of fitted coefficients. */
  readonly degrees: number;
}

/** At 1, a comparison within clusters would seem to have no error. */
const MAX_CORRELATION = 0.99;

/** With this many documents about it, a topic's dispersion is trusted as much as the others'. */
const BORROWED_DOCUMENTS = 1.5;

/**
 * Finishes some topics' sums. A topic that hardly a document is about shows too little dispersion,
 * so it is drawn towards that of the others, as under a Dirichlet prior all topics have the same.
 *
 * @param topics The sums.
 * @param cubes Each topic's sum of cubed shares.
 * @param coefficients The number that were fitted.
 */
export function dispersionsOf(
  topics: readonly DispersionSums[],
  cubes: Float64Array,
  coefficients: number,
): Dispersion[] {
  const all = topics.map((sums, at) => sums.finish(cubes[at], coefficients));
  const usual = all.reduce((sum, { dispersion, mean }) => sum + dispersion * mean, 0) /
    all.reduce((sum, { mean }) => sum + mean, Number.MIN_VALUE);
  return all.map((topic) => {
    const about = topic.degrees * topic.mean / usual;
    return { ...topic, usual, doubt: BORROWED_DOCUMENTS / (BORROWED_DOCUMENTS + about) || 0 };
  });
}

/** The largest variance that shares with some mean can have. */
export function roomAt(mean: number): number {
  return Math.max(0, mean * (1 - mean));
}

/** Gathers one topic's {@linkcode Dispersion}. */
export class DispersionSums {
  #documents = 0;
  #sum = 0;
  #squares = 0;
  #residualSquares = 0;
  #room = 0;
  #clusterDegrees = 0;
  #clusterSizes = 0;
  #clusterSquares = 0;

  /** Adds some documents that have one fitted mean, and returns their sum of squared residuals. */
  addCell(count: number, sum: number, squares: number, fitted: number): number {
    const residualSquares = Math.max(0, squares - 2 * fitted * sum + count * fitted * fitted);
    this.#documents += count;
    this.#sum += sum;
    this.#squares += squares;
    this.#residualSquares += residualSquares;
    this.#room += count * roomAt(fitted);
    return residualSquares;
  }

  /** Adds a cluster: its documents, their sum of residuals, and its mean's leverage on the fit. */
  addCluster(count: number, residual: number, leverage: number): void {
    this.#clusterDegrees += 1 - leverage;
    this.#clusterSizes += count * (1 - leverage);
    this.#clusterSquares += residual * residual / count;
  }

  finish(
    cubes: number,
    coefficients: number,
  ): Omit<Dispersion, "usual" | "doubt"> & { mean: number } {
    const documents = this.#documents;
    const isClustered = this.#clusterDegrees > 1e-6;
    const degrees = Math.max(1, isClustered ? this.#clusterDegrees : documents - coefficients);
    const others = isClustered ? this.#clusterSizes / this.#clusterDegrees - 1 : 0;
    const residualVariance = this.#residualSquares / Math.max(1, documents - coefficients);
    // The correlation is that of the analysis of variance.
    const ratio = Math.max(1, this.#clusterSquares / degrees / residualVariance || 0);
    const mean = this.#sum / documents;
    const variance = Math.max(this.#squares / documents - mean ** 2, 1e-12);
    const thirdMoment = cubes / documents - 3 * mean * variance - mean ** 3;
    return {
      mean,
      dispersion: Math.min(1, residualVariance * documents / this.#room || 0),
      correlation: others > 0 ? Math.min(MAX_CORRELATION, (ratio - 1) / others) : 0,
      correlationError: others > 0 ? ratio * Math.sqrt(2 / degrees) / others : 0,
      skew: thirdMoment / variance ** 1.5,
      tail: Math.max(1, thirdMoment * mean / variance ** 2),
      degrees,
    };
  }
}
