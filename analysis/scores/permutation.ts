// The permutation test behind noise.ts, on any thread.

import { mean, sum } from "../../internal/mean.ts";
import { shuffle } from "../../internal/random.ts";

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
export interface Passage {
  readonly position: number;
  readonly words: number[];
  readonly pieces: number[][];
}

/** What a sample's words show. It shuffles the pieces' words in a copy. */
export function testSample(sample: readonly Passage[]): "topics" | "chance" | "too little" {
  const passages = withoutNearCopies(sample);
  const sampled = passages.flatMap(({ pieces }) => pieces);
  const uses = Map.groupBy(sampled.filter(({ length }) => length > 1).flat(), (word) => word);
  const recurring = uses.values().reduce((sum, { length }) => length > 1 ? sum + length : sum, 0);
  const canTell =
    passages.length >= Math.max(MIN_PASSAGES, (1 - MAX_NEAR_COPIES) * sample.length) &&
    recurring >= MIN_RECURRING;
  if (!canTell) return "too little";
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
    if (round === FIRST_SHUFFLES && exceeds(real, shuffled, PLAIN_DEVIATIONS)) return "topics";
  }
  return exceeds(real, shuffled, DEVIATIONS) ? "topics" : "chance";
}

function exceeds(value: number, others: readonly number[], deviations: number): boolean {
  const center = mean(others);
  const variance = others.reduce((sum, other) => sum + (other - center) ** 2, 0) /
    (others.length - 1);
  return value - center > deviations * Math.sqrt(variance) + 1e-6;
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
    sum(frequencies) ** 2;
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
