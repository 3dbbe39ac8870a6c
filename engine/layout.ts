// Where everything lies in the kernels' memory.

import { DENSE_SLOTS, MOST_STEPS, SLOT_ROWS } from "./slots.ts";

/** The two ways to train. */
export type Algorithm = "cgs" | "cvb0";

/** Hands out addresses, each on its own cache line. */
export class Arena {
  /** The first free address. The kernels' own constants lie below the first. */
  end: number;

  constructor(start = 65536) {
    this.end = start;
  }

  /** Reserves some bytes, and returns their address. */
  take(bytes: number): number {
    const address = this.end;
    this.end += Math.ceil(bytes / 64) * 64;
    return address;
  }
}

/** What decides a layout. Sizes that a job has no use for are left out. */
export interface Shape {
  readonly topicCount: number;
  readonly vocabularySize: number;
  readonly workerCount: number;
  readonly seed: number;
  /** Whether `wordTopic` is needed. */
  readonly hasMatrix: boolean;
  /** The bytes of all word lists, when CGS keeps its counts sparse. */
  readonly listBytes?: number;
  /** The bytes of one responsibility, when CVB0 runs. */
  readonly responsibilityBytes?: number;
  /** The most tokens and pairs that this process has in one round, by the algorithms that run. */
  readonly roundMoves?: Readonly<Partial<Record<Algorithm, number>>>;
  /** The histograms' number of bins. */
  readonly binCount?: number;
  /** Whether other processes hold other documents. */
  readonly isDistributed?: boolean;
}

/** Regions that all workers share. */
export interface SharedRegions {
  /** Set to stop the kernels. */
  readonly abortFlag: number;
  /** The number of log chunks in use. */
  readonly chunkCounter: number;
  /** The log of a round's moves. */
  readonly chunks: number;
  /** For every four words, the 16-bit number of the chain that takes their moves. */
  readonly owners: number;
  /** A float for each topic. */
  readonly alpha: number;
  /** One float. */
  readonly beta: number;
  /** A 64-bit total for each topic. */
  readonly topicTotals: number;
  /** This process's part of the totals. With one process, it is `topicTotals`. */
  readonly rankTotals: number;
  /** A row of 32-bit counts for each word. */
  readonly wordTopic: number;
  /** For each word, the count that stands for one token in CVB0, as a float. */
  readonly wordUnits: number;
  /** A header for each word, then the lists. */
  readonly wordLists: number;
  /** Constant tables, which tables.ts fills. */
  readonly topicOfRank: number;
  readonly dither: number;
  readonly stickLengths: number;
}

/** Regions that each worker has to itself. */
export interface WorkerRegions {
  /** For each chain, the cursor and limit of the worker's latest chunk of moves. */
  readonly tails: number;
  /** The worker's changes to the totals. */
  readonly totalChanges: number;
  /** The totals as floats, as they stood when the round began. */
  readonly roundTotals: number;
  /** A row for each bin, with a column for each topic, for document lengths, and for word counts. */
  readonly histograms: number;
  /** The moves of the CGS loop, before they are logged. */
  readonly notes: number;
  /** A header, then rows of one number for each topic. */
  readonly scratch: number;
}

/** A shape with its addresses. */
export interface Layout extends Shape {
  /** The number of topics, padded to whole SIMD vectors so that no loop needs a scalar tail. */
  readonly stride: number;
  readonly shared: SharedRegions;
  readonly workers: readonly WorkerRegions[];
}

/** The entries of the table of dither, beyond one for each topic. */
export const DITHER_STARTS = 1024;

/** The entries of the table of stick lengths. */
export const STICK_LENGTHS = 4096;

const SCRATCH_ROWS = DENSE_SLOTS * SLOT_ROWS;
const SCRATCH_HEADER = 256;
const CHUNK_HEADER = 64;

/** Pads a number of topics to whole vectors. */
export function strideOf(topicCount: number): number {
  return Math.ceil(topicCount / 4) * 4;
}

/** The address of one of a worker's scratch rows. */
export function scratchRow(scratch: number, stride: number, index: number): number {
  return scratch + SCRATCH_HEADER + index * (4 * stride + 64);
}

/** The bytes of one logged move. */
export function moveBytes(algorithm: Algorithm, stride: number): number {
  return algorithm === "cgs" ? 8 : 8 + 2 * stride;
}

/** The bytes of moves in a full chunk of the log. */
export function chunkBytes(algorithm: Algorithm, stride: number): number {
  const move = moveBytes(algorithm, stride);
  return move * Math.max(4, Math.floor(4096 / move));
}

/**
 * The chains of moves that each worker logs: one for each worker that merges them and, among several
 * processes, a second set for the words whose changes are summed as rows.
 */
export function chainCount({ workerCount, isDistributed }: Shape): number {
  return isDistributed ? 2 * workerCount : workerCount;
}

function logBytes(shape: Shape, stride: number): number {
  const { roundMoves = {}, workerCount } = shape;
  const sizes = Object.entries(roundMoves).map(([algorithm, moves]) => {
    const chunk = chunkBytes(algorithm as Algorithm, stride);
    const full = Math.ceil(moves * moveBytes(algorithm as Algorithm, stride) / chunk);
    // Each worker can leave a chunk partly filled in each chain.
    return (full + workerCount * chainCount(shape)) * (CHUNK_HEADER + Math.ceil(chunk / 64) * 64);
  });
  return Math.max(0, ...sizes);
}

/** Lays a shape out in an arena. */
export function layOut(shape: Shape, arena: Arena): Layout {
  const { topicCount, vocabularySize, workerCount, listBytes = 0, binCount = 0 } = shape;
  const stride = strideOf(topicCount);
  const topicTotals = arena.take(8 * stride);
  const shared: SharedRegions = {
    abortFlag: arena.take(4),
    chunkCounter: arena.take(4),
    owners: arena.take(vocabularySize / 2 + 2),
    alpha: arena.take(4 * stride),
    beta: arena.take(4),
    topicTotals,
    rankTotals: shape.isDistributed ? arena.take(8 * stride) : topicTotals,
    topicOfRank: arena.take(2 * (stride + 1)),
    dither: arena.take(4 * (DITHER_STARTS + stride)),
    stickLengths: arena.take(4 * STICK_LENGTHS),
    wordUnits: arena.take(shape.responsibilityBytes ? 4 * vocabularySize : 0),
    wordTopic: arena.take(shape.hasMatrix ? 4 * stride * vocabularySize : 0),
    wordLists: arena.take(listBytes),
    chunks: arena.take(logBytes(shape, stride)),
  };
  const workers = Array.from({ length: workerCount }, (): WorkerRegions => ({
    tails: arena.take(8 * chainCount(shape)),
    totalChanges: arena.take(8 * stride),
    roundTotals: arena.take(4 * stride),
    histograms: arena.take(4 * binCount * (topicCount + 2)),
    notes: arena.take(8 * DENSE_SLOTS * MOST_STEPS + 8),
    // The gap keeps a core's prefetching out of the next worker's regions.
    scratch: arena.take(scratchRow(0, stride, SCRATCH_ROWS) + 4096),
  }));
  return { ...shape, stride, shared, workers };
}
