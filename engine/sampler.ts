import type { DocumentKernel, Kernel, MergeKernel } from "./kernel.ts";
import { type Algorithm, chunkBytes, type Layout } from "./layout.ts";

/**
 * What a pass over the documents does. `random` and `smart` are starts, `restore` counts state that
 * was loaded, and `handover` starts CVB0 from CGS's assignments.
 */
export type Step = "sweep" | "random" | "smart" | "restore" | "handover";

/** All that the schedule knows of an algorithm. */
export interface Sampler {
  readonly kernel: Kernel;
  /** Reads what holds for a round, before any step or measurement. */
  prepare(): void;
  /** Each works on some documents and logs its moves. */
  readonly steps: Readonly<Partial<Record<Step, DocumentKernel>>>;
  readonly merge: MergeKernel;
  /** What `merge` takes as its matrix to change the counts themselves. */
  readonly counts: number;
}

/** Picks an algorithm's kernels from an instance that was made for it. */
export function createSampler(kernel: Kernel, layout: Layout, algorithm: Algorithm): Sampler {
  const common = { kernel, prepare: kernel.readTotals, counts: layout.shared.wordTopic };
  if (algorithm === "cvb0") {
    const steps = {
      sweep: kernel.sweepCvb0,
      random: kernel.startCvb0Random,
      smart: kernel.startCvb0Smart,
      restore: kernel.restoreCvb0,
      handover: kernel.startCvb0FromCgs,
    };
    return { ...common, steps, merge: kernel.mergeCvb0 };
  }
  const steps = {
    sweep: layout.listBytes ? kernel.sweepCgsSparse : kernel.sweepCgsDense,
    random: kernel.startCgsRandom,
    smart: kernel.startCgsSmart,
    restore: kernel.restoreCgs,
  };
  if (!layout.listBytes) return { ...common, steps, merge: kernel.mergeCgs };
  const prepare = (): void => {
    kernel.readTotals();
    kernel.prepareCgsSparse();
  };
  return { kernel, prepare, steps, merge: kernel.mergeCgs, counts: 0 };
}

/** Visits every stretch of the round's moves that any worker logged in one chain. */
export function forEachChunk(
  memory: Uint32Array,
  layout: Layout,
  algorithm: Algorithm,
  chain: number,
  visit: (start: number, end: number) => void,
): void {
  const size = chunkBytes(algorithm, layout.stride);
  for (const { tails } of layout.workers) {
    let end = memory[tails / 4 + 2 * chain];
    for (let limit = memory[tails / 4 + 2 * chain + 1]; limit !== 0; end = limit) {
      visit(limit - size, end);
      limit = memory[(limit - size) / 4 - 1];
    }
  }
}
