// Collapsed Gibbs sampling over every topic. This keeps up to four documents in slots, and
// engine/unrolled/cgs.ts samples their tokens in step.

import { assignmentBytes, endOf, firstToken, keyOf, tokenCountOf } from "./documents";
import { alpha, beta, notes, rowBytes, scratch, scratchRow } from "./layout";
import { logMoves } from "./moves";
import { openStream } from "./random";
import { sample1, sample2, sample3, sample4 } from "./unrolled";
import { addInteger, clearRow, toFloat } from "./vectors";
import { factorsAt, othersAt } from "./weights";

const SLOTS: u32 = 4;
/** The notes have room for a move from each slot in each of this many steps. */
const MOST_STEPS: u32 = 256;

// The scratch header: vectors with a lane for each slot, and constants.
const STREAMS: usize = 0;
const TOKENS: usize = 16;
const ASSIGNMENTS: usize = 32;
const CONSTANTS: usize = 48;
const TOKENS_LEFT: usize = 144;

// A slot's rows.
const FACTORS: u32 = 0;
/** The document's changes to the counts of the word in hand, which no other document sees. */
const OWN: u32 = 1;
const CUMULATIVE: u32 = 2;
/** Four rows' room, for a vector for each topic: the document's count twice, alpha and "others". */
const CELLS: u32 = 3;
const SLOT_ROWS: u32 = 7;

@inline function rowOf(slot: u32, row: u32): usize {
  return scratchRow(slot * SLOT_ROWS + row);
}

@inline function laneOf(slot: u32): usize {
  return scratch + (slot << 2);
}

function writeConstants(): void {
  const at = scratch + CONSTANTS;
  v128.store(at, v128.load32_splat(beta));
  v128.store(at, f32x4(1, 1, 0, 0), 16);
  // The counter's step, the hash's two multipliers, and the scale from 24 bits to a share.
  v128.store(at, i32x4.splat(0x9e3779b9), 32);
  v128.store(at, i32x4.splat(0x21f0aaad), 48);
  v128.store(at, i32x4.splat(0x735a2d97), 64);
  v128.store(at, f32x4.splat(1.0 / 16777216.0), 80);
}

function open(slot: u32, document: usize, state: usize, sweep: u32): void {
  store<u32>(laneOf(slot), <u32>openStream(sweep, keyOf(document)), STREAMS);
  store<u32>(laneOf(slot), firstToken(document), TOKENS);
  store<u32>(laneOf(slot), state, ASSIGNMENTS);
  store<u32>(laneOf(slot), tokenCountOf(document), TOKENS_LEFT);

  const tally = rowOf(slot, CUMULATIVE), factors = rowOf(slot, FACTORS);
  clearRow(tally);
  for (let at = state, end = state + assignmentBytes(document); at < end; at += 2) {
    addInteger(tally + (<u32>load<u16>(at) << 2), 1);
  }
  for (let at: usize = 0, cell = rowOf(slot, CELLS); at < rowBytes(); at += 16, cell += 64) {
    const counts = toFloat(v128.load(tally + at)), others = othersAt(at, counts);
    v128.store(factors + at, factorsAt(at, counts, others));
    const low = v128.shuffle<f32>(v128.load(alpha + at), others, 0, 4, 1, 5);
    const high = v128.shuffle<f32>(v128.load(alpha + at), others, 2, 6, 3, 7);
    v128.store(cell, v128.shuffle<f32>(counts, low, 0, 0, 4, 5));
    v128.store(cell, v128.shuffle<f32>(counts, low, 1, 1, 6, 7), 16);
    v128.store(cell, v128.shuffle<f32>(counts, high, 2, 2, 4, 5), 32);
    v128.store(cell, v128.shuffle<f32>(counts, high, 3, 3, 6, 7), 48);
  }
}

/** Moves a document to a free slot, so that those in use stay the first. */
function move(from: u32, to: u32): void {
  store<u32>(laneOf(to), load<u32>(laneOf(from), STREAMS), STREAMS);
  store<u32>(laneOf(to), load<u32>(laneOf(from), TOKENS), TOKENS);
  store<u32>(laneOf(to), load<u32>(laneOf(from), ASSIGNMENTS), ASSIGNMENTS);
  store<u32>(laneOf(to), load<u32>(laneOf(from), TOKENS_LEFT), TOKENS_LEFT);
  for (let at = rowOf(0, 0), end = rowOf(1, 0), size = end - at; at < end; at += 16) {
    v128.store(at + to * size, v128.load(at + from * size));
  }
}

/** Samples until a slot's document ends or the notes may be full, and logs the moves. */
function sample(slots: u32): void {
  let steps = MOST_STEPS;
  for (let slot: u32 = 0; slot < slots; slot++) {
    steps = min(steps, load<u32>(laneOf(slot), TOKENS_LEFT));
  }
  let end: usize;
  if (slots == 4) end = sample4(steps, notes);
  else if (slots == 3) end = sample3(steps, notes);
  else if (slots == 2) end = sample2(steps, notes);
  else end = sample1(steps, notes);
  logMoves(notes, end);

  const taken = i32x4.splat(steps);
  v128.store(scratch, i32x4.add(v128.load(scratch, TOKENS), i32x4.shl(taken, 2)), TOKENS);
  v128.store(scratch, i32x4.add(v128.load(scratch, ASSIGNMENTS), i32x4.shl(taken, 1)), ASSIGNMENTS);
  v128.store(scratch, i32x4.sub(v128.load(scratch, TOKENS_LEFT), taken), TOKENS_LEFT);
}

export function sweepCgsDense(document: usize, end: usize, state: usize, sweep: u32): void {
  writeConstants();
  let slots: u32 = 0;
  for (let next = document; slots < SLOTS && next < end; slots++, next = endOf(next)) {
    clearRow(rowOf(slots, OWN));
    store<u32>(laneOf(slots), 0, TOKENS_LEFT);
  }
  while (true) {
    for (let slot = <i32>slots - 1; slot >= 0; slot--) {
      if (load<u32>(laneOf(slot), TOKENS_LEFT)) continue;
      if (document < end) {
        open(slot, document, state, sweep);
        state += assignmentBytes(document);
        document = endOf(document);
      } else if (<u32>slot < --slots) move(slots, slot);
    }
    if (!slots) return;
    sample(slots);
  }
}
