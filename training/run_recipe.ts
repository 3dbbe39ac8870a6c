// Takes a session from its start, or from a checkpoint, to its last sweep.

import { gatherData } from "../cluster/collectives.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { withDefaults } from "../internal/options/option.ts";
import { TRAIN } from "./option_table.ts";
import { Checkpoint, identifyInput, identifySettings, type SavedProgress } from "./checkpoint.ts";
import type { TrainOptions } from "./options.ts";
import { sweepsOf } from "./recipe.ts";
import { Schedule } from "./schedule.ts";
import type { Session } from "./session.ts";
import { start } from "./start.ts";
import type { Training } from "./training.ts";

async function checkpointOf(training: Training, corpus: Corpus): Promise<Checkpoint | undefined> {
  const { options: { checkpoint, from, signal }, settings, passages, ranks } = training;
  if (checkpoint === undefined) return undefined;
  const input = await identifyInput(corpus, ranks, signal);
  const identity = { input, settings: identifySettings(settings, from) };
  return new Checkpoint(checkpoint, identity, passages, ranks, signal);
}

/** Runs the recipe, reporting progress and saving checkpoints as it goes. */
export async function runRecipe(
  training: Training,
  session: Session,
  corpus: Corpus,
): Promise<SavedProgress & { tokensSwept: number }> {
  const { options, passages, ranks, recipe, anchors } = training;
  const checkpoint = await checkpointOf(training, corpus);
  const saved = options.resume ? await checkpoint!.load(session) : null;
  if (!options.resume) await checkpoint?.save(session, null);

  const firstSweep = saved?.position.sweep ?? 0;
  const began = performance.now();
  const tokensUpTo = (sweep: number): number => passages.total.tokens * (sweep - firstSweep);
  const report = (iteration: number, iterations: number, perplexity?: number): void =>
    options.onProgress?.({
      iteration,
      iterations,
      trainingPerplexity: perplexity ?? null,
      tokensPerSecond: 1000 * tokensUpTo(iteration) / (performance.now() - began),
    });

  if (saved) {
    session.priors = saved.position.priors;
    await session.start(saved.position.algorithm, { kind: "restore" }, 0, anchors);
  }
  const progress = saved ??
    await start(training, session, (sweep) => report(sweep, sweepsOf(recipe)));
  const { position } = progress;
  const schedule = new Schedule(training, session, position);
  const { checkpointEvery } = withDefaults(options, TRAIN) as Required<TrainOptions>;
  for (let savedAt = began; !schedule.isOver;) {
    await schedule.step();
    const isDue = performance.now() - savedAt >= 1000 * checkpointEvery;
    // Rank 0's clock decides for all.
    if (checkpoint && schedule.canBeSaved && gatherData(ranks, isDue)[0]) {
      await checkpoint.save(session, progress);
      savedAt = performance.now();
    }
    report(position.sweep, schedule.end, position.history.at(-1)?.trainingPerplexity);
  }
  const { sweep: iteration, history } = position;
  if (history.at(-1)?.iteration !== iteration) {
    history.push({ iteration, trainingPerplexity: await session.perplexity() });
  }
  return { ...progress, tokensSwept: tokensUpTo(iteration) };
}
