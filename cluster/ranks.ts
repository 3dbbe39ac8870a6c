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
  /** In a part of a split corpus, each of this rank's documents' place in that part. */
  readonly positions?: Uint32Array;
}

/** A process that works alone. */
export const ALONE: Ranks = { rank: 0, size: 1, allGather: (bytes) => [bytes], sum: () => {} };

/** The place in the whole corpus of one of this rank's documents. Reading deals them like cards. */
export function positionOf(document: number, { rank, size, positions }: Ranks): number {
  return positions ? positions[document] : document * size + rank;
}
