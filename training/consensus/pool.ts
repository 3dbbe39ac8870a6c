// Pools some chains into the one set of topics that they agree on.

import type { Ranks } from "../../cluster/ranks.ts";
import { type Centres, clusterDocuments, indexOfLargest } from "./document_clusters.ts";
import { type Ensemble, type Profiles, profilesOf } from "./profiles.ts";
import { groupTopics } from "./topic_groups.ts";

/** What pooling should give. */
export interface PoolOptions {
  readonly topicCount: number;
  readonly vocabularySize: number;
  /** How many of each chain's first topics come from seed words. */
  readonly seeded: number;
  /** How far tokens go with their whole document, from 0 to 1, and not with their own assignments. */
  readonly byDocuments: number;
  readonly ranks: Ranks;
}

/** What the chains agree on. */
export interface Consensus {
  /** A row of topics for each word, in proportion to its tokens. */
  readonly wordTopic: Float32Array;
  /** How far the chains agree on the topics, from 0 to 1. */
  readonly agreement: number;
  /** How many chains, from the first, were compared. */
  readonly compared: number;
}

/** The whole number that stands for one token, so that sums are alike on any number of ranks. */
const TOKEN = 240;

/** Counts each token, for each chain that was compared, in the group of the topic that it had there. */
function* countByTopics(
  { words, chains }: Ensemble,
  { firstTopics }: Profiles,
  groupOf: Int32Array,
  weight: number,
  sums: Int32Array,
  topicCount: number,
): Generator<void> {
  const compared = firstTopics.indexOf(groupOf.length);
  const units = Math.round(weight / compared);
  for (let chain = 0; units > 0 && chain < compared; chain++) {
    const { assignments } = chains[chain];
    const groups = groupOf.subarray(firstTopics[chain]);
    for (let token = 0; token < words.length; token++) {
      sums[words[token] * topicCount + groups[assignments[token]]] += units;
    }
    yield;
  }
}

/** Shares each document among the clusters by the squares of its likeness to them. */
function* countByDocuments(
  { words, lengths }: Ensemble,
  centres: Centres,
  weight: number,
  sums: Int32Array,
  topicCount: number,
): Generator<void> {
  const clusters = new Int32Array(topicCount);
  const units = new Int32Array(topicCount);
  const add = (document: number, first: number): void => {
    const likeness = centres.likenessOf(document);
    const best = indexOfLargest(likeness);
    const total = likeness.reduce((sum, value) => sum + value * value, 0) || 1;
    let count = 0;
    for (let cluster = 0; cluster < topicCount; cluster++) {
      const share = Math.round(weight * likeness[cluster] ** 2 / total);
      clusters[count] = cluster;
      units[count] = Math.max(share, +(cluster === best));
      if (units[count] > 0) count++;
    }
    for (let token = first; token < first + lengths[document]; token++) {
      const row = words[token] * topicCount;
      for (let index = 0; index < count; index++) sums[row + clusters[index]] += units[index];
    }
  };
  for (let document = 0, first = 0; document < lengths.length; first += lengths[document++]) {
    add(document, first);
    if (document % 256 === 0) yield;
  }
}

/** Pools the chains. Every rank gives its own documents, and gets the same consensus. */
export function* poolChains(ensemble: Ensemble, options: PoolOptions): Generator<void, Consensus> {
  const { topicCount, vocabularySize, seeded, byDocuments, ranks } = options;
  const profiles = yield* profilesOf(ensemble);
  const { groupOf, agreement } = yield* groupTopics(profiles, topicCount, seeded, ranks);
  const sums = new Int32Array(vocabularySize * topicCount);
  yield* countByTopics(ensemble, profiles, groupOf, TOKEN * (1 - byDocuments), sums, topicCount);
  if (byDocuments > 0) {
    const centres = yield* clusterDocuments(profiles, groupOf, topicCount, ranks);
    yield* countByDocuments(ensemble, centres, TOKEN * byDocuments, sums, topicCount);
  }
  ranks.sum(sums);
  const wordTopic = new Float32Array(sums.buffer);
  for (let cell = 0; cell < sums.length; cell++) {
    if (sums[cell] > 0) wordTopic[cell] = sums[cell] / TOKEN;
  }
  return { wordTopic, agreement, compared: profiles.firstTopics.indexOf(groupOf.length) };
}
