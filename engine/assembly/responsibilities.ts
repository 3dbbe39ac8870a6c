// Responsibilities as 16-bit or 8-bit fixed point. A word's counts are exact sums of these integers,
// so they never drift and add up alike in any order. Rounding is dithered, so that small shares
// survive on average.

import { keyOf, pairBytes } from "./documents";
import { dither, moveBytes, responsibilityBytes, rowBytes, TOTAL_UNIT, totalChanges } from "./layout";
import { tailFor } from "./moves";
import { DITHER_STREAM, openStream } from "./random";
import { toFloat } from "./vectors";
import { unitOf } from "./word_counts";

// The dither table holds 32768 plus a fraction. A float of that size has 8 bits after the point, so
// adding a number to it and shifting rounds that number up with the chance of its own fraction.
const DITHER_STARTS: u32 = 1024;

@inline export function ditherKey(document: usize): u32 {
  return <u32>openStream(DITHER_STREAM, keyOf(document));
}

/** A pair's stretch of the table. It never changes, so that a settled pair rounds the same way. */
@inline export function ditherFor(key: u32, word: u32): usize {
  return dither + ((((key + word) * 0x9e3779b1) >> 22) % DITHER_STARTS << 2);
}

@inline export function quantise(scaled: v128, noise: usize): v128 {
  return i32x4.shr_u(i32x4.shl(f32x4.add(scaled, v128.load(noise)), 9), 17);
}

@inline export function loadFour(address: usize, bytes: u32): v128 {
  if (bytes == 2) return v128.load16x4_u(address);
  return i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(address)));
}

@inline export function storeFour(address: usize, values: v128, bytes: u32): void {
  const words = i16x8.narrow_i32x4_s(values, values);
  if (bytes == 2) v128.store64_lane(address, words, 0);
  else v128.store32_lane(address, i8x16.narrow_i16x8_u(words, words), 0);
}

/** Gives a pair its first responsibility: a row of weights times a scale that makes them shares. */
export function setResponsibility(
  pair: usize, word: u32, weights: usize, scale: f32, noise: usize,
): void {
  const toUnits = f32x4.splat(scale * unitOf(word));
  for (let at: usize = 0; at < rowBytes(); at += 16, pair += responsibilityBytes << 2) {
    const units = quantise(f32x4.mul(v128.load(weights + at), toUnits), noise + at);
    storeFour(pair, units, responsibilityBytes);
  }
}

/** Adds a pair's tokens to a row of counts. */
@inline export function countPair(pair: usize, word: u32, count: u32, counts: usize): void {
  const scale = f32x4.splat(<f32>count / unitOf(word));
  for (let at: usize = 0; at < rowBytes(); at += 16, pair += responsibilityBytes << 2) {
    const tokens = f32x4.mul(toFloat(loadFour(pair, responsibilityBytes)), scale);
    v128.store(counts + at, f32x4.add(v128.load(counts + at), tokens));
  }
}

/** Logs a pair that the word counts do not hold yet. */
export function logPair(pair: usize, word: u32, count: u32): void {
  const tail = tailFor(word), move = load<u32>(tail), end = pair + pairBytes();
  store<u32>(move, word);
  store<u32>(move, count, 4);
  for (let change = move + 8; pair < end; change += 8, pair += responsibilityBytes << 2) {
    storeFour(change, loadFour(pair, responsibilityBytes), 2);
  }
  store<u32>(tail, move + moveBytes);
}

/** Two counts as whole numbers of TOTAL_UNITs, by the bits of a sum that leaves no fraction. */
@inline function wholeUnits(address: usize): v128 {
  const counts = f64x2.promote_low_f32x4(v128.load64_zero(address));
  return f64x2.add(counts, f64x2.splat(<f64>(<i64>3 << 51) / <f64>TOTAL_UNIT));
}

/**
 * Replaces a document's counts in the topic totals. What goes out is rounded just as it was when it
 * went in, so the totals never drift.
 */
export function changeTotals(before: usize, after: usize): void {
  for (let at: usize = 0, total = totalChanges; at < rowBytes(); at += 8, total += 16) {
    const change = i64x2.sub(wholeUnits(after + at), wholeUnits(before + at));
    v128.store(total, i64x2.add(v128.load(total), change));
  }
}
