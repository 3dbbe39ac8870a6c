// A cluster's rows of the whitened design Z. Once they are orthogonal, (I - Z Z')^(-1/2) only scales
// each of them, which is all that CR2 needs.

import { addOuter, addScaled, dot, eigen, zeroRow, zeros } from "./algebra.ts";

/** A row of Z, with its residual in each topic. Its leverage is its squared length. */
export interface FittedRow {
  readonly z: number[];
  readonly residuals: number[];
  readonly leverage: number;
}

/**
 * Rotating a cluster with less leverage than this would change its error by under 0.05%. Leverages
 * sum to the design's width, so however many clusters there are, few need that slow step.
 */
const SMALL_LEVERAGE = 1e-3;

/** The weighted sum of some rows. */
export function mix(weights: number[], rows: readonly FittedRow[]): FittedRow {
  const z = zeroRow(rows[0].z.length);
  const residuals = zeroRow(rows[0].residuals.length);
  for (let at = 0; at < rows.length; at++) {
    addScaled(z, rows[at].z, weights[at]);
    addScaled(residuals, rows[at].residuals, weights[at]);
  }
  return { z, residuals, leverage: dot(z, z) };
}

/** Rotates a cluster's rows so that Z Z' is diagonal, by way of the smaller of that and Z'Z. */
export function makeOrthogonal(rows: FittedRow[]): FittedRow[] {
  const leverage = rows.reduce((sum, row) => sum + row.leverage, 0);
  if (rows.length === 1 || leverage < SMALL_LEVERAGE) return rows;
  const width = rows[0].z.length;
  if (rows.length <= width) {
    return eigen(rows.map((row) => rows.map(({ z }) => dot(row.z, z))))
      .map(({ vector }) => mix(vector, rows));
  }
  const gram = zeros(width, width);
  for (const { z } of rows) addOuter(gram, z, z);
  return eigen(gram).filter(({ value }) => value > 1e-14).map(({ value, vector }) =>
    mix(rows.map(({ z }) => dot(z, vector) / Math.sqrt(value)), rows)
  );
}
