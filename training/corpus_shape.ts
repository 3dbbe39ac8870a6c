// What the default recipe needs to know of a corpus.

import { sumCounts } from "../cluster/collectives.ts";
import type { Ranks } from "../cluster/ranks.ts";
import type { TrainSettings } from "./options.ts";
import type { Passages } from "./passages.ts";

/** Documents up to the first length are short, and those from the second are long. */
const SHORT_TOKENS = 30;
const LONG_TOKENS = 60;

/** Below this many tokens, sweeps are cheap and topics hard to tell apart. */
export const SMALL_CORPUS = 4e4;

/** Above this many tokens, each sweep says more. */
const LARGE_CORPUS = 8e6;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function meanLength({ total }: Passages): number {
  return total.tokens / total.passages;
}

/** How far a corpus is one of short texts, from 0 to 1, by the share of its tokens that are in such. */
export function shortnessOf({ lengths, total }: Passages, ranks: Ranks): number {
  const range = LONG_TOKENS - SHORT_TOKENS;
  const own = lengths.reduce(
    (sum, length) => sum + length * clamp(LONG_TOKENS - length, 0, range),
    0,
  );
  const share = sumCounts(ranks, Float64Array.of(own))[0] / range / total.tokens;
  return clamp(2 * share - 0.5, 0, 1);
}

/** How many times the usual sweeps a corpus gets for its size. */
export function sweepScale({ total: { tokens } }: Passages): number {
  return clamp((clamp(tokens, SMALL_CORPUS, LARGE_CORPUS) / tokens) ** 0.4, 0.3, 2);
}

/** A beta that lets tokens move freely, but is small beside the mean count of a word in a topic. */
export function warmBeta(topics: number, { total, frequencies }: Passages, most: number): number {
  return clamp(0.3 * total.tokens / topics / frequencies.length, 0.01, most);
}

/**
 * The priors to begin with. The default recipe's are large, so that tokens move freely while topics
 * form, but not so large beside a document's length and a topic's size that none would form at all.
 */
export function firstPriors(
  { algorithm, priors, topics }: Pick<TrainSettings, "algorithm" | "priors" | "topics">,
  passages: Passages,
): { alpha: number; beta: number } {
  if (algorithm !== "auto" || priors !== "asymmetric") return { alpha: 0.1, beta: 0.01 };
  const length = meanLength(passages);
  const alphaSum = length * clamp(length / LONG_TOKENS, 0.2, 1);
  const round = (prior: number): number => Number(prior.toPrecision(2));
  return {
    alpha: round(clamp(alphaSum / topics, 0.001, 0.3)),
    beta: round(warmBeta(topics, passages, 0.05)),
  };
}
