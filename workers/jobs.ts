// The messages between the pool and its workers.

import type { InferBatch } from "../engine/inference.ts";
import type { Algorithm, Layout } from "../engine/layout.ts";
import type { KernelMemory } from "../engine/wasm/module.ts";
import type { MemoryPlan } from "./memory_plan.ts";
import type { PassJob, TallyJob } from "./rounds.ts";

/** Some packed documents whose topics are wanted. */
export interface InferJob {
  /** For each batch and the end: the address of its documents, and that of its rows of shares. */
  readonly texts: readonly number[];
  readonly shares: readonly number[];
  /** Working space, for as many workers as may take part. */
  readonly spaces: readonly number[];
}

/** What a memory is laid out for. */
export type SetUp =
  | { kind: "training"; plan: MemoryPlan; outside?: SharedArrayBuffer }
  | { kind: "inference"; layout: Layout };

/** A pool's first message to a worker. */
export interface Greeting extends KernelMemory {
  readonly kind: "greet";
  readonly worker: number;
  readonly workerCount: number;
  readonly control: SharedArrayBuffer;
  readonly setUp: SetUp;
}

/** Work for all workers. */
export type Job =
  | { kind: "pass" } & PassJob
  | { kind: "tally" } & TallyJob
  | { kind: "likelihood" | "addToSums"; algorithm: Algorithm }
  | { kind: "infer" } & InferJob;

/** What a worker sends. */
export type Answer = { result: unknown } | { failure: string } | { asks: true };

/** Infers batches for as long as there are any to claim. */
export function inferBatches(
  infer: InferBatch,
  { texts, shares }: InferJob,
  space: number,
  claim: () => number,
): void {
  for (let batch; (batch = claim()) + 1 < texts.length;) {
    infer(texts[batch], texts[batch + 1], shares[batch], space);
  }
}
