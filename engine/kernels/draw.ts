// The draw from a row of weights with no branch.
//
// Weights are summed cumulatively down each of the four lanes, and the lanes are laid end to end. The
// drawn point falls in one lane, and the number of cumulative sums below it gives its place there.

import { floatsAt, forEachVector, type Index } from "../wasm/memory.ts";
import { min, variable } from "../wasm/statements.ts";
import { type F32x4, f32x4, type I32, type I32x4, i32x4, type Vector } from "../wasm/values.ts";

/** Combines a vector's four lanes, and gives the result in every lane. */
export function acrossLanes<T extends Vector>(vector: T, combine: (a: T, b: T) => T): T {
  const lanes: T = variable(vector);
  const halves: T = variable(combine(lanes, lanes.shuffle(lanes, 2, 3, 0, 1)));
  return variable(combine(halves, halves.shuffle(halves, 1, 0, 3, 2)));
}

/** The sum of a vector's four lanes, in every lane. */
export function sumLanes<T extends Vector<T>>(vector: T): T {
  return acrossLanes(vector, (a, b) => a.add(b));
}

/** Stores the cumulative sums of several rows of weights down each lane, and returns the lanes' sums. */
export function accumulateRows(
  length: number,
  cumulatives: readonly number[],
  weightsAt: (row: number, vector: Index) => F32x4,
): F32x4[] {
  const sums = cumulatives.map(() => variable(f32x4()));
  forEachVector(length, (vector) => {
    sums.forEach((sum, row) =>
      sum.set(vector === 0 ? weightsAt(row, vector) : sum.add(weightsAt(row, vector)))
    );
    sums.forEach((sum, row) => floatsAt(cumulatives[row], vector).set(sum));
  });
  return sums;
}

/** The same for one row. */
export function accumulate(
  length: number,
  cumulative: number,
  weightsAt: (vector: Index) => F32x4,
): F32x4 {
  return accumulateRows(length, [cumulative], (_, vector) => weightsAt(vector))[0];
}

/** Where a drawn point lies among the lanes. */
export interface Aim {
  /** The number of lanes that end before it. */
  readonly lane: I32;
  /** Its distance from the start of each lane. */
  readonly targets: F32x4;
  /** Its distance past the end of all lanes. */
  readonly beyond: F32x4;
}

/** Places a point a share of the way along the lanes' sums and, after those, some extra weight. */
export function aim(sums: F32x4, share: F32x4, extra?: F32x4): Aim {
  const pairs = variable(sums.add(sums.shiftPairs()));
  const ends = variable(pairs.add(pairs.shuffle(f32x4(), 4, 4, 1, 1)));
  const total = variable(ends.shuffle(ends, 3, 3, 3, 3));
  const point = variable(share.mul(extra ? total.add(extra) : total));
  return {
    lane: variable(point.ge(ends).signBits().countOnes()),
    targets: variable(point.sub(ends.sub(sums))),
    beyond: point.sub(total),
  };
}

/**
 * The index of the drawn weight, given how many cumulative sums of each lane are below its target.
 * All those of the lanes before the point's are, and `compared` says how many there are in all four.
 * Rounding can point just outside, hence `last`.
 */
export function indexDrawn(
  below: I32x4,
  lane: I32,
  compared: I32 | number,
  last: I32 | number,
  firstVector?: I32,
): I32 {
  const count = sumLanes(below).lane(0);
  return min(
    (firstVector ? count.add(firstVector) : count).shl(2).add(lane).sub(lane.mul(compared)),
    last,
  );
}

/** From this many vectors on, a search first finds a block of them, and then looks within it. */
const BLOCKED_FROM = 12;

/** Finds the topic that a point falls on, in a row of cumulative sums. */
export function search(
  topicCount: number,
  length: number,
  cumulative: number,
  { lane, targets }: Aim,
): I32 {
  const vectors = length / 4;
  const blockSize = Math.round(Math.sqrt(vectors / 2));
  /** Counts, in each lane, the sums below the target in so many vectors that lie a step apart. */
  const countBelow = (start: Index, count: number, step: number): I32x4 => {
    const below = variable(i32x4());
    for (let index = 0; index < count; index++) {
      below.set(below.sub(targets.gt(floatsAt(start, index * step))));
    }
    return below;
  };
  if (vectors < BLOCKED_FROM) {
    return variable(
      indexDrawn(countBelow(cumulative, vectors - 1, 1), lane, length - 4, topicCount - 1),
    );
  }
  const edges = Math.ceil(vectors / blockSize) - 1;
  const block = sumLanes(countBelow(cumulative + 16 * (blockSize - 1), edges, blockSize)).lane(0)
    .sub(lane.mul(edges));
  // The last block may be short, and then starts early.
  const first = variable(min(block.mul(blockSize), vectors - blockSize));
  const below = countBelow(variable(first.shl(4)).add(cumulative), blockSize - 1, 1);
  return variable(indexDrawn(below, lane, 4 * (blockSize - 1), topicCount - 1, first));
}
