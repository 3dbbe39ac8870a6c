// A sweep of dense collapsed Gibbs sampling. This keeps the slots filled with documents, and
// engine/unrolled/cgs_dense.ts samples their tokens.

import { CUMULATIVE, DENSE_SLOTS, FACTORS, MOST_STEPS, OWN, STATES, TOKENS_LEFT } from "../slots";
import { assignmentBytes, endOf } from "./documents";
import { beta, fieldsOf, rowBytes, slotRow } from "./layout";
import { enterSlot, sampleSlots, streamOf, tokensLeftIn, writeConstants } from "./slots";
import { addInteger, clearRow, copyBytes, toFloat } from "./vectors";
import { factorsAt, othersAt, storeStates } from "./weights";

function open(slot: u32, assignment: usize, end: usize): void {
  const tally = slotRow(slot, CUMULATIVE), states = slotRow(slot, STATES);
  const factors = slotRow(slot, FACTORS);
  clearRow(tally);
  for (; assignment < end; assignment += 2) addInteger(tally + (<u32>load<u16>(assignment) << 2), 1);
  for (let at: usize = 0; at < rowBytes(); at += 16) {
    const counts = toFloat(v128.load(tally + at)), others = othersAt(at, counts);
    v128.store(factors + at, factorsAt(at, counts, others));
    storeStates(states, at, counts, others);
  }
}

/** Moves a document to a free slot, so that those in use stay the first. */
function move(from: u32, to: u32): void {
  store<u32>(streamOf(to), load<u32>(streamOf(from)));
  copyBytes(fieldsOf(from), fieldsOf(to), fieldsOf(1) - fieldsOf(0));
}

export function sweepCgsDense(document: usize, end: usize, state: usize, sweep: u32): void {
  writeConstants();
  let slots: u32 = 0;
  for (let next = document; slots < <u32>DENSE_SLOTS && next < end; slots++, next = endOf(next)) {
    for (let at: usize = 0; at < rowBytes(); at += 16) {
      v128.store(slotRow(slots, OWN) + at, v128.load32_splat(beta));
    }
    store<u32>(fieldsOf(slots), 0, TOKENS_LEFT);
  }
  while (true) {
    for (let slot = <i32>slots - 1; slot >= 0; slot--) {
      if (tokensLeftIn(slot)) continue;
      if (document < end) {
        enterSlot(slot, document, state, sweep);
        open(slot, state, state += assignmentBytes(document));
        document = endOf(document);
      } else if (<u32>slot < --slots) move(slots, slot);
    }
    if (!slots) return;
    let steps = <u32>MOST_STEPS;
    for (let slot: u32 = 0; slot < slots; slot++) steps = min(steps, tokensLeftIn(slot));
    sampleSlots(slots, steps);
  }
}
