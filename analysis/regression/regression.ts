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
import { type FittedRow, makeOrthogonal, mix } from "./cluster_rows.ts";
import { Coefficient, type Estimate } from "./coefficient.ts";
import { dispersionsOf, DispersionSums } from "./dispersion.ts";

/** Some columns of the design, which depend on a document's part in a partition. */
export interface Term extends Partition {
  readonly width: number;
  /** Writes a document's values into a row of zeros. */
  write(document: number, row: number[], start: number): void;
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
}

/** A design's cells, which come by stratum and then by cluster. */
type Cells = Partition & ReturnType<typeof countParts>;

/** An eigenvalue this small, beside the largest that it can be, is a rounded zero. */
const ZERO = 1e-10;

export function cellsOf({ strata, clusters, terms }: Design): Cells {
  const cells = [strata, clusters, ...terms].filter((partition) => !!partition).reduce(cross);
  return { ...cells, ...countParts(cells) };
}

/**
 * Fits some designs in one reading of the shares, and tests their coefficients of interest, which are
 * numbered through all strata. The results come one at a time, as there may be millions.
 */
export async function regress(
  table: ShareTable,
  designs: readonly Design[],
  onEstimate: (design: number, coefficient: number, topic: number, estimate: Estimate) => void,
  signal?: AbortSignal,
): Promise<void> {
  const cells = designs.map(cellsOf);
  const yielder = new Yielder(signal);
  for await (const { topics, totals } of sumShares(table, cells, signal)) {
    for (const [index, design] of designs.entries()) {
      const tests = await fitDesign(design, cells[index], totals[index], yielder);
      tests.forEach((estimates, coefficient) =>
        estimates.forEach((estimate, at) => onEstimate(index, coefficient, topics[at], estimate))
      );
    }
  }
}

/** Gives each coefficient of interest in the topics whose shares were summed by the design's cells. */
export async function fitDesign(
  design: Design,
  cells: Cells,
  totals: PartSums,
  yielder: Yielder,
): Promise<IteratorObject<Estimate[]>> {
  const { terms, contrasts, strata, clusters } = design;
  const { counts, members } = cells;
  const topics = totals.cubes.length;
  const pooled = Array.from(totals.cubes, () => new DispersionSums());
  const width = terms.reduce((sum, term) => sum + term.width, 1);
  // The cell at hand: its row of the design, in which the constant comes last, and its sums.
  const row = zeroRow(width);
  const sums = zeroRow(topics);

  function load(cell: number): void {
    for (let at = 0; at < topics; at++) sums[at] = totals.sums[cell * topics + at];
    for (let at = 0; at < width; at++) row[at] = 0;
    let start = 0;
    for (const term of terms) {
      term.write(members[cell], row, start);
      start += term.width;
    }
    row[start] = 1;
  }

  /** Fits a stratum's cells. W and the solution have a row for each column of the design. */
  function solve(first: number, end: number) {
    const gram = zeros(width, width);
    const moments = zeros(width, topics);
    for (let cell = first; cell < end; cell++) {
      load(cell);
      addOuter(gram, row, row, counts[cell]);
      addOuter(moments, row, sums);
    }
    const whitener = whiten(gram, design);
    // The solution is W W'X'y.
    const projected = zeros(whitener[0].length, topics);
    whitener.forEach((row, column) => addOuter(projected, row, moments[column]));
    // Whitening would leave a plain mean a rounding error off what users work out themselves.
    const solution = width === 1
      ? [moments[0].map((sum) => sum / gram[0][0])]
      : whitener.map((row) => combine(row, projected));
    const coefficients =
      contrasts?.map((weights) =>
        new Coefficient(combine(weights, whitener), combine(weights, solution))
      ) ?? whitener.slice(0, terms[0]?.width).map((row, at) => new Coefficient(row, solution[at]));
    return { whitener, solution, coefficients };
  }

  /** Adds a cluster's errors. Without clusters, a cell stands for its documents, which are one each. */
  function addCluster(first: number, end: number, fit: ReturnType<typeof solve>): void {
    const rows: FittedRow[] = [];
    const roots: number[] = [];
    for (let cell = first; cell < end; cell++) {
      load(cell);
      const count = counts[cell];
      const z = combine(row, fit.whitener);
      for (const coefficient of fit.coefficients) coefficient.addCell(z, count, sums);
      // A cell of n equal rows acts as one row that is √n times as long.
      const root = clusters ? Math.sqrt(count) : 1;
      for (let at = 0; at < z.length; at++) z[at] *= root;
      // Each fitted share gives way to its residual.
      const residuals = combine(row, fit.solution);
      for (let at = 0; at < topics; at++) {
        const squares = totals.squares[cell * topics + at];
        const scatter = pooled[at].addCell(count, sums[at], squares, residuals[at]);
        residuals[at] = clusters ? (sums[at] - count * residuals[at]) / root : Math.sqrt(scatter);
      }
      rows.push({ z, residuals, leverage: dot(z, z) });
      roots.push(root);
    }
    if (clusters) {
      const size = dot(roots, roots);
      const { residuals, leverage } = mix(roots, rows);
      pooled.forEach((topic, at) => topic.addCluster(size, residuals[at], leverage / size));
    }
    const rotated = makeOrthogonal(rows);
    for (const coefficient of fit.coefficients) {
      coefficient.endCluster(rotated, clusters ? 1 : counts[first]);
    }
  }

  const all: Coefficient[] = [];
  let fitted = 0;
  for (let first = 0; first < cells.size;) {
    const end = strata ? endOfPart(strata, cells, first) : cells.size;
    const fit = solve(first, end);
    all.push(...fit.coefficients);
    fitted += fit.whitener[0].length;
    while (first < end) {
      const next = clusters ? endOfPart(clusters, cells, first, end) : first + 1;
      addCluster(first, next, fit);
      const work = (next - first) * width * (fit.coefficients.length + topics);
      if (yielder.isDue(100 + work)) await yielder.yieldToEventLoop();
      first = next;
    }
  }
  const dispersions = dispersionsOf(pooled, totals.cubes, fitted);
  return all.values().map((coefficient) => coefficient.test(dispersions, design.variesByCluster));
}

/** The first cell after one that is in another part of a partition. */
function endOfPart({ codes }: Partition, { members, size }: Cells, first: number, end = size) {
  let cell = first + 1;
  while (cell < end && codes[members[cell]] === codes[members[first]]) cell++;
  return cell;
}

/** W, from X'X. It has no column for a direction that the design lacks. */
function whiten(gram: number[][], { terms, onConfounded }: Design): number[][] {
  const scales = gram.map((row, column) => 1 / Math.sqrt(row[column] || 1));
  const directions = eigen(
    gram.map((row, at) => row.map((sum, other) => sum * scales[at] * scales[other])),
  );
  const confounded = scales.slice(0, terms[0]?.width).findIndex((_, column) =>
    directions.some(({ value, vector }) => value <= ZERO && Math.abs(vector[column]) > 1e-4)
  );
  if (confounded >= 0) onConfounded?.(confounded);
  const kept = directions.filter(({ value }) => value > ZERO);
  return scales.map((scale, column) =>
    kept.map(({ value, vector }) => scale * vector[column] / Math.sqrt(value))
  );
}
