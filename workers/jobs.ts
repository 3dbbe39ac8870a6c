// The messages between the pool and its workers.

import type { Kernel } from "../engine/kernel.ts";
import type { Layout } from "../engine/layout.ts";
import type { Plan } from "./plan.ts";
import type { MeasureJob, PassJob, Seat } from "./rounds.ts";

/** Some packed documents whose topics are wanted. */
export interface InferJob {
  /** For each batch and the end: the address of its documents, and that of its rows of counts. */
  readonly texts: readonly number[];
  readonly counts: readonly number[];
  /** Room for a document's responsibilities, for as many workers as may take part. */
  readonly spares: readonly number[];
  readonly passes: number;
  readonly tolerance: number;
}

/** What the pool sends. */
export type Job =
  | { kind: "seat"; workerCount: number; control: SharedArrayBuffer }
    & Omit<Seat, "control" | "askMainThread">
  | { kind: "plan"; plan: Plan; outside?: SharedArrayBuffer }
  | { kind: "pass" } & PassJob
  | { kind: "measure" } & MeasureJob
  | { kind: "topics"; layout: Layout }
  | { kind: "infer" } & InferJob;

/** What a worker sends. */
export type Answer = { result: number } | { failure: string } | { asks: true };

/** Infers batches for as long as there are any to claim. */
export function inferBatches(
  kernel: Kernel,
  job: InferJob,
  spare: number,
  claim: () => number,
): void {
  const { texts, counts, passes, tolerance } = job;
  for (let batch; (batch = claim()) + 1 < texts.length;) {
    kernel.infer(texts[batch], texts[batch + 1], counts[batch], spare, passes, tolerance);
  }
}
