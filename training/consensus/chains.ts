// Runs the short chains whose consensus starts the default recipe.

import type { Step } from "../../engine/sampler.ts";
import { workersFor } from "../../workers/pool.ts";
import { withAnchors } from "../anchors.ts";
import type { DocumentStore } from "../document_store.ts";
import { samplePassages } from "../passages.ts";
import { Session } from "../session.ts";
import { streamKey, type Training } from "../training.ts";
import { isSparseQuicker, usefulWorkers } from "../tuning.ts";
import type { ChainPlan } from "./plan.ts";
import type { Ensemble } from "./profiles.ts";

/** Chains that run side by side each have their own counts. Together those take at most this. */
const MAX_COUNTS_BYTES = 512 * 2 ** 20;

/** Hears of each chain's sweeps. */
export interface ChainWatcher {
  /** Whether the perplexity is wanted after one of a chain's sweeps, counted from 1. */
  isMeasured(chain: number, sweep: number): boolean;
  onSweeps(chain: number, sweep: number, count: number, perplexity?: number): void;
}

const SWEEPS_PER_STEP = 5;

async function runChain(
  session: Session,
  training: Training,
  plan: ChainPlan,
  chain: number,
  watcher: ChainWatcher,
): Promise<Uint16Array> {
  const { settings, seeds } = training;
  const { algorithm, topicCount, sweeps } = plan;
  const isMixture = algorithm === "mixture";
  const keyOf = (sweep: number): number => streamKey(settings.seed, sweep, chain + 1);
  session.priors = {
    alpha: seeds.lowerAlpha(
      Array(session.documents.plan.layout.topicCount).fill(plan.alpha).fill(0, topicCount),
    ),
    beta: plan.beta,
  };
  const start: Step = settings.init === "smart" && !isMixture ? { kind: "smart" } : {
    kind: isMixture ? "randomDocuments" : "random",
    topicCount,
    seedWords: seeds.topicsOfWords,
  };
  await session.start("cgs", start, keyOf(0), seeds.anchors);
  for (let sweep = 0; sweep < sweeps;) {
    const passes = [];
    do {
      const step: Step = isMixture ? { kind: "mixture" } : { kind: "sweep", age: sweep };
      passes.push({ step, key: keyOf(++sweep) });
    } while (
      sweep < sweeps && passes.length < SWEEPS_PER_STEP && !watcher.isMeasured(chain, sweep)
    );
    await session.pass(passes);
    watcher.onSweeps(
      chain,
      sweep,
      passes.length,
      watcher.isMeasured(chain, sweep) ? await session.perplexity() : undefined,
    );
  }
  return session.documents.copyAssignments();
}

/**
 * Runs chains on a sample. Whole chains go to different workers where they can, as those then share
 * nothing. Like everything else about workers, that changes no result.
 */
export async function runChains(
  training: Training,
  packed: DocumentStore,
  watcher: ChainWatcher,
): Promise<Ensemble> {
  const { settings, seeds, ranks, options, recipe: { chains: plans } } = training;
  const sample = samplePassages(training.passages, training.recipe.sample, ranks);
  const topicCount = Math.max(...plans.map((plan) => plan.topicCount));
  const isSparse = plans.every(({ algorithm }) => algorithm === "cgs") &&
    isSparseQuicker(topicCount, sample);
  const workers = workersFor(options, plans.length * sample.total.tokens / 50_000);
  const fitting = Math.min(MAX_COUNTS_BYTES, (options.memoryLimit ?? Infinity) / 4) /
    (4 * topicCount * sample.frequencies.length);
  // Ranks must make their calls in one order, so they run one chain at a time.
  const sideBySide = ranks.size > 1
    ? 1
    : Math.max(Math.min(workers, plans.length, Math.floor(fitting)), 1);
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...options.signal ? [options.signal] : []]);

  const chains: Ensemble["chains"][number][] = [];
  let next = 0;
  let documents: Omit<Ensemble, "chains"> | undefined;
  const work = async (): Promise<void> => {
    using session = await Session.open(sample, {
      topicCount,
      isSparse,
      ranks,
      signal,
      packed,
      rounds: settings.rounds,
      algorithms: ["cgs"],
      isSmart: settings.init === "smart",
      workerCount: Math.max(
        Math.min(
          Math.floor(workers / sideBySide),
          Math.floor(usefulWorkers(sample, settings.rounds, ranks)),
        ),
        1,
      ),
      capacities: withAnchors(sample.frequencies, seeds.anchors),
      memoryLimit: options.memoryLimit,
    });
    const { order } = session.documents;
    documents ??= {
      lengths: order.map((passage) => sample.lengths[passage]),
      words: session.documents.copyWords(),
    };
    for (let chain; (chain = next++) < plans.length;) {
      chains[chain] = {
        topicCount: plans[chain].topicCount,
        assignments: await runChain(session, training, plans[chain], chain, watcher),
      };
    }
  };
  await Promise.all(Array.from({ length: sideBySide }, work)).finally(() => failure.abort());
  return { ...documents!, chains };
}
