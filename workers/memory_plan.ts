// Works out every address that a training job uses, before anything is allocated.

import { sumCounts } from "../cluster/collectives.ts";
import type { Ranks } from "../cluster/ranks.ts";
import { activeTopicFactorFor } from "../engine/active_topics.ts";
import { type Algorithm, ALGORITHMS, type DocumentSize } from "../engine/algorithms.ts";
import { packedBytes } from "../engine/documents.ts";
import { wordListBytes } from "../engine/kernels/word_lists.ts";
import {
  Arena,
  layOut,
  LINE_BYTES,
  MAX_KERNEL_BYTES,
  strideOf,
  WORD_BLOCK_BITS,
} from "../engine/layout.ts";
import { ENTRY_BYTES, logBytesFor } from "../engine/move_log.ts";
import { sum } from "../internal/mean.ts";
import { type Deal, dealBatches, type Documents } from "./batches.ts";

/** What is stored for documents: their tokens, and each algorithm's state. */
export type Section = "text" | Algorithm;

/** A training job's addresses. It is plain data, so that workers can be sent it. */
export type MemoryPlan = Readonly<ReturnType<typeof planMemory>["plan"]>;

/** What decides a plan. */
export interface Needs extends Deal {
  readonly topicCount: number;
  /** The algorithms that will run. */
  readonly algorithms: readonly Algorithm[];
  /** How many active topics CVB0 gives a document. */
  readonly activeTopicFactor?: number;
  /** Whether CGS keeps its counts sparse. */
  readonly isSparse: boolean;
  /** The most tokens that each word's counts will hold, anchors included. */
  readonly capacities: Float64Array;
  readonly ranks: Ranks;
  /** How many such sessions run at once. */
  readonly sideBySide?: number;
  /** The size of the kernels' memory past which documents are kept outside it. */
  readonly residentBytes?: number;
}

/**
 * Rows that another core has merged are slow to fetch. So each worker keeps a copy of the counts and
 * merges every move, if all copies fit in this many bytes, as a processor's last cache may have.
 */
const MAX_COPIED_BYTES = 32 * 2 ** 20;

/** With more, copies crowd the caches and merging them outweighs their gain, so rows are read ahead. */
const FEW_WORKERS = 3;

/** The bytes that a document takes in a section. */
export function sectionBytes(section: Section): DocumentSize {
  return section === "text" ? packedBytes : ALGORITHMS[section].stateBytes;
}

/** The largest of some numbers, or 0. */
export function largest(values: ArrayLike<number>): number {
  let most = 0;
  for (let at = 0; at < values.length; at++) if (values[at] > most) most = values[at];
  return most;
}

function differences(offsets: Float64Array): Float64Array {
  return offsets.subarray(1).map((end, index) => end - offsets[index]);
}

/** Chooses how many of the first words have their changes summed as rows: those that change the most. */
function countSummedWords(
  frequencies: Float64Array,
  rowBytes: number,
  bytesPerToken: number,
): number {
  const expected = bytesPerToken * sum(frequencies);
  if (expected > rowBytes * frequencies.length) return frequencies.length;
  const frequent = frequencies.filter((tokens) => tokens * bytesPerToken > rowBytes).length;
  return frequent - frequent % 2 ** WORD_BLOCK_BITS;
}

/** Gives the plan, and the order in which it stores the documents. */
export function planMemory(documents: Documents, needs: Needs) {
  const { lengths, pairs, frequencies } = documents;
  const { topicCount, workerCount, activeTopicFactor = activeTopicFactorFor(), ranks } = needs;
  const { order, batchStarts, ...rounds } = dealBatches(documents, needs);
  const listBytes = needs.isSparse ? wordListBytes(needs.capacities, topicCount) : 0;
  const states = [...new Set(needs.algorithms.map((algorithm) => ALGORITHMS[algorithm].state))];
  const vocabularySize = frequencies.length;
  const isDistributed = ranks.size > 1;
  const stride = strideOf(topicCount);
  const matrixBytes = 4 * stride * vocabularySize;
  const shape = {
    topicCount,
    vocabularySize,
    workerCount,
    listBytes,
    activeTopicFactor,
    isDistributed,
    isCrowded: workerCount * (needs.sideBySide ?? 1) > FEW_WORKERS,
    stride,
  };

  function sizeOfBatch(batch: number, sizeOf: DocumentSize): number {
    let size = 0;
    for (let at = batchStarts[batch]; at < batchStarts[batch + 1]; at++) {
      size += sizeOf(lengths[order[at]], pairs[order[at]], shape);
    }
    return size;
  }

  /** The running total of a size, at the start of each batch and at the end. */
  function batchOffsets(sizeOf: DocumentSize): Float64Array {
    const offsets = new Float64Array(batchStarts.length);
    for (let batch = 0; batch + 1 < offsets.length; batch++) {
      offsets[batch + 1] = offsets[batch] + sizeOfBatch(batch, sizeOf);
    }
    return offsets;
  }

  // For each state, the most bytes of moves that each round can log.
  const roundBytes = states.map((state) => {
    const entries = batchOffsets(ALGORITHMS[state].maxEntries);
    return differences(
      Float64Array.from(rounds.roundStarts, (batch) => ENTRY_BYTES * entries[batch]),
    );
  });
  const arena = new Arena();
  const layout = layOut({
    ...shape,
    hasOnlyLists: listBytes > 0 && !states.some((state) => ALGORITHMS[state].isFixedPoint),
    logBytes: logBytesFor(largest(roundBytes.map(largest)), shape),
  }, arena);

  const isCopied = !isDistributed && !listBytes && !shape.isCrowded &&
    workerCount * matrixBytes <= MAX_COPIED_BYTES;
  const copies = isCopied
    ? layout.workers.map((_, worker) => worker ? arena.take(matrixBytes) : layout.wordTopic)
    : undefined;
  const summedWords: Record<string, number> = {};
  let inboxBytes = 0;
  for (const [index, state] of isDistributed ? states.entries() : []) {
    const most = largest(sumCounts(ranks, roundBytes[index]));
    summedWords[state] = countSummedWords(
      frequencies,
      4 * stride,
      ENTRY_BYTES * ALGORITHMS[state].entriesPerToken / roundBytes[index].length,
    );
    if (summedWords[state] < vocabularySize) inboxBytes = Math.max(inboxBytes, most);
  }
  const regions = {
    /** The rows of changes that all processes sum. */
    changes: arena.take(4 * stride * largest(Object.values(summedWords))),
    /** Other processes' moves, and the 32-bit number of their bytes. */
    inbox: arena.take(inboxBytes),
    inboxLength: arena.take(4),
    /** A row of floats for each word, in which counts are summed for the model. */
    sums: arena.take(matrixBytes),
  };

  const names: Section[] = ["text", ...states];
  const sizes = names.map((name) => batchOffsets(sectionBytes(name)));
  const storeBytes = sizes.reduce((sum, offsets) => sum + offsets.at(-1)! + LINE_BYTES, 0);
  const isResident = arena.end + storeBytes <= (needs.residentBytes ?? MAX_KERNEL_BYTES);
  const store = isResident ? arena : new Arena(0);
  const sections = Object.fromEntries(sizes.map((offsets, index) => {
    const start = store.take(offsets.at(-1)!);
    return [names[index], {
      /** Where each batch starts in the store, and where the last ends. */
      offsets: offsets.map((offset) => start + offset),
      /** Where each worker copies a batch to, from a store outside the kernels' memory. */
      windows: isResident
        ? []
        : layout.workers.map(() => arena.take(largest(differences(offsets)))),
    }];
  }));
  const plan = {
    ...regions,
    ...rounds,
    layout,
    sections,
    /** Where each worker keeps its own word counts in a pass, if it does. The first has the shared ones. */
    copies,
    /** By state: how many of the first words have their changes summed as rows. The others' travel as moves. */
    summedWords,
    /** The bytes of a store outside the kernels' memory, or 0 if documents fit inside. */
    outsideBytes: isResident ? 0 : store.end,
    kernelBytes: arena.end,
  };
  return { plan, order };
}
