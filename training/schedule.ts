// Takes the chain that is kept through a recipe's stages.

import type { Algorithm } from "../engine/layout.ts";
import { learnPriors, type Priors } from "../engine/priors.ts";
import { CHECK_EVERY, hasSettled } from "./convergence.ts";
import type { StagePlan } from "./recipe.ts";
import type { Session } from "./session.ts";
import type { ChainShape } from "./stability.ts";
import { streamKey, type Training } from "./training.ts";

/** The training perplexity after a sweep. */
export interface HistoryPoint {
  /** The sweeps done. */
  readonly iteration: number;
  /** Lower is better. */
  readonly trainingPerplexity: number;
}

/** Some sweeps of one kind. */
export interface Stage {
  /** The kind. `mixture` gives each document one topic, and `average` averages CGS's counts. */
  readonly algorithm: "cgs" | "cvb0" | "average" | "mixture";
  /** Their work, in sweeps of the whole corpus. */
  readonly iterations: number;
  /** Where they were independent short chains: how many, the sweeps of each, and their share of the documents. */
  readonly chains?: {
    readonly count: number;
    readonly iterations: number;
    readonly sample: number;
  };
  /** True where the topics were held to those of the chains' consensus, or of the model in `from`. */
  readonly anchored?: boolean;
  /** True where the priors were learned. */
  readonly learnedPriors?: boolean;
}

/** How far a run has come. With the documents' state, it is what a checkpoint holds. */
export interface Position {
  algorithm: Algorithm;
  sweep: number;
  /** The index of the planned stage in hand, and the sweeps that it has made. */
  stage: number;
  stageSweeps: number;
  /** The stages that are over, those of the start included. */
  readonly stages: Stage[];
  priors: Priors;
  readonly history: HistoryPoint[];
  /** The perplexities that the stopping rule has seen, one every CHECK_EVERY sweeps. */
  readonly checks: number[];
  /** Whether the stopping rule chose the end. */
  isSettled: boolean;
  /** If there were short chains, how far they agreed, and what their topics are counted on. */
  readonly chains?: ChainShape & { readonly agreement: number };
}

/** The most tokens swept between two reports of progress. */
const TOKENS_PER_STEP = 20_000_000;

/** The usual length of a chain that runs until it has settled, for showing the time left. */
const USUAL_SWEEPS = 320;

/** Whether the training perplexity after a sweep goes into the history. The last always does. */
export function isReported(sweep: number, evaluateEvery?: number): boolean {
  if (evaluateEvery === undefined) return sweep % CHECK_EVERY === 0 || [1, 5, 10].includes(sweep);
  return evaluateEvery > 0 && sweep % evaluateEvery === 0;
}

/** Steps a session through the recipe's stages, from a position on. */
export class Schedule {
  readonly plans: readonly StagePlan[];

  constructor(readonly training: Training, readonly session: Session, readonly position: Position) {
    this.plans = training.recipe.stages;
  }

  get isOver(): boolean {
    return this.position.stage === this.plans.length;
  }

  /** The number of the last sweep, or a guess at it. */
  get end(): number {
    const { sweep, stage, stageSweeps } = this.position;
    const lengthOf = ({ iterations, untilSettled }: StagePlan): number =>
      untilSettled
        ? Math.min(iterations, Math.max(USUAL_SWEEPS, stageSweeps + CHECK_EVERY))
        : iterations;
    return this.plans.slice(stage).reduce((sum, plan) => sum + lengthOf(plan), sweep - stageSweeps);
  }

  /** Whether a checkpoint could hold the run as it stands. It does not hold a sum of counts. */
  get canBeSaved(): boolean {
    return !this.isOver &&
      !(this.plans[this.position.stage].algorithm === "average" && this.position.stageSweeps > 0);
  }

  /** Sweeps up to the next point at which there is something else to do, and does that. */
  async step(): Promise<void> {
    const { session, position, training: { settings, passages, anchors } } = this;
    const plan = this.plans[position.stage];
    if (plan.algorithm === "cvb0" && position.algorithm === "cgs") {
      await session.start(position.algorithm = "cvb0", { kind: "handover" }, 0, anchors);
    }
    session.priors = { ...position.priors, beta: position.priors.beta * (plan.betaScale ?? 1) };
    const passes = [];
    const isAveraged = plan.algorithm === "average";
    let due;
    do {
      passes.push({
        step: { kind: "sweep", age: position.stageSweeps++ } as const,
        key: streamKey(settings.seed, ++position.sweep),
      });
      due = this.#due(plan);
    } while (
      !isAveraged && !Object.values(due).includes(true) &&
      passes.length * passages.total.tokens < TOKENS_PER_STEP
    );
    await session.pass(passes);
    session.priors = position.priors;
    if (isAveraged) await session.addCounts();

    const trainingPerplexity = due.check || due.report ? await session.perplexity() : NaN;
    if (due.check) position.checks.push(trainingPerplexity);
    position.isSettled = Boolean(due.check && plan.untilSettled) && hasSettled(position.checks);
    if (due.report || position.isSettled) {
      position.history.push({ iteration: position.sweep, trainingPerplexity });
    }
    if (due.learn) {
      const isSymmetric = settings.priors === "symmetric";
      const tallies = await session.tally(streamKey(settings.seed, position.sweep));
      position.priors = learnPriors(
        position.priors,
        tallies,
        isSymmetric,
        isSymmetric ? 1 : 5,
      );
    }
    if (due.end || position.isSettled) {
      position.stages.push({
        algorithm: plan.algorithm,
        iterations: position.stageSweeps,
        ...plan.learnEvery && { learnedPriors: true },
      });
      [position.stage, position.stageSweeps] = [position.stage + 1, 0];
    }
  }

  /** What is to be done after the latest sweep. */
  #due(
    { iterations, learnEvery }: StagePlan,
  ): Record<"end" | "check" | "report" | "learn", boolean> {
    const { sweep, stage, stageSweeps } = this.position;
    const { algorithm, evaluateEvery } = this.training.settings;
    const end = stageSweeps === iterations;
    return {
      end,
      check: algorithm !== "auto" && sweep % CHECK_EVERY === 0,
      report: isReported(sweep, evaluateEvery) || (end && stage === this.plans.length - 1),
      learn: learnEvery !== undefined && (end || stageSweeps % learnEvery === 0),
    };
  }
}
