// Sparse word counts: a word's topics that are not zero, with their counts.
//
// A list's header holds the address of its middle, and its size. The 32-bit counts go up from the
// middle and the 16-bit labels down, so that a short list lies in one or two cache lines. A label is
// topic + 1, and zeros lie beyond both ends, so that zeroed memory is an empty list. Labels fall away
// from the middle, an order that no order of merging can change.

import { wordOf } from "./documents";
import { notes, wordLists } from "./layout";
import { addInteger, sumIntegerLanes, zero } from "./vectors";

@inline export function listOf(word: u32): usize {
  return wordLists + (word << 3);
}

@inline export function middleOf(list: usize): usize {
  return load<u32>(list);
}

@inline export function sizeOf(list: usize): u32 {
  return load<u32>(list, 4);
}

@inline function labelAt(middle: usize, index: u32): usize {
  return middle - 2 - (index << 1);
}

@inline export function topicAt(middle: usize, index: u32): u32 {
  return <u32>load<u16>(labelAt(middle, index)) - 1;
}

@inline export function countAt(middle: usize, index: u32): usize {
  return middle + (index << 2);
}

/**
 * Reads from the lists of some tokens or moves, so that their cache misses overlap. WebAssembly has no
 * prefetch, and the sum is stored only so that the reads are not dropped. Short loops keep more
 * reads under way at once, so the headers are copied first.
 */
export function fetchLists(entry: usize, end: usize, step: usize): void {
  let last = notes, sum: u32 = 0;
  for (; entry < end; entry += step, last += 8) {
    store<u64>(last, load<u64>(listOf(wordOf(load<u32>(entry)))));
  }
  for (let at = notes; at < last; at += 8) {
    const header = load<u64>(at), middle = <u32>header, half = <u32>(header >> 32) << 1;
    sum += load<u32>(middle - half) + load<u32>(middle) + load<u32>(middle + half) + load<u32>(middle + (half << 1));
  }
  store<u32>(notes, sum);
}

/** Copies eight entries, which may overlap their new place. */
@inline function copyEight(from: usize, index: u32, to: usize, toIndex: u32): void {
  const labels = v128.load(labelAt(from, index + 7));
  const low = v128.load(countAt(from, index)), high = v128.load(countAt(from, index + 4));
  v128.store(labelAt(to, toIndex + 7), labels);
  v128.store(countAt(to, toIndex), low);
  v128.store(countAt(to, toIndex + 4), high);
}

/** Where two topics are in a list, or would be, in the low and the high 16 bits. */
@inline function findBoth(middle: usize, size: u32, first: u32, second: u32): u32 {
  const firsts = i16x8.splat(<i16>(first + 1)), seconds = i16x8.splat(<i16>(second + 1));
  let beforeFirst = zero(), beforeSecond = zero(), at = middle;
  const end = middle - (size << 1);
  do {
    const labels = v128.load(at -= 16);
    beforeFirst = i16x8.sub(beforeFirst, i16x8.gt_s(labels, firsts));
    beforeSecond = i16x8.sub(beforeSecond, i16x8.gt_s(labels, seconds));
  } while (at > end);
  const low = v128.shuffle<i16>(beforeFirst, beforeSecond, 0, 8, 1, 9, 2, 10, 3, 11);
  const high = v128.shuffle<i16>(beforeFirst, beforeSecond, 4, 12, 5, 13, 6, 14, 7, 15);
  return sumIntegerLanes(i16x8.add(low, high));
}

@inline function insert(list: usize, middle: usize, index: u32, topic: u32, count: i32): void {
  const size = sizeOf(list);
  for (let at = <i32>(index + ((size - index) & ~7)); at >= <i32>index; at -= 8) {
    copyEight(middle, at, middle, at + 1);
  }
  store<u16>(labelAt(middle, index), topic + 1);
  store<i32>(countAt(middle, index), count);
  store<u32>(list, size + 1, 4);
}

/** Changes a count that is there, and drops it if that makes it zero. */
@inline function change(list: usize, middle: usize, index: u32, tokens: i32): void {
  if (addInteger(countAt(middle, index), tokens)) return;
  const size = sizeOf(list);
  for (let at = index; at < size; at += 8) copyEight(middle, at + 1, middle, at);
  store<u32>(list, size - 1, 4);
}

export function addToList(list: usize, topic: u32, tokens: i32): void {
  const middle = middleOf(list), index = findBoth(middle, sizeOf(list), topic, topic) >> 16;
  if (topicAt(middle, index) == topic) change(list, middle, index, tokens);
  else insert(list, middle, index, topic, tokens);
}

/** Moves one token between two topics. */
@inline export function moveInList(list: usize, from: u32, to: u32): void {
  const middle = middleOf(list), both = findBoth(middle, sizeOf(list), from, to);
  let index = both & 0xffff;
  if (topicAt(middle, both >> 16) == to) addInteger(countAt(middle, both >> 16), 1);
  else {
    insert(list, middle, both >> 16, to, 1);
    index += <u32>(to > from);
  }
  change(list, middle, index, -1);
}

/** Whether a list, in any order, has a topic. */
export function hasTopic(list: usize, topic: u32): bool {
  const wanted = i16x8.splat(<i16>(topic + 1)), end = middleOf(list) - (sizeOf(list) << 1);
  let found = zero();
  for (let at = middleOf(list); at > end;) found = v128.or(found, i16x8.eq(v128.load(at -= 16), wanted));
  return v128.any_true(found);
}

/** Copies a list, and some of the zeros beyond it. */
export function copyList(from: usize, to: usize): void {
  for (let at: u32 = 0; at < sizeOf(from); at += 8) copyEight(middleOf(from), at, middleOf(to), at);
  store<u32>(to, sizeOf(from), 4);
}

/** Gives a copy one more topic, out of order and with no count. */
export function appendToList(list: usize, topic: u32): void {
  const middle = middleOf(list), size = sizeOf(list);
  v128.store(labelAt(middle, size + 7), i16x8.replace_lane(zero(), 7, <i16>(topic + 1)));
  v128.store(countAt(middle, size), zero());
  store<u32>(list, size + 1, 4);
}
