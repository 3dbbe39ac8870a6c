// What priors and perplexity are worked out from. Every result is a sum of whole numbers, so it does
// not depend on how documents and words are shared out.

import {
  assignmentBytes, endOf, firstToken, keyOf, nextCvb0State, runLength, tokenCountOf, wordOf,
} from "./documents";
import {
  alpha, beta, histograms, isSparse, responsibilityBytes, rowBytes, scratchRow, topicCount,
} from "./layout";
import { stopIfAborted } from "./moves";
import { advance, DOCUMENT_ROUNDING_STREAMS, openStream, uniform, WORD_ROUNDING_STREAMS } from "./random";
import { accumulate, addInteger, clearRow, toFloat, zero } from "./vectors";
import { othersAt } from "./weights";
import { readWord, weighWord } from "./word_counts";
import { countAt, listOf, middleOf, sizeOf } from "./word_lists";

/** Log-likelihoods are rounded to this many parts of a nat for each document. */
const LIKELIHOOD_UNIT: f64 = 4096;

@inline function nextState(document: usize, state: usize): usize {
  return responsibilityBytes ? nextCvb0State(document, state) : state + assignmentBytes(document);
}

/** A row with the document's topic counts, as floats. */
function documentCounts(document: usize, state: usize): usize {
  stopIfAborted();
  if (responsibilityBytes) return state;
  const counts = scratchRow(0);
  clearRow(counts);
  for (let at = state, end = state + assignmentBytes(document); at < end; at += 2) {
    addInteger(counts + (<u32>load<u16>(at) << 2), 1);
  }
  for (let at = counts; at < counts + rowBytes(); at += 16) v128.store(at, toFloat(v128.load(at)));
  return counts;
}

/** The log-likelihood of some documents' tokens under the smoothed counts, in LIKELIHOOD_UNITs. */
export function likelihood(document: usize, end: usize, state: usize): f64 {
  const factors = scratchRow(1);
  const alphaSum = accumulate(alpha, scratchRow(2));
  let sum: f64 = 0;
  for (; document < end; state = nextState(document, state), document = endOf(document)) {
    const counts = documentCounts(document, state);
    for (let at: usize = 0; at < rowBytes(); at += 16) {
      const smoothed = f32x4.add(f32x4.pmax(v128.load(counts + at), zero()), v128.load(alpha + at));
      v128.store(factors + at, f32x4.div(smoothed, othersAt(at, zero())));
    }
    const unseen = accumulate(factors, scratchRow(2)) * load<f32>(beta);
    const length = <f64>tokenCountOf(document);
    // Multiplying the words that occur once saves most of the logarithms.
    let nats = -length * Math.log(length + alphaSum), product: f64 = 1;
    for (let token = firstToken(document), last = endOf(document); token < last;) {
      const count = runLength(token);
      const weight = <f64>(weighWord(wordOf(load<u32>(token)), factors) + unseen);
      token += count << 2;
      if (count > 1) nats += <f64>count * Math.log(weight);
      else if ((product *= weight) < 1e-200 || product > 1e200) {
        nats += Math.log(product);
        product = 1;
      }
    }
    sum += nearest((nats + Math.log(product)) * LIKELIHOOD_UNIT);
  }
  return sum;
}

/** Counts below 32 have a bin each; above, a doubling has 16. engine/priors.ts reverses this. */
@inline function tally(column: u32, count: i32): void {
  const coarse = (reinterpret<u32>(<f32>count) >> 19) - (130 << 4);
  const bin = select<u32>(count, coarse, count < 32);
  addInteger(histograms + ((bin * (topicCount + 2) + column) << 2), 1);
}

/** Tallies a row, rounding fractional counts at random. A `step` of 0 keeps to one column. */
@inline function tallyRow(counts: usize, column: u32, step: u32, random: u64): void {
  for (let at: usize = 0; at < rowBytes(); at += 16) {
    const present = f32x4.gt(v128.load(counts + at), zero());
    for (let lanes = i32x4.bitmask(present); lanes; lanes &= lanes - 1) {
      const topic = (at >> 2) + ctz(lanes), count = load<f32>(counts + (topic << 2));
      const whole = <i32>count;
      const rounded = whole + <i32>(uniform(random = advance(random)) < count - <f32>whole);
      tally(column + topic * step, rounded);
    }
  }
}

/** Tallies documents' counts in a column for each topic, and their lengths in the next column. */
export function tallyDocuments(document: usize, end: usize, state: usize, sweep: u32): void {
  for (; document < end; state = nextState(document, state), document = endOf(document)) {
    const random = openStream(DOCUMENT_ROUNDING_STREAMS + sweep, keyOf(document));
    tallyRow(documentCounts(document, state), 0, 1, random);
    tally(topicCount, tokenCountOf(document));
  }
}

/** Tallies some words' counts in the last column. */
export function tallyWords(word: u32, end: u32, sweep: u32): void {
  for (; word < end; word++) {
    if (isSparse) {
      const list = listOf(word);
      for (let index: u32 = 0; index < sizeOf(list); index++) {
        tally(topicCount + 1, load<i32>(countAt(middleOf(list), index)));
      }
    } else {
      readWord(word, scratchRow(0));
      tallyRow(scratchRow(0), topicCount + 1, 0, openStream(WORD_ROUNDING_STREAMS + sweep, word));
    }
  }
}

/** Adds some words' counts to their rows in a matrix of floats. */
export function addWordsTo(word: u32, end: u32, matrix: usize): void {
  for (; word < end; word++) {
    readWord(word, scratchRow(0));
    const row = matrix + word * rowBytes();
    for (let at: usize = 0; at < rowBytes(); at += 16) {
      v128.store(row + at, f32x4.add(v128.load(row + at), v128.load(scratchRow(0) + at)));
    }
  }
}
