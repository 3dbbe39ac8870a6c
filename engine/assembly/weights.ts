// With the token's own share taken out of each count, topic k of word w in document d weighs
//
//   (documentTopic[d, k] + alpha[k]) * (wordTopic[w, k] + beta)
//   -----------------------------------------------------------
//             topicTotals[k] + vocabularySize * beta
//
// All but the word's part is the document's "factor" for the topic. A document sees its own changes
// to the totals, so the denominator is its own count plus "others", which holds for its whole turn.
// Padding has zero alpha and zero counts, so it has no weight.

import { alpha, beta, roundTotals, rowBytes, vocabularySize } from "./layout";
import { readWord } from "./word_counts";
import { accumulate, zero } from "./vectors";

@inline export function betaSum(): f32 {
  return load<f32>(beta) * <f32>vocabularySize;
}

/** The denominators less a document's own counts, for the four topics at an offset. */
@inline export function othersAt(at: usize, counts: v128): v128 {
  const others = f32x4.pmax(f32x4.sub(v128.load(roundTotals + at), counts), zero());
  return f32x4.add(others, f32x4.splat(betaSum()));
}

@inline export function factorsAt(at: usize, counts: v128, others: v128): v128 {
  return f32x4.div(f32x4.add(counts, v128.load(alpha + at)), f32x4.add(counts, others));
}

/** Writes the states that CGS's slots keep, for the four topics at an offset. */
@inline export function storeStates(states: usize, at: usize, counts: v128, others: v128): void {
  const low = v128.shuffle<f32>(v128.load(alpha + at), others, 0, 4, 1, 5);
  const high = v128.shuffle<f32>(v128.load(alpha + at), others, 2, 6, 3, 7);
  const state = states + (at << 2);
  v128.store(state, v128.shuffle<f32>(counts, low, 0, 0, 4, 5));
  v128.store(state + 16, v128.shuffle<f32>(counts, low, 1, 1, 6, 7));
  v128.store(state + 32, v128.shuffle<f32>(counts, high, 2, 2, 4, 5));
  v128.store(state + 48, v128.shuffle<f32>(counts, high, 3, 3, 6, 7));
}

/**
 * Weighs the topics for a token that a smart start adds, and returns the sum. The document is not
 * yet in the global counts; `weights` comes in holding its own counts of the word.
 */
export function weighNewToken(word: u32, counts: usize, weights: usize, cumulative: usize): f32 {
  readWord(word, cumulative);
  for (let at: usize = 0; at < rowBytes(); at += 16) {
    const factors = factorsAt(at, v128.load(counts + at), othersAt(at, zero()));
    const wordCounts = f32x4.add(v128.load(cumulative + at), v128.load(weights + at));
    v128.store(weights + at, f32x4.mul(factors, f32x4.add(wordCounts, v128.load32_splat(beta))));
  }
  return accumulate(weights, cumulative);
}
