// Chooses a run's stages, by the corpus and the options alone: never by time, cores or free memory.

import { sumCounts } from "../cluster/collectives.ts";
import { activeTopicFactorFor, ALL_TOPICS } from "../engine/active_topics.ts";
import { cvb0StateBytes } from "../engine/cvb0_state.ts";
import { strideOf } from "../engine/layout.ts";
import { shortChains } from "./consensus/chains.ts";
import { planChains } from "./consensus/plan.ts";
import { pooling } from "./consensus/pool.ts";
import {
  ANCHORED_SWEEPS,
  clamp,
  DOCUMENTS_PER_CLUSTER,
  FINISH_ALPHA_DIVISOR,
  FINISH_BETA_SCALE,
  FINISH_SWEEPS,
  LEARN_EVERY,
  learnSweeps,
  leastBudget,
  LONG_TOKENS,
  MAX_CONSENSUS_TOPICS,
  MAX_CVB0_BYTES,
  MAX_EFFORT,
  MAX_FINISH_BYTES,
  maxPlainSweeps,
  MIN_KEPT_SWEEPS,
  SEARCH_SWEEPS,
  SHORT_SAVING,
  SHORT_TOKENS,
  shortnessAt,
  sweepScale,
  warmSweeps,
} from "./constants.ts";
import { anchoredStart, plainStart, sweeps } from "./kept_chain.ts";
import type { Passages } from "./passages.ts";
import type { StagePlan } from "./schedule.ts";
import type { Training } from "./training.ts";

export interface Recipe {
  readonly stages: readonly StagePlan[];
  /** How many active topics CVB0 gives a document, for the root of its number of pairs. */
  readonly activeTopicFactor: number;
  /** From 0 for long documents to 1 for short ones: the most of the model that is the consensus itself. */
  readonly shortness: number;
  /** Whether the budget is far less than the default recipe would take. */
  readonly isUnderBudget?: boolean;
}

/** How far a corpus is one of short texts, from 0 to 1, by the share of its tokens that are in such. */
function shortnessOf({ lengths, total, ranks }: Passages): number {
  const range = LONG_TOKENS - SHORT_TOKENS;
  const own = lengths.reduce(
    (sum, length) => sum + length * clamp(LONG_TOKENS - length, 0, range),
    0,
  );
  return shortnessAt(sumCounts(ranks, Float64Array.of(own))[0] / range / total.tokens);
}

/** The bytes of CVB0's state in all processes. */
function cvb0Bytes({ settings, passages }: Training, activeTopicFactor: number): number {
  const rule = { stride: strideOf(settings.topics), activeTopicFactor };
  const own = passages.pairs.reduce((sum, count) => sum + cvb0StateBytes(count, rule), 0);
  return sumCounts(passages.ranks, Float64Array.of(own))[0];
}

/** The factor of a single chain of CVB0: all topics if they fit, or else as many as do, down to the least. */
function factorThatFits(training: Training, least: number): number {
  const all = cvb0Bytes(training, ALL_TOPICS);
  if (all <= MAX_CVB0_BYTES || all === cvb0Bytes(training, least)) return ALL_TOPICS;
  const factors = [16, 11, 8, 5.6, 4, 2.8, 2, 1.4].map((times) => times * least);
  return factors.find((factor) => cvb0Bytes(training, factor) <= MAX_CVB0_BYTES) ?? least;
}

export function chooseRecipe(training: Training): Recipe {
  const { settings: { algorithm, iterations, priors, topics, alpha }, passages, earlier } =
    training;
  const { total } = passages;
  const shortness = shortnessOf(passages);
  const learnEvery = LEARN_EVERY[priors];
  // Only the default recipe has learned its priors by the time that CVB0 runs.
  const divisor = algorithm === "auto" && learnEvery ? FINISH_ALPHA_DIVISOR : 1;
  const factor = activeTopicFactorFor(alpha * topics / divisor);

  if (algorithm !== "auto") {
    const budget = iterations ?? maxPlainSweeps(total.tokens);
    const start = earlier
      ? anchoredStart(Math.min(ANCHORED_SWEEPS, budget))
      : plainStart(algorithm);
    const activeTopicFactor = algorithm === "cvb0" ? factorThatFits(training, factor) : factor;
    const approximate = algorithm === "cvb0" && activeTopicFactor !== ALL_TOPICS;
    if (approximate) {
      training.options.onNotice?.(
        "CVB0 keeps only each document's likeliest topics, as all would take over " +
          `${MAX_CVB0_BYTES / 2 ** 30} GiB. It may fit a few percent less well.`,
      );
    }
    const plan = { algorithm, iterations: budget - start.iterations, learnEvery, approximate };
    return {
      stages: [start, ...sweeps(plan)],
      activeTopicFactor,
      shortness,
    };
  }

  // The kept chain's usual sweeps: with its first priors, learning the priors, and taking the noise out.
  const canPool = !earlier && topics > 1 && topics <= MAX_CONSENSUS_TOPICS;
  const scale = sweepScale(total.tokens) * (canPool ? 1 - SHORT_SAVING * shortness : 1);
  const usualLearn = scale * learnSweeps(total.tokens / total.passages);
  const usualFinish = scale * FINISH_SWEEPS;
  const usualKept = scale * (warmSweeps(topics, total.tokens) + (canPool ? 0 : SEARCH_SWEEPS)) +
    usualLearn +
    usualFinish;
  const usualChains = canPool ? planChains(training, shortness, 1).iterations : 0;
  const usual = Math.round(usualChains + ANCHORED_SWEEPS + usualKept);

  // The chains get their part of a budget, unless that leaves the kept chain too little.
  const budget = iterations ?? usual;
  const stages: StagePlan[] = [];
  let left = budget;
  if (canPool && budget > 0) {
    const plan = planChains(training, shortness, Math.min(budget / usual, MAX_EFFORT));
    if (
      plan.chains.length > 0 &&
      budget - plan.iterations >= Math.min(MIN_KEPT_SWEEPS, usualKept)
    ) {
      const documentsPerTopic = plan.sample * total.passages / topics;
      stages.push(
        shortChains(plan),
        pooling(clamp(documentsPerTopic / DOCUMENTS_PER_CLUSTER, shortness, 1)),
      );
      left -= plan.iterations;
    }
  }
  const start = stages.length > 0 || earlier
    ? anchoredStart(Math.min(ANCHORED_SWEEPS, budget), shortness > 0)
    : plainStart("cgs");
  left -= start.iterations;

  // The rest is shared out as the usual sweeps are.
  const share = left / usualKept;
  const finish = Math.floor(Math.min(share, 1) * usualFinish);
  const learn = Math.min(Math.ceil(share * usualLearn), left - finish);
  const fits = cvb0Bytes(training, factor) <= MAX_FINISH_BYTES;
  stages.push(
    start,
    ...sweeps({ algorithm: "cgs", iterations: left - learn - finish }),
    ...sweeps({ algorithm: "cgs", iterations: learn, learnEvery }),
    ...sweeps({
      algorithm: fits ? "cvb0" : "cgs",
      isAveraged: !fits,
      iterations: finish,
      betaScale: fits && learnEvery ? FINISH_BETA_SCALE : 1,
    }),
  );
  return {
    stages,
    activeTopicFactor: factor,
    shortness,
    isUnderBudget: budget < leastBudget(usual),
  };
}
