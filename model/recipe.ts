// What a run does, sweep by sweep: a search for topics until the fit settles, and then, for `auto`,
// a finish that takes the sampling noise out. Every choice depends on the corpus and the options
// alone, never on time, cores or free memory.

import { type Algorithm, strideOf } from "../engine/layout.ts";
import { learnPriors, type Priors } from "../engine/priors.ts";
import { CHECK_EVERY, hasSettled, MOST_SWEEPS } from "./convergence.ts";
import type { TrainSettings } from "./options.ts";
import type { Passages } from "./passages.ts";
import type { Session } from "./session.ts";

/** The training perplexity after a sweep. */
export interface HistoryPoint {
  /** The sweeps done. */
  readonly iteration: number;
  /** Lower is better. */
  readonly trainingPerplexity: number;
}

/** Some sweeps of one kind. In `average`, CGS's counts are averaged over the sweeps. */
export interface Stage {
  /** The kind of sweep. */
  readonly algorithm: "cgs" | "cvb0" | "average";
  /** How many there were. */
  readonly iterations: number;
}

/** How far a run has come. With the documents' state, it is all that a checkpoint needs. */
export interface Position {
  algorithm: Algorithm;
  sweep: number;
  /** The search's last sweep, once that is known. */
  searchEnd: number | null;
  priors: Priors;
  history: HistoryPoint[];
  /** The perplexities that the stopping rule has seen, one every CHECK_EVERY sweeps. */
  checks: number[];
}

/** The choices that are made before training. */
export interface Recipe {
  readonly search: Algorithm;
  readonly finish: "cvb0" | "average" | null;
  readonly finishSweeps: number;
  readonly isSparse: boolean;
  readonly responsibilityBytes: 1 | 2;
}

const FINISH_SWEEPS = 20;
const LEARN_EVERY = 10;
/** Above this many bytes of 16-bit responsibilities, they take 8 bits. */
const WIDE_BUDGET = 256 * 2 ** 20;
/** Above this many bytes of responsibilities, `auto` finishes by averaging. */
const FINISH_BUDGET = 768 * 2 ** 20;
const SPARSE_FROM = 160;
/** Tokens swept between two reports of progress. */
const TOKENS_PER_STEP = 20_000_000;

/** Chooses a run's algorithms and kernels. */
export function chooseRecipe(settings: TrainSettings, { total }: Passages): Recipe {
  const { algorithm, topics, iterations = Infinity } = settings;
  const cells = (total.pairs + 4 * total.passages) * strideOf(topics);
  const finishSweeps = algorithm === "auto"
    ? Math.min(FINISH_SWEEPS, Math.floor(iterations / 4))
    : 0;
  return {
    search: algorithm === "cvb0" ? "cvb0" : "cgs",
    finish: finishSweeps === 0 ? null : cells <= FINISH_BUDGET ? "cvb0" : "average",
    finishSweeps,
    isSparse: algorithm !== "cvb0" && topics >= SPARSE_FROM,
    responsibilityBytes: 2 * cells <= WIDE_BUDGET ? 2 : 1,
  };
}

/** Steps a session through a recipe. */
export class Run {
  readonly #session: Session;
  readonly #settings: TrainSettings;
  readonly #recipe: Recipe;
  readonly #longestStep: number;
  readonly position: Position;

  /** Makes the start, or rebuilds the counts of a position whose state is in the session. */
  static async begin(
    session: Session,
    settings: TrainSettings,
    recipe: Recipe,
    tokens: number,
    saved: Position | null,
  ): Promise<Run> {
    const { topics, alpha, beta, iterations, init } = settings;
    const position = saved ?? {
      algorithm: recipe.search,
      sweep: 0,
      searchEnd: iterations === undefined ? null : iterations - recipe.finishSweeps,
      priors: { alpha: Array(topics).fill(alpha), beta },
      history: [],
      checks: [],
    };
    session.priors = position.priors;
    await session.start(position.algorithm, saved ? "restore" : init);
    const run = new Run(session, settings, recipe, tokens, position);
    if (iterations === 0) await run.#measure();
    return run;
  }

  private constructor(
    session: Session,
    settings: TrainSettings,
    recipe: Recipe,
    tokens: number,
    position: Position,
  ) {
    this.#session = session;
    this.#settings = settings;
    this.#recipe = recipe;
    this.#longestStep = Math.ceil(TOKENS_PER_STEP / tokens);
    this.position = position;
  }

  /** The number of the last sweep, once that is known. */
  get end(): number | null {
    const { searchEnd } = this.position;
    return searchEnd === null ? null : searchEnd + this.#recipe.finishSweeps;
  }

  /** Whether the state alone says where the run is. A running average is not part of it. */
  get canBeSaved(): boolean {
    return !(this.#isFinishing && this.#recipe.finish === "average");
  }

  get stages(): Stage[] {
    const { search, finish, finishSweeps } = this.#recipe;
    const first = { algorithm: search, iterations: this.position.searchEnd! };
    return finish ? [first, { algorithm: finish, iterations: finishSweeps }] : [first];
  }

  get #isFinishing(): boolean {
    return this.position.sweep > (this.position.searchEnd ?? Infinity);
  }

  /** Sweeps up to the next point at which there is something else to do, and does that. */
  async step(): Promise<void> {
    const session = this.#session, { position } = this;
    if (position.sweep === position.searchEnd && this.#recipe.finish === "cvb0") {
      await session.start(position.algorithm = "cvb0", "handover");
    }
    const first = position.sweep + 1;
    do position.sweep++; while (position.sweep - first + 1 < this.#longestStep && !this.#isStop());
    await session.sweep(first, position.sweep - first + 1);

    if (this.#isAveraged()) await session.addCounts();
    if (this.#isLearned()) {
      const isSymmetric = this.#settings.priors === "symmetric";
      const tallies = await session.tally(position.sweep);
      position.priors = learnPriors(position.priors, tallies, isSymmetric, isSymmetric ? 1 : 5);
      session.priors = position.priors;
    }
    await this.#measure();
  }

  async #measure(): Promise<void> {
    const { position } = this;
    const isChecked = this.#isChecked();
    if (!isChecked && !this.#isReported()) return;
    const trainingPerplexity = await this.#session.perplexity();
    if (isChecked) {
      position.checks.push(trainingPerplexity);
      if (position.sweep >= MOST_SWEEPS || hasSettled(position.checks)) {
        position.searchEnd ??= position.sweep;
      }
    }
    if (this.#isReported()) {
      position.history.push({ iteration: position.sweep, trainingPerplexity });
    }
  }

  #isStop(): boolean {
    return this.position.sweep === this.position.searchEnd || this.#isAveraged() ||
      this.#isLearned() || this.#isChecked() || this.#isReported();
  }

  #isAveraged(): boolean {
    return !this.canBeSaved;
  }

  #isLearned(): boolean {
    const { priors } = this.#settings;
    if (priors === "symmetric") return true;
    return priors === "asymmetric" && this.position.sweep % LEARN_EVERY === 0;
  }

  #isChecked(): boolean {
    const { sweep } = this.position;
    return sweep > 0 && sweep % CHECK_EVERY === 0 && !this.#isFinishing;
  }

  #isReported(): boolean {
    const { sweep } = this.position, { evaluateEvery } = this.#settings;
    if (sweep === this.end) return true;
    if (evaluateEvery === undefined) return sweep % CHECK_EVERY === 0 || [1, 5, 10].includes(sweep);
    return evaluateEvery > 0 && sweep % evaluateEvery === 0;
  }
}
