// What dense and sparse CGS both do with their slots, around the loop in engine/unrolled/cgs.ts.

import {
  ASSIGNMENT_AT, BETAS, MIX_1, MIX_2, ONE, STEP, STREAMS, TO_UNIT, TOKEN_AT, TOKENS_LEFT,
} from "../slots";
import { firstToken, keyOf, tokenCountOf } from "./documents";
import { beta, fieldsOf, notes, scratch } from "./layout";
import { logMoves } from "./moves";
import { openStream } from "./random";
import { sample1, sample2, sample3, sample4 } from "./unrolled";

export function writeConstants(): void {
  v128.store(scratch + BETAS, v128.load32_splat(beta));
  v128.store(scratch + ONE, f32x4(1, 1, 0, 0));
  v128.store(scratch + STEP, i32x4.splat(0x9e3779b9));
  v128.store(scratch + MIX_1, i32x4.splat(0x21f0aaad));
  v128.store(scratch + MIX_2, i32x4.splat(0x735a2d97));
  v128.store(scratch + TO_UNIT, f32x4.splat(1.0 / 16777216.0));
}

@inline export function streamOf(slot: u32): usize {
  return scratch + STREAMS + (slot << 2);
}

@inline export function tokensLeftIn(slot: u32): u32 {
  return load<u32>(fieldsOf(slot), TOKENS_LEFT);
}

/** Puts a slot at a document's first token. */
@inline export function enterSlot(slot: u32, document: usize, state: usize, sweep: u32): void {
  const fields = fieldsOf(slot);
  store<u32>(streamOf(slot), <u32>openStream(sweep, keyOf(document)));
  store<u32>(fields, firstToken(document), TOKEN_AT);
  store<u32>(fields, state, ASSIGNMENT_AT);
  store<u32>(fields, tokenCountOf(document), TOKENS_LEFT);
}

/** Samples so many tokens in each of the first slots, and logs the moves. */
@inline export function sampleSlots(slots: u32, steps: u32): void {
  let end: usize;
  if (slots == 4) end = sample4(steps, notes);
  else if (slots == 3) end = sample3(steps, notes);
  else if (slots == 2) end = sample2(steps, notes);
  else end = sample1(steps, notes);
  logMoves(notes, end);

  const taken = i32x4.mul(i32x4.splat(steps), i32x4(4, 2, -1, 0));
  for (let slot: u32 = 0; slot < slots; slot++) {
    v128.store(fieldsOf(slot), i32x4.add(v128.load(fieldsOf(slot)), taken));
  }
}
