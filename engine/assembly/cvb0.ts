// A sweep of CVB0. engine/unrolled/cvb0.ts updates each pair.

import { recount } from "./cvb0_start";
import {
  endOf, firstToken, keyOf, nextCvb0State, pairBytes, responsibilitiesOf, restsOf, runLength,
  wordOf,
} from "./documents";
import { beta, moveBytes, rowBytes, scratchRow } from "./layout";
import { stopIfAborted, tailFor } from "./moves";
import { changeTotals, ditherFor, ditherKey } from "./responsibilities";
import { updatePair } from "./unrolled";
import { copyRow } from "./vectors";
import { othersAt } from "./weights";
import { rowOf, unitOf } from "./word_counts";

// A document's counts are floats, so they are summed afresh this often.
const RECOUNT_EVERY: u32 = 32;

// A pair whose counts changed by less than this in all has settled, and rests for some sweeps.
const SETTLED: f32 = 1.0 / 64;
const SHORT_REST: u32 = 3;
const LONG_REST: u32 = 9;

function updatePairs(document: usize, state: usize): void {
  const key = ditherKey(document), end = endOf(document), step = pairBytes();
  const prior = load<f32>(beta);
  let pair = responsibilitiesOf(document, state), rest = restsOf(state);
  for (let token = firstToken(document); token < end; pair += step, rest++) {
    const word = wordOf(load<u32>(token)), count = runLength(token), resting = load<u8>(rest);
    token += count << 2;
    if (resting) {
      store<u8>(rest, resting - 1);
      continue;
    }
    const unit = unitOf(word), perUnit = <f32>1 / unit, tokensPerUnit = <f32>count * perUnit;
    const tail = tailFor(word), move = load<u32>(tail);
    const units = updatePair(
      pair, rowOf(word), ditherFor(key, word), move + 8, unit, perUnit, prior * unit, tokensPerUnit,
    );
    store<u32>(move, word);
    store<u32>(move, count, 4);
    store<u32>(tail, move + select<u32>(moveBytes, 0, units != 0));
    const moved = <f32>units * tokensPerUnit;
    store<u8>(rest, <u32>(moved < SETTLED) * SHORT_REST + <u32>(moved < SETTLED / 4) * (LONG_REST - SHORT_REST));
  }
}

export function sweepCvb0(document: usize, end: usize, state: usize, sweep: u32): void {
  const counts = scratchRow(0), others = scratchRow(1);
  for (; document < end; state = nextCvb0State(document, state), document = endOf(document)) {
    stopIfAborted();
    copyRow(state, counts);
    for (let at: usize = 0; at < rowBytes(); at += 16) {
      v128.store(others + at, othersAt(at, v128.load(counts + at)));
    }
    updatePairs(document, state);
    if ((sweep + keyOf(document)) % RECOUNT_EVERY == 0) recount(document, state, counts);
    changeTotals(state, counts);
    copyRow(counts, state);
  }
}
