// Collapsed Gibbs sampling over every topic: take a token's assignment out of the counts, weigh
// the topics as weights.ts gives, draw one, and add it.
//
// Each token waits on the one before it, so one document leaves the core mostly idle. Documents are
// independent within a round, so several take turns, a token each, in a ring of slots.

import {
  assignmentBytes, endOf, endsRun, firstToken, following, keyOf, wordOf,
} from "./documents";
import { alpha, beta, rowBytes, scratchRow } from "./layout";
import { logMove } from "./moves";
import { advance, openStream, uniform } from "./random";
import { addInteger, countBelow, laneTargets, toFloat, topicAt, zero } from "./vectors";
import { factorsAt, othersAt } from "./weights";
import { rowOf } from "./word_counts";

const SLOTS: u32 = 4;

/** A document in progress. Blocks of four topics follow it, each of four vectors. */
@unmanaged class Slot {
  random: u64;
  token: usize;
  end: usize;
  assignment: usize;
  next: Slot;
}

const BLOCK: usize = 64;
const FACTORS: usize = 32;
/** The document's changes to the counts of the word in hand, which no other document sees. */
const OWN: usize = 48;
const COUNTS: usize = 64;
const OTHERS: usize = 80;

@inline function cellOf(slot: Slot, topic: u32): usize {
  return changetype<usize>(slot) + ((topic & ~3) << 4) + ((topic & 3) << 2);
}

@inline function changeCount(cell: usize, topic: u32, change: i32): void {
  const count = <f32>addInteger(cell + COUNTS, change);
  const factor = (count + load<f32>(alpha + (topic << 2))) / (count + load<f32>(cell, OTHERS));
  store<f32>(cell, factor, FACTORS);
}

@inline function takeOut(slot: Slot, assignment: usize): void {
  const topic = <u32>load<u16>(assignment), cell = cellOf(slot, topic);
  changeCount(cell, topic, -1);
  addInteger(cell + OWN, -1);
}

@inline function clearOwn(slot: Slot): void {
  let block = changetype<usize>(slot);
  const end = block + (rowBytes() << 2);
  do v128.store(block, zero(), OWN); while ((block += BLOCK) < end);
}

function open(slot: Slot, document: usize, state: usize, sweep: u32): void {
  slot.random = openStream(sweep, keyOf(document));
  slot.token = firstToken(document);
  slot.end = endOf(document);
  slot.assignment = state;
  const first = changetype<usize>(slot);
  for (let at: usize = 0; at < rowBytes(); at += 16) {
    v128.store(first + (at << 2), zero(), COUNTS);
    v128.store(first + (at << 2), zero(), OWN);
  }
  for (let at = state, end = state + assignmentBytes(document); at < end; at += 2) {
    addInteger(cellOf(slot, load<u16>(at)) + COUNTS, 1);
  }
  for (let at: usize = 0; at < rowBytes(); at += 16) {
    const block = first + (at << 2);
    const counts = toFloat(v128.load(block, COUNTS)), others = othersAt(at, counts);
    v128.store(block, others, OTHERS);
    v128.store(block, factorsAt(at, counts, others), FACTORS);
  }
  takeOut(slot, state);
}

/** Samples around the ring until a document ends, and returns its slot. */
function sample(slot: Slot): Slot {
  const betas = v128.load32_splat(beta);
  const cumulative = scratchRow(0), cumulativeEnd = cumulative + rowBytes();
  while (true) {
    const token = load<u32>(slot.token), word = wordOf(token);

    let row = rowOf(word), block = changetype<usize>(slot), out = cumulative, sums = zero();
    do {
      const counts = toFloat(i32x4.add(v128.load(row), v128.load(block, OWN)));
      sums = f32x4.add(sums, f32x4.mul(f32x4.add(counts, betas), v128.load(block, FACTORS)));
      v128.store(out, sums);
      row += 16;
      block += BLOCK;
    } while ((out += 16) < cumulativeEnd);

    const random = slot.random = advance(slot.random);
    const to = topicAt(countBelow(cumulative, cumulativeEnd, laneTargets(sums, uniform(random))));

    const assignment = slot.assignment, from = <u32>load<u16>(assignment);
    store<u16>(assignment, to);
    logMove(word, from, to);
    if ((slot.token += 4) == slot.end) return slot;

    const cell = cellOf(slot, to), wordGoesOn = <i32>(following(token) != 0);
    changeCount(cell, to, 1);
    addInteger(cell + OWN, wordGoesOn);
    const oldCell = cellOf(slot, from);
    store<i32>(oldCell, load<i32>(oldCell, OWN) & -wordGoesOn, OWN);
    if (endsRun(token)) clearOwn(slot);

    // Taking the next token out now lets these stores land before the slot's vectors are loaded.
    takeOut(slot, slot.assignment = assignment + 2);
    slot = slot.next;
  }
}

export function sweepCgsDense(document: usize, end: usize, state: usize, sweep: u32): void {
  const first = changetype<Slot>(scratchRow(1));
  let slot = first;
  for (let index: u32 = 0; index < SLOTS && document < end; index++) {
    slot = slot.next = changetype<Slot>(scratchRow(1 + 4 * index));
    open(slot, document, state, sweep);
    state += assignmentBytes(document);
    document = endOf(document);
  }
  slot.next = first;

  while (true) {
    slot = sample(slot.next);
    if (document < end) {
      open(slot, document, state, sweep);
      state += assignmentBytes(document);
      document = endOf(document);
    } else {
      if (slot.next == slot) return;
      let before = slot;
      while (before.next != slot) before = before.next;
      before.next = slot.next;
    }
  }
}
