// Recognises runs of words by their hashes, so that a model need not hold their text.

import { mix } from "../../internal/random.ts";
import type { RunHashes } from "../corpus.ts";
import { type Block, NUMBER } from "../storage/block.ts";
import { hashOf } from "../tokenize/form_table.ts";

/** Stands for any masked token among words. */
export const BOILERPLATE = "\0boilerplate";
/** A longer run is known by its parts of this many tokens, so that a piece of it is found too. */
export const WINDOW = 8;
/** No run is shorter. */
export const MIN_RUN = 4;
/** A name, a date or a ticket number within a run has up to this many tokens. */
export const MAX_GAP = 2;
/**
 * One word in this many passes for the next of a run. That is few enough to end a search soon, and
 * too many to spell a run out by trying the words of a dictionary.
 */
const SLOTS_PER_PREFIX = 12;

/** A word's hash, in 27 bits. Saved models depend on it. */
export function wordHash(word: string): number {
  return mix(hashOf(word, 0, word.length)) >>> 5;
}

/** The hash of a run with one more word. That of no words is 0. Saved models depend on it. */
export function extendHash(run: number, word: number): number {
  return mix(Math.imul(run, 31) + word + 1);
}

/** What a model keeps of some runs, or undefined if there are none. */
export function hashRuns(runs: readonly (readonly string[])[]): RunHashes | undefined {
  if (runs.length === 0) return undefined;
  const windows = new Set<number>();
  const prefixes = new Set<number>();
  for (const run of runs) {
    for (let start = 0; start <= Math.max(run.length - WINDOW, 0); start++) {
      let hash = 0;
      for (const word of run.slice(start, start + WINDOW)) {
        hash = extendHash(hash, wordHash(word));
        prefixes.add(hash);
      }
      windows.add(hash);
    }
  }
  const slots = SLOTS_PER_PREFIX * prefixes.size;
  const sorted = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);
  return {
    windows: sorted([...windows]),
    slots,
    prefixes: sorted([...prefixes].map((hash) => hash % slots)),
  };
}

/**
 * Gives a function that replaces each token of a run by `mask`, and leaves those in its gaps.
 *
 * @param hashes The hash of each token's word. A number past its end is that length plus a hash.
 * @param onMask Told of each token that goes, in order, with its place and its document's end.
 */
export function runMasker(
  runs: RunHashes,
  hashes: Uint32Array,
  mask: number,
  onMask?: (number: number, index: number, end: number) => void,
): (block: Block) => void {
  const { slots } = runs;
  const windows = new Set(runs.windows);
  const isPrefix = new Uint8Array(slots);
  for (const slot of runs.prefixes) isPrefix[slot] = 1;
  const hashOfToken = (token: number): number => {
    const number = token & NUMBER;
    return number < hashes.length ? hashes[number] : number - hashes.length;
  };

  /** A bit for each token from `at` on that is in a run, if it comes after `length` words. */
  function search(
    tokens: Uint32Array,
    at: number,
    end: number,
    run: number,
    length: number,
  ): number {
    const hash = extendHash(run, hashOfToken(tokens[at]));
    if (isPrefix[hash % slots] === 0) return 0;
    let bits = Number(length + 1 >= MIN_RUN && windows.has(hash));
    if (length + 1 === WINDOW) return bits;
    for (let next = at + 1; next < end && next <= at + 1 + MAX_GAP; next++) {
      // Where a word comes twice, the first is the run's.
      let first = at + 1;
      while (hashOfToken(tokens[first]) !== hashOfToken(tokens[next])) first++;
      const later = first === next ? search(tokens, next, end, hash, length + 1) : 0;
      if (later !== 0) bits |= later << next - at | 1;
    }
    return bits;
  }

  return ({ tokens, ends }) => {
    let index = 0;
    for (const end of ends) {
      for (let ahead = 0; index < end; index++) {
        ahead = ahead >> 1 | search(tokens, index, end, 0, 0);
        if ((ahead & 1) === 0) continue;
        onMask?.(tokens[index] & NUMBER, index, end);
        tokens[index] = mask;
      }
    }
  };
}
