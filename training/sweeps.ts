// The one loop that sweeps a chain, short or kept, and measures it.

import type { Algorithm } from "../engine/algorithms.ts";
import { learnPriors } from "../engine/priors.ts";
import type { Pass } from "../workers/jobs.ts";
import { LEARN_STEPS } from "./constants.ts";
import { CHECK_EVERY, hasSettled } from "./convergence.ts";
import type { ChainState, HistoryPoint, RecipeRun, Stage } from "./schedule.ts";
import type { Session } from "./session.ts";
import { streamKey } from "./training.ts";

/** The most tokens swept between two reports of progress. */
const TOKENS_PER_REPORT = 20_000_000;

export interface SweepPlan extends Stage {
  readonly algorithm: Algorithm;
  /** Whether the model is the mean of the counts after each sweep. */
  readonly isAveraged?: boolean;
  /** The priors are learned after every so many sweeps, and after the last. */
  readonly learnEvery?: number;
  /** The sweeps take beta times this. */
  readonly betaScale?: number;
}

interface Chain {
  readonly session: Session;
  readonly state: ChainState;
  readonly diagnostics: { readonly history: HistoryPoint[] };
  /** A short chain's number, from 1. */
  readonly number?: number;
  /** The run's work up to one of a short chain's sweeps, in sweeps of the whole corpus. */
  readonly workAt?: (sweep: number) => number;
}

/** Takes a chain, by default the kept one, to the end of a plan. It yields each batch's number of sweeps. */
export async function* sweep(
  run: RecipeRun,
  { iterations, anchored, isAveraged, learnEvery, betaScale = 1 }: SweepPlan,
  { session, state, diagnostics, number, workAt = (sweep) => sweep }: Chain = run,
): AsyncGenerator<number> {
  const { settings } = run;
  const { seed, evaluateEvery } = settings;
  const isMeasured = (sweep: number): boolean => {
    if (!number && !anchored) {
      if (sweep === run.lastSweep) return true;
      if (evaluateEvery === undefined) {
        return sweep % CHECK_EVERY === 0 || [1, 5, 10].includes(sweep);
      }
    }
    return !!evaluateEvery && workAt(sweep) % evaluateEvery === 0 &&
      workAt(sweep) > workAt(sweep - 1);
  };
  const batchSize = isAveraged ? 1 : TOKENS_PER_REPORT / session.documents.passages.total.tokens;

  let passes: Pass[] = [];
  while (state.stageSweeps < iterations && !state.isSettled) {
    const age = state.stageSweeps++;
    state.sweep++;
    const key = streamKey(seed, state.sweep, number);
    passes.push({ step: { kind: "sweep", age }, key });
    const isLast = state.stageSweeps === iterations;
    const measures = isMeasured(state.sweep);
    const checks = settings.algorithm !== "auto" && state.sweep % CHECK_EVERY === 0;
    const learns = learnEvery && (isLast || state.stageSweeps % learnEvery === 0);
    if (!(isLast || measures || checks || learns) && passes.length < batchSize) continue;

    session.priors = { ...state.priors, beta: state.priors.beta * betaScale };
    await session.pass(passes);
    session.priors = state.priors;
    if (isAveraged) await session.addCounts();
    const trainingPerplexity = measures || checks ? await session.perplexity() : NaN;
    if (checks) {
      state.checks.push(trainingPerplexity);
      state.isSettled = settings.iterations === undefined && hasSettled(state.checks);
    }
    if (measures || state.isSettled) {
      diagnostics.history.push({ iteration: workAt(state.sweep), trainingPerplexity });
    }
    if (learns) {
      const tallies = await session.tally(key);
      const isSymmetric = settings.priors === "symmetric";
      state.priors = learnPriors(state.priors, tallies, isSymmetric, LEARN_STEPS[settings.priors]);
    }
    yield passes.length;
    passes = [];
  }
}
