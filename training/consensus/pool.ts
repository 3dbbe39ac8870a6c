// Pools some chains into the one set of topics that they agree on.

import { indexOfLargest } from "../../internal/largest.ts";
import { clamp, MAX_COMPARED_TOPICS, MIN_CHAINS } from "../constants.ts";
import { addTo, type Range, type Summed, sumOver } from "../ranges.ts";
import type { RecipeRun, StagePlan } from "../schedule.ts";
import { countChains } from "../stability.ts";
import { type Centres, clusterDocuments, findLikeness } from "./document_clusters.ts";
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
}

/** Adds some documents' tokens to the consensus, which has a row of groups for each word. */
export function sumConsensus([first, end]: Range, pooled: Pooled & Summed): void {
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

/** Every rank gives its own documents, and gets the same consensus. */
async function poolChains(run: RecipeRun, byDocuments: number): Promise<void> {
  const { settings: { topics: groupCount }, passages: { frequencies }, seeds } = run;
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
  const pooled = { ...ensemble, profiles, groupOf, centres, byDocuments, groupCount };
  const loop = { count: profiles.starts.length, cells, nanoseconds: 80 * words.length + 2 * cells };
  const sums = await sumOver(sumConsensus, pooled, loop, work);
  const consensus = new Float32Array(sums.buffer);
  for (let cell = 0; cell < cells; cell++) if (sums[cell] > 0) consensus[cell] = sums[cell] / TOKEN;
  run.consensus = consensus;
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
