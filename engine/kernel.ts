import { KERNEL_BASE64 } from "./kernel.generated.ts";
import { type Algorithm, chunkBytes, type Layout, moveBytes, scratchRow } from "./layout.ts";
import { NO_LOOPS, unrolledLoops } from "./unrolled/mod.ts";

/** Works on the packed documents from `start` to `end`, whose sampler state begins at `state`. */
export type DocumentKernel = (start: number, end: number, state: number, extra: number) => void;

/** Applies the logged moves from `start` to `end` to a matrix, or to the word lists if it is 0. */
export type MergeKernel = (start: number, end: number, matrix: number, isForeign: boolean) => void;

/** The exports of engine/assembly/index.ts, where each is described. */
export interface Kernel {
  readonly startCgsRandom: DocumentKernel;
  readonly startCgsSmart: DocumentKernel;
  readonly restoreCgs: DocumentKernel;
  readonly sweepCgsDense: DocumentKernel;
  readonly sweepCgsSparse: DocumentKernel;
  readonly startCvb0Random: DocumentKernel;
  readonly startCvb0Smart: DocumentKernel;
  readonly startCvb0FromCgs: DocumentKernel;
  readonly restoreCvb0: DocumentKernel;
  readonly sweepCvb0: DocumentKernel;
  readonly tallyDocuments: DocumentKernel;
  readonly mergeCgs: MergeKernel;
  readonly mergeCvb0: MergeKernel;
  likelihood(start: number, end: number, state: number): number;
  tallyWords(word: number, end: number, sweep: number): void;
  addWordsTo(word: number, end: number, matrix: number): void;
  addRow(word: number, changes: number): void;
  addTokens(word: number, topic: number, tokens: number): void;
  prepareCgsSparse(): void;
  readTotals(): void;
  flushTotals(): void;
  infer(
    start: number,
    end: number,
    counts: number,
    pairs: number,
    passes: number,
    tolerance: number,
  ): void;
}

/** The kernels' log-likelihoods are whole numbers of this many parts of a nat. */
export const LIKELIHOOD_UNIT = 4096;

/** Topic totals are 64-bit integers, of which this many make a token. */
export const TOTAL_UNIT = 1 << 14;

/** The most that the kernels' 32-bit memory holds, less a margin for addresses past an end. */
export const MOST_KERNEL_BYTES = 2 ** 32 - 2 ** 20;

const PAGE_BYTES = 65536;

let compiled: WebAssembly.Module | undefined;

/** The compiled kernels. Workers are sent this, so that they share its optimised code. */
export function kernelModule(): WebAssembly.Module {
  return compiled ??= new WebAssembly.Module(Uint8Array.fromBase64(KERNEL_BASE64));
}

/**
 * Makes a shared memory. The system commits its pages only as they are used. Only inference needs
 * one that can grow, in which the checks of bounds cost more.
 */
export function createMemory(bytes: number, canGrow = false): WebAssembly.Memory {
  const initial = Math.ceil(bytes / PAGE_BYTES);
  const maximum = canGrow ? 2 ** 32 / PAGE_BYTES : initial;
  return new WebAssembly.Memory({ initial, maximum, shared: true });
}

/** Grows a memory to hold at least this many bytes. */
export function growMemory(memory: WebAssembly.Memory, bytes: number): void {
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
}

/** The compiled kernels and their memory. */
export interface Machine {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
}

/** Makes one worker's instance of the kernels, for one algorithm or for inference. */
export function instantiate(
  { module, memory }: Machine,
  layout: Layout,
  worker: number,
  job: Algorithm | "inference",
): Kernel {
  const { topicCount, stride, vocabularySize, seed } = layout;
  const algorithm = job === "cgs" ? job : "cvb0";
  // The values that assembly/layout.ts declares.
  const values = {
    ...layout.shared,
    ...layout.workers[worker],
    ...{ topicCount, stride, vocabularySize, seed, worker },
    isSparse: Number(job === "cgs" && Boolean(layout.listBytes)),
    blockBits: Math.ceil(Math.log2(stride) / 2),
    responsibilityBytes: job === "cvb0" ? layout.responsibilityBytes! : 0,
    moveBytes: moveBytes(algorithm, stride),
    chunkBytes: chunkBytes(algorithm, stride),
  };
  const row = (index: number): number => scratchRow(values.scratch, stride, index);
  const link = (unrolled: WebAssembly.ModuleImports): WebAssembly.Exports =>
    new WebAssembly.Instance(module, { env: { memory }, layout: values, unrolled }).exports;
  // The loops call back for their rare turns, which a first instance without them provides.
  const site = { ...values, header: values.scratch, row };
  return link(unrolledLoops(site, job, memory, link(NO_LOOPS))) as unknown as Kernel;
}
