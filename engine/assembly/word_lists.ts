// Sparse word counts: a word's topics that are not zero, with their counts.
//
// A list's header holds the address of its labels, that of its counts, and its size. A label is
// 4 * (topic + 1), so that zeroed memory is an empty list and a label is an offset into a row.
// Labels are kept in falling order, which no order of merging can change. Zeros follow both arrays.

import { wordOf } from "./documents";
import { scratch, wordLists } from "./layout";
import { addInteger } from "./vectors";

@inline export function listOf(word: u32): usize {
  return wordLists + (word << 4);
}

@inline export function labelsOf(list: usize): usize {
  return load<u32>(list);
}

@inline export function countsOf(list: usize): usize {
  return load<u32>(list, 4);
}

@inline export function sizeOf(list: usize): u32 {
  return load<u32>(list, 8);
}

@inline export function labelOf(topic: u32): u32 {
  return (topic + 1) << 2;
}

export const FETCHED_TOGETHER: u32 = 32;

/**
 * Reads the starts of the lists of some tokens or moves, so that their cache misses overlap.
 * WebAssembly has no prefetch, and the sum is stored only so that the reads are not dropped.
 */
export function fetchLists(entry: usize, end: usize, step: usize): void {
  let sum: u32 = 0;
  for (; entry < end; entry += step) {
    const list = listOf(wordOf(load<u32>(entry))), counts = countsOf(list), size = sizeOf(list);
    sum += load<u16>(labelsOf(list)) + load<u16>(labelsOf(list) + size) + load<u32>(counts) + load<u32>(counts + (size << 1));
  }
  store<u32>(scratch, sum);
}

/** Copies eight entries, which may overlap their new place. */
@inline function copyEight(labels: usize, counts: usize, toLabels: usize, toCounts: usize): void {
  const eight = v128.load(labels), low = v128.load(counts), high = v128.load(counts, 16);
  v128.store(toLabels, eight);
  v128.store(toCounts, low);
  v128.store(toCounts, high, 16);
}

@inline function shiftEight(labels: usize, counts: usize, from: u32, to: u32): void {
  copyEight(labels + (from << 1), counts + (from << 2), labels + (to << 1), counts + (to << 2));
}

@inline export function addToList(list: usize, topic: u32, change: i32): void {
  const labels = labelsOf(list), counts = countsOf(list), size = sizeOf(list);
  const label = labelOf(topic), wanted = i16x8.splat(<i16>label);
  let index: u32 = 0;
  let larger: u32;
  while ((larger = i16x8.bitmask(i16x8.gt_s(v128.load(labels + (index << 1)), wanted))) == 255) {
    index += 8;
  }
  index += popcnt(larger);

  if (load<u16>(labels + (index << 1)) != label) {
    for (let at = <i32>(index + ((size - index) & ~7)); at >= <i32>index; at -= 8) {
      shiftEight(labels, counts, at, at + 1);
    }
    store<u16>(labels + (index << 1), label);
    store<i32>(counts + (index << 2), change);
    store<u32>(list, size + 1, 8);
  } else if (addInteger(counts + (index << 2), change) == 0) {
    for (let at = index; at < size; at += 8) shiftEight(labels, counts, at + 1, at);
    store<u32>(list, size - 1, 8);
  }
}

/** Copies a list over another, with enough zeros after it for any later change. */
export function copyList(from: usize, to: usize): void {
  const size = sizeOf(from), end = max(size, sizeOf(to));
  const labels = labelsOf(to), counts = countsOf(to);
  let at: u32 = 0;
  for (; at < size; at += 8) {
    copyEight(
      labelsOf(from) + (at << 1), countsOf(from) + (at << 2), labels + (at << 1), counts + (at << 2),
    );
  }
  for (; at < end; at += 4) {
    store<u64>(labels + (at << 1), 0);
    v128.store(counts + (at << 2), i32x4.splat(0));
  }
  store<u32>(to, size, 8);
}
