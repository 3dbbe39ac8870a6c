// Pools some chains into the one set of topics that they agree on.

import { clamp, MAX_COMPARED_TOPICS, MIN_CHAINS } from "../constants.ts";
import { addTo, type Range, sharedArray, shareOut } from "../ranges.ts";
import type { RecipeRun, StagePlan } from "../schedule.ts";
import { countChains } from "../stability.ts";
import {
  type Centres,
  clusterDocuments,
  findLikeness,
  indexOfLargest,
} from "./document_clusters.ts";
import { type Ensemble, type Profiles, profilesOf } from "./profiles.ts";
import { groupTopics } from "./topic_groups.ts";

/** The whole number that stands for one token, so that sums are alike on any number of ranks. */
const TOKEN = 240;

/** What the consensus is summed from. */
interface Pooled extends Ensemble {
  readonly profiles: Profiles;
  readonly groupOf: Int32Array;
  readonly centres?: Centres;
  readonly byDocuments: number;
  readonly groupCount: number;
  /** A row of groups for each word. */
  readonly sums: Int32Array;
}

/** Adds some documents' tokens to the consensus. */
export function sumConsensus([first, end]: Range, pooled: Pooled): void {
  const { firstTokens, words, chains, topicCount, groupOf, groupCount, centres, byDocuments } =
    pooled;
  const own = new Int32Array(pooled.sums.length);

  // Each token counts, for each chain that was compared, in the group of the topic that it had there.
  const compared = groupOf.length / topicCount;
  const units = Math.round(TOKEN * (1 - byDocuments) / compared);
  for (let chain = 0; units > 0 && chain < compared; chain++) {
    const assignments = chains[chain];
    const groups = groupOf.subarray(chain * topicCount);
    for (let token = firstTokens[first]; token < firstTokens[end]; token++) {
      own[words[token] * groupCount + groups[assignments[token]]] += units;
    }
  }

  // Each document is shared among the clusters by the squares of its likeness to them.
  const likeness = new Float64Array(groupCount);
  const clusters = new Int32Array(groupCount);
  const shares = new Int32Array(groupCount);
  const add = (document: number): void => {
    findLikeness(pooled.profiles, centres!, document, likeness);
    const best = indexOfLargest(likeness);
    let total = 0;
    for (let cluster = 0; cluster < groupCount; cluster++) total += likeness[cluster] ** 2;
    let count = 0;
    for (let cluster = 0; cluster < groupCount; cluster++) {
      const share = Math.round(TOKEN * byDocuments * likeness[cluster] ** 2 / (total || 1));
      clusters[count] = cluster;
      shares[count] = Math.max(share, +(cluster === best));
      if (shares[count] > 0) count++;
    }
    for (let token = firstTokens[document]; token < firstTokens[document + 1]; token++) {
      const row = words[token] * groupCount;
      for (let index = 0; index < count; index++) own[row + clusters[index]] += shares[index];
    }
  };
  for (let document = first; centres && document < end; document++) add(document);
  addTo(pooled.sums, own);
}

/** Turns some sums into floats that count tokens, in place. */
export function toTokens([first, end]: Range, sums: Int32Array): void {
  const tokens = new Float32Array(sums.buffer);
  for (let cell = first; cell < end; cell++) if (sums[cell] > 0) tokens[cell] = sums[cell] / TOKEN;
}

/** Every rank gives its own documents, and gets the same consensus. */
async function poolChains(run: RecipeRun, byDocuments: number): Promise<void> {
  const { settings: { topics: groupCount }, passages: { frequencies, ranks }, seeds } = run;
  const { work } = run.session;
  const ensemble = run.ensemble!;
  const { words, chains, topicCount } = ensemble;
  const profiles = await profilesOf(ensemble, work);
  const chainCount = clamp(Math.floor(MAX_COMPARED_TOPICS / topicCount), MIN_CHAINS, chains.length);
  const grouping = { chainCount, topicCount, groupCount, seeded: seeds.topics.length };
  const { groupOf, agreement } = await groupTopics(profiles, grouping, work);
  const clustering = { profiles, groupOf, clusterCount: groupCount };
  const centres = byDocuments > 0
    ? await clusterDocuments(clustering, chains.length * topicCount, work)
    : undefined;

  const cells = frequencies.length * groupCount;
  const sums = sharedArray(Int32Array, cells);
  await shareOut(
    sumConsensus,
    { ...ensemble, profiles, groupOf, centres, byDocuments, groupCount, sums },
    { count: profiles.starts.length, cells, nanoseconds: 80 * words.length + 2 * cells },
    work,
  );
  ranks.sum(sums);
  await shareOut(toTokens, sums, { count: cells, nanoseconds: 3 * cells }, work);
  run.consensus = new Float32Array(sums.buffer);
  run.state.agreement = agreement;
  await countChains(run, chainCount);
  run.ensemble = undefined;
}

/**
 * The stage that turns the run's `ensemble` into its `consensus`.
 *
 * @param byDocuments How far tokens go with their whole document, from 0 to 1, and not with their own topics.
 */
export function pooling(byDocuments: number): StagePlan {
  return {
    iterations: 0,
    run: (run) => poolChains(run, byDocuments),
  };
}
