// A document's profile is what all chains made of it: the square roots of its larger shares in each.
// Every chain's topics get numbers of their own, the first chain's first.

import { PROFILE } from "../constants.ts";

/** Where some chains ended, for the documents of one process. */
export interface Ensemble {
  /** Each document's number of tokens, and the word of each token. */
  readonly lengths: Uint32Array;
  readonly words: Uint32Array;
  readonly chains: readonly { readonly topicCount: number; readonly assignments: Uint16Array }[];
}

/** All profiles, as the rows of a sparse matrix. */
export interface Profiles {
  /** Where each document's entries start, and where the last ends. */
  readonly starts: Uint32Array;
  /** Each entry's topic, chain after chain within a document, and its value. */
  readonly topics: Uint32Array;
  readonly values: Uint8Array;
  /** The number of each chain's first topic, and then the number of all topics. */
  readonly firstTopics: readonly number[];
}

/** The value of a share of 1. Values are whole numbers, so that their sums are alike on any ranks. */
const WHOLE = 32;

export function* profilesOf({ lengths, chains }: Ensemble): Generator<void, Profiles> {
  const firstTopics = [0];
  for (const { topicCount } of chains) firstTopics.push(firstTopics.at(-1)! + topicCount);
  const room = chains.length *
    lengths.reduce((sum, length) => sum + Math.min(length, PROFILE.topics), 0);
  const starts = new Uint32Array(lengths.length + 1);
  const topics = new Uint32Array(room);
  const values = new Uint8Array(room);
  const counts = new Uint32Array(firstTopics.at(-1)!);
  const used = new Uint16Array(counts.length);
  let first = 0;
  let end = 0;
  for (let document = 0; document < lengths.length; document++) {
    const length = lengths[document];
    for (let chain = 0; chain < chains.length; chain++) {
      const { assignments } = chains[chain];
      let usedCount = 0;
      let most = 0;
      let kept = 0;
      for (let token = first; token < first + length; token++) {
        const topic = assignments[token];
        used[usedCount] = topic;
        usedCount += +(counts[topic]++ === 0);
      }
      for (let index = 0; index < usedCount; index++) most = Math.max(most, counts[used[index]]);
      for (let index = 0; index < usedCount; index++) {
        if (counts[used[index]] >= PROFILE.minPart * most) used[kept++] = used[index];
        else counts[used[index]] = 0;
      }
      if (kept > PROFILE.topics) {
        used.subarray(0, kept).sort((a, b) => counts[b] - counts[a] || a - b);
      }
      for (let index = 0; index < kept; index++) {
        const topic = used[index];
        if (index < PROFILE.topics) {
          topics[end] = firstTopics[chain] + topic;
          values[end++] = Math.ceil(WHOLE * Math.sqrt(counts[topic] / length));
        }
        counts[topic] = 0;
      }
    }
    first += length;
    starts[document + 1] = end;
    if (document % 256 === 0) yield;
  }
  return { starts, topics, values, firstTopics };
}
