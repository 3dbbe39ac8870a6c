// Sizes and addresses, fixed when a worker makes its instance. engine/layout.ts works them out and
// says what each region holds.

import { FIELDS, SLOT_ROWS } from "../slots";

export declare const topicCount: u32;
export declare const stride: u32;
export declare const vocabularySize: u32;
export declare const seed: f64;
export declare const worker: u32;
export declare const isSparse: bool;
export declare const blockBits: u32;
export declare const responsibilityBytes: u32;
export declare const moveBytes: u32;
export declare const chunkBytes: u32;

export declare const abortFlag: usize;
export declare const chunkCounter: usize;
export declare const chunks: usize;
export declare const owners: usize;
export declare const alpha: usize;
export declare const beta: usize;
export declare const topicTotals: usize;
export declare const rankTotals: usize;
export declare const wordTopic: usize;
export declare const wordUnits: usize;
export declare const wordLists: usize;
export declare const topicOfRank: usize;
export declare const dither: usize;
export declare const stickLengths: usize;

// Each worker has its own of these.
export declare const tails: usize;
export declare const totalChanges: usize;
export declare const roundTotals: usize;
export declare const histograms: usize;
export declare const notes: usize;
export declare const scratch: usize;

/** Topic totals are 64-bit integers in this unit, so that they add up alike in any order. */
export const TOTAL_UNIT: i64 = 1 << 14;

/** The bytes of one 32-bit number for each topic, padded to whole vectors. */
@inline export function rowBytes(): usize {
  return stride << 2;
}

/** One of the worker's scratch rows, which follow a header. 64 spare bytes lie before and after each. */
@inline export function scratchRow(index: u32): usize {
  return scratch + 256 + index * (rowBytes() + 64);
}

/** One of the scratch rows of a CGS slot. */
@inline export function slotRow(slot: u32, row: u32): usize {
  return scratchRow(slot * SLOT_ROWS + row);
}

@inline export function fieldsOf(slot: u32): usize {
  return slotRow(slot, FIELDS);
}
