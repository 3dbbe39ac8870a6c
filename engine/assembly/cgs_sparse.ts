// Collapsed Gibbs sampling for many topics. The weight in weights.ts is split in two:
//
//   factor[k] * wordTopic[w, k]  +  factor[k] * beta
//
// The first part needs only the topics in the word's list. The second is kept as a running sum, and
// is searched only when a draw lands in it. The draw is as exact as the dense one.

import {
  assignmentBytes, endOf, firstToken, following, keyOf, wordOf,
} from "./documents";
import { alpha, beta, roundTotals, rowBytes, scratchRow } from "./layout";
import { logMove } from "./moves";
import { advance, openStream, uniform } from "./random";
import {
  accumulate, addInteger, drawTopic, runningSums, toFloat, zero,
} from "./vectors";
import { betaSum, factorsAt, othersAt } from "./weights";
import {
  addToList, copyList, countsOf, FETCHED_TOGETHER, fetchLists, labelOf, labelsOf, listOf, sizeOf,
} from "./word_lists";

// Scratch rows. Between documents they describe a document with no tokens, so that a short document
// costs nothing for the topics that it does not use.
const FACTORS: u32 = 0;
const COUNTS: u32 = 1;
const OTHERS: u32 = 2;
const CUMULATIVE: u32 = 3;
const EMPTY_FACTORS: u32 = 4;
const EMPTY_OTHERS: u32 = 5;
/** The topics that the document came with. */
const FIRST_TOPICS: u32 = 6;
/** A copy of the word's list with the document's changes, while more tokens of the word follow. */
const OWN_LIST: u32 = 7;
const OWN_LABELS: u32 = 8;
const OWN_COUNTS: u32 = 9;

let emptyFactorSum: f64 = 0;
let firstTopicsEnd: usize = 0;

/** Sets the scratch rows up for a round. */
export function prepareCgsSparse(): void {
  memory.fill(scratchRow(0) - 16, 0, scratchRow(OWN_COUNTS + 1) - scratchRow(0));
  for (let at: usize = 0; at < rowBytes(); at += 16) {
    const others = othersAt(at, zero()), factors = factorsAt(at, zero(), others);
    v128.store(scratchRow(OTHERS) + at, others);
    v128.store(scratchRow(EMPTY_OTHERS) + at, others);
    v128.store(scratchRow(FACTORS) + at, factors);
    v128.store(scratchRow(EMPTY_FACTORS) + at, factors);
  }
  emptyFactorSum = accumulate(scratchRow(FACTORS), scratchRow(CUMULATIVE));
  store<u32>(scratchRow(OWN_LIST), scratchRow(OWN_LABELS));
  store<u32>(scratchRow(OWN_LIST), scratchRow(OWN_COUNTS), 4);
}

/** Changes the document's count of a topic, and returns the change in the sum of factors. */
@inline function changeCount(topic: u32, change: i32): f64 {
  const at = topic << 2;
  const count = <f32>addInteger(scratchRow(COUNTS) + at, change);
  const factor = (count + load<f32>(alpha + at)) / (count + load<f32>(scratchRow(OTHERS) + at));
  const old = load<f32>(scratchRow(FACTORS) + at);
  store<f32>(scratchRow(FACTORS) + at, factor);
  return <f64>factor - <f64>old;
}

/** Counts a document's assignments, and returns the sum of its factors. */
function open(state: usize, end: usize): f64 {
  let last = scratchRow(FIRST_TOPICS);
  for (let at = state; at < end; at += 2) {
    const topic = <u32>load<u16>(at);
    store<u16>(last, topic);
    last += <u32>(addInteger(scratchRow(COUNTS) + (topic << 2), 1) == 1) << 1;
  }
  firstTopicsEnd = last;
  let sum = emptyFactorSum;
  for (let at = scratchRow(FIRST_TOPICS); at < last; at += 2) {
    const topic = <u32>load<u16>(at), count = <f32>load<i32>(scratchRow(COUNTS) + (topic << 2));
    const others = load<f32>(roundTotals + (topic << 2)) - count;
    store<f32>(scratchRow(OTHERS) + (topic << 2), select<f32>(others, 0, others > 0) + betaSum());
    sum += changeCount(topic, 0);
  }
  return sum;
}

@inline function reset(topic: u32): void {
  const at = topic << 2;
  store<i32>(scratchRow(COUNTS) + at, 0);
  store<f32>(scratchRow(FACTORS) + at, load<f32>(scratchRow(EMPTY_FACTORS) + at));
  store<f32>(scratchRow(OTHERS) + at, load<f32>(scratchRow(EMPTY_OTHERS) + at));
}

function drawByFactor(random: u64): u32 {
  accumulate(scratchRow(FACTORS), scratchRow(CUMULATIVE));
  return drawTopic(scratchRow(CUMULATIVE), uniform(random));
}

/**
 * Finds, by halving, the first of a lane's cumulative sums that reaches the target, which is stored
 * just before them.
 */
@inline function searchLane(first: usize, length: u32): usize {
  const target = load<i32>(first - 16);
  for (let half: u32; (half = length >> 1); length -= half) {
    first += (half << 4) & ((load<i32>(first + (half << 4) - 16) - target) >> 31);
  }
  return first;
}

function sample(document: usize, state: usize, sweep: u32): void {
  const factorByLabel = scratchRow(FACTORS) - 4, cumulative = scratchRow(CUMULATIVE);
  const stateEnd = state + assignmentBytes(document);
  let factorSum = open(state, stateEnd);
  let random = openStream(sweep, keyOf(document));
  let address = firstToken(document), fetched = address, list: usize = 0;

  for (let assignment = state; assignment < stateEnd; assignment += 2, address += 4) {
    if (address == fetched) {
      fetched = min(address + 4 * FETCHED_TOGETHER, endOf(document));
      fetchLists(address, fetched, 4);
    }
    const token = load<u32>(address), word = wordOf(token), from = <u32>load<u16>(assignment);
    if (!list) list = listOf(word);
    factorSum += changeCount(from, -1);

    const ownLabel = i32x4.splat(labelOf(from));
    const cumulativeEnd = cumulative + (sizeOf(list) << 2);
    let labels = labelsOf(list), counts = countsOf(list), out = cumulative, sums = zero();
    do {
      const four = load<u64>(labels), low = <u32>four, high = <u32>(four >> 32);
      let factors = v128.load32_splat(factorByLabel + (low & 0xffff));
      factors = v128.load32_lane(factorByLabel + (low >> 16), factors, 1);
      factors = v128.load32_lane(factorByLabel + (high & 0xffff), factors, 2);
      factors = v128.load32_lane(factorByLabel + (high >> 16), factors, 3);
      // A true comparison is -1, which takes the token out.
      const without = i32x4.add(v128.load(counts), i32x4.eq(v128.load16x4_u(labels), ownLabel));
      sums = f32x4.add(sums, f32x4.mul(toFloat(without), factors));
      v128.store(out, sums);
      labels += 8;
      counts += 16;
    } while ((out += 16) < cumulativeEnd);

    const through = runningSums(sums);
    const total = f32x4.extract_lane(through, 3) + <f32>factorSum * load<f32>(beta);
    const point = f32x4.splat(uniform(random = advance(random)) * total);
    const lane = <u32>popcnt(i32x4.bitmask(f32x4.ge(point, through)));
    let to: u32;
    if (lane < 4) {
      v128.store(cumulative - 16, f32x4.sub(point, f32x4.sub(through, sums)));
      const index = <u32>(searchLane(cumulative + (lane << 2), <u32>(out - cumulative) >> 4) - cumulative) >> 2;
      // Rounding can point just past the list.
      to = (<u32>load<u16>(labelsOf(list) + (min(index, sizeOf(list) - 1) << 1)) >> 2) - 1;
    } else {
      to = drawByFactor(random = advance(random));
    }

    factorSum += changeCount(to, 1);
    store<u16>(assignment, to);
    logMove(word, from, to);
    if (!following(token)) list = 0;
    else if (to != from) {
      if (list != scratchRow(OWN_LIST)) copyList(list, list = scratchRow(OWN_LIST));
      addToList(list, from, -1);
      addToList(list, to, 1);
    }
  }

  for (let at = scratchRow(FIRST_TOPICS); at < firstTopicsEnd; at += 2) reset(load<u16>(at));
  for (let at = state; at < stateEnd; at += 2) reset(load<u16>(at));
}

export function sweepCgsSparse(document: usize, end: usize, state: usize, sweep: u32): void {
  for (; document < end; state += assignmentBytes(document), document = endOf(document)) {
    sample(document, state, sweep);
  }
}
