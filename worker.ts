// A worker's entry point: it runs a pool's jobs and every folder's tasks, so it is above them all.
// It is bundled into worker.generated.ts, as a worker made from a string needs no permission.

import type { Algorithm } from "./engine/algorithms.ts";
import { contextFor, lazy } from "./engine/context.ts";
import { Control } from "./workers/control.ts";
import type { Answer, Greeting, Job, Message } from "./workers/jobs.ts";
import { createTrainer } from "./workers/rounds.ts";
import { buffersOf } from "./internal/worker.ts";
import * as corpusTasks from "./corpus/tasks.ts";
import * as runTasks from "./run/tasks.ts";
import * as trainingTasks from "./training/tasks.ts";

const TASKS: Record<string, (input: never, common: never) => unknown> = {
  ...corpusTasks,
  ...trainingTasks,
  ...runTasks,
};

const scope = globalThis as unknown as Worker;
const send = (answer: Answer): void => scope.postMessage(answer);

/** Gives the function that runs one pool's jobs. */
function joinPool(greeting: Greeting): (job: Job) => unknown {
  const { layout, worker } = greeting;
  const context = contextFor(greeting, layout, worker);
  const control = new Control(context);
  const trainerOf = lazy((algorithm: Algorithm) =>
    createTrainer(greeting, algorithm, control, () => send({ asks: true }))
  );
  return (job) => {
    control.joinJob();
    return trainerOf(job.algorithm)[job.kind](job as never);
  };
}

let run: (job: Job) => unknown;
let call: (input: unknown) => unknown;

scope.onmessage = async ({ data }: MessageEvent<Message>): Promise<void> => {
  try {
    if (data.kind === "greet") run = joinPool(data);
    else if (data.kind === "learn") {
      call = (input) => TASKS[data.name](input as never, data.common as never);
    } else {
      const result = data.kind === "call" ? await call(data.input) : run(data);
      scope.postMessage({ result }, buffersOf(result));
    }
  } catch (error) {
    send({ failure: String(error) });
  }
};
