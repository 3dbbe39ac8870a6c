// Whether documents hold topics at all. Any words can be fitted with topics, so this asks the data
// and not a model: do the same pairs of words recur in different documents more often than they do
// when the words are dealt out at random? It is a permutation test on a sample of bounded size.

import { gatherData } from "../../cluster/collectives.ts";
import { positionOf } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { cutPassages } from "../../corpus/passages.ts";
import { findOriginals, fingerprintOf } from "../../corpus/split.ts";
import { Yielder } from "../../internal/event_loop.ts";
import { mean } from "../../internal/mean.ts";
import { mix, shuffle } from "../../internal/random.ts";

/**
 * Documents are cut into pieces, as the work grows with the square of their length. A small sample
 * of short pieces settles most corpora, and a large one of long pieces finds faint topics.
 */
const SAMPLES = [{ tokens: 10_000, piece: 24 }, { tokens: 60_000, piece: 200 }];
const SHUFFLES = 12;
/** The times that every piece trades words with another in one shuffle. */
const TRADES = 5;
/** By how many of the shuffles' standard deviations the real documents must exceed their mean. */
const DEVIATIONS = 3;
/** A case as plain as this is settled after a few shuffles. */
const FIRST_SHUFFLES = 4;
const PLAIN_DEVIATIONS = 20;
/**
 * With fewer passages, or fewer uses of words that recur, real text often fails the test too.
 * bench/calibration/noise.ts measures how often it does above these.
 */
const MIN_PASSAGES = 30;
const MIN_RECURRING = 800;
/** A near copy has this share of its words, and of an earlier passage's, in common with that. */
const NEAR_COPY = 0.6;
/** Where more of the passages than this are near copies, their likeness may be the topics. */
const MAX_NEAR_COPIES = 0.25;

/** A sampled passage's different words, and those of each of its sampled pieces. */
interface Passage {
  readonly position: number;
  readonly words: number[];
  readonly pieces: number[][];
}

/**
 * Tells whether words occur together no more than by chance, in enough text for topics to have
 * shown. Every rank calls it, and gets one answer.
 */
export async function isNoise(
  corpus: Corpus,
  signal?: AbortSignal,
): Promise<boolean> {
  const allTokens = gatherData(corpus.ranks, corpus.tokenCount).reduce((sum, tokens) =>
    sum + tokens
  );
  const yielder = new Yielder(signal);
  let canTell = false;
  for (const { tokens, piece } of SAMPLES) {
    const sample = samplePassages(corpus, tokens / allTokens, piece);
    const passages = withoutNearCopies(sample);
    const sampled = passages.flatMap(({ pieces }) => pieces);
    const uses = Map.groupBy(sampled.filter(({ length }) => length > 1).flat(), (word) => word);
    const recurring = uses.values().reduce((sum, { length }) => length > 1 ? sum + length : sum, 0);
    canTell = passages.length >= Math.max(MIN_PASSAGES, (1 - MAX_NEAR_COPIES) * sample.length) &&
      recurring >= MIN_RECURRING;
    if (!canTell) continue;
    // The sample's words are numbered from 0, so that the work does not grow with the vocabulary.
    const indexOf = new Map([...new Set(sampled.flat())].map((word, index) => [word, index]));
    const pieces = sampled.map((piece) => piece.map((word) => indexOf.get(word)!));
    const words = indexOf.size;
    const real = recurrence(pieces, words);
    const shuffled = [];
    for (let round = 1; round <= SHUFFLES; round++) {
      for (let trade = 0; trade < TRADES; trade++) {
        tradeWords(pieces, words, round * TRADES + trade);
      }
      shuffled.push(recurrence(pieces, words));
      if (round === FIRST_SHUFFLES && exceeds(real, shuffled, PLAIN_DEVIATIONS)) return false;
      if (yielder.isDue()) await yielder.yieldToEventLoop();
    }
    if (exceeds(real, shuffled, DEVIATIONS)) return false;
  }
  return canTell;
}

function exceeds(value: number, others: readonly number[], deviations: number): boolean {
  const center = mean(others);
  const variance = others.reduce((sum, other) => sum + (other - center) ** 2, 0) /
    (others.length - 1);
  return value - center > deviations * Math.sqrt(variance) + 1e-6;
}

/** The passages that hold about a share of the pieces, in input order and without copies. */
function samplePassages(corpus: Corpus, share: number, length: number): Passage[] {
  const own: Passage[] = [];
  for (let document = 0; document < corpus.documentCount; document++) {
    const position = positionOf(document, corpus.ranks);
    let key = mix(position + 1);
    for (const tokens of cutPassages(corpus.tokensOf(document), corpus.preprocessing.chunk)) {
      const pieces = [];
      // A piece takes every so many tokens, as a bag of words comes sorted.
      const step = Math.ceil(tokens.length / length);
      for (let piece = 0; piece < step; piece++) {
        if (mix(key++) >= share * 2 ** 32) continue;
        const words = new Set<number>();
        for (let index = piece; index < tokens.length; index += step) words.add(tokens[index]);
        pieces.push([...words]);
      }
      if (pieces.length > 0) own.push({ position, words: [...new Set(tokens)], pieces });
    }
  }
  const all = gatherData(corpus.ranks, own).flat().sort((a, b) => a.position - b.position);
  const originals = findOriginals(all.map(({ words }) => fingerprintOf(Uint32Array.from(words))));
  return all.filter((_, index) => originals[index] === index);
}

/** A few texts that were sent again with small changes repeat many pairs, and are no topic. */
function withoutNearCopies(passages: readonly Passage[]): Passage[] {
  const kept: Passage[] = [];
  const holders = new Map<number, number[]>();
  const shared = new Uint32Array(passages.length);
  for (const passage of passages) {
    const { words } = passage;
    // Short texts often have two words in common by chance.
    const least = Math.max(3, NEAR_COPY * words.length);
    shared.fill(0, 0, kept.length);
    const isNearCopy = words.some((word) =>
      holders.get(word)?.some((other) =>
        ++shared[other] >= least && shared[other] >= NEAR_COPY * kept[other].words.length
      )
    );
    if (isNearCopy) continue;
    for (const word of words) {
      if (!holders.has(word)) holders.set(word, []);
      holders.get(word)!.push(kept.length);
    }
    kept.push(passage);
  }
  return kept;
}

/**
 * Pairs the pieces at random, and deals out again the words that only one of a pair has. Each piece
 * keeps its length and each word its frequency. This is the curveball algorithm.
 */
function tradeWords(pieces: number[][], words: number, seed: number): void {
  const order = shuffle([...pieces], seed);
  const holders = new Uint8Array(words);
  for (let index = 1; index < order.length; index += 2) {
    const pair = [order[index - 1], order[index]];
    const pool: number[] = [];
    for (const piece of pair) for (const word of piece) holders[word]++;
    for (const piece of pair) for (const word of piece) if (holders[word] === 1) pool.push(word);
    shuffle(pool, seed * order.length + index);
    for (const piece of pair) {
      for (let at = 0; at < piece.length; at++) {
        if (holders[piece[at]] === 1) piece[at] = pool.pop()!;
      }
    }
    for (const piece of pair) for (const word of piece) holders[word] = 0;
  }
}

/**
 * Sums, over pairs of words, the squared difference between the pieces that have both and the number
 * that chance would give, up to a constant. It is a chi-squared statistic in which rare pairs weigh
 * less, as they are mostly noise.
 */
function recurrence(pieces: readonly number[][], words: number): number {
  const holders = Array.from({ length: words }, (): number[][] => []);
  for (const piece of pieces) for (const word of piece) holders[word].push(piece);
  const frequencies = Float64Array.from(holders, ({ length }) => length);
  const weights = frequencies.map((frequency) => 1 / Math.sqrt(frequency));
  const density = pieces.reduce((sum, { length }) => sum + length * (length - 1), 0) /
    frequencies.reduce((sum, frequency) => sum + frequency, 0) ** 2;
  const meetings = new Uint32Array(words);
  const partnerOf = new Int32Array(words).fill(-1);
  let total = 0;
  for (let word = 0; word < words; word++) {
    for (const piece of holders[word]) {
      for (const other of piece) {
        if (other >= word) continue;
        if (partnerOf[other] !== word) meetings[other] = 0;
        partnerOf[other] = word;
        const expected = density * frequencies[word] * frequencies[other];
        total += weights[word] * weights[other] * (meetings[other]++ - expected);
      }
    }
  }
  return total;
}
