// Chooses the short chains.

import {
  LDA,
  MAX_WARM_BETA,
  MIN_CHAINS,
  MIXTURE,
  sampleTokens,
  SHRINK,
  SPARE_TOPICS,
  sweepScale,
  warmBeta,
} from "../constants.ts";
import type { Stage } from "../schedule.ts";
import type { Training } from "../training.ts";

/** One of the short chains. */
interface ChainPlan extends Stage {
  readonly algorithm: "cgs" | "mixture";
  readonly beta: number;
}

/** The short chains, their topics, the share of the documents that they sweep, and their work in all. */
export interface EnsemblePlan {
  readonly chains: readonly ChainPlan[];
  readonly topicCount: number;
  readonly sample: number;
  readonly iterations: number;
}

/** The sweeps of the whole corpus that some chains come to, with some sweeps more. */
export function workOf(chains: readonly ChainPlan[], sample: number, more = 0): number {
  return Math.ceil(sample * chains.reduce((sum, { iterations }) => sum + iterations, more));
}

/** Plans the chains. An effort above 1 adds chains, and one below 1 shrinks them in every way. */
export function planChains(
  { settings: { topics }, passages: { total, frequencies }, seeds }: Training,
  shortness: number,
  effort: number,
): EnsemblePlan {
  const { tokens } = total;
  const budgetShare = Math.min(effort, 1);
  const length = Math.max(Math.sqrt(budgetShare), SHRINK.leastSweeps) *
    Math.max(sweepScale(tokens), 1);
  const topicCount = seeds.topics.length < topics ? Math.round(topics * SPARE_TOPICS) : topics;
  const beta = Math.min(warmBeta(topics, tokens, frequencies.length), MAX_WARM_BETA.shortChains);
  const chains = ([
    { algorithm: "cgs", share: 1 - shortness, ...LDA, beta },
    { algorithm: "mixture", share: shortness, ...MIXTURE },
  ] as const).flatMap(({ algorithm, share, count, fewTopics, sweeps, beta }) => {
    const scale = Math.max(
      effort / Math.sqrt(budgetShare * Math.max(topics / fewTopics, 1)),
      MIN_CHAINS / LDA.count,
    );
    return Array.from({ length: Math.round(share * scale * count) }, () => ({
      algorithm,
      iterations: Math.round(sweeps * length),
      beta,
    }));
  });
  const usualSample = sampleTokens(topics, tokens, tokens / total.passages, shortness) / tokens;
  const sample = Math.min(usualSample, 1) * budgetShare ** SHRINK.sample;
  return { chains, topicCount, sample, iterations: workOf(chains, sample) };
}
