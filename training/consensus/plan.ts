// Chooses the short chains. docs/algorithms.md gives the reasons.

import { clamp, meanLength, sweepScale, warmBeta } from "../corpus_shape.ts";
import type { TrainSettings } from "../options.ts";
import type { Passages } from "../passages.ts";
import { MIN_CHAINS } from "./topic_groups.ts";

/** One of the short chains. */
export interface ChainPlan {
  readonly algorithm: "cgs" | "mixture";
  readonly topicCount: number;
  readonly sweeps: number;
  readonly alpha: number;
  readonly beta: number;
}

/** The short chains, and the share of the documents that they sweep. */
export interface EnsemblePlan {
  readonly chains: readonly ChainPlan[];
  readonly sample: number;
}

export const NO_CHAINS: EnsemblePlan = { chains: [], sample: 1 };

/** Comparing the chains' topics takes quadratic time, so above this many topics there are none. */
export const MAX_CONSENSUS_TOPICS = 1200;

/**
 * The chains for long documents and for short ones. Above `fewTopics` there are fewer, as each costs
 * more. `sizes` multiply the number of topics: with some to spare, a chain is less likely to join two
 * themes. Chains that differ make different mistakes.
 */
const LDA = { count: 8, fewTopics: 25, sweeps: 20, sizes: [1.3] };
const MIXTURE = { count: 30, fewTopics: 60, sweeps: 15, sizes: [1, 1.25, 1.5], betas: [0.1, 0.3] };

/** Half of the documents will do, or fewer of a large corpus, as long as each topic has some. */
function usualSample(topics: number, passages: Passages, shortness: number): number {
  const { tokens } = passages.total;
  const perTopic = Math.max(2000, 40 * meanLength(passages));
  const enough = clamp(Math.max(tokens / 24, topics * perTopic), 1e6, 8e6);
  const least = clamp(3000 * topics, 3e5, 7e5);
  return Math.min(clamp(tokens / (2 - shortness), least, enough) / tokens, 1);
}

/** Plans the chains. An effort above 1 adds chains, and one below 1 shrinks them in every way. */
export function planChains(
  settings: TrainSettings,
  passages: Passages,
  shortness: number,
  effort: number,
): EnsemblePlan {
  const { topics, alpha, seedWords = [] } = settings;
  const thrift = Math.min(effort, 1);
  const sweepsScale = Math.max(thrift ** 0.35, 0.5) * Math.max(sweepScale(passages), 1);
  const chainsOf = (
    { count, fewTopics, sweeps, sizes }: typeof LDA,
    share: number,
  ): Pick<ChainPlan, "topicCount" | "sweeps">[] => {
    const scale = Math.max(
      effort / Math.sqrt(thrift * Math.max(topics / fewTopics, 1)),
      MIN_CHAINS / LDA.count,
    );
    return Array.from({ length: Math.round(share * scale * count) }, (_, chain) => ({
      topicCount: seedWords.length < topics
        ? Math.round(topics * sizes[chain % sizes.length])
        : topics,
      sweeps: Math.round(sweeps * sweepsScale),
    }));
  };
  const beta = warmBeta(topics, passages, 0.15);
  const { betas } = MIXTURE;
  return {
    chains: [
      ...chainsOf(LDA, 1 - shortness).map((chain): ChainPlan => ({
        ...chain,
        algorithm: "cgs",
        alpha,
        beta,
      })),
      ...chainsOf(MIXTURE, shortness).map((chain, index): ChainPlan => ({
        ...chain,
        algorithm: "mixture",
        alpha: 1,
        beta: betas[index % betas.length],
      })),
    ],
    sample: usualSample(topics, passages, shortness) * thrift ** 0.6,
  };
}

/** The sweeps of the whole corpus that some chains' work comes to. */
export function sweepsOfChains({ chains, sample }: EnsemblePlan): number {
  return Math.ceil(sample * chains.reduce((sum, { sweeps }) => sum + sweeps, 0));
}
