// A new document's topic counts, by CVB0 with the topics held still. Here the word-topic matrix
// holds each topic's probability of the word, as floats.

import { endOf, firstToken, runLength, tokenCountOf, wordOf } from "./documents";
import { alpha, rowBytes, scratchRow } from "./layout";
import { stopIfAborted } from "./moves";
import { inferPair } from "./unrolled";
import { clearRow, copyRow, sumLanes, zero } from "./vectors";
import { rowOf } from "./word_counts";

function pass(document: usize, pair: usize): void {
  for (let token = firstToken(document), end = endOf(document); token < end; pair += rowBytes()) {
    const count = runLength(token);
    inferPair(pair, rowOf(wordOf(load<u32>(token))), 1, <f32>count);
    token += count << 2;
  }
}

/** Starts every pair from the prior alone, so that no word has the first say. */
function start(document: usize, counts: usize, pair: usize): void {
  clearRow(counts);
  for (let token = firstToken(document); token < endOf(document); pair += rowBytes()) {
    const row = rowOf(wordOf(load<u32>(token))), count = runLength(token);
    token += count << 2;
    let sums = zero();
    for (let at: usize = 0; at < rowBytes(); at += 16) {
      sums = f32x4.add(sums, f32x4.mul(v128.load(alpha + at), v128.load(row + at)));
    }
    const scale = f32x4.div(f32x4.splat(1), sumLanes(sums)), tokens = f32x4.splat(<f32>count);
    for (let at: usize = 0; at < rowBytes(); at += 16) {
      const share = f32x4.mul(f32x4.mul(v128.load(alpha + at), v128.load(row + at)), scale);
      v128.store(pair + at, share);
      v128.store(counts + at, f32x4.add(v128.load(counts + at), f32x4.mul(share, tokens)));
    }
  }
}

/**
 * Writes a row of counts for each document. It stops early when a pass moves no topic's share by
 * more than the tolerance. `pairs` has room for a row for each pair of the longest document.
 */
export function infer(
  document: usize, end: usize, out: usize, pairs: usize, passes: u32, tolerance: f32,
): void {
  const counts = scratchRow(0), before = scratchRow(2);
  for (; document < end; out += rowBytes(), document = endOf(document)) {
    start(document, counts, pairs);
    const limit = f32x4.splat(tolerance * <f32>tokenCountOf(document));
    for (let left = passes, moved = true; left && moved; left--) {
      stopIfAborted();
      copyRow(counts, before);
      pass(document, pairs);
      moved = false;
      for (let at: usize = 0; at < rowBytes(); at += 16) {
        const change = f32x4.abs(f32x4.sub(v128.load(counts + at), v128.load(before + at)));
        if (v128.any_true(f32x4.gt(change, limit))) moved = true;
      }
    }
    copyRow(counts, out);
  }
}
