// Turns the columns that are to be held equal into terms of a regression.

import type { DateOrder } from "../../corpus/rows/dates.ts";
import { groupKey } from "../../internal/labels.ts";
import { countParts, cross, type Partition, partitionBy } from "../groups/partition.ts";
import type { Column } from "../groups/table.ts";
import { dot, library } from "../regression/algebra.ts";
import type { Term } from "../regression/regression.ts";
import { readQuantities } from "./quantities.ts";
import type { Effects } from "./result.ts";

/** A column as levels, with the number that each stands for if they are numbers or dates. */
interface Covariate extends Partition {
  readonly column: string;
  readonly numbers?: readonly number[];
  readonly notes: readonly string[];
}

/** A column with words among its numbers, such as "5 or more", is categories if it has so few. */
const MAX_MIXED_CATEGORIES = 12;
const MAX_SPLINE_DEGREES = 10;

/** Reads a column as numbers or dates, or else as categories. */
export function readCovariate(column: Column, dateOrder?: DateOrder): Covariate {
  const { name, values, codes } = column;
  const read = readQuantities(column, dateOrder);
  if (!read || read.words.length > 0 && values.length <= MAX_MIXED_CATEGORIES) {
    return { ...partitionBy(codes, values.map(groupKey)), column: name, notes: [] };
  }
  const parts = partitionBy(codes, read.numbers);
  return { ...parts, column: name, numbers: parts.levels, notes: read.notes };
}

/** The term with a coefficient for each level but one. */
export function categoryTerm({ size, codes }: Partition, reference = 0): Term {
  return {
    size,
    codes,
    width: size - 1,
    write(document, row, start) {
      const level = codes[document];
      if (level !== reference) row[start + level - +(level > reference)] = 1;
    },
  };
}

/**
 * A covariate's term. A spline's degrees of freedom are the fourth root of the number of
 * observations, from 3 to 10, where a cluster counts once for each value that it has.
 *
 * @param covariate The column.
 * @param units The clusters, or else the single documents, without those that are left out.
 */
export function termOf(covariate: Covariate, units: Partition): Term & Effects["adjust"][number] {
  const { column, numbers, size, codes } = covariate;
  const { members } = countParts(cross(units, covariate));
  const degrees = Math.min(Math.max(Math.round(members.length ** 0.25), 3), MAX_SPLINE_DEGREES);
  // With so few values, a spline could pass through them all.
  if (!numbers || size <= degrees + 1) {
    return { ...categoryTerm(covariate), column, as: "categories" };
  }
  const observed = Float64Array.from(members, (document) => numbers[codes[document]]).sort();
  let knots = quantiles(observed, degrees);
  // A value that many documents share, such as 0, would take several knots.
  if (new Set(knots).size <= degrees) knots = quantiles(Float64Array.from(numbers).sort(), degrees);
  const basisAt = naturalSpline(knots);
  const bases = new Float64Array(size * degrees);
  numbers.forEach((number, level) => bases.set(basisAt(number), level * degrees));
  return {
    size,
    codes,
    width: degrees,
    column,
    as: "spline",
    write(document, row, start) {
      for (let at = 0; at < degrees; at++) row[start + at] = bases[codes[document] * degrees + at];
    },
  };
}

/** The ends of some sorted numbers, and the points that cut them into equal parts. */
function quantiles(sorted: Float64Array, parts: number): number[] {
  return Array.from({ length: parts + 1 }, (_, part) => {
    const place = (sorted.length - 1) * part / parts;
    const below = sorted[Math.floor(place)];
    return below + place % 1 * (sorted[Math.ceil(place)] - below);
  });
}

/** A basis of the natural cubic splines on some knots, without the constant. */
function naturalSpline(knots: readonly number[]): (x: number) => number[] {
  const first = knots[0];
  const last = knots.at(-1)!;
  const span = last - first;
  // Truncated cubes, combined so that they are straight beyond the last knot.
  const cube = (x: number, knot: number): number =>
    (Math.max(x - knot, 0) / span) ** 3 * span / (last - knot);
  const powersAt = (x: number): number[] => [
    1,
    (x - first) / span,
    ...knots.slice(0, -2).map((knot) => cube(x, knot) - cube(x, knots.at(-2)!)),
  ];
  // Those are nearly collinear, so make them orthogonal at the knots and midway between them.
  const points = [...knots, ...knots.slice(1).map((knot, index) => (knot + knots[index]) / 2)];
  const { upperTriangularMatrix } = new library.QrDecomposition(points.map(powersAt));
  const mixtures = library.inverse(upperTriangularMatrix).transpose().to2DArray().slice(1);
  return (x) => {
    const powers = powersAt(x);
    return mixtures.map((weights) => dot(weights, powers));
  };
}
