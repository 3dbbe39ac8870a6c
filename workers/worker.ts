// A worker's entry point: it runs the jobs that the pool sends, and answers all but the greeting.
// It is bundled into worker.generated.ts, as a worker made from a string needs no permission.

import { contextFor } from "../engine/context.ts";
import { createInference, type InferBatch } from "../engine/inference.ts";
import { Control } from "./control.ts";
import { type Answer, type Greeting, inferBatches, type Job } from "./jobs.ts";
import { Rounds, type WorkerContext } from "./rounds.ts";

const scope = globalThis as unknown as Worker;
const send = (answer: Answer): void => scope.postMessage(answer);

let context: WorkerContext;
let rounds: Rounds;
let inference: InferBatch;

function greet({ setUp, ...greeting }: Greeting): void {
  const control = new Control(greeting.control, greeting.workerCount);
  context = { ...greeting, control, askMainThread: () => send({ asks: true }) };
  if (setUp.kind === "training") rounds = new Rounds(context, setUp.plan, setUp.outside);
  else inference = createInference(contextFor(context, setUp.layout, context.worker));
}

function run(job: Job): unknown {
  switch (job.kind) {
    case "pass":
      return rounds.pass(job);
    case "tally":
      return rounds.tally(job);
    case "likelihood":
    case "addToSums":
      return rounds[job.kind](job.algorithm);
    case "infer":
      if (context.worker >= job.spaces.length) return;
      return inferBatches(
        inference,
        job,
        job.spaces[context.worker],
        () => context.control.claim(),
      );
  }
}

scope.onmessage = ({ data }: MessageEvent<Greeting | Job>): void => {
  try {
    if (data.kind === "greet") greet(data);
    else send({ result: run(data) });
  } catch (error) {
    send({ failure: String(error) });
  }
};
