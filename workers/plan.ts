import { assignmentBytes, packedBytes, responsibilityStateBytes } from "../engine/documents.ts";
import { MOST_KERNEL_BYTES } from "../engine/kernel.ts";
import {
  type Algorithm,
  Arena,
  type Layout,
  layOut,
  moveBytes,
  type Shape,
} from "../engine/layout.ts";
import type { Batches } from "./batches.ts";

/** The three things that are stored for documents: their tokens, and each algorithm's state. */
export type Part = "text" | Algorithm;

/** Every address that a training job uses. It is plain data, so that workers can be sent it. */
export interface Plan {
  readonly layout: Layout;
  readonly algorithms: readonly Algorithm[];
  readonly roundStarts: Uint32Array;
  readonly waveStarts: Uint32Array;
  /** For each part, where each batch starts in the store, and where the last ends. */
  readonly parts: Readonly<Record<Part, Float64Array>>;
  /**
   * The bytes of a store outside the kernels' memory, or 0 if documents fit inside. Outside, a worker
   * copies each batch through its windows.
   */
  readonly outsideBytes: number;
  readonly windows: readonly Readonly<Record<Part, number>>[];
  /** Each worker's room for CVB0's smart start. */
  readonly spares: readonly number[];
  /** The sum of the workers' histograms. */
  readonly histograms: number;
  /** A row of floats for each word, in which counts are summed for the model. */
  readonly sums: number;
  /**
   * For each algorithm, how many of the first words have their changes summed over all processes as
   * rows. The others' changes travel as moves.
   */
  readonly summedWords: Readonly<Partial<Record<Algorithm, number>>>;
  /** Those rows. */
  readonly changes: number;
  /** Other processes' moves, after their length in 64 bytes. */
  readonly inbox: number;
  /** The bytes of the kernels' memory. */
  readonly kernelBytes: number;
}

/** What decides a plan. */
export interface Needs extends Omit<Shape, "roundMoves" | "hasMatrix"> {
  readonly algorithms: readonly Algorithm[];
  readonly batches: Batches;
  /** Each of this process's documents' numbers of tokens and of pairs. */
  readonly lengths: Uint32Array;
  readonly pairs: Uint32Array;
  /** The tokens of each word, in all processes. */
  readonly frequencies: Float64Array;
  /** Whether CVB0 has a smart start. */
  readonly needsSpare: boolean;
  /** Combines numbers with those of the other processes, by adding. */
  readonly sumOverRanks: (values: Float64Array) => Float64Array;
  /** The size of the kernels' memory past which documents are kept outside it. */
  readonly residentBytes?: number;
}

/** The bytes of one part of a document. */
export function partBytes(part: Part, tokens: number, pairs: number, layout: Layout): number {
  if (part === "text") return packedBytes(tokens);
  if (part === "cgs") return assignmentBytes(tokens);
  return responsibilityStateBytes(pairs, layout.stride, layout.responsibilityBytes ?? 0);
}

/** The largest of some numbers, or 0. */
export function largest(values: Iterable<number>): number {
  let most = 0;
  for (const value of values) if (value > most) most = value;
  return most;
}

/** The running total of a size, at the start of each batch and at the end. */
function batchOffsets(batches: Batches, sizeOf: (document: number) => number): Float64Array {
  const { order, batchStarts } = batches;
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

/** Works out a job's memory, without allocating it. */
export function planMemory(needs: Needs): Plan {
  const { batches, lengths, pairs, needsSpare, sumOverRanks, residentBytes, ...rest } = needs;
  const { algorithms, frequencies, ...shape } = rest;
  const movesByRound = algorithms.map((algorithm) => {
    const moves = algorithm === "cgs" ? lengths : pairs;
    const offsets = batchOffsets(batches, (document) => moves[document]);
    return differences(Float64Array.from(batches.roundStarts, (batch) => offsets[batch]));
  });
  const roundMoves = Object.fromEntries(
    algorithms.map((algorithm, index) => [algorithm, largest(movesByRound[index])]),
  );
  const hasMatrix = algorithms.includes("cvb0") || !shape.listBytes;
  const arena = new Arena();
  const layout = layOut({ ...shape, roundMoves, hasMatrix }, arena);
  const matrixBytes = 4 * layout.stride * layout.vocabularySize;

  let inboxBytes = 0;
  const summedWords: Partial<Record<Algorithm, number>> = {};
  for (const [index, algorithm] of shape.isDistributed ? algorithms.entries() : []) {
    const move = moveBytes(algorithm, layout.stride), rounds = movesByRound[index].length;
    const most = largest(sumOverRanks(movesByRound[index])) * move;
    // About half of all tokens move in a sweep. A frequent word's moves outweigh its row.
    const isFrequent = (tokens: number): boolean => tokens / rounds / 2 * move > 4 * layout.stride;
    const frequent = 4 * Math.floor(frequencies.filter(isFrequent).length / 4);
    const isAllSummed = most / 2 > matrixBytes;
    summedWords[algorithm] = isAllSummed ? layout.vocabularySize : frequent;
    inboxBytes = Math.max(inboxBytes, isAllSummed ? 64 : 64 + most);
  }
  const regions = {
    changes: arena.take(4 * layout.stride * largest(Object.values(summedWords))),
    inbox: arena.take(inboxBytes),
    histograms: arena.take(4 * (layout.binCount ?? 0) * (layout.topicCount + 2)),
    sums: arena.take(matrixBytes),
    spares: layout.workers.map(() => arena.take(needsSpare ? 8 * largest(lengths) : 0)),
  };

  const offsetsOf = (part: Part): Float64Array =>
    batchOffsets(
      batches,
      (document) =>
        part === "text" || algorithms.includes(part)
          ? partBytes(part, lengths[document], pairs[document], layout)
          : 0,
    );
  const parts = { text: offsetsOf("text"), cgs: offsetsOf("cgs"), cvb0: offsetsOf("cvb0") };
  const storeBytes = Object.values(parts).reduce((sum, offsets) => sum + offsets.at(-1)! + 64, 0);
  const isResident = arena.end + storeBytes <= (residentBytes ?? MOST_KERNEL_BYTES);
  const windows = (isResident ? [] : layout.workers).map(() => ({
    text: arena.take(largest(differences(parts.text))),
    cgs: arena.take(largest(differences(parts.cgs))),
    cvb0: arena.take(largest(differences(parts.cvb0))),
  }));
  const store = isResident ? arena : new Arena(0);
  for (const offsets of Object.values(parts)) {
    const start = store.take(offsets.at(-1)!);
    offsets.forEach((offset, batch) => offsets[batch] = start + offset);
  }
  const { roundStarts, waveStarts } = batches;
  return {
    ...{ layout, algorithms, roundStarts, waveStarts, parts, windows, summedWords },
    ...regions,
    outsideBytes: isResident ? 0 : store.end,
    kernelBytes: arena.end,
  };
}
