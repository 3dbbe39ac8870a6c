// The word-topic counts, whether dense or sparse, for everything but the samplers' inner loops.

import {
  isSparse, responsibilityBytes, rowBytes, topicCount, TOTAL_UNIT, wordTopic, wordUnits,
} from "./layout";
import { changeTotal, isOwned, NO_TOPIC } from "./moves";
import { addInteger, clearRow, sumLanes, toFloat, zero } from "./vectors";
import {
  addToList, countsOf, FETCHED_TOGETHER, fetchLists, labelsOf, listOf, sizeOf,
} from "./word_lists";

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
      const count = load<i32>(countsOf(list) + (index << 2));
      store<f32>(out - 4 + load<u16>(labelsOf(list) + (index << 1)), <f32>count);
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
    const list = listOf(word), labels = labelsOf(list), counts = countsOf(list);
    let sum: f32 = 0;
    for (let index: u32 = 0, size = sizeOf(list); index < size; index++) {
      const factor = load<f32>(factors - 4 + load<u16>(labels + (index << 1)));
      sum += <f32>load<i32>(counts + (index << 2)) * factor;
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

/**
 * Applies logged CGS moves to a dense matrix, or to the lists if the matrix is 0. Another
 * process's moves come unsorted, and are already in the topic totals.
 */
export function mergeCgs(move: usize, end: usize, matrix: usize, isForeign: bool): void {
  for (let fetched = select<usize>(0, move, matrix != 0); move < end; move += 8) {
    if (move == fetched) fetchLists(move, fetched = min(move + 8 * FETCHED_TOGETHER, end), 8);
    const word = load<u32>(move), from = <u32>load<u16>(move, 4), to = <u32>load<u16>(move, 6);
    if (!isForeign) {
      if (from != NO_TOPIC) changeTotal(from, -TOTAL_UNIT);
      changeTotal(to, TOTAL_UNIT);
    } else if (!isOwned(word)) continue;
    if (matrix) {
      const row = matrix + word * rowBytes();
      if (from != NO_TOPIC) addInteger(row + (from << 2), -1);
      addInteger(row + (to << 2), 1);
    } else {
      if (from != NO_TOPIC) addToList(listOf(word), from, -1);
      addToList(listOf(word), to, 1);
    }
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
