// Calls that every rank makes together.

import { bytesOf } from "../internal/bytes.ts";
import { positionOf, type Ranks } from "./ranks.ts";

/** Gives every rank the plain data of all ranks, in rank order. */
export function gatherData<T>(ranks: Ranks, data: T): T[] {
  if (ranks.size === 1) return [data];
  const decoder = new TextDecoder();
  return ranks.allGather(new TextEncoder().encode(JSON.stringify(data)))
    .map((bytes) => JSON.parse(decoder.decode(bytes)));
}

/** Gives every rank the numbers of all ranks, one rank's after another's. */
export function gatherNumbers(ranks: Ranks, numbers: Float64Array): Float64Array {
  const pieces = ranks.allGather(bytesOf(numbers));
  const all = new Uint8Array(pieces.reduce((total, piece) => total + piece.length, 0));
  let end = 0;
  for (const piece of pieces) {
    all.set(piece, end);
    end += piece.length;
  }
  return new Float64Array(all.buffer);
}

/** Gives every rank a number for each document of a corpus, in order, from those of its own. */
export function gatherByDocument(ranks: Ranks, own: Float64Array): Float64Array {
  if (ranks.size === 1) return own;
  const all = gatherNumbers(ranks, own);
  const positions = gatherNumbers(ranks, own.map((_, document) => positionOf(document, ranks)));
  const ordered = new Float64Array(all.length);
  for (let index = 0; index < all.length; index++) ordered[positions[index]] = all[index];
  return ordered;
}

/** Replaces counts by their sums over all ranks, which for whole numbers never depend on order. */
export function sumCounts(ranks: Ranks, counts: Float64Array): Float64Array {
  if (ranks.size === 1) return counts;
  const all = gatherNumbers(ranks, counts);
  counts.fill(0);
  for (let index = 0; index < all.length; index++) counts[index % counts.length] += all[index];
  return counts;
}
