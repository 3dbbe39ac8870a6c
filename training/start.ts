// The ways to start the chain that is kept: plainly, from the short chains' consensus, or from a model.

import type { Algorithm } from "../engine/layout.ts";
import type { Priors } from "../engine/priors.ts";
import { runStepsAsync } from "../internal/event_loop.ts";
import { anchorsFrom } from "./anchors.ts";
import type { SavedProgress } from "./checkpoint.ts";
import { runChains } from "./consensus/chains.ts";
import { sweepsOfChains } from "./consensus/plan.ts";
import { type Consensus, poolChains } from "./consensus/pool.ts";
import type { Recipe } from "./recipe.ts";
import { type HistoryPoint, isReported, type Stage } from "./schedule.ts";
import type { Session } from "./session.ts";
import { type ChainShape, countChains } from "./stability.ts";
import { streamKey, type Training } from "./training.ts";

/** A start from given topics holds this many anchor tokens for each of the corpus's. */
export const START_STRENGTH = 4;

/** The algorithm of the kept chain's first state. Only CGS is held to given topics. */
export function firstAlgorithm({ settings, earlier }: Training): Algorithm {
  return settings.algorithm === "cvb0" && !earlier ? "cvb0" : "cgs";
}

/** Runs the short chains and pools them. Their sweeps are numbered as if they ran one after another. */
async function findConsensus(
  training: Training,
  session: Session,
  history: HistoryPoint[],
  onProgress: (sweep: number) => void,
): Promise<Consensus & { shape: ChainShape; counts: Int32Array }> {
  const { settings, passages, seeds, ranks, options, recipe } = training;
  const { chains } = recipe;
  const sweepsOfCorpus = (chain: number, sweep: number): number =>
    sweepsOfChains({
      ...recipe,
      chains: [...chains.slice(0, chain), { ...chains[0], sweeps: sweep }],
    });
  let done = 0;
  const ensemble = await runChains(
    training,
    session.documents,
    {
      isMeasured(chain, sweep) {
        const iteration = sweepsOfCorpus(chain, sweep);
        return settings.evaluateEvery !== undefined &&
          isReported(iteration, settings.evaluateEvery) &&
          iteration > sweepsOfCorpus(chain, sweep - 1);
      },
      onSweeps(chain, sweep, count, trainingPerplexity) {
        if (trainingPerplexity !== undefined) {
          history.push({
            iteration: sweepsOfCorpus(chain, sweep),
            trainingPerplexity,
          });
        }
        onProgress(sweepsOfCorpus(0, done += count));
      },
    },
  );
  history.sort((a, b) => a.iteration - b.iteration);
  const shape = { topicCount: settings.topics, vocabularySize: passages.frequencies.length };
  const consensus = await runStepsAsync(
    poolChains(ensemble, {
      ...shape,
      seeded: seeds.count,
      byDocuments: recipe.byDocuments,
      ranks,
    }),
    options.signal,
  );
  const compared = { ...ensemble, chains: ensemble.chains.slice(0, consensus.compared) };
  const counting = countChains(compared, { ...shape, ...consensus }, ranks);
  return { ...consensus, ...await runStepsAsync(counting, options.signal) };
}

/** The short chains of each kind, as stages. */
function stagesOfChains({ chains, sample }: Recipe): Stage[] {
  let left = sweepsOfChains({ chains, sample });
  return [...Map.groupBy(chains, ({ algorithm }) => algorithm)].map(([algorithm, some]) => {
    const iterations = Math.min(sweepsOfChains({ chains: some, sample }), left);
    left -= iterations;
    return {
      algorithm,
      iterations,
      chains: { count: some.length, iterations: some[0].sweeps, sample },
    };
  });
}

function startingPriors(
  { settings: { topics, alpha, beta, priors }, seeds, earlier }: Training,
): Priors {
  if (earlier && priors !== "fixed") return earlier.priors;
  const alphas = Array<number>(topics).fill(alpha);
  return { alpha: priors === "asymmetric" ? seeds.lowerAlpha(alphas) : alphas, beta };
}

/** Gives the session its first state. It returns the consensus too, if the model is to be mixed with it. */
export async function start(
  training: Training,
  session: Session,
  onProgress: (sweep: number) => void,
): Promise<SavedProgress> {
  const { settings: { seed, topics, init, evaluateEvery }, passages, seeds } = training;
  const { recipe, anchors, earlier } = training;
  const history: HistoryPoint[] = [];
  const consensus = recipe.chains.length > 0
    ? await findConsensus(training, session, history, onProgress)
    : undefined;
  const given = consensus?.wordTopic ?? earlier?.wordTopic;
  const stages = stagesOfChains(recipe);
  const algorithm = firstAlgorithm(training);
  let sweep = sweepsOfChains(recipe);

  const priors = session.priors = startingPriors(training);
  const random = { kind: "random", topicCount: topics, seedWords: seeds.topicsOfWords } as const;
  if (!given) {
    await session.start(
      algorithm,
      init === "smart" ? { kind: "smart" } : random,
      streamKey(seed, 0),
      anchors,
    );
  } else {
    // The tokens start at random, and a few sweeps under strong anchors bring them to the topics.
    const strong = anchorsFrom(
      given,
      topics,
      (word) => START_STRENGTH * passages.frequencies[word],
    );
    await session.start(algorithm, random, streamKey(seed, 0), [...anchors, strong]);
    for (let age = 0; age < recipe.anchoredSweeps; age++) {
      await session.pass([{ step: { kind: "sweep", age }, key: streamKey(seed, ++sweep) }]);
      if (evaluateEvery && isReported(sweep, evaluateEvery)) {
        history.push({ iteration: sweep, trainingPerplexity: await session.perplexity() });
      }
      onProgress(sweep);
    }
    session.removeAnchors(strong);
    stages.push({ algorithm, iterations: recipe.anchoredSweeps, anchored: true });
  }
  return {
    position: {
      algorithm,
      sweep,
      stage: 0,
      stageSweeps: 0,
      stages,
      priors,
      history,
      checks: [],
      isSettled: false,
      chains: consensus && { ...consensus.shape, agreement: consensus.agreement },
    },
    chainCounts: consensus?.counts,
    consensus: recipe.shortness > 0 ? consensus?.wordTopic : undefined,
  };
}
