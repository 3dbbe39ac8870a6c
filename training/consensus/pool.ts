// Pools some chains into the one set of topics that they agree on.

import { runStepsAsync } from "../../internal/event_loop.ts";
import type { RecipeRun, StagePlan } from "../schedule.ts";
import { countChains } from "../stability.ts";
import { clusterDocuments, indexOfLargest } from "./document_clusters.ts";
import { profilesOf } from "./profiles.ts";
import { groupTopics } from "./topic_groups.ts";

/** The whole number that stands for one token, so that sums are alike on any number of ranks. */
const TOKEN = 240;

/** Every rank gives its own documents, and gets the same consensus. */
function* poolChains(run: RecipeRun, byDocuments: number): Generator<void> {
  const { settings: { topics: topicCount }, passages: { frequencies, ranks }, seeds } = run;
  const { words, lengths, chains } = run.ensemble!;
  const profiles = yield* profilesOf(run.ensemble!);
  const { groupOf, agreement, firstTopics } = yield* groupTopics(
    profiles,
    topicCount,
    seeds.topics.length,
    ranks,
  );
  const compared = firstTopics.length - 1;

  // Each token counts, for each chain that was compared, in the group of the topic that it had there.
  const sums = new Int32Array(frequencies.length * topicCount);
  const units = Math.round(TOKEN * (1 - byDocuments) / compared);
  for (let chain = 0; units > 0 && chain < compared; chain++) {
    const { assignments } = chains[chain];
    const groups = groupOf.subarray(firstTopics[chain]);
    for (let token = 0; token < words.length; token++) {
      sums[words[token] * topicCount + groups[assignments[token]]] += units;
    }
    yield;
  }

  // Each document is shared among the clusters by the squares of its likeness to them.
  if (byDocuments > 0) {
    const likenessOf = yield* clusterDocuments(profiles, groupOf, topicCount, ranks);
    const clusters = new Int32Array(topicCount);
    const shares = new Int32Array(topicCount);
    const add = (document: number, first: number): void => {
      const likeness = likenessOf(document);
      const best = indexOfLargest(likeness);
      const total = likeness.reduce((sum, value) => sum + value * value, 0) || 1;
      let count = 0;
      for (let cluster = 0; cluster < topicCount; cluster++) {
        const share = Math.round(TOKEN * byDocuments * likeness[cluster] ** 2 / total);
        clusters[count] = cluster;
        shares[count] = Math.max(share, +(cluster === best));
        if (shares[count] > 0) count++;
      }
      for (let token = first; token < first + lengths[document]; token++) {
        const row = words[token] * topicCount;
        for (let index = 0; index < count; index++) sums[row + clusters[index]] += shares[index];
      }
    };
    let first = 0;
    for (let document = 0; document < lengths.length; document++) {
      add(document, first);
      first += lengths[document];
      if (document % 256 === 0) yield;
    }
  }
  ranks.sum(sums);
  const wordTopic = new Float32Array(sums.buffer);
  for (let cell = 0; cell < sums.length; cell++) {
    if (sums[cell] > 0) wordTopic[cell] = sums[cell] / TOKEN;
  }
  run.consensus = wordTopic;
  run.state.agreement = agreement;
  yield* countChains(run, firstTopics);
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
    run: (run) => runStepsAsync(poolChains(run, byDocuments), run.options.signal),
  };
}
