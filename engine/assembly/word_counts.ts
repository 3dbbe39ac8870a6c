// The word-topic counts, whether dense or sparse, for everything but the samplers' inner loops.

import {
  isSparse, responsibilityBytes, rowBytes, topicCount, TOTAL_UNIT, wordTopic, wordUnits,
} from "./layout";
import { changeTotal, isOwned, NO_TOPIC } from "./moves";
import { addInteger, clearRow, sumLanes, toFloat, zero } from "./vectors";
import {
  addToList, countAt, fetchLists, listOf, middleOf, moveInList, sizeOf, topicAt,
} from "./word_lists";

const FETCHED_TOGETHER: u32 = 64;

@inline export function rowOf(word: u32): usize {
  return wordTopic + word * rowBytes();
}

/** The integer that stands for one token in a word's row. */
@inline export function unitOf(word: u32): f32 {
  return responsibilityBytes ? load<f32>(wordUnits + (word << 2)) : 1;
}

/** Writes a word's counts, in tokens, to a row of floats. */
export function readWord(word: u32, out: usize): void {
  if (isSparse) {
    clearRow(out);
    const list = listOf(word);
    for (let index: u32 = 0; index < sizeOf(list); index++) {
      const count = load<i32>(countAt(middleOf(list), index));
      store<f32>(out + (topicAt(middleOf(list), index) << 2), <f32>count);
    }
    return;
  }
  const row = rowOf(word), scale = f32x4.splat(1 / unitOf(word));
  for (let at: usize = 0; at < rowBytes(); at += 16) {
    v128.store(out + at, f32x4.mul(toFloat(v128.load(row + at)), scale));
  }
}

/** The sum over topics of a word's count, in tokens, times a factor for each topic. */
@inline export function weighWord(word: u32, factors: usize): f32 {
  if (isSparse) {
    const list = listOf(word), middle = middleOf(list);
    let sum: f32 = 0;
    for (let index: u32 = 0, size = sizeOf(list); index < size; index++) {
      sum += <f32>load<i32>(countAt(middle, index)) * load<f32>(factors + (topicAt(middle, index) << 2));
    }
    return sum;
  }
  const row = rowOf(word);
  let sums = zero();
  for (let at: usize = 0; at < rowBytes(); at += 16) {
    sums = f32x4.add(sums, f32x4.mul(toFloat(v128.load(row + at)), v128.load(factors + at)));
  }
  return f32x4.extract_lane(sumLanes(sums), 0) / unitOf(word);
}

/** Adds whole tokens to one count, leaving the topic totals alone. */
export function addTokens(word: u32, topic: u32, tokens: i32): void {
  if (isSparse) addToList(listOf(word), topic, tokens);
  else addInteger(rowOf(word) + (topic << 2), tokens * <i32>unitOf(word));
}

/** Adds a row of changes to a word's counts, and clears the row. */
export function addRow(word: u32, changes: usize): void {
  if (isSparse) {
    // Losses go first, as a list has room only for as many topics as the word has tokens.
    for (let sign = -1; sign <= 1; sign += 2) {
      for (let topic: u32 = 0; topic < topicCount; topic++) {
        const change = load<i32>(changes + (topic << 2));
        if (change * sign > 0) addToList(listOf(word), topic, change);
      }
    }
  } else {
    const row = rowOf(word);
    for (let at: usize = 0; at < rowBytes(); at += 16) {
      v128.store(row + at, i32x4.add(v128.load(row + at), v128.load(changes + at)));
    }
  }
  clearRow(changes);
}

@inline function mergeIntoMatrix(move: usize, end: usize, matrix: usize, isForeign: bool): void {
  for (const size = rowBytes(); move < end; move += 8) {
    const entry = load<u64>(move), word = <u32>entry, from = <u32>(entry >> 32) & 0xffff;
    if (isForeign && !isOwned(word)) continue;
    if (from != NO_TOPIC) addInteger(matrix + word * size + (from << 2), -1);
    addInteger(matrix + word * size + (<u32>(entry >> 48) << 2), 1);
  }
}

function mergeIntoLists(move: usize, end: usize, isForeign: bool): void {
  for (let fetched = move; move < end; move += 8) {
    if (move == fetched) fetchLists(move, fetched = min(move + 8 * FETCHED_TOGETHER, end), 8);
    const entry = load<u64>(move), word = <u32>entry, from = <u32>(entry >> 32) & 0xffff;
    if (isForeign && !isOwned(word)) continue;
    if (from != NO_TOPIC) moveInList(listOf(word), from, <u32>(entry >> 48));
    else addToList(listOf(word), <u32>(entry >> 48), 1);
  }
}

/**
 * Applies logged CGS moves to a dense matrix, or to the lists if the matrix is 0. Another
 * process's moves come unsorted, and are already in the topic totals.
 */
export function mergeCgs(move: usize, end: usize, matrix: usize, isForeign: bool): void {
  if (matrix) mergeIntoMatrix(move, end, matrix, isForeign);
  else mergeIntoLists(move, end, isForeign);
  // This has its own loop, as the shorter those above are, the more of their cache misses overlap.
  for (; !isForeign && move < end; move += 8) {
    const topics = load<u32>(move, 4);
    if ((topics & 0xffff) != NO_TOPIC) changeTotal(topics & 0xffff, -TOTAL_UNIT);
    changeTotal(topics >> 16, TOTAL_UNIT);
  }
}

/** Applies logged CVB0 moves: a word, a count, and a 16-bit change for each topic. */
export function mergeCvb0(move: usize, end: usize, matrix: usize, isForeign: bool): void {
  while (move < end) {
    const word = load<u32>(move), count = v128.load32_splat(move, 4);
    const next = move + 8 + (rowBytes() >> 1);
    if (!isForeign || isOwned(word)) {
      let row = matrix + word * rowBytes();
      for (let change = move + 8; change < next; change += 8, row += 16) {
        v128.store(row, i32x4.add(v128.load(row), i32x4.mul(v128.load16x4_s(change), count)));
      }
    }
    move = next;
  }
}
