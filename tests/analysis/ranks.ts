// @ts-nocheck: tests go without type annotations
import { selectDocuments } from "../../corpus/split.ts";

/**
 * Gives what a job returns on each of some ranks, in one thread. A rank stops at the first gather
 * that another has not reached, and starts again later.
 */
export async function onRanks(corpus, size, job) {
  const gathers = [];
  const results = new Map();
  const waiting = new Error("Waiting");
  for (let rank = 0; results.size < size; rank = (rank + 1) % size) {
    let call = 0;
    const allGather = (bytes) => {
      gathers[call] ??= Array(size).fill(null);
      const pieces = gathers[call++];
      pieces[rank] = bytes.slice();
      if (pieces.includes(null)) throw waiting;
      return pieces;
    };
    const own = Array(corpus.documentCount).keys().filter((document) => document % size === rank);
    try {
      const ranks = { rank, size, allGather };
      results.set(rank, await job({ ...selectDocuments(corpus, own), ranks }, ranks));
    } catch (error) {
      if (error !== waiting) throw error;
    }
  }
  return Array.from({ length: size }, (_, rank) => results.get(rank));
}
