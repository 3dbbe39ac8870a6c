// Works out every address that a training job uses, before anything is allocated.

import { type ActiveRule, widthFor } from "../engine/active_topics.ts";
import { cvb0StateBytes } from "../engine/cvb0_state.ts";
import { packedBytes } from "../engine/documents.ts";
import { ASSIGNMENT_BYTES } from "../engine/kernels/cgs_document.ts";
import {
  type Algorithm,
  Arena,
  type Layout,
  layOut,
  LINE_BYTES,
  MAX_KERNEL_BYTES,
  type Shape,
  strideOf,
  WORD_BLOCK_BITS,
} from "../engine/layout.ts";
import { ENTRY_BYTES, logBytesFor } from "../engine/move_log.ts";
import type { Batches } from "./batches.ts";

/** The three things that are stored for documents: their tokens, and each algorithm's state. */
export type Section = "text" | Algorithm;

/** A training job's addresses. It is plain data, so that workers can be sent it. */
export interface MemoryPlan {
  readonly layout: Layout;
  readonly roundStarts: Uint32Array;
  readonly waveStarts: Uint32Array;
  /** For each section, where each batch starts in the store, and where the last ends. */
  readonly sections: Readonly<Record<Section, Float64Array>>;
  /**
   * The bytes of a store outside the kernels' memory, or 0 if documents fit inside. Outside, a worker
   * copies each batch through its windows.
   */
  readonly outsideBytes: number;
  readonly windows: readonly Readonly<Record<Section, number>>[];
  /**
   * For an algorithm whose workers each keep their own word counts in a pass, where those are. The
   * first worker's are the shared ones.
   */
  readonly copies: Readonly<Partial<Record<Algorithm, readonly number[]>>>;
  /** A row of floats for each word, in which counts are summed for the model. */
  readonly sums: number;
  /**
   * For each algorithm, how many of the first words have their changes summed over all processes as
   * rows. The others' changes travel as moves.
   */
  readonly summedWords: Readonly<Partial<Record<Algorithm, number>>>;
  /** Those rows. */
  readonly changes: number;
  /** Other processes' moves, and the 32-bit number of their bytes. */
  readonly inbox: number;
  readonly inboxLength: number;
  /** The bytes of the kernels' memory. */
  readonly kernelBytes: number;
}

/** What decides a plan. */
export interface Needs extends Omit<Shape, "logBytes" | "hasMatrix"> {
  readonly algorithms: readonly Algorithm[];
  readonly breadth: number;
  readonly batches: Batches;
  /** Each of this process's documents' numbers of tokens and of pairs. */
  readonly lengths: Uint32Array;
  readonly pairs: Uint32Array;
  /** The tokens of each word, in all processes. */
  readonly frequencies: Float64Array;
  /** Combines numbers with those of the other processes, by adding. */
  readonly sumOverRanks: (values: Float64Array) => Float64Array;
  /** The size of the kernels' memory past which documents are kept outside it. */
  readonly residentBytes?: number;
}

/**
 * Rows that another core has merged are slow to fetch, and in a small matrix that is most rows. It is
 * then quicker for each worker to keep a copy and merge every move, until merging outweighs sampling.
 * CVB0 logs too many changes for that to pay.
 */
const MOST_COPIED = { bytes: 4 * 2 ** 20, workers: 16 };

/** The bytes of one section of a document. */
export function sectionBytes(
  section: Section,
  tokens: number,
  pairs: number,
  rule: ActiveRule,
): number {
  if (section === "text") return packedBytes(tokens);
  return section === "cgs" ? ASSIGNMENT_BYTES * tokens : cvb0StateBytes(pairs, rule);
}

/** The most entries that a document can log in one step. */
function maxEntries(algorithm: Algorithm, tokens: number, pairs: number, rule: ActiveRule): number {
  if (algorithm === "cgs") return tokens;
  // A start logs each token. In a sweep, up to half of the active topics may be replaced, and then all of them may change.
  return Math.max(tokens, pairs * Math.min(1.5 * widthFor(pairs, rule), rule.stride));
}

/** The largest of some numbers, or 0. */
export function largest(values: Iterable<number>): number {
  let most = 0;
  for (const value of values) if (value > most) most = value;
  return most;
}

/** The running total of a size, at the start of each batch and at the end. */
function batchOffsets(
  { order, batchStarts }: Batches,
  sizeOf: (document: number) => number,
): Float64Array {
  const offsets = new Float64Array(batchStarts.length);
  for (let batch = 1, at = 0, total = 0; batch < offsets.length; batch++) {
    while (at < batchStarts[batch]) total += sizeOf(order[at++]);
    offsets[batch] = total;
  }
  return offsets;
}

function differences(offsets: Float64Array): Float64Array {
  return offsets.subarray(1).map((end, index) => end - offsets[index]);
}

/** Chooses which words' changes the processes sum as rows, and gives the bytes of the others' moves. */
function planExchange(
  needs: Needs,
  algorithm: Algorithm,
  roundBytes: Float64Array,
): { summed: number; inboxBytes: number } {
  const { frequencies, vocabularySize } = needs;
  const rowBytes = 4 * strideOf(needs.topicCount);
  const most = largest(needs.sumOverRanks(roundBytes));
  // About half of all tokens move in a sweep of CGS, and a few of a pair's counts change in CVB0.
  const bytesPerToken = ENTRY_BYTES * (algorithm === "cgs" ? 0.5 : 4) / roundBytes.length;
  const expected = bytesPerToken * frequencies.reduce((sum, tokens) => sum + tokens);
  if (expected > rowBytes * vocabularySize) return { summed: vocabularySize, inboxBytes: 0 };
  const frequent = frequencies.filter((tokens) => tokens * bytesPerToken > rowBytes).length;
  return { summed: frequent - frequent % 2 ** WORD_BLOCK_BITS, inboxBytes: most };
}

function planCopies(layout: Layout, arena: Arena): MemoryPlan["copies"] {
  const { stride, vocabularySize, workerCount, workers, shared } = layout;
  const bytes = 4 * stride * vocabularySize;
  const pays = bytes <= MOST_COPIED.bytes && workerCount <= MOST_COPIED.workers;
  if (!pays || layout.listBytes || layout.isDistributed) return {};
  return { cgs: workers.map((_, worker) => worker === 0 ? shared.wordTopic : arena.take(bytes)) };
}

export function planMemory(needs: Needs): MemoryPlan {
  const {
    batches,
    lengths,
    pairs,
    algorithms,
    topicCount,
    vocabularySize,
    workerCount,
    listBytes,
    isDistributed,
  } = needs;
  const stride = strideOf(topicCount);
  const { breadth } = needs;
  const rule = { stride, breadth };
  const roundBytes = algorithms.map((algorithm) => {
    const offsets = batchOffsets(
      batches,
      (document) => ENTRY_BYTES * maxEntries(algorithm, lengths[document], pairs[document], rule),
    );
    return differences(Float64Array.from(batches.roundStarts, (batch) => offsets[batch]));
  });
  const arena = new Arena();
  const layout = layOut({
    topicCount,
    vocabularySize,
    workerCount,
    listBytes,
    isDistributed,
    breadth,
    hasMatrix: algorithms.includes("cvb0") || !listBytes,
    logBytes: logBytesFor(largest(roundBytes.map(largest)), stride, needs),
  }, arena);

  const exchanges = isDistributed
    ? algorithms.map((algorithm, index) => planExchange(needs, algorithm, roundBytes[index]))
    : [];
  const regions = {
    summedWords: Object.fromEntries(
      exchanges.map(({ summed }, index) => [algorithms[index], summed]),
    ),
    changes: arena.take(4 * stride * largest(exchanges.map(({ summed }) => summed))),
    inboxLength: arena.take(4),
    inbox: arena.take(largest(exchanges.map(({ inboxBytes }) => inboxBytes))),
    copies: algorithms.includes("cgs") ? planCopies(layout, arena) : {},
    sums: arena.take(4 * stride * vocabularySize),
  };

  const forSections = <T>(make: (section: Section) => T): Record<Section, T> => ({
    text: make("text"),
    cgs: make("cgs"),
    cvb0: make("cvb0"),
  });
  const sections = forSections((section) => {
    const isUsed = section === "text" || algorithms.includes(section);
    return batchOffsets(
      batches,
      (document) => isUsed ? sectionBytes(section, lengths[document], pairs[document], rule) : 0,
    );
  });
  const storeBytes = Object.values(sections).reduce(
    (sum, offsets) => sum + offsets.at(-1)! + LINE_BYTES,
    0,
  );
  const isResident = arena.end + storeBytes <= (needs.residentBytes ?? MAX_KERNEL_BYTES);
  const windows = (isResident ? [] : layout.workers).map(() =>
    forSections((section) => arena.take(largest(differences(sections[section]))))
  );
  const store = isResident ? arena : new Arena(0);
  for (const offsets of Object.values(sections)) {
    const start = store.take(offsets.at(-1)!);
    offsets.forEach((offset, batch) => offsets[batch] = start + offset);
  }
  const { roundStarts, waveStarts } = batches;
  return {
    layout,
    roundStarts,
    waveStarts,
    sections,
    windows,
    ...regions,
    outsideBytes: isResident ? 0 : store.end,
    kernelBytes: arena.end,
  };
}
