// A worker's entry point: it runs the jobs that the pool sends, and answers all but the first.
// It is bundled into worker.generated.ts, as a worker made from a string needs no permission.

import { instantiate, type Kernel } from "../engine/kernel.ts";
import { Control } from "./control.ts";
import { type Answer, inferBatches, type Job } from "./jobs.ts";
import { Rounds, type Seat } from "./rounds.ts";

const scope = globalThis as unknown as Worker;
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
