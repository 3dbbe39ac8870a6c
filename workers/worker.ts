// A worker's entry point: it runs the jobs that the pool sends, and answers all but the first.

import { instantiate, type Kernel } from "../engine/kernel.ts";
import type { Layout } from "../engine/layout.ts";
import { Control } from "./control.ts";
import type { Plan } from "./plan.ts";
import { type MeasureJob, type PassJob, Rounds, type Seat } from "./rounds.ts";

/** Where workers load from. Importing it puts this module in the graph of a published package. */
export const WORKER_URL: string = import.meta.url;

/** Tells our workers from a user's own, in which this module may also be imported. */
export const WORKER_NAME = "polya-kernels";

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

function serve(scope: Pick<Worker, "postMessage" | "onmessage">): void {
  const send = (answer: Answer): void => scope.postMessage(answer);
  let seat: Seat, rounds: Rounds, inference: Kernel;

  function run(job: Job): number | void {
    switch (job.kind) {
      case "seat": {
        const control = new Control(job.control, job.workerCount);
        return void (seat = { ...job, control, askMainThread: () => send({ asks: true }) });
      }
      case "plan":
        return void (rounds = new Rounds(seat, job.plan, job.outside));
      case "pass":
        return rounds.pass(job);
      case "measure":
        return rounds.measure(job);
      case "topics":
        return void (inference = instantiate(seat, job.layout, seat.worker, "inference"));
      case "infer":
        if (seat.worker >= job.spares.length) return;
        return inferBatches(inference, job, job.spares[seat.worker], () => seat.control.claim());
    }
  }

  scope.onmessage = ({ data }: MessageEvent<Job>): void => {
    try {
      const result = run(data) ?? 0;
      if (data.kind !== "seat") send({ result });
    } catch (error) {
      send({ failure: String(error) });
    }
  };
}

if ((globalThis as { name?: string }).name === WORKER_NAME) serve(globalThis as unknown as Worker);
