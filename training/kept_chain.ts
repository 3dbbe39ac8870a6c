// The stages of the chain that is kept.

import type { Algorithm } from "../engine/algorithms.ts";
import { anchorsFrom } from "./anchors.ts";
import { START_STRENGTH } from "./constants.ts";
import type { StagePlan } from "./schedule.ts";
import { sweep, type SweepPlan } from "./sweeps.ts";
import { startStep, streamKey } from "./training.ts";

/** Starts with no given topics. */
export function plainStart(algorithm: Algorithm): StagePlan {
  return {
    algorithm,
    iterations: 0,
    run: ({ session, settings: { init, topics, seed }, seeds, anchors }) =>
      session.start(algorithm, startStep(init, topics, seeds), streamKey(seed, 0), anchors),
  };
}

/**
 * Starts from the consensus or an earlier model. The tokens start at random, and a few sweeps under
 * strong anchors bring them to those topics. The consensus is then freed, unless the model needs it.
 */
export function anchoredStart(iterations: number, keepsConsensus?: boolean): StagePlan {
  const plan = { algorithm: "cgs", iterations, anchored: true } as const;
  return {
    ...plan,
    async run(run) {
      const { session, settings: { topics, seed }, passages, seeds, anchors } = run;
      const strong = await anchorsFrom({
        counts: run.consensus ?? run.earlier!.start ?? run.earlier!.wordTopic,
        topicCount: topics,
        totals: passages.frequencies.map((tokens) => START_STRENGTH * tokens),
      }, session.work);
      if (!keepsConsensus) run.consensus = undefined;
      await session.start("cgs", startStep("random", topics, seeds), streamKey(seed, 0), [
        ...anchors,
        ...strong,
      ]);
      for await (const _ of sweep(run, plan)) await run.report(run.state.sweep);
      for (const some of strong) session.removeAnchors(some);
      run.diagnostics.stages.push(plan);
    },
  };
}

/** Sweeps on from the stage before, or from a checkpoint. With no sweeps there is no stage. */
export function sweeps(plan: SweepPlan): StagePlan[] {
  const { algorithm, iterations, learnEvery, isAveraged } = plan;
  return iterations === 0 ? [] : [{
    ...plan,
    async run(run) {
      const { session, state } = run;
      if (algorithm === "cvb0" && session.algorithm === "cgs") {
        await session.start(algorithm, { kind: "handover" }, 0, run.anchors);
      }
      // A checkpoint does not hold a sum of counts.
      for await (const _ of sweep(run, plan)) {
        await run.report(state.sweep, !isAveraged);
      }
      run.diagnostics.stages.push({
        algorithm: isAveraged ? "average" : algorithm,
        iterations: state.stageSweeps,
        ...learnEvery && { learnedPriors: true },
        ...plan.approximate && { approximate: true },
      });
    },
  }];
}
