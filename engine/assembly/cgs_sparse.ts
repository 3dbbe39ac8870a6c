// A sweep of sparse collapsed Gibbs sampling, and the rare turns of its inner loop, which
// engine/unrolled/cgs_sparse.ts describes.
//
// Between documents slot 0 describes a document with no tokens, so that a short document costs nothing
// for the topics that it does not use. Slot 1 always does, and is its pattern.

import {
  BLOCKS, CELLS, COPY, COPY_HEADER, EMPTY_BLOCKS, FACTOR_SUM, FIRST_TOPICS, HAS_COPY, MOST_STEPS,
  RUN, RUN_LENGTH, STATES, TOKEN_AT,
} from "../slots";
import { assignmentBytes, endOf, following, tokenCountOf, wordOf } from "./documents";
import {
  blockBits, fieldsOf, roundTotals, rowBytes, scratchRow, slotRow, stride, topicCount,
} from "./layout";
import { enterSlot, sampleSlots, tokensLeftIn, writeConstants } from "./slots";
import { addFloat, addInteger, copyBytes, zero } from "./vectors";
import { betaSum, factorsAt, othersAt, storeStates } from "./weights";
import { appendToList, copyList, fetchLists, hasTopic, listOf } from "./word_lists";

@inline function cellOf(cells: usize, topic: u32): usize {
  return cells + ((topic + 1) << 3);
}

@inline function blockCount(): u32 {
  return ((topicCount - 1) >> blockBits) + 1;
}

@inline function blockOf(blocks: usize, topic: u32): usize {
  return blocks + (topic >> blockBits << 2);
}

/** Empties the slots for a round. */
export function prepareCgsSparse(): void {
  const cells = slotRow(1, CELLS), blocks = scratchRow(EMPTY_BLOCKS), pattern = fieldsOf(1);
  memory.fill(pattern, 0, scratchRow(FIRST_TOPICS) - pattern);
  for (let at: usize = 0; at < rowBytes(); at += 16) {
    const others = othersAt(at, zero()), factors = factorsAt(at, zero(), others);
    storeStates(slotRow(1, STATES), at, zero(), others);
    v128.store(cellOf(cells, at >> 2), v128.shuffle<f32>(factors, zero(), 0, 4, 1, 4));
    v128.store(cellOf(cells, at >> 2), v128.shuffle<f32>(factors, zero(), 2, 4, 3, 4), 16);
  }
  for (let topic: u32 = 0; topic < topicCount; topic++) {
    addFloat(blockOf(blocks, topic), load<f32>(cellOf(cells, topic)));
  }
  for (let block: u32 = 0; block < blockCount(); block++) {
    addFloat(pattern + FACTOR_SUM, load<f32>(blocks + (block << 2)));
  }
  store<u32>(pattern, scratchRow(COPY) + (stride << 1) + 32, COPY_HEADER);
  copyBytes(pattern, fieldsOf(0), pattern - fieldsOf(0));
}

/** Counts a document's assignments, and returns the end of its FIRST_TOPICS. */
function open(assignment: usize, end: usize): usize {
  const states = scratchRow(STATES), cells = scratchRow(CELLS), blocks = scratchRow(BLOCKS);
  let last = scratchRow(FIRST_TOPICS);
  for (; assignment < end; assignment += 2) {
    const topic = <u32>load<u16>(assignment);
    store<u16>(last, topic);
    last += <u32>(addInteger(states + (topic << 4), 1) == 1) << 1;
  }
  copyBytes(scratchRow(EMPTY_BLOCKS), blocks, blockCount() << 2);
  const least = betaSum();
  let sum = load<f32>(fieldsOf(1), FACTOR_SUM);
  for (let at = scratchRow(FIRST_TOPICS); at < last; at += 2) {
    const topic = <u32>load<u16>(at), state = states + (topic << 4), cell = cellOf(cells, topic);
    const count = <f32>load<i32>(state), rest = load<f32>(roundTotals + (topic << 2)) - count;
    // A negative float is a negative integer, and this maximum needs no branch.
    const others = reinterpret<f32>(max(reinterpret<i32>(rest), 0)) + least;
    const factor = (count + load<f32>(state, 8)) / (count + others), gain = factor - load<f32>(cell);
    v128.store64_lane(state, f32x4.splat(count), 0);
    store<f32>(state, others, 12);
    store<f32>(cell, factor);
    addFloat(blockOf(blocks, topic), gain);
    sum += gain;
  }
  store<f32>(fieldsOf(0), sum, FACTOR_SUM);
  return last;
}

function reset(topics: usize, end: usize): void {
  const states = scratchRow(STATES), cells = scratchRow(CELLS);
  for (const toPattern = fieldsOf(1) - fieldsOf(0); topics < end; topics += 2) {
    const topic = <u32>load<u16>(topics), state = states + (topic << 4), cell = cellOf(cells, topic);
    v128.store(state, v128.load(state + toPattern));
    store<u64>(cell, load<u64>(cell + toPattern));
  }
}

export function sweepCgsSparse(document: usize, end: usize, state: usize, sweep: u32): void {
  writeConstants();
  for (; document < end; state += assignmentBytes(document), document = endOf(document)) {
    const stateEnd = state + assignmentBytes(document), firstTopicsEnd = open(state, stateEnd);
    enterSlot(0, document, state, sweep);
    for (let steps: u32; (steps = min(tokensLeftIn(0), <u32>MOST_STEPS / 2));) {
      const token = load<u32>(fieldsOf(0), TOKEN_AT);
      fetchLists(token, token + (steps << 2), 4);
      sampleSlots(1, steps);
    }
    if (tokenCountOf(document) * 3 > stride) {
      copyBytes(slotRow(1, STATES), scratchRow(STATES), stride << 4);
      copyBytes(slotRow(1, CELLS), scratchRow(CELLS), (stride + 1) << 3);
    } else {
      reset(scratchRow(FIRST_TOPICS), firstTopicsEnd);
      reset(state, stateEnd);
    }
  }
}

/** How far the point lies into the weight that `scan` last found. */
let pointLeft: f32 = 0;

/** The index of the weight, among some that lie `step` apart, in which a point falls. */
@inline function scan(weights: usize, step: usize, count: u32, point: f32): u32 {
  let index: u32 = 0;
  for (let weight: f32; index + 1 < count && point >= (weight = load<f32>(weights)); index++) {
    point -= weight;
    weights += step;
  }
  pointLeft = point;
  return index;
}

/** The topic at a point along all factors. If the word goes on, its list gets that topic. */
export function drawByFactor(token: u32, point: f32): u32 {
  const first = scan(scratchRow(BLOCKS), 4, blockCount(), point) << blockBits;
  const count = min(<u32>1 << blockBits, topicCount - first);
  const topic = first + scan(cellOf(scratchRow(CELLS), first), 8, count, pointLeft);
  if (!following(token)) return topic;

  const fields = fieldsOf(0), copy = fields + COPY_HEADER, list = listOf(wordOf(token));
  const hasCopy = load<u32>(fields, HAS_COPY);
  if (hasTopic(hasCopy ? copy : list, topic)) return topic;
  if (!hasCopy) copyList(list, copy);
  store<u32>(fields, 1, HAS_COPY);
  appendToList(copy, topic);
  return topic;
}

/** Stores a cell whole, with no own change. */
@inline function forget(cell: usize): void {
  store<u64>(cell, load<u32>(cell));
}

/** Forgets the document's own changes to a word, after the last of its tokens. */
export function endRun(): void {
  const fields = fieldsOf(0), cells = scratchRow(CELLS), length = load<u32>(fields, RUN_LENGTH);
  store<u32>(fields, 0, RUN_LENGTH);
  store<u32>(fields, 0, HAS_COPY);
  if (length < stride) {
    for (let at = scratchRow(RUN), end = at + (length << 2); at < end; at += 4) {
      forget(cellOf(cells, load<u16>(at)));
      forget(cellOf(cells, load<u16>(at, 2)));
    }
  } else for (let topic: u32 = 0; topic < topicCount; topic++) forget(cellOf(cells, topic));
}
