// Where everything lies in the kernels' memory. docs/architecture.md has the map.

import { type KernelMemory, PAGE_BYTES } from "./wasm/module.ts";

/** The bytes in a line of the processor's cache. */
export const LINE_BYTES = 64;

/** The most that the kernels' 32-bit memory holds, less a margin for addresses past an end. */
export const MAX_KERNEL_BYTES = 2 ** 32 - 2 ** 20;

/** Hands out addresses, each on its own cache line. */
export class Arena {
  /** @param end The first free address. By default it is above 0, which stands for no address. */
  constructor(public end = LINE_BYTES, readonly limit = Infinity) {}

  /** Reserves some bytes, and returns their address. */
  take(bytes: number): number {
    const address = this.end;
    this.end += Math.ceil(bytes / LINE_BYTES) * LINE_BYTES;
    if (this.end > this.limit) {
      throw new RangeError("Cannot fit a kernel's rows in its scratch space");
    }
    return address;
  }
}

/** What decides a layout. Sizes that a job has no use for are left out. */
export interface Shape {
  readonly topicCount: number;
  readonly vocabularySize: number;
  readonly workerCount: number;
  /** Whether word lists are all that the job counts in, so that it needs no matrix. */
  readonly hasOnlyLists?: boolean;
  /** The bytes of all word lists, when CGS keeps its counts sparse. */
  readonly listBytes?: number;
  /** How many active topics CVB0 gives a document. */
  readonly activeTopicFactor?: number;
  /** The bytes of the move log. */
  readonly logBytes?: number;
  /** Whether other processes hold other documents. */
  readonly isDistributed?: boolean;
  /** Whether so many workers run that a row is seldom in the cache of the core that needs it. */
  readonly isCrowded?: boolean;
}

/** A shape with its addresses. */
export type Layout = Readonly<ReturnType<typeof layOut>>;

/** Pads a number of topics to whole vectors. */
export function strideOf(topicCount: number): number {
  return Math.ceil(topicCount / 4) * 4;
}

/** Words are dealt to queues in blocks of 2 to this power, so that no two write to one cache line. */
export const WORD_BLOCK_BITS = 2;

/** The bytes of a queue's tail. */
export const TAIL_BYTES = 16;

/**
 * The queues of moves that each worker logs: one for each worker that merges them and, among several
 * processes, a second set for the words whose changes are summed as rows.
 */
export function queueCount({ workerCount, isDistributed }: Shape): number {
  return isDistributed ? 2 * workerCount : workerCount;
}

/** The bytes of a worker's scratch space. */
export function scratchBytes(stride: number): number {
  return 160 * stride + 32768;
}

/** Lays a shape out in an arena: the regions that all workers share, and those of each. */
export function layOut(shape: Shape, arena: Arena) {
  const { vocabularySize, listBytes = 0, logBytes = 0 } = shape;
  const stride = strideOf(shape.topicCount);
  const topicTotals = arena.take(8 * stride);
  return {
    activeTopicFactor: 0,
    ...shape,
    /** The number of topics, padded to whole SIMD vectors so that no loop needs a scalar tail. */
    stride,
    /** Each topic's tokens, as 64-bit floats. */
    topicTotals,
    /** Set to stop the kernels, and to end the workers' waits. */
    abortFlag: arena.take(4),
    /** The number of the move log's chunks in use. */
    chunkCounter: arena.take(4),
    /** For each block of words, the 16-bit number of the queue that takes their moves. */
    queueOfWords: arena.take(2 * ((vocabularySize >> WORD_BLOCK_BITS) + 1)),
    /** A float for each topic. */
    alpha: arena.take(4 * stride),
    /** One float. */
    beta: arena.take(4),
    /** This process's part of the totals. With one process, it is `topicTotals`. */
    rankTotals: shape.isDistributed ? arena.take(8 * stride) : topicTotals,
    /**
     * A float for each word: the integer that stands for one token in CVB0's counts. For inference
     * it is the sum of the word's probabilities, each times its topic's alpha.
     */
    wordUnits: arena.take(4 * vocabularySize),
    /** A row of 32-bit counts for each word. For inference it holds probabilities, as floats. */
    wordTopic: arena.take(shape.hasOnlyLists ? 0 : 4 * stride * vocabularySize),
    /** A header for each word, then the lists. */
    wordLists: arena.take(listBytes),
    /** The move log. */
    chunks: arena.take(logBytes),
    workers: Array.from({ length: shape.workerCount }, () => ({
      /** For each queue of the move log, where the worker writes next. */
      tails: arena.take(TAIL_BYTES * queueCount(shape)),
      /** The worker's changes to the totals in this round, as 64-bit floats. */
      totalChanges: arena.take(8 * stride),
      /** The totals as they stood when the round began, as 32-bit floats. */
      roundTotals: arena.take(4 * stride),
      /** Rows of a number for each topic, through which TypeScript and the kernels pass their work. */
      counts: arena.take(4 * stride),
      factors: arena.take(4 * stride),
      weights: arena.take(4 * stride),
      /** The topics that those rows' lanes stand for, where a document keeps only some. */
      topics: arena.take(4 * stride),
      /**
       * Space that each kernel divides up as it needs. The gap after it keeps a core's prefetching
       * out of the next worker's regions, and takes unused results.
       */
      scratch: arena.take(scratchBytes(stride) + 4096),
    })),
    /** The counters by which threads take turns, each on its own cache line. */
    control: arena.take(4 * LINE_BYTES),
  };
}

/** Makes a memory. The system commits its pages only as they are used. */
export function createMemory(bytes: number, { shared = true, canGrow = false } = {}): KernelMemory {
  const initial = Math.ceil(bytes / PAGE_BYTES);
  const descriptor = { initial, maximum: canGrow ? 2 ** 32 / PAGE_BYTES : initial, shared };
  return { memory: new WebAssembly.Memory(descriptor), descriptor };
}
