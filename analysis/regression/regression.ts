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
//
// Groups' and periods' means are this regression with no terms, in a stratum for each group.

import { Yielder } from "../../internal/event_loop.ts";
import { countParts, cross, type Partition } from "../groups/partition.ts";
import { type PartSums, type ShareTable, sumShares } from "../groups/table.ts";
import { addOuter, combine, dot, eigen, zeroRow, zeros } from "./algebra.ts";
import { type Coefficient, createCoefficient, type Estimate } from "./coefficient.ts";
import { dispersionsOf, DispersionSums } from "./dispersion.ts";

/** Some columns of the design, which depend on a document's part in a partition. */
export interface Term extends Partition {
  readonly width: number;
  /** Writes a part's values into a row of zeros. */
  write(part: number, row: number[], start: number): void;
}

/** What to regress the shares on. */
export interface Design {
  /** The first has the coefficients of interest. With no terms, that is the constant: the mean. */
  readonly terms: readonly Term[];
  /** Weighted sums of those coefficients, to test in their place. */
  readonly contrasts?: readonly number[][];
  /** Null if documents are independent. */
  readonly clusters: Partition | null;
  /** Whether each cluster may have coefficients of its own, as each country has its own slope. */
  readonly variesByCluster?: boolean;
  /** Parts that each get coefficients of their own, and share only their dispersion. */
  readonly strata?: Partition;
  /** Called with a coefficient of interest that the other terms leave no way to estimate. */
  onConfounded?(coefficient: number): never;
  /** Receives each result. The coefficients are numbered through all strata. */
  onEstimate(coefficient: number, topic: number, estimate: Estimate): void;
}

/** Documents with the same cluster and the same row of the design. */
type Cells = ReturnType<typeof countParts>;

/** An eigenvalue this small, beside the largest that it can be, is a rounded zero. */
const ZERO = 1e-10;

/** Fits some designs in one reading of the shares, and tests their coefficients of interest. */
export async function regress(
  table: ShareTable,
  designs: readonly Design[],
  signal?: AbortSignal,
): Promise<void> {
  const partitions = designs.map(({ strata, terms, clusters }) =>
    [strata, ...terms, clusters].filter((partition) => !!partition).reduce(cross)
  );
  const stratified = designs.map((design, index) => {
    const cells = countParts(partitions[index]);
    return split(cells.members.keys(), cells, design.strata).map((own) =>
      whiten(design, cells, own)
    );
  });
  const yielder = new Yielder(signal);
  for await (const { topics, totals } of sumShares(table, partitions, signal)) {
    for (const [index, strata] of stratified.entries()) {
      const pooled = topics.map(() => new DispersionSums());
      const coefficients = [];
      for (const stratum of strata) {
        coefficients.push(...await fit(stratum, totals[index], pooled, yielder));
      }
      const dispersions = dispersionsOf(
        pooled,
        totals[index].cubes,
        strata.reduce((sum, { whitener }) => sum + whitener[0].length, 0),
      );
      coefficients.forEach((coefficient, number) =>
        coefficient.test(dispersions, designs[index].variesByCluster).forEach((estimate, at) =>
          designs[index].onEstimate(number, topics[at], estimate)
        )
      );
    }
  }
}

/** Sorts some cells by their parts in a partition. */
function split(some: Iterable<number>, { members }: Cells, partition?: Partition): number[][] {
  return [...Map.groupBy(some, (cell) => partition?.codes[members[cell]]).values()];
}

/** Some cells of a design, which are fitted together. */
interface Stratum extends Design {
  readonly cells: Cells;
  readonly own: number[];
  /** W, with a row for each column of the design. */
  readonly whitener: number[][];
  /** A cell's row of the design. The constant comes last. */
  rowOf(cell: number): number[];
}

function whiten(design: Design, cells: Cells, own: number[]): Stratum {
  const width = design.terms.reduce((sum, term) => sum + term.width, 1);
  const rowOf = (cell: number): number[] => {
    const row = zeroRow(width);
    let start = 0;
    for (const term of design.terms) {
      term.write(term.codes[cells.members[cell]], row, start);
      start += term.width;
    }
    row[start] = 1;
    return row;
  };
  const gram = zeros(width, width);
  for (const cell of own) {
    const row = rowOf(cell);
    addOuter(gram, row, row, cells.counts[cell]);
  }
  const scales = gram.map((row, column) => 1 / Math.sqrt(row[column] || 1));
  const directions = eigen(
    gram.map((row, at) => row.map((sum, other) => sum * scales[at] * scales[other])),
  );
  const kept = directions.filter(({ value }) => value > ZERO);
  const whitener = scales.map((scale, column) =>
    kept.map(({ value, vector }) => scale * vector[column] / Math.sqrt(value))
  );
  const confounded = whitener.slice(0, design.terms[0]?.width).findIndex((_, column) =>
    directions.some(({ value, vector }) => value <= ZERO && Math.abs(vector[column]) > 1e-4)
  );
  if (confounded >= 0) design.onConfounded?.(confounded);
  return { ...design, cells, own, whitener, rowOf };
}

/** Gives the coefficients of interest in some topics, and adds to those topics' dispersions. */
async function fit(
  { terms, contrasts, clusters, cells: all, own, whitener, rowOf }: Stratum,
  { sums, squares }: PartSums,
  pooled: readonly DispersionSums[],
  yielder: Yielder,
): Promise<Coefficient[]> {
  const topics = pooled.length;
  const width = whitener.length;
  const sumsOf = (cell: number): number[] => {
    const row = zeroRow(topics);
    for (let topic = 0; topic < topics; topic++) row[topic] = sums[cell * topics + topic];
    return row;
  };
  // The solution is W W'X'y: a row of topics for each column of the design.
  const moments = zeros(width, topics);
  for (const cell of own) addOuter(moments, rowOf(cell), sumsOf(cell));
  const projected = zeros(whitener[0].length, topics);
  whitener.forEach((row, column) => addOuter(projected, row, moments[column]));
  const documents = own.reduce((sum, cell) => sum + all.counts[cell], 0);
  // Whitening would leave a plain mean a rounding error off what users work out themselves.
  const solution = width === 1
    ? [moments[0].map((sum) => sum / documents)]
    : whitener.map((row) => combine(row, projected));
  const interest = whitener.slice(0, terms[0]?.width);
  const coefficients = contrasts?.map((weights) =>
    createCoefficient(
      combine(weights, interest),
      combine(weights, solution.slice(0, interest.length)),
    )
  ) ?? interest.map((contrast, at) => createCoefficient(contrast, solution[at]));

  // Without clusters, each cell stands for its documents, which are a cluster each.
  for (const cells of clusters ? split(own, all, clusters) : own.values().map((cell) => [cell])) {
    const rows = cells.map(rowOf);
    const counts = cells.map((cell) => all.counts[cell]);
    const totals = cells.map(sumsOf);
    const whitened = rows.map((row) => combine(row, whitener));
    // A cell of n equal rows acts as one row that is √n times as long.
    const roots = counts.map((count) => clusters ? Math.sqrt(count) : 1);
    const z = whitened.map((row, at) => row.map((value) => value * roots[at]));
    const residuals = cells.map((cell, at) => {
      // Each fitted share gives way to its residual.
      const row = combine(rows[at], solution);
      for (let topic = 0; topic < topics; topic++) {
        const sum = totals[at][topic];
        const square = squares[cell * topics + topic];
        const scatter = pooled[topic].addCell(counts[at], sum, square, row[topic]);
        row[topic] = clusters ? (sum - counts[at] * row[topic]) / roots[at] : Math.sqrt(scatter);
      }
      return row;
    });
    if (clusters) {
      const size = dot(roots, roots);
      const total = combine(counts, whitened);
      const leverage = dot(total, total) / size;
      const residual = combine(roots, residuals);
      for (let at = 0; at < topics; at++) pooled[at].addCluster(size, residual[at], leverage);
    }
    const { adjusted, owned } = adjustForLeverage(z);
    const cluster = { counts, totals, whitened, z, residuals, adjusted, owned };
    for (const coefficient of coefficients) coefficient.add(cluster, clusters ? 1 : counts[0]);
    const work = 1000 + cells.length * width * (coefficients.length + topics);
    if (yielder.isDue(work)) await yielder.yieldToEventLoop();
  }
  return coefficients;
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
