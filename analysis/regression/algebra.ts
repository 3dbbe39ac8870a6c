// Small steps on rows of numbers. They run once for each cell, so they skip the zeros of the design.

import type * as Library from "npm:ml-matrix@6.15.1";

/** The library for algebra, which a regression with terms needs. It is slow to load. */
export let library: typeof Library;

export async function loadLibrary(): Promise<void> {
  library = await import("npm:ml-matrix@6.15.1");
}

/** A row of zeros. A plain array is much quicker to make than a typed one. */
export function zeroRow(length: number): number[] {
  const row = new Array<number>(length);
  // Negative zero is no integer, so every row is an array of doubles from the start.
  for (let at = 0; at < length; at++) row[at] = -0;
  return row;
}

/** A matrix of zeros, as its rows. */
export function zeros(rows: number, columns: number): number[][] {
  return Array.from({ length: rows }, () => zeroRow(columns));
}

/** The inner product of two vectors. */
export function dot(first: number[], second: number[]): number {
  let sum = 0;
  for (let at = 0; at < first.length; at++) sum += first[at] * second[at];
  return sum;
}

/** The weighted sum of some rows, or of as many as have weights. */
export function combine(weights: number[], rows: readonly number[][]): number[] {
  const sum = zeroRow(rows[0].length);
  for (let row = 0; row < weights.length; row++) addScaled(sum, rows[row], weights[row]);
  return sum;
}

/** Adds a multiple of the outer product of two vectors to a matrix. */
export function addOuter(
  matrix: readonly number[][],
  left: number[],
  right: number[],
  times = 1,
): void {
  for (let row = 0; row < left.length; row++) addScaled(matrix[row], right, times * left[row]);
}

/** Adds a multiple of one row to another. */
export function addScaled(sum: number[], row: number[], factor: number): void {
  for (let at = 0; factor !== 0 && at < sum.length; at++) sum[at] += factor * row[at];
}

/** The eigenvalues and unit eigenvectors of a symmetric matrix. */
export function eigen(matrix: number[][]): { value: number; vector: number[] }[] {
  if (matrix.length === 1) return [{ value: matrix[0][0], vector: [1] }];
  // There may be millions of clusters, and the library takes long to start on each.
  if (matrix.length === 2) {
    const [[first, both], [, second]] = matrix;
    const angle = Math.atan2(2 * both, first - second) / 2;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    return [[cos, sin], [-sin, cos]].map((vector) => ({
      value: dot(vector, combine(vector, matrix)),
      vector,
    }));
  }
  const { realEigenvalues, eigenvectorMatrix } = new library.EigenvalueDecomposition(matrix, {
    assumeSymmetric: true,
  });
  return realEigenvalues.map((value, index) => ({
    value,
    vector: eigenvectorMatrix.getColumn(index),
  }));
}
