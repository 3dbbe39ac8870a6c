// The choices that are made before training. Each depends on the corpus and the options alone, never
// on time, cores or free memory. docs/algorithms.md gives the reasons.

import { sumCounts } from "../cluster/collectives.ts";
import type { Ranks } from "../cluster/ranks.ts";
import { breadthFor, FEW_TOPICS } from "../engine/active_topics.ts";
import { cvb0StateBytes } from "../engine/cvb0_state.ts";
import { strideOf } from "../engine/layout.ts";
import {
  type EnsemblePlan,
  MAX_CONSENSUS_TOPICS,
  NO_CHAINS,
  planChains,
  sweepsOfChains,
} from "./consensus/plan.ts";
import { clamp, meanLength, shortnessOf, sweepScale } from "./corpus_shape.ts";
import type { TrainSettings } from "./options.ts";
import type { Passages } from "./passages.ts";

/** Some sweeps of the chain that is kept. */
export interface StagePlan {
  readonly algorithm: "cgs" | "cvb0" | "average";
  /** With `untilSettled`, this is the most. */
  readonly iterations: number;
  readonly untilSettled?: boolean;
  /** The priors are learned after every so many sweeps, and after the last. */
  readonly learnEvery?: number;
  /** The sweeps take beta times this. */
  readonly betaScale?: number;
}

/** How a run goes: any short chains, then stages of the chain that is kept. */
export interface Recipe extends EnsemblePlan {
  /** The sweeps in which the kept chain is held to the topics that it starts from, if it has any. */
  readonly anchoredSweeps: number;
  /** How far the consensus is one of whole documents' clusters, and not of tokens' topics, from 0 to 1. */
  readonly byDocuments: number;
  /** From 0 for long documents to 1 for short ones: the most of the model that is the consensus itself. */
  readonly shortness: number;
  readonly stages: readonly StagePlan[];
  /** How many active topics CVB0 gives a document, for the root of its number of pairs. */
  readonly breadth: number;
  /** Whether the budget is far less than the default recipe would take. */
  readonly isHurried?: boolean;
}

/** The sweeps under a start's anchors. */
const ANCHORED_SWEEPS = 3;

/** There are no short chains where a budget would then leave the kept chain fewer sweeps than this. */
const minKeptSweeps = (topics: number): number => clamp(topics / 12, 12, 40);

/** Above this many bytes of CVB0's state, the finish averages CGS's counts. */
const MAX_FINISH_BYTES = 512 * 2 ** 20;

/** CVB0's counts vary less than samples do, so they call for a larger beta than CGS learns. */
const FINISH_BETA_SCALE = 2;

/** A plain chain that has not settled ends after this many tokens, but within these sweeps. */
const PLAIN_LIMIT = { tokens: 8e9, sweeps: [80, 1000] as const };

/** Clusters of documents make the best topics once each has this many. */
const DOCUMENTS_PER_CLUSTER = 100;

/** A budget of this many sweeps is never called hurried. */
const MIN_UNHURRIED_SWEEPS = 100;

const LEARN_EVERY = { fixed: undefined, symmetric: 1, asymmetric: 10 };

/** The most sweeps that a recipe takes. */
export function sweepsOf({ chains, sample, anchoredSweeps, stages }: Recipe): number {
  return stages.reduce(
    (sum, { iterations }) => sum + iterations,
    sweepsOfChains({ chains, sample }) + anchoredSweeps,
  );
}

/** How many active topics CVB0 gives a document. Only the default recipe has learned its priors by then. */
function breadthOf({ algorithm, priors, alpha, topics }: TrainSettings): number {
  return breadthFor(algorithm === "auto" && priors !== "fixed" ? undefined : alpha * topics);
}

function plainRecipe(
  settings: TrainSettings,
  passages: Passages,
  ranks: Ranks,
  hasModel: boolean,
): Recipe {
  const { algorithm, iterations, priors, topics } = settings;
  const { total } = passages;
  // In a short text the prior weighs as much as the words, so a whole chain of CVB0 needs every topic.
  const keepsAll = algorithm === "cvb0" && topics <= FEW_TOPICS &&
    shortnessOf(passages, ranks) > 0.5;
  const anchoredSweeps = hasModel ? Math.min(ANCHORED_SWEEPS, iterations ?? Infinity) : 0;
  const stage: StagePlan = {
    algorithm: algorithm as "cgs" | "cvb0",
    iterations:
      (iterations ?? Math.round(clamp(PLAIN_LIMIT.tokens / total.tokens, ...PLAIN_LIMIT.sweeps))) -
      anchoredSweeps,
    untilSettled: iterations === undefined,
    learnEvery: LEARN_EVERY[priors],
  };
  return {
    ...NO_CHAINS,
    breadth: keepsAll ? Infinity : breadthOf(settings),
    anchoredSweeps,
    byDocuments: 0,
    shortness: 0,
    stages: stage.iterations > 0 ? [stage] : [],
  };
}

/** The kept chain's sweeps: with its first priors, learning the priors, and taking the noise out. */
type Sweeps = Record<"warm" | "learn" | "finish", number>;

const sumOf = ({ warm, learn, finish }: Sweeps): number => warm + learn + finish;

/** The kept chain's usual sweeps. On short texts the consensus is most of the model, and it needs few. */
function usualSweeps(
  topics: number,
  passages: Passages,
  shortness: number,
  hasChains: boolean,
): Sweeps {
  const scale = sweepScale(passages) * (hasChains ? 1 - shortness / 2 : 1);
  // More topics take longer to settle, until their sweeps cost more than they bring.
  const warm = Math.max(Math.min(0.6 * (topics - 25), 22_000 / topics), 10) + (hasChains ? 0 : 40);
  // Long documents also take longer.
  return {
    warm: scale * warm,
    learn: scale * clamp(meanLength(passages) / 7.5, 20, 100),
    finish: scale * 20,
  };
}

/** Shares some sweeps out as the usual ones are. From a random start, most must go on finding topics. */
function shareOut(sweeps: number, usual: Sweeps, hasStart: boolean): Sweeps {
  const scale = sweeps / sumOf(usual);
  const finish = Math.floor(Math.min(usual.finish, hasStart ? scale * usual.finish : sweeps / 4));
  const learn = Math.min(Math.ceil(hasStart ? scale * usual.learn : sweeps / 6), sweeps - finish);
  return { warm: sweeps - learn - finish, learn, finish };
}

/** The last stage: CVB0, or averaging where CVB0's state would take too much memory. */
function finishOf(
  settings: TrainSettings,
  { pairs }: Passages,
  ranks: Ranks,
  iterations: number,
): StagePlan {
  const rule = { stride: strideOf(settings.topics), breadth: breadthOf(settings) };
  const own = pairs.reduce((sum, count) => sum + cvb0StateBytes(count, rule), 0);
  if (sumCounts(ranks, Float64Array.of(own))[0] > MAX_FINISH_BYTES) {
    return { algorithm: "average", iterations };
  }
  return {
    algorithm: "cvb0",
    iterations,
    betaScale: settings.priors === "fixed" ? 1 : FINISH_BETA_SCALE,
  };
}

/** Plans a run. `hasModel` says that it goes on from a model's topics. */
export function chooseRecipe(
  settings: TrainSettings,
  passages: Passages,
  ranks: Ranks,
  hasModel: boolean,
): Recipe {
  if (settings.algorithm !== "auto") return plainRecipe(settings, passages, ranks, hasModel);
  const { topics } = settings;
  const shortness = shortnessOf(passages, ranks);
  const canPool = !hasModel && topics > 1 && topics <= MAX_CONSENSUS_TOPICS;
  const ensembleFor = (effort: number): EnsemblePlan =>
    canPool && effort > 0 ? planChains(settings, passages, shortness, effort) : NO_CHAINS;

  // The chains get their part of a budget, but at most twice their usual work.
  const kept = usualSweeps(topics, passages, shortness, canPool);
  const usual = Math.round(sweepsOfChains(ensembleFor(1)) + ANCHORED_SWEEPS + sumOf(kept));
  const budget = settings.iterations ?? usual;
  const wanted = ensembleFor(Math.min(budget / usual, 2));
  const hasChains = wanted.chains.length > 0 &&
    budget - sweepsOfChains(wanted) >= Math.min(minKeptSweeps(topics), sumOf(kept));
  const ensemble = hasChains ? wanted : NO_CHAINS;

  const anchoredSweeps = hasChains || hasModel ? Math.min(ANCHORED_SWEEPS, budget) : 0;
  const { warm, learn, finish } = shareOut(
    budget - sweepsOfChains(ensemble) - anchoredSweeps,
    kept,
    hasChains || hasModel,
  );
  const stages: StagePlan[] = [
    { algorithm: "cgs", iterations: warm },
    { algorithm: "cgs", iterations: learn, learnEvery: LEARN_EVERY[settings.priors] },
    finishOf(settings, passages, ranks, finish),
  ];
  const documentsPerTopic = ensemble.sample * passages.total.passages / topics;
  return {
    ...ensemble,
    breadth: breadthOf(settings),
    anchoredSweeps,
    byDocuments: clamp(documentsPerTopic / DOCUMENTS_PER_CLUSTER, shortness, 1),
    shortness: hasChains ? shortness : 0,
    stages: stages.filter(({ iterations }) => iterations > 0),
    isHurried: budget < Math.min(usual / 2, MIN_UNHURRIED_SWEEPS),
  };
}
