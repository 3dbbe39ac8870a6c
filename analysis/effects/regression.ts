// Least squares for every topic at once, with the CR2 errors and the Satterthwaite degrees of freedom
// of Bell and McCaffrey, as R's clubSandwich gives them, also when clusters have fixed effects.
//
// Documents with the same cluster and the same row of the design X form a cell, and only a cell's
// sums of shares are kept. The design is whitened, Z = X W with Z'Z = I, so a coefficient is c'Z'y for
// a row c of W. With a cluster's rows Z_g and residuals e_g,
//
//   a_g = (I - Z_g Z_g')^(-1/2) Z_g c        variance = sum over g of (a_g' e_g)^2
//
// and the degrees of freedom are trace(P)^2 / |P|^2, where P_gh = [g = h] a_g'a_g - q_g'q_h and
// q_g = Z_g' a_g. Without clusters each document is one, which gives the HC2 errors.

import { Yielder } from "../../internal/event_loop.ts";
import { type Dispersion, dispersionsOf, DispersionSums } from "../groups/dispersion.ts";
import { countParts, cross, type Partition } from "../groups/partition.ts";
import type { Side } from "../groups/score_interval.ts";
import { type PartSums, type ShareTable, sumShares } from "../groups/table.ts";
import { addOuter, combine, dot, eigen, zeroRow, zeros } from "./algebra.ts";

/** Some columns of the design, which depend on a document's part in a partition. */
export interface Term extends Partition {
  readonly width: number;
  /** Writes a part's values into a row of zeros. */
  write(part: number, row: number[], start: number): void;
}

/** One coefficient, for each topic by its number. */
export interface Coefficient {
  readonly estimates: number[];
  readonly variances: number[];
  /** An estimate is `scale` times the difference between the mean shares of two sides. */
  readonly scale: number;
  readonly plus: Omit<Side, "mean">;
  readonly minus: Omit<Side, "mean">;
  readonly plusMeans: number[];
  readonly dispersions: readonly Dispersion[];
  /** The degrees of freedom. Null if one cluster alone decides a part of it, which hides its error. */
  readonly degrees: number | null;
}

/** What a reading of the shares adds up, with a column for each of its topics. */
interface Block {
  /** A row for each column of the design. */
  readonly coefficients: number[][];
  /** A row for each coefficient of interest. */
  readonly variances: number[][];
  /** The same, of the shares times their weights where those are positive. */
  readonly plusSums: number[][];
  readonly pooled: DispersionSums[];
}

/** An eigenvalue this small, beside the largest that it can be, is a rounded zero. */
const ZERO = 1e-10;

/** A regression whose first term holds the coefficients of interest. */
export class Regression {
  /** The first of those coefficients that the other terms leave no way to estimate, or -1. */
  readonly confounded: number;
  readonly #terms: readonly Term[];
  readonly #width: number;
  readonly #cells: Partition;
  readonly #counts: Int32Array;
  readonly #members: Int32Array;
  /** The cells of each cluster, or undefined if documents are independent. */
  readonly #clusters?: number[][];
  /** W, with a row for each column of the design. */
  readonly #whitener: number[][];
  readonly #contrasts: number[][];

  constructor(terms: readonly Term[], clusters: Partition | null) {
    this.#terms = terms;
    const width = this.#width = terms.reduce((sum, term) => sum + term.width, 1);
    this.#cells = [...terms, ...clusters ? [clusters] : []].reduce(cross);
    const { counts, members } = countParts(this.#cells);
    [this.#counts, this.#members] = [counts, members];
    if (clusters) {
      this.#clusters = [
        ...Map.groupBy(members.keys(), (cell) => clusters.codes[members[cell]]).values(),
      ];
    }
    const gram = zeros(width, width);
    counts.forEach((count, cell) => {
      const row = this.#rowOf(cell);
      addOuter(gram, row, row, count);
    });
    const scales = gram.map((row, column) => 1 / Math.sqrt(row[column] || 1));
    const directions = eigen(
      gram.map((row, at) => row.map((sum, other) => sum * scales[at] * scales[other])),
    );
    const kept = directions.filter(({ value }) => value > ZERO);
    this.#whitener = scales.map((scale, column) =>
      kept.map(({ value, vector }) => scale * vector[column] / Math.sqrt(value))
    );
    this.#contrasts = this.#whitener.slice(0, terms[0].width);
    this.confounded = this.#contrasts.findIndex((_, column) =>
      directions.some(({ value, vector }) => value <= ZERO && Math.abs(vector[column]) > 1e-4)
    );
  }

  /** Reads the shares, and gives the first term's coefficients. */
  async fit(table: ShareTable, signal?: AbortSignal): Promise<Coefficient[]> {
    const contrasts = this.#contrasts;
    const yielder = new Yielder(signal);
    const perTopic = (topics: number): number[][] => zeros(contrasts.length, topics);
    const estimates = perTopic(table.topicCount);
    const variances = perTopic(table.topicCount);
    const plusMeans = perTopic(table.topicCount);
    const dispersions: Dispersion[] = [];
    const designs = contrasts.map((contrast) => new CoefficientDesign(contrast));
    for await (const { topics, totals: [totals] } of sumShares(table, [this.#cells], signal)) {
      const block = {
        coefficients: this.#solve(totals, topics.length),
        variances: perTopic(topics.length),
        plusSums: perTopic(topics.length),
        pooled: topics.map(() => new DispersionSums()),
      };
      for (const cluster of this.#clusters ?? this.#counts.keys().map((cell) => [cell])) {
        this.#addCluster(cluster, totals, block, dispersions.length === 0 ? designs : []);
        const work = 1000 + cluster.length * this.#width * (contrasts.length + topics.length);
        if (yielder.isDue(work)) await yielder.yieldToEventLoop();
      }
      const pooled = dispersionsOf(block.pooled, totals.cubes, contrasts[0].length);
      topics.forEach((topic, at) => {
        dispersions[topic] = pooled[at];
        designs.forEach(({ scale }, index) => {
          estimates[index][topic] = block.coefficients[index][at];
          variances[index][topic] = block.variances[index][at];
          plusMeans[index][topic] = block.plusSums[index][at] / scale;
        });
      });
    }
    return designs.map((design, index) => ({
      estimates: estimates[index],
      variances: variances[index],
      plusMeans: plusMeans[index],
      dispersions,
      ...design.finish(),
    }));
  }

  /** A cell's row of the design. The constant comes last. */
  #rowOf(cell: number): number[] {
    const row = zeroRow(this.#width);
    let start = 0;
    for (const term of this.#terms) {
      term.write(term.codes[this.#members[cell]], row, start);
      start += term.width;
    }
    row[start] = 1;
    return row;
  }

  /** W W'X'y: a row of topics for each column of the design. */
  #solve({ sums }: PartSums, topics: number): number[][] {
    const moments = zeros(this.#width, topics);
    const whitened = zeros(this.#whitener[0].length, topics);
    for (let cell = 0; cell < this.#cells.size; cell++) {
      addOuter(
        moments,
        this.#rowOf(cell),
        zeroRow(topics).map((_, topic) => sums[cell * topics + topic]),
      );
    }
    this.#whitener.forEach((row, column) => addOuter(whitened, row, moments[column]));
    return this.#whitener.map((row) => combine(row, whitened));
  }

  /** Adds one cluster's terms to the variances, or those of one cell's independent documents. */
  #addCluster(
    cells: readonly number[],
    { sums, squares }: PartSums,
    { coefficients, variances, plusSums, pooled }: Block,
    designs: readonly CoefficientDesign[],
  ): void {
    const isClustered = this.#clusters !== undefined;
    const topics = coefficients[0].length;
    const rows = cells.map((cell) => this.#rowOf(cell));
    const counts = cells.map((cell) => this.#counts[cell]);
    const whitened = rows.map((row) => combine(row, this.#whitener));
    // A cell of n equal rows acts as one row that is √n times as long.
    const roots = counts.map((count) => isClustered ? Math.sqrt(count) : 1);
    const z = whitened.map((row, at) => row.map((value) => value * roots[at]));
    const residuals = cells.map((cell, at) =>
      combine(rows[at], coefficients).map((fitted, topic) => {
        const place = cell * topics + topic;
        const scatter = pooled[topic].addCell(counts[at], sums[place], squares[place], fitted);
        return isClustered ? (sums[place] - counts[at] * fitted) / roots[at] : Math.sqrt(scatter);
      })
    );
    if (isClustered) {
      const size = dot(roots, roots);
      const total = combine(counts, whitened);
      const leverage = dot(total, total) / size;
      combine(roots, residuals).forEach((sum, at) => pooled[at].addCluster(size, sum, leverage));
    }
    const { adjusted, owned } = adjustForLeverage(z);
    this.#contrasts.forEach((contrast, index) => {
      const weights = whitened.map((row) => dot(row, contrast));
      weights.forEach((weight, at) => {
        for (let topic = 0; weight > 0 && topic < topics; topic++) {
          plusSums[index][topic] += weight * sums[cells[at] * topics + topic];
        }
      });
      const corrected = adjusted.map((row) => dot(row, contrast));
      combine(corrected, residuals).forEach((sum, topic) => variances[index][topic] += sum ** 2);
      designs[index]?.addWeights(weights, counts);
      designs[index]?.addLeverage(corrected, z, owned, isClustered ? 1 : counts[0]);
    });
  }
}

/** Gathers what the design alone says of one coefficient: its sides' weights, trace(P) and |P|^2. */
class CoefficientDesign {
  /** The sum of the positive weights, which the negative ones balance. */
  scale = 0;
  readonly #plus = { byDocument: 0, byCluster: 0 };
  readonly #minus = { byDocument: 0, byCluster: 0 };
  readonly #contrast: number[];
  /** The coefficient's variance if every document's were 1. */
  readonly #variance: number;
  /** The sum of q q' over the clusters. */
  readonly #products: number[][];
  #trace = 0;
  #diagonal = 0;
  #isHidden = false;

  constructor(contrast: number[]) {
    this.#contrast = contrast;
    this.#variance = dot(contrast, contrast);
    this.#products = zeros(contrast.length, contrast.length);
  }

  /** Adds a cluster's cells, by the weight of a document in each and their numbers of documents. */
  addWeights(weights: number[], counts: number[]): void {
    weights.forEach((weight, at) => {
      (weight > 0 ? this.#plus : this.#minus).byDocument += counts[at] * weight ** 2;
      this.scale += counts[at] * Math.max(weight, 0);
    });
    const total = dot(weights, counts);
    (total > 0 ? this.#plus : this.#minus).byCluster += total ** 2;
  }

  addLeverage(
    weights: number[],
    z: readonly number[][],
    owned: readonly number[][],
    times: number,
  ): void {
    const q = combine(weights, z);
    const shared = dot(q, q);
    const own = dot(weights, weights) - shared;
    this.#isHidden ||= owned.some((direction) =>
      dot(direction, this.#contrast) ** 2 > 1e-6 * this.#variance
    );
    this.#trace += times * own;
    this.#diagonal += times * own ** 2;
    // Among many groups, most clusters have next to no bearing on any one difference.
    if (times * shared < 1e-8 * this.#variance) return;
    this.#diagonal -= times * shared ** 2;
    addOuter(this.#products, q, q, times);
  }

  finish(): Pick<Coefficient, "scale" | "plus" | "minus" | "degrees"> {
    const { scale } = this;
    const squares = this.#products.reduce((sum, row) => sum + dot(row, row), this.#diagonal);
    const [plus, minus] = [this.#plus, this.#minus].map(({ byDocument, byCluster }) => ({
      byDocument: byDocument / scale ** 2,
      byCluster: byCluster / scale ** 2,
    }));
    return { scale, plus, minus, degrees: this.#isHidden ? null : this.#trace ** 2 / squares };
  }
}

/**
 * (I - Z Z')^(-1/2) Z for a cluster's rows Z, from the smaller of Z Z' and Z'Z. Directions with a
 * leverage of 1 are the cluster's own: it leaves no residual there, so they are set aside.
 */
function adjustForLeverage(
  z: readonly number[][],
): { adjusted: number[][]; owned: number[][] } {
  const width = z[0].length;
  let directions;
  if (z.length <= width) {
    directions = eigen(z.map((row) => z.map((other) => dot(row, other))))
      .filter(({ value }) => value > 1e-14)
      .map(({ value, vector }) => ({
        value,
        vector: combine(vector, z).map((sum) => sum / Math.sqrt(value)),
      }));
  } else {
    const gram = zeros(width, width);
    for (const row of z) addOuter(gram, row, row);
    directions = eigen(gram);
  }
  const isOwned = (leverage: number): boolean => leverage > 1 - 1e-7;
  const vectors = directions.map(({ vector }) => vector);
  const factors = directions.map(({ value }) => isOwned(value) ? 0 : (1 - value) ** -0.5);
  return {
    adjusted: z.map((row) =>
      combine(factors.map((factor, at) => factor * dot(row, vectors[at])), vectors)
    ),
    owned: vectors.filter((_, at) => isOwned(directions[at].value)),
  };
}
