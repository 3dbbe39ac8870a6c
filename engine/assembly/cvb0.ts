// CVB0. For each pair of a document and a word, take one token's responsibility out of the counts,
// weigh the topics as weights.ts gives, keep the shares as the new responsibility, and add the
// change times the pair's count.

import { recount } from "./cvb0_start";
import {
  endOf, firstToken, keyOf, nextCvb0State, pairBytes, responsibilitiesOf, restsOf, runLength,
  wordOf,
} from "./documents";
import { alpha, beta, moveBytes, responsibilityBytes, rowBytes, scratchRow } from "./layout";
import { stopIfAborted, tailFor } from "./moves";
import { changeTotals, ditherFor, ditherKey, loadFour, quantise, storeFour } from "./responsibilities";
import { sumLanes, toFloat, zero } from "./vectors";
import { othersAt } from "./weights";
import { rowOf, unitOf } from "./word_counts";

// A document's counts are floats, so they are summed afresh this often.
const RECOUNT_EVERY: u32 = 32;

// A pair whose shares all moved by less than this has settled, and rests for some sweeps.
const SETTLED: f32 = 1.0 / 256;
const SHORT_REST: u32 = 2;
const LONG_REST: u32 = 6;

/** Updates one pair, and returns the largest change in one of its shares. */
@inline function update(
  pair: usize, word: u32, count: u32, counts: usize, noise: usize, bytes: u32,
): f32 {
  const others = scratchRow(0), weights = scratchRow(1), row = rowOf(word), end = rowBytes();
  const unit = unitOf(word), perUnit = f32x4.splat(1 / unit);
  // The word's part stays in its row's unit, which the division by the sum takes out.
  const betas = f32x4.splat(load<f32>(beta) * unit);

  let sums = zero(), at: usize = 0, address = pair;
  do {
    const own = loadFour(address, bytes);
    const rest = f32x4.sub(v128.load(counts + at), f32x4.mul(toFloat(own), perUnit));
    const inDocument = f32x4.pmax(rest, zero());
    const inWord = f32x4.add(toFloat(i32x4.sub(v128.load(row + at), own)), betas);
    const weight = f32x4.div(
      f32x4.mul(f32x4.add(inDocument, v128.load(alpha + at)), inWord),
      f32x4.add(inDocument, v128.load(others + at)),
    );
    v128.store(weights + at, weight);
    sums = f32x4.add(sums, weight);
    address += bytes << 2;
  } while ((at += 16) < end);

  const toUnits = f32x4.div(f32x4.splat(unit), sumLanes(sums));
  const toTokens = f32x4.mul(f32x4.splat(<f32>count), perUnit);
  const tail = tailFor(word), move = load<u32>(tail);
  let largest = zero(), logged = move + 8;
  at = 0;
  do {
    const units = quantise(f32x4.mul(v128.load(weights + at), toUnits), noise + at);
    const change = i32x4.sub(units, loadFour(pair, bytes));
    storeFour(pair, units, bytes);
    storeFour(logged, change, 2);
    v128.store(counts + at, f32x4.add(v128.load(counts + at), f32x4.mul(toFloat(change), toTokens)));
    largest = i32x4.max_s(largest, i32x4.abs(change));
    pair += bytes << 2;
    logged += 8;
  } while ((at += 16) < end);

  largest = i32x4.max_s(largest, v128.shuffle<i32>(largest, largest, 2, 3, 0, 1));
  const most = max(i32x4.extract_lane(largest, 0), i32x4.extract_lane(largest, 1));
  store<u32>(move, word);
  store<u32>(move, count, 4);
  store<u32>(tail, move + select<u32>(moveBytes, 0, most != 0));
  return <f32>most * f32x4.extract_lane(perUnit, 0);
}

@inline function updateDocument(document: usize, state: usize, bytes: u32): void {
  const key = ditherKey(document), end = endOf(document), step = pairBytes();
  let pair = responsibilitiesOf(document, state), rest = restsOf(state);
  for (let token = firstToken(document); token < end; pair += step, rest++) {
    const word = wordOf(load<u32>(token)), count = runLength(token), resting = load<u8>(rest);
    token += count << 2;
    if (resting) {
      store<u8>(rest, resting - 1);
      continue;
    }
    const change = update(pair, word, count, state, ditherFor(key, word), bytes) * <f32>count;
    store<u8>(rest, select<u32>(select<u32>(LONG_REST, SHORT_REST, change < SETTLED / 4), 0, change < SETTLED));
  }
}

function updateWide(document: usize, state: usize): void {
  updateDocument(document, state, 2);
}

function updateNarrow(document: usize, state: usize): void {
  updateDocument(document, state, 1);
}

export function sweepCvb0(document: usize, end: usize, state: usize, sweep: u32): void {
  for (; document < end; state = nextCvb0State(document, state), document = endOf(document)) {
    stopIfAborted();
    changeTotals(state, -1);
    for (let at: usize = 0; at < rowBytes(); at += 16) {
      v128.store(scratchRow(0) + at, othersAt(at, v128.load(state + at)));
    }
    if (responsibilityBytes == 2) updateWide(document, state);
    else updateNarrow(document, state);
    if ((sweep + keyOf(document)) % RECOUNT_EVERY == 0) recount(document, state, false);
    changeTotals(state, 1);
  }
}
