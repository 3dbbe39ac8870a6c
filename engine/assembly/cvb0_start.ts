// The ways to give pairs their responsibilities outside a sweep.

import {
  endOf, firstToken, keyOf, nextCvb0State, pairBytes, responsibilitiesOf,
  runLength, tokenCountOf, wordOf,
} from "./documents";
import { responsibilityBytes, rowBytes, scratchRow, stickLengths, topicCount } from "./layout";
import { stopIfAborted } from "./moves";
import { advance, below, openStream, ORDER_STREAM, permute, START_STREAM, uniform } from "./random";
import {
  changeTotals, countPair, ditherFor, ditherKey, loadFour, logPair, setResponsibility,
} from "./responsibilities";
import { addFloat, clearRow, drawTopic, toFloat } from "./vectors";
import { weighNewToken } from "./weights";
import { unitOf } from "./word_counts";

let random: u64 = 0;

// A Dirichlet draw by stick breaking: break a Beta(1, concentration) share off what is left, give
// it to a topic drawn from the mean, and repeat. Unlike gamma draws, this cannot give 0/0 for tiny
// parameters. The last crumb is left over, for the caller to spread as the mean does.
const CRUMB: f32 = 0.002;

/** Adds a draw to a row and returns the crumb. With no `cumulative`, the mean is uniform. */
@inline function addDirichlet(row: usize, cumulative: usize): f32 {
  let left: f32 = 1, state = random;
  for (let sticks = 64 + 8 * topicCount; sticks && left > CRUMB; sticks--) {
    const piece = left * load<f32>(stickLengths + (below(state = advance(state), 4096) << 2));
    state = advance(state);
    const topic = cumulative ? drawTopic(cumulative, uniform(state)) : below(state, topicCount);
    addFloat(row + (topic << 2), piece);
    left -= piece;
  }
  random = state;
  return left;
}

/** Sums a document's counts afresh from its responsibilities. */
export function recount(document: usize, state: usize, counts: usize): void {
  clearRow(counts);
  let pair = responsibilitiesOf(document, state);
  for (let token = firstToken(document); token < endOf(document); pair += pairBytes()) {
    const count = runLength(token);
    countPair(pair, wordOf(load<u32>(token)), count, counts);
    token += count << 2;
  }
}

/** Adds a document, as its state stands, to the word counts and the topic totals. */
function addDocument(document: usize, state: usize): void {
  let pair = responsibilitiesOf(document, state);
  for (let token = firstToken(document); token < endOf(document); pair += pairBytes()) {
    const count = runLength(token);
    logPair(pair, wordOf(load<u32>(token)), count);
    token += count << 2;
  }
  clearRow(scratchRow(0));
  changeTotals(scratchRow(0), state);
}

function enter(document: usize, state: usize): void {
  recount(document, state, state);
  addDocument(document, state);
}

/** Gives each pair the mean of a draw from Dirichlet(alpha) for each of its tokens. */
export function startCvb0Random(document: usize, end: usize, state: usize): void {
  const sums = scratchRow(0);
  for (; document < end; state = nextCvb0State(document, state), document = endOf(document)) {
    random = openStream(START_STREAM, keyOf(document));
    const key = ditherKey(document);
    let pair = responsibilitiesOf(document, state);
    for (let token = firstToken(document); token < endOf(document); pair += pairBytes()) {
      const word = wordOf(load<u32>(token)), count = runLength(token);
      clearRow(sums);
      let crumbs: f32 = 0;
      for (let index: u32 = 0; index < count; index++) {
        stopIfAborted();
        crumbs += addDirichlet(sums, 0);
      }
      crumbs /= <f32>topicCount;
      for (let topic: u32 = 0; topic < topicCount; topic++) addFloat(sums + (topic << 2), crumbs);
      setResponsibility(pair, word, sums, 1 / <f32>count, ditherFor(key, word));
      token += count << 2;
    }
    enter(document, state);
  }
}

/**
 * Adds a document's tokens in a seeded shuffle, each with a draw from Dirichlet(alpha * shares by
 * the counts so far). `spare` has room for two 32-bit numbers for each token of the longest
 * document: each token's pair, and how many tokens each pair has so far.
 */
export function startCvb0Smart(document: usize, end: usize, state: usize, spare: usize): void {
  const weights = scratchRow(0), cumulative = scratchRow(1), own = scratchRow(2);
  const draw = scratchRow(3);
  for (; document < end; state = nextCvb0State(document, state), document = endOf(document)) {
    const length = tokenCountOf(document), tokens = firstToken(document);
    const order = openStream(ORDER_STREAM, keyOf(document)), key = ditherKey(document);
    const added = spare + (length << 2);
    random = openStream(START_STREAM, keyOf(document));
    for (let index: u32 = 0, pair: u32 = 0; index < length; pair++) {
      store<f32>(added + (pair << 2), 0);
      for (let run = runLength(tokens + (index << 2)); run; run--) {
        store<u32>(spare + (index++ << 2), pair);
      }
    }
    clearRow(state);

    for (let step: u32 = 0; step < length; step++) {
      stopIfAborted();
      const index = permute(step, length, order), word = wordOf(load<u32>(tokens + (index << 2)));
      const pairIndex = load<u32>(spare + (index << 2));
      const pair = responsibilitiesOf(document, state) + pairIndex * pairBytes();
      const count = load<f32>(added + (pairIndex << 2)), scale = f32x4.splat(count / unitOf(word));
      for (let at: usize = 0; at < rowBytes(); at += 16) {
        const units = loadFour(pair + (at >> 2) * responsibilityBytes, responsibilityBytes);
        const counts = f32x4.mul(toFloat(units), scale);
        v128.store(own + at, counts);
        v128.store(weights + at, counts);
      }
      const total = weighNewToken(word, state, weights, cumulative);
      clearRow(draw);
      const crumb = f32x4.splat(addDirichlet(draw, cumulative) / total);
      for (let at: usize = 0; at < rowBytes(); at += 16) {
        const share = f32x4.add(v128.load(draw + at), f32x4.mul(v128.load(weights + at), crumb));
        v128.store(state + at, f32x4.add(v128.load(state + at), share));
        v128.store(own + at, f32x4.add(v128.load(own + at), share));
      }
      store<f32>(added + (pairIndex << 2), count + 1);
      setResponsibility(pair, word, own, 1 / (count + 1), ditherFor(key, word));
    }
    enter(document, state);
  }
}

/** Gives each pair the shares of its tokens' CGS assignments. */
export function startCvb0FromCgs(document: usize, end: usize, state: usize, from: usize): void {
  const counts = scratchRow(0);
  for (; document < end; state = nextCvb0State(document, state), document = endOf(document)) {
    const key = ditherKey(document);
    let pair = responsibilitiesOf(document, state);
    for (let token = firstToken(document); token < endOf(document); pair += pairBytes()) {
      const word = wordOf(load<u32>(token)), count = runLength(token);
      clearRow(counts);
      for (let index: u32 = 0; index < count; index++, from += 2) {
        addFloat(counts + (<u32>load<u16>(from) << 2), 1);
      }
      setResponsibility(pair, word, counts, 1 / <f32>count, ditherFor(key, word));
      token += count << 2;
    }
    enter(document, state);
  }
}

/** Counts state that was put in place from outside. The documents' counts stay as they are. */
export function restoreCvb0(document: usize, end: usize, state: usize): void {
  for (; document < end; state = nextCvb0State(document, state), document = endOf(document)) {
    addDocument(document, state);
  }
}
