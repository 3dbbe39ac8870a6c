// What a recipe is, and what its stages work on. A new kind of stage is one more `StagePlan`, which
// recipe.ts puts in the list.

import type { Priors } from "../engine/priors.ts";
import type { Ensemble } from "./consensus/profiles.ts";
import type { Session } from "./session.ts";
import type { Training } from "./training.ts";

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
  /** True where a single chain of CVB0 kept only some topics for each document, to save memory. */
  readonly approximate?: boolean;
}

/** One entry of a recipe. The kept chain's session has room for its `algorithm`, and for anchors if it is `anchored`. */
export interface StagePlan extends Partial<Stage> {
  /** The most work that it takes, in sweeps of the whole corpus. */
  readonly iterations: number;
  run(run: RecipeRun): Promise<void>;
}

/** Where a chain is. With its documents' state, this is all that its next sweeps depend on. */
export interface ChainState {
  sweep: number;
  /** The sweeps made in the stage in hand. */
  stageSweeps: number;
  priors: Priors;
  /** The perplexities that the stopping rule has seen, and whether it has ended the chain. */
  readonly checks: number[];
  isSettled?: boolean;
}

/** What a checkpoint holds besides the documents' state. */
export interface Snapshot {
  /** What shapes the model: the kept chain's state, the stage's index, and the short chains' agreement. */
  readonly state: ChainState & { stage: number; agreement?: number };
  /** The pooled topics, for as long as they are needed: a row of topics for each word, in shared memory. */
  consensus?: Float32Array;
  /** What is only told to the user. */
  readonly diagnostics: {
    stages: Stage[];
    history: HistoryPoint[];
    chains?: { words: number[]; count: number };
  };
  /** The short chains' topics, from which stability is estimated. */
  chainCounts?: Int32Array;
}

/** A recipe under way. */
export interface RecipeRun extends Training, Snapshot {
  /** The session of the chain that is kept. */
  readonly session: Session;
  /** The sweeps of all stages, at most. */
  readonly lastSweep: number;
  /** Where the short chains ended, until they are pooled. */
  ensemble?: Ensemble;
  /** Reports the sweeps done, after a checkpoint if the stage could go on from one and one is due. */
  report(iteration: number, canResume?: boolean): Promise<void>;
}
