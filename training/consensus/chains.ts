// The stage of the short chains, whose consensus starts the default recipe.

import { workersFor } from "../../workers/pool.ts";
import { withAnchors } from "../anchors.ts";
import { clamp } from "../constants.ts";
import { samplePassages } from "../passages.ts";
import type { HistoryPoint, RecipeRun, StagePlan } from "../schedule.ts";
import { Session } from "../session.ts";
import { sweep } from "../sweeps.ts";
import { sessionOptions, startStep, streamKey } from "../training.ts";
import { isSparseQuicker, usefulWorkers } from "../tuning.ts";
import { type EnsemblePlan, workOf } from "./plan.ts";

/** Chains that run side by side each have their own counts. Together those take at most this. */
const MAX_COUNTS_BYTES = 512 * 2 ** 20;

/** Runs chains on a sample, and leaves their `ensemble` for the next stage. */
export function shortChains(plan: EnsemblePlan): StagePlan {
  const { sample, iterations } = plan;
  return {
    iterations,
    async run(run) {
      await runChains(run, plan);
      for (const [algorithm, some] of Map.groupBy(plan.chains, ({ algorithm }) => algorithm)) {
        const work = Math.min(workOf(some, sample), iterations - run.state.sweep);
        const chains = { count: some.length, iterations: some[0].iterations, sample };
        run.diagnostics.stages.push({ algorithm, iterations: work, chains });
        run.state.sweep += work;
      }
    },
  };
}

/**
 * Whole chains go to different workers where they can, as those then share nothing. Like everything
 * else about workers, that changes no result.
 */
async function runChains(
  run: RecipeRun,
  { chains: plans, topicCount, sample: share }: EnsemblePlan,
): Promise<void> {
  const { settings, seeds, options } = run;
  const sample = samplePassages(run.passages, share);
  const { ranks, frequencies } = sample;
  const workers = workersFor(options, plans.length * sample.total.tokens / 50_000);
  const fitting = Math.min(MAX_COUNTS_BYTES, (options.memoryLimit ?? Infinity) / 4) /
    (4 * topicCount * frequencies.length);
  // Ranks must make their calls in one order, so they run one chain at a time.
  const sideBySide = ranks.size > 1
    ? 1
    : clamp(Math.floor(fitting), 1, Math.min(workers, plans.length));
  const useful = Math.min(workers / sideBySide, usefulWorkers(sample, settings.rounds, ranks));
  const failure = new AbortController();
  const histories = plans.map(() => ({ history: [] as HistoryPoint[] }));

  // All sessions are filled before any takes its workers.
  const needs = {
    ...sessionOptions(run),
    topicCount,
    isSparse: plans.every(({ algorithm }) => algorithm === "cgs") &&
      isSparseQuicker(topicCount, sample),
    signal: AbortSignal.any([failure.signal, options.signal ?? failure.signal]),
    packed: run.session.documents,
    algorithms: ["cgs"] as const,
    sideBySide,
    workerCount: Math.max(Math.floor(useful), 1),
    capacities: withAnchors(frequencies, seeds.anchors),
  };
  const first = await Session.open(sample, needs);
  const twins = Array.from(
    { length: sideBySide - 1 },
    () => Session.open(sample, { ...needs, twin: first.documents }),
  );
  const sessions = [first, ...await Promise.all(twins)];
  const chains: Uint16Array[] = [];
  run.ensemble = { ...first.documents.copyWords(), topicCount, chains };

  // All sessions take their next chain from this one iterator.
  const waiting = plans.entries();
  let swept = 0;
  const work = async (opened: Session): Promise<void> => {
    using session = opened;
    for (const [index, plan] of waiting) {
      const number = index + 1;
      const alpha = seeds.lowerAlpha(Array(topicCount).fill(settings.alpha));
      session.priors = { alpha, beta: plan.beta };
      const kind = plan.algorithm === "mixture" ? "random" : settings.init;
      const step = startStep(kind, topicCount, seeds);
      await session.start(plan.algorithm, step, streamKey(settings.seed, 0, number), seeds.anchors);
      const batches = sweep(run, plan, {
        session,
        number,
        state: { sweep: 0, stageSweeps: 0, priors: session.priors, checks: [] },
        diagnostics: histories[index],
        workAt: (sweep) => workOf(plans.slice(0, index), share, sweep),
      });
      for await (const count of batches) {
        swept += count;
        await run.report(Math.ceil(share * swept));
      }
      chains[index] = await session.copyAssignments();
    }
  };
  await Promise.all(sessions.map(work)).finally(() => failure.abort());
  run.diagnostics.history.push(...histories.flatMap(({ history }) => history));
}
