// Random streams keyed by (seed, sweep, document), so that a draw does not depend on who makes it.
// SplitMix64's finaliser picks the stream's start; the stream is a 64-bit linear congruential
// generator, of which only the top bits are used.

import { seed } from "./layout";

@inline function mix(value: u64): u64 {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

@inline export function openStream(sweep: u32, key: u32): u64 {
  return mix(mix(<u64><i64>seed + 0x9e3779b97f4a7c15) + ((<u64>sweep << 32) | key));
}

@inline export function advance(state: u64): u64 {
  return state * 6364136223846793005 + 1442695040888963407;
}

/** A number from 0 up to but not including 1. */
@inline export function uniform(state: u64): f32 {
  return <f32><i32>(state >> 40) * <f32>(1.0 / 16777216.0);
}

/** A whole number from 0 up to but not including the limit. */
@inline export function below(state: u64, limit: u32): u32 {
  return <u32>(((state >> 32) * limit) >> 32);
}

// Streams that belong to no sweep take numbers that no sweep reaches.
export const START_STREAM: u32 = 0xffffffff;
export const ORDER_STREAM: u32 = 0xfffffffe;
export const DITHER_STREAM: u32 = 0xfffffffd;
export const DOCUMENT_ROUNDING_STREAMS: u32 = 0x80000000;
export const WORD_ROUNDING_STREAMS: u32 = 0xc0000000;

/**
 * Where a seeded permutation of 0 to length - 1 sends an index. It needs no memory, however long
 * the document: it scrambles the index's bits reversibly until the result is in range.
 */
export function permute(index: u32, length: u32, stream: u64): u32 {
  const bits = 32 - clz<u32>((length - 1) | 3);
  const mask = <u32>((<u64>1 << bits) - 1);
  do {
    let state = stream;
    for (let step = 0; step < 4; step++) {
      state = advance(state);
      index = (index * (<u32>(state >> 32) | 1) + <u32>(state >> 16)) & mask;
      index ^= index >> (bits >> 1);
    }
  } while (index >= length);
  return index;
}
