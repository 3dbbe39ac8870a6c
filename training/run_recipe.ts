// Takes a session through a recipe's stages, from the first or from a checkpoint.

import { gatherData } from "../cluster/collectives.ts";
import { openCheckpoint } from "./checkpoint.ts";
import { CHECK_EVERY } from "./convergence.ts";
import { TRAIN } from "./option_table.ts";
import type { RecipeRun, StagePlan } from "./schedule.ts";
import type { Session } from "./session.ts";
import type { Training } from "./training.ts";

/** The usual length of a chain that runs until it has settled, for showing the time left. */
const USUAL_SWEEPS = 320;

/** Runs the stages, reporting progress and saving checkpoints as they go. */
export async function runRecipe(
  training: Training,
  stages: readonly StagePlan[],
  session: Session,
): Promise<RecipeRun & { tokensSwept: number }> {
  const { options, settings, passages: { total, ranks }, seeds, earlier } = training;
  const { checkpointEvery = TRAIN.checkpointEvery.default } = options;
  const checkpoint = await openCheckpoint(training, session);
  const saved = await (options.resume ? checkpoint!.load() : checkpoint?.save());
  const alpha = Array<number>(settings.topics).fill(settings.alpha);
  if (settings.priors === "asymmetric") seeds.lowerAlpha(alpha);
  const priors = earlier && settings.priors !== "fixed"
    ? earlier.priors
    : { alpha, beta: settings.beta };
  const snapshot = saved ?? {
    state: { stage: 0, sweep: 0, stageSweeps: 0, priors, checks: [] },
    diagnostics: { stages: [], history: [] },
  };
  const lastSweep = stages.reduce((sum, { iterations }) => sum + iterations, 0);
  const run: RecipeRun = { ...training, ...snapshot, session, lastSweep, report };
  const { state, diagnostics: { history } } = run;
  const firstSweep = state.sweep;
  const began = performance.now();
  let savedAt = began;

  async function report(iteration: number, canResume?: boolean): Promise<void> {
    const isOpenEnded = settings.algorithm !== "auto" && settings.iterations === undefined;
    const guess = isOpenEnded ? Math.max(USUAL_SWEEPS, iteration + CHECK_EVERY) : Infinity;
    const iterations = state.isSettled ? iteration : Math.min(lastSweep, guess);
    const isDue = performance.now() - savedAt >= 1000 * checkpointEvery;
    // Rank 0's clock decides for all.
    if (checkpoint && canResume && iteration < iterations && gatherData(ranks, isDue)[0]) {
      await checkpoint.save(run);
      savedAt = performance.now();
    }
    options.onProgress?.({
      iteration,
      iterations,
      trainingPerplexity: history.at(-1)?.trainingPerplexity ?? null,
      tokensPerSecond: 1000 * total.tokens * (iteration - firstSweep) / (performance.now() - began),
    });
  }

  session.priors = state.priors;
  for (const stage of stages.slice(state.stage)) {
    await stage.run(run);
    state.stage++;
    state.stageSweeps = 0;
  }
  if (history.at(-1)?.iteration !== state.sweep) {
    history.push({ iteration: state.sweep, trainingPerplexity: await session.perplexity() });
  }
  return { ...run, tokensSwept: total.tokens * (state.sweep - firstSweep) };
}
