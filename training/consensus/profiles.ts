// A document's profile is what all chains made of it: the square roots of its larger shares in each.
// Every chain's topics get numbers of their own, the first chain's first.

import { sum } from "../../internal/mean.ts";
import type { WorkOptions } from "../../internal/options/work.ts";
import { PROFILE } from "../constants.ts";
import { type Range, sharedArray, shareOut } from "../ranges.ts";

/** Where some chains ended, for the documents of one process. */
export interface Ensemble {
  /** Where each document's tokens start, and where the last's end. */
  readonly firstTokens: Uint32Array;
  /** The word of each token. */
  readonly words: Uint32Array;
  /** The topics of each chain, and each chain's topic for each token. */
  readonly topicCount: number;
  readonly chains: Uint16Array[];
}

/** All profiles, as the rows of a sparse matrix. */
export interface Profiles {
  /** Where each document's entries start, and where they end. */
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  /** Each entry's topic, chain after chain within a document, and its value. */
  readonly topics: Uint16Array;
  readonly values: Uint8Array;
  readonly entryCount: number;
}

/** The value of a share of 1. Values are whole numbers, so that their sums are alike on any ranks. */
const WHOLE = 32;

/** Writes some profiles, after the room that earlier ones may need, and counts their entries. */
export function writeProfiles(
  [firstDocument, endDocument]: Range,
  { firstTokens, topicCount, chains, starts, ends, topics, values }:
    & Ensemble
    & Omit<Profiles, "entryCount">,
): number {
  const counts = new Uint32Array(topicCount);
  const used = new Uint16Array(topicCount + 1);
  const start = chains.length * roomBefore(firstTokens, firstDocument);
  let end = start;
  for (let document = firstDocument; document < endDocument; document++) {
    const first = firstTokens[document];
    const length = firstTokens[document + 1] - first;
    starts[document] = end;
    for (let chain = 0; chain < chains.length; chain++) {
      const assignments = chains[chain];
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
          topics[end] = chain * topicCount + topic;
          values[end++] = Math.ceil(WHOLE * Math.sqrt(counts[topic] / length));
        }
        counts[topic] = 0;
      }
    }
    ends[document] = end;
  }
  return end - start;
}

function roomBefore(firstTokens: Uint32Array, end: number): number {
  let room = 0;
  for (let document = 0; document < end; document++) {
    room += Math.min(firstTokens[document + 1] - firstTokens[document], PROFILE.topics);
  }
  return room;
}

export async function profilesOf(ensemble: Ensemble, work: WorkOptions): Promise<Profiles> {
  const { firstTokens, words, chains } = ensemble;
  const count = firstTokens.length - 1;
  const room = chains.length * roomBefore(firstTokens, count);
  const profiles = {
    starts: sharedArray(Uint32Array, count),
    ends: sharedArray(Uint32Array, count),
    topics: sharedArray(Uint16Array, room),
    values: sharedArray(Uint8Array, room),
  };
  const loop = { count, nanoseconds: 5 * chains.length * words.length };
  const entries = await shareOut(writeProfiles, { ...ensemble, ...profiles }, loop, work);
  return { ...profiles, entryCount: sum(entries) };
}
