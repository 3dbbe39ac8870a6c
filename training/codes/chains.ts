// Short chains of several sizes, which tell the classifier what words belong together.

import type { Corpus } from "../../corpus/corpus.ts";
import { workersFor } from "../../workers/pool.ts";
import { type Profiles, profilesOf } from "../consensus/profiles.ts";
import { MAX_WARM_BETA, MIXTURE, warmAlpha, warmBeta } from "../constants.ts";
import { listPassages } from "../passages.ts";
import { Session } from "../session.ts";
import { sessionOptions, startStep, streamKey, type Training } from "../training.ts";
import { usefulWorkers } from "../tuning.ts";
import type { Part } from "./features.ts";

/** The chains' numbers of topics. The last is only for codes that are too many for the one before. */
const SIZES = [15, 40, 100, 250];
const MANY_CODES = 60;

/** The chains of each size. Mixtures say the most for their time, and settle sooner on long texts. */
const MIXTURES = { short: { count: 5, sweeps: 15 }, long: { count: 3, sweeps: 6 } };
const SHORT_LENGTH = 20;
const LDA_SWEEPS = 25;

/** The length of a document's profile in all chains. */
const PROFILE_LENGTH = 1.2;

/** `order` has the document that each profile is of. Made apart, the function holds on to no session. */
function listProfiles(
  { starts, ends, topics, values }: Profiles,
  order: Uint32Array,
): Part["list"] {
  const places = order.slice();
  for (let place = 0; place < order.length; place++) places[order[place]] = place;
  return (document, add) => {
    const place = places[document];
    for (let at = starts[place]; at < ends[place]; at++) add(topics[at], values[at]);
  };
}

/** Runs the chains on a study's documents, and gives the profiles in those of each size. */
export async function runProfileChains(corpus: Corpus, training: Training): Promise<Part[]> {
  const { settings: { seed, topics, rounds }, options, seeds } = training;
  const passages = await listPassages(corpus, { heldOut: 0, seed, signal: options.signal });
  const { total: { tokens }, frequencies } = passages;
  const length = tokens / corpus.documentCount;
  const mixtures = length < SHORT_LENGTH ? MIXTURES.short : MIXTURES.long;
  const sizes = topics > MANY_CODES ? SIZES : SIZES.slice(0, -1);
  const workers = workersFor(options, Infinity);
  const sideBySide = Math.min(workers, sizes.length);
  const useful = Math.min(workers / sideBySide, usefulWorkers(passages, rounds, corpus.ranks));

  async function runSize(topicCount: number): Promise<Part> {
    using session = await Session.open(passages, {
      ...sessionOptions({ ...training, corpus }),
      topicCount,
      algorithms: ["cgs"],
      isSparse: false,
      workerCount: Math.max(Math.floor(useful), 1),
      capacities: frequencies,
    });
    const ensemble = { ...session.documents.copyWords(), topicCount, chains: [] as Uint16Array[] };
    const alpha = Array(topicCount).fill(warmAlpha(topicCount, length));
    const beta = Math.min(
      warmBeta(topicCount, tokens, frequencies.length),
      MAX_WARM_BETA.shortChains,
    );
    for (let chain = 0; chain <= mixtures.count; chain++) {
      const isLda = chain === 0;
      const keyOf = (sweep: number): number => streamKey(seed, sweep, 100 * topicCount + chain);
      session.priors = { alpha, beta: isLda ? beta : MIXTURE.beta };
      const start = startStep("random", topicCount, seeds);
      await session.start(isLda ? "cgs" : "mixture", start, keyOf(0));
      await session.pass(Array.from(
        { length: isLda ? LDA_SWEEPS : mixtures.sweeps },
        (_, age) => ({ step: { kind: "sweep", age }, key: keyOf(age + 1) }),
      ));
      ensemble.chains.push(await session.copyAssignments());
    }
    // Its workers are then free for the task that follows.
    session[Symbol.dispose]();
    const profiles = await profilesOf(ensemble, session.work);
    return {
      width: topicCount * ensemble.chains.length,
      length: PROFILE_LENGTH / Math.sqrt(sizes.length),
      list: listProfiles(profiles, session.documents.order),
    };
  }

  const profiles: Part[] = [];
  // All take their next size from this one iterator, the slowest first.
  const waiting = sizes.toReversed().entries();
  await Promise.all(Array.from({ length: sideBySide }, async () => {
    for (const [index, size] of waiting) profiles[index] = await runSize(size);
  }));
  return profiles;
}
