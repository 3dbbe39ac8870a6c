// Steps that several loops share.

import { type Code, f32x4, i32x4, v128 } from "./instructions.ts";
import type { Func, Local, Vector } from "./module.ts";

/** Combines a vector's four lanes, and leaves the result in every lane. */
export function acrossLanes(f: Func, combine: (a: Code, b: Code) => Code, vector: Code): Local {
  const lanes = f.let("v128", vector);
  const halves = f.let("v128", combine(lanes, v128.shuffle(lanes, lanes, 2, 3, 0, 1)));
  return f.let("v128", combine(halves, v128.shuffle(halves, halves, 1, 0, 3, 2)));
}

/** Floats raised to at least zero. A negative float is a negative integer, and this is quicker. */
export function notNegative(floats: Code): Code {
  return i32x4.maxS(floats, v128.zero);
}

/** Stores a row of weights that a callback gives vector by vector, and returns their sum. */
export function sumWeights(
  f: Func,
  stride: number,
  row: number,
  weigh: (vector: Vector) => Code,
): Local {
  // Two sums halve the chain of additions that each wait on the last.
  const sums = [f.let("v128", v128.zero), f.let("v128", v128.zero)];
  f.eachVector(stride, (vector) => {
    const weights = f.let("v128", weigh(vector)), sum = sums[vector.index % 2];
    f.add(v128.store(vector.in(row), weights), sum.set(f32x4.add(sum, weights)));
  });
  return acrossLanes(f, f32x4.add, f32x4.add(...sums));
}
