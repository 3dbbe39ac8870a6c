// What one worker's kernels are generated for.

import { Arena, type Layout, scratchBytes } from "./layout.ts";
import { compile, type Compiled, type KernelMemory } from "./wasm/module.ts";
import type { Func } from "./wasm/statements.ts";
import type { Value } from "./wasm/values.ts";

/** A memory, with the sizes and addresses that one worker's kernels have built in. */
export type KernelContext = KernelMemory & Layout & Layout["workers"][number] & {
  readonly worker: number;
  /** Whether the word counts are in fixed point, and whether they are kept in word lists. */
  readonly isFixedPoint: boolean;
  readonly isSparse: boolean;
  /** Gives a kernel, which is generated and compiled when it is first asked for. */
  kernel<Parameters extends Value[], Variant>(
    generate: (context: KernelContext, variant: Variant) => Func<Parameters, unknown>,
    variant?: Variant,
  ): Compiled<Parameters>;
};

export function contextFor(
  memory: KernelMemory,
  layout: Layout,
  worker = 0,
  isFixedPoint = false,
): KernelContext {
  const compiled = lazy((generate: CallableFunction) =>
    lazy((variant) => compile(generate(context, variant), memory))
  );
  const context: KernelContext = {
    ...memory,
    ...layout,
    ...layout.workers[worker],
    worker,
    isFixedPoint,
    isSparse: !isFixedPoint && Boolean(layout.listBytes),
    kernel: (generate, variant) => compiled(generate)(variant),
  };
  return context;
}

/** Divides up the worker's scratch space from its start. Only one kernel uses it at a time. */
export function scratchOf({ scratch, stride }: KernelContext): Arena {
  return new Arena(scratch, scratch + scratchBytes(stride));
}

/** A view of one of the context's rows of floats. */
export function rowView({ memory, stride }: KernelContext, row: number): Float32Array {
  return new Float32Array(memory.buffer, row, stride);
}

/** Gives a function that throws once the run is aborted, so that even one huge document stops. */
export function abortCheck({ memory, abortFlag }: KernelMemory & Layout): () => void {
  const flag = new Int32Array(memory.buffer, abortFlag, 1);
  return () => {
    if (Atomics.load(flag, 0)) throw new Error("The run was aborted");
  };
}

/** Puts off making something, such as a kernel, until it is first needed. */
export function lazy<Key, T>(make: (key: Key) => T): (key: Key) => T {
  const made = new Map<Key, T>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}
