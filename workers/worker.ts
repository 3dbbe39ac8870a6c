// A worker's entry point: it runs the jobs that the pool sends, and answers all but the greeting.
// It is bundled into worker.generated.ts, as a worker made from a string needs no permission.

import type { Algorithm } from "../engine/algorithms.ts";
import { contextFor, lazy } from "../engine/context.ts";
import { createInference } from "../engine/inference.ts";
import { Control } from "./control.ts";
import type { Answer, Greeting, Job } from "./jobs.ts";
import { createTrainer } from "./rounds.ts";

const scope = globalThis as unknown as Worker;
const send = (answer: Answer): void => scope.postMessage(answer);

/** Gives the function that runs one pool's jobs. */
function joinPool(greeting: Greeting): (job: Job) => unknown {
  const { layout, worker } = greeting;
  const context = contextFor(greeting, layout, worker);
  const control = new Control(context);
  const infer = createInference(context);
  const trainerOf = lazy((algorithm: Algorithm) =>
    createTrainer(greeting, algorithm, control, () => send({ asks: true }))
  );
  return (job) => {
    if (job.kind !== "infer") return trainerOf(job.algorithm)[job.kind](job as never);
    const space = job.spaces[worker];
    if (space) control.share(job.batches.length, (batch) => infer(...job.batches[batch], space));
  };
}

let run: (job: Job) => unknown;

scope.onmessage = ({ data }: MessageEvent<Greeting | Job>): void => {
  try {
    if (data.kind === "greet") run = joinPool(data);
    else send({ result: run(data) });
  } catch (error) {
    send({ failure: String(error) });
  }
};
