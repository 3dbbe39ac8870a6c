// The processes that share one job, and which of them holds a document.

/** The processes that share one job. Every rank makes the same calls in the same order. */
export interface Ranks {
  /** This process's number, from 0. */
  readonly rank: number;
  /** The number of processes. */
  readonly size: number;
  /** Gives every rank the bytes of all ranks, in rank order. They are valid until the next call. */
  allGather(bytes: Uint8Array): Uint8Array[];
  /** Replaces each number with its sum over all ranks. */
  sum(values: Int32Array): void;
}

/** A process that works alone. */
export const ALONE: Ranks = { rank: 0, size: 1, allGather: (bytes) => [bytes], sum: () => {} };

/** The place in the whole input of one of this rank's documents, which are dealt out like cards. */
export function positionOf(document: number, { rank, size }: Ranks): number {
  return document * size + rank;
}
