// Small operations on rows of one number for each topic, and the draw from such a row.

import { rowBytes, topicOfRank } from "./layout";

@inline export function zero(): v128 {
  return i32x4.splat(0);
}

@inline export function toFloat(integers: v128): v128 {
  return f32x4.convert_i32x4_s(integers);
}

@inline export function clearRow(row: usize): void {
  const end = row + rowBytes();
  do v128.store(row, zero()); while ((row += 16) < end);
}

/** Copies whole vectors. In a shared memory, `memory.copy` is slower. */
@inline export function copyBytes(from: usize, to: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(to + at, v128.load(from + at));
}

@inline export function copyRow(from: usize, to: usize): void {
  copyBytes(from, to, rowBytes());
}

@inline export function addInteger(address: usize, change: i32): i32 {
  const value = load<i32>(address) + change;
  store<i32>(address, value);
  return value;
}

@inline export function addFloat(address: usize, change: f32): void {
  store<f32>(address, load<f32>(address) + change);
}

/** The sum of the four lanes, in every lane. */
@inline export function sumLanes(lanes: v128): v128 {
  const halves = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.add(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2));
}

@inline export function sumIntegerLanes(lanes: v128): i32 {
  const halves = i32x4.add(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.add(halves, v128.shuffle<i32>(halves, halves, 1, 0, 3, 2)), 0);
}

/** Each lane plus the lanes before it. */
@inline export function runningSums(lanes: v128): v128 {
  const pairs = f32x4.add(lanes, i64x2.shl(lanes, 32));
  return f32x4.add(pairs, v128.shuffle<f32>(pairs, zero(), 4, 4, 1, 1));
}

/**
 * Lays the four lanes end to end, and gives each the distance from its start to the point that lies
 * a share of the way along them all.
 */
@inline export function laneTargets(laneSums: v128, share: f32): v128 {
  const through = runningSums(laneSums);
  const point = f32x4.mul(f32x4.splat(share), v128.shuffle<f32>(through, through, 3, 3, 3, 3));
  return f32x4.sub(point, f32x4.sub(through, laneSums));
}

/**
 * Counts, in each lane, the cumulative sums below the lane's target. Floats that are not negative
 * order as their bits do, and the integer comparison is quicker.
 */
@inline export function countBelow(cumulative: usize, end: usize, targets: v128): v128 {
  let counts = zero();
  do counts = i32x4.sub(counts, i32x4.gt_s(targets, v128.load(cumulative)));
  while ((cumulative += 16) < end);
  return counts;
}

/** The topic at a rank in the lanes laid end to end. */
@inline function topicAt(counts: v128): u32 {
  return load<u16>(topicOfRank + (sumIntegerLanes(counts) << 1));
}

/** Draws a topic, with no branch, from a row of weights summed cumulatively down each lane. */
@inline export function drawTopic(cumulative: usize, uniform: f32): u32 {
  const end = cumulative + rowBytes();
  return topicAt(countBelow(cumulative, end, laneTargets(v128.load(end - 16), uniform)));
}

/** Sums a row of weights cumulatively down each lane, and returns the whole sum. */
export function accumulate(weights: usize, cumulative: usize): f32 {
  let sums = zero();
  for (let at: usize = 0; at < rowBytes(); at += 16) {
    sums = f32x4.add(sums, v128.load(weights + at));
    v128.store(cumulative + at, sums);
  }
  return f32x4.extract_lane(sumLanes(sums), 0);
}
