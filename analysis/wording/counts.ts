// The workers' part of comparing wording. A token of word w in document d belongs to topic k by
//
//   shares[d, k] * probability[k, w] / (the sum of that over all topics)
//
// `weighTokens` works out each token's divisor, and `testTopic` counts and tests one topic. Every
// sum is made by one call in one order, so no result depends on the workers.

import { Leaders, leadingWords } from "../../model/top_words.ts";
import type { WordUse } from "./result.ts";

/** A model and the documents that have shares, in memory that workers share. */
export interface Counts {
  readonly topicCount: number;
  readonly wordTopic: Float32Array;
  readonly beta: number;
  /** What turns each topic's counts into probabilities. */
  readonly scales: Float64Array;
  /** The part of each word's tokens that is not in a dropped topic. */
  readonly kept: Float64Array;
  /** Where each document's tokens start, and how many it has. */
  readonly starts: Float64Array;
  readonly lengths: Uint32Array;
  readonly tokens: Uint32Array;
  /** The kept part of a word's tokens in a document, over their divisor. */
  readonly weights: Float32Array;
  /** A row for each document, with 0 for a topic of which it has next to nothing. */
  readonly shares: Float32Array;
}

/** The units that count as independent: documents, or each cluster's documents within a group. */
export interface Units {
  readonly groupCount: number;
  /** The documents, with each unit's together. */
  readonly order: Int32Array;
  /** Each document's unit and group. */
  readonly units: Int32Array;
  readonly groups: Int32Array;
}

/** A word's use, with its index for its spelling, and the score that orders it. */
type Candidate = Omit<WordUse, "word"> & { word: number; score: number };

/** The words that may differ in a topic's groups, and the number of tests that found them. */
export interface Tested {
  tests: { more: number; less: number };
  groups: {
    topic: number;
    group: number;
    tokens: number;
    frequent: number[];
    more: Candidate[];
    less: Candidate[];
  }[];
}

/** A topic's rarer words have too few tokens to show a difference. */
const TESTED_WORDS = 500;
const TOP_WORDS = 20;
export const LISTED_WORDS = 10;
/** It takes so many units to make a side or to show a word, so no list points to one document. */
const MIN_UNITS = 3;
/** No word with less than this is listed, however many others are. */
const MIN_DEVIATE = 3;
/** The weight of the prior, in tokens that are spread as those of all groups are. */
const PRIOR_TOKENS = 100;

/** Leaves each of a range of documents one token of each word, and fills in its weight. */
export function weighTokens([first, end]: number[], counts: Counts): void {
  const { topicCount, wordTopic, beta, scales, kept, starts, lengths, tokens, weights, shares } =
    counts;
  const repeats = new Uint32Array(kept.length);
  const topics = new Int32Array(topicCount);
  const factors = new Float64Array(topicCount);
  for (let document = first; document < end; document++) {
    let active = 0;
    for (let topic = 0; topic < topicCount; topic++) {
      topics[active] = topic;
      factors[active] = shares[document * topicCount + topic] * scales[topic];
      if (factors[active] > 0) active++;
    }
    const start = starts[document];
    let last = start;
    for (let token = start; token < start + lengths[document]; token++) {
      if (repeats[tokens[token]]++ === 0) tokens[last++] = tokens[token];
    }
    lengths[document] = last - start;
    for (let token = start; token < last; token++) {
      const word = tokens[token];
      const row = word * topicCount;
      let sum = 0;
      for (let at = 0; at < active; at++) sum += factors[at] * (wordTopic[row + topics[at]] + beta);
      weights[token] = repeats[word] * kept[word] / sum;
      repeats[word] = 0;
    }
  }
}

/**
 * Sums over some units, where a unit has n tokens of a topic, and x of those are one word. Each
 * array has a place for each tested word, and a last one for all other words.
 */
function emptySums(length: number) {
  const zeros = (): Float64Array => new Float64Array(length + 1);
  return {
    units: 0,
    n: 0,
    nn: 0,
    x: zeros(),
    xx: zeros(),
    xxx: zeros(),
    xn: zeros(),
    users: zeros(),
  };
}
type Sums = ReturnType<typeof emptySums>;

/** Each group's sums for some words of a topic, and then those of all groups. */
function sumGroups(topic: number, words: number[], job: Counts & Units): Sums[] {
  const { topicCount, wordTopic, beta, starts, tokens, weights, shares, order, units } = job;
  const probabilities = Float32Array.from(
    job.kept,
    (_, word) => (wordTopic[word * topicCount + topic] + beta) * job.scales[topic],
  );
  const places = new Uint16Array(probabilities.length).fill(words.length);
  for (const [place, word] of words.entries()) places[word] = place;
  const sums = Array.from({ length: job.groupCount + 1 }, () => emptySums(words.length));
  const own = new Float64Array(words.length + 1);
  const used: number[] = [];
  let n = 0;
  for (let at = 0; at < order.length; at++) {
    const document = order[at];
    const share = shares[document * topicCount + topic];
    const end = share > 0 ? starts[document] + job.lengths[document] : 0;
    for (let token = starts[document]; token < end; token++) {
      const part = share * probabilities[tokens[token]] * weights[token];
      const place = places[tokens[token]];
      if (own[place] === 0 && part > 0) used.push(place);
      own[place] += part;
      n += part;
    }
    if (n === 0 || units[document] === units[order[at + 1]]) continue;
    for (const sum of [sums[job.groups[document]], sums[job.groupCount]]) {
      sum.units++;
      sum.n += n;
      sum.nn += n * n;
      for (const place of used) {
        sum.x[place] += own[place];
        sum.xx[place] += own[place] ** 2;
        sum.xxx[place] += own[place] * own[place] ** 2;
        sum.xn[place] += own[place] * n;
        sum.users[place]++;
      }
    }
    while (used.length > 0) own[used.pop()!] = 0;
    n = 0;
  }
  return sums;
}

/**
 * How far a group's count of a word is from its part of all groups', as a normal deviate.
 *
 * Words come in bursts, so the variance is that between units, though never less than that of
 * independent tokens. A small group's count is also skewed: it passes its mean far more easily than
 * it falls short. So it is taken as a Poisson number of bursts, and this is the root of its deviance.
 */
function deviate(group: Sums, all: Sums, place: number, count: number): number {
  const total = all.x[place];
  const rate = total / all.n;
  const part = group.n / all.n;
  const excess = count - part * total;
  const squares = Math.max(all.xx[place] - 2 * rate * all.xn[place] + rate ** 2 * all.nn, total);
  // A side with larger units than the other has more of the variance than it has of the tokens.
  const varianceAt = (own: number): number => own * (1 - part) ** 2 + (1 - own) * part ** 2;
  const variance = squares * Math.max(varianceAt(part), varianceAt(group.nn / all.nn));
  const skew = (1 - 2 * part) * excess / variance;
  // The long tail is made by the largest bursts.
  const burst = Math.max(squares / total, skew > 0 ? all.xxx[place] / all.xx[place] : 0);
  const t = Math.max(skew * burst, -0.999);
  const factor = Math.abs(t) < 1e-4 ? 1 : 2 * ((1 + t) * Math.log1p(t) - t) / t ** 2;
  return excess * Math.sqrt(factor / variance);
}

/**
 * A word's log odds in a group against the rest, and the score that orders the words, both from
 * Monroe, Colaresi and Quinn (2008), "Fightin' words". That score takes tokens as independent, so
 * it is no test.
 */
function compare(group: Sums, all: Sums, place: number) {
  const x = group.x[place];
  const otherX = all.x[place] - x;
  const otherN = all.n - group.n;
  const prior = PRIOR_TOKENS * all.x[place] / all.n;
  const logit = (x: number, n: number): number =>
    Math.log((x + prior) / (n + PRIOR_TOKENS - x - prior));
  const logOdds = logit(x, group.n) - logit(otherX, otherN);
  return {
    rate: x / group.n,
    otherRate: otherX / otherN,
    logOdds,
    score: logOdds / Math.sqrt(1 / (x + prior) + 1 / (otherX + prior)),
  };
}

/** Tests a topic's leading words in each group that has some of it. */
export function testTopic(topic: number, job: Counts & Units): Tested {
  const [words] = leadingWords(job, TESTED_WORDS, [topic]);
  const sums = sumGroups(topic, words, job);
  const all = sums.pop()!;
  const places = [...words.keys()].filter((place) => all.users[place] >= MIN_UNITS);
  const tests = { more: 0, less: 0 };
  const groups = sums.flatMap((sum, group) => {
    if (Math.min(sum.units, all.units - sum.units) < MIN_UNITS) return [];
    const frequent = new Leaders(LISTED_WORDS);
    const more: Candidate[] = [];
    const less: Candidate[] = [];
    for (const place of places) {
      // A test that no count could pass needs no allowance among the many (Tarone, 1990).
      if (deviate(sum, all, place, all.x[place]) >= MIN_DEVIATE) tests.more++;
      if (place < TOP_WORDS && deviate(sum, all, place, 0) <= -MIN_DEVIATE) tests.less++;
      const isUsed = sum.users[place] >= MIN_UNITS;
      if (!isUsed && place >= TOP_WORDS) continue;
      const word = words[place];
      if (isUsed) frequent.offer(word, sum.x[place]);
      const z = deviate(sum, all, place, sum.x[place]);
      if (Math.abs(z) < MIN_DEVIATE) continue;
      const use = { word, z, ...compare(sum, all, place) };
      if (isUsed && z > 0) more.push(use);
      if (place < TOP_WORDS && use.rate < use.otherRate / 3) less.push(use);
    }
    if (more.length + less.length === 0) return [];
    // Some will fail the correction for many tests, so a few more are kept than are listed.
    more.sort((a, b) => b.score - a.score).splice(3 * LISTED_WORDS);
    return { topic, group, tokens: Math.round(sum.n), frequent: frequent.items, more, less };
  });
  return { tests, groups };
}
