// Runs plain functions on the workers. A task is a function that a folder's tasks.ts exports, under
// its own name, which is how a worker finds it.

import { Yielder } from "../internal/event_loop.ts";
import type { WorkOptions } from "../internal/options/work.ts";
import { IdleTimer } from "../internal/worker.ts";
import type { Answer } from "./jobs.ts";
import { workersFor } from "./pool.ts";
import { PoolWorker } from "./spare_workers.ts";

/** Less work than this is quicker done here. */
const WORKER_MILLISECONDS = 20;

/** Each worker compiles a task for itself, in about this long, so it is given no less work. */
const WARM_UP_MILLISECONDS = 40;

export type Task<Input, Result, Common> = (input: Input, common: Common) => Result;

export interface TaskOptions<Common> extends WorkOptions {
  /** About how long all the inputs would take one thread. */
  readonly milliseconds: number;
  /** Every call's second argument. A worker is sent it once. */
  readonly common?: Common;
  /** Whether the task leaves so much in a worker that it must not be kept for other work. */
  readonly endsWorkers?: boolean;
}

/** Calls a task for each input, and yields the results in order. It takes few inputs ahead. */
export async function* streamTasks<Input, Result, Common = undefined>(
  task: Task<Input, Result, Common>,
  inputs: Iterable<Input> | AsyncIterable<Input>,
  options: TaskOptions<Common>,
  aheadPerWorker = 3,
): AsyncGenerator<Awaited<Result>> {
  const { milliseconds, common, signal } = options;
  signal?.throwIfAborted();
  if (milliseconds < WORKER_MILLISECONDS) {
    const yielder = new Yielder(signal);
    for await (const input of inputs) {
      yield await task(input, common!);
      if (yielder.isDue()) await yielder.yieldToEventLoop();
    }
    return;
  }

  type Call = { input: Input } & PromiseWithResolvers<unknown>;
  const count = Math.min(
    workersFor(options, Infinity),
    Math.ceil(milliseconds / WARM_UP_MILLISECONDS),
  );
  const unread: Call[] = [];
  const unsent: Call[] = [];
  const idle: PoolWorker[] = [];
  const busy = new Map<PoolWorker, Call>();
  const release = (): void =>
    idle.splice(0).forEach((worker) => worker.release(options.endsWorkers ? Infinity : 0));
  const timer = new IdleTimer(release);
  const onAbort = (): void => stop(signal!.reason);
  let stopped: { reason: unknown } | undefined;

  /** Ends the work at once, as the reader of the results may not come back for long. */
  function stop(reason: unknown): void {
    stopped ??= { reason };
    timer.stop();
    signal?.removeEventListener("abort", onAbort);
    for (const worker of [...idle.splice(0), ...busy.keys()]) worker.end();
    busy.clear();
    for (const { reject } of unread) reject(reason);
  }

  function addWorker(): void {
    const worker = PoolWorker.take((answer: Answer) => {
      if ("failure" in answer) {
        return stop(new Error(`Cannot go on as a worker failed: ${answer.failure}`));
      }
      if ("result" in answer) busy.get(worker)!.resolve(answer.result);
      busy.delete(worker);
      idle.push(worker);
      dispatch();
    });
    idle.push(worker);
    worker.send({ kind: "learn", name: task.name, common });
  }
  function dispatch(): void {
    try {
      while (unsent.length > 0 && busy.size < count) {
        if (idle.length === 0) addWorker();
        const worker = idle.pop()!;
        const call = unsent.shift()!;
        busy.set(worker, call);
        worker.send({ kind: "call", input: call.input }, call.input);
      }
      if (busy.size === 0) timer.start();
    } catch (error) {
      stop(error);
    }
  }
  async function next(): Promise<Awaited<Result>> {
    const result = await unread[0].promise;
    signal?.throwIfAborted();
    unread.shift();
    return result as Awaited<Result>;
  }

  signal?.addEventListener("abort", onAbort);
  try {
    for await (const input of inputs) {
      if (stopped) throw stopped.reason;
      const call = { input, ...Promise.withResolvers() };
      call.promise.catch(() => {});
      unread.push(call);
      unsent.push(call);
      timer.stop();
      dispatch();
      if (unread.length >= aheadPerWorker * count) yield await next();
    }
    while (unread.length > 0) yield await next();
  } finally {
    release();
    stop(undefined);
  }
}

/** Calls a task for each input, and gives the results in order. */
export function runTasks<Input, Result, Common = undefined>(
  task: Task<Input, Result, Common>,
  inputs: Iterable<Input>,
  options: TaskOptions<Common>,
): Promise<Awaited<Result>[]> {
  return Array.fromAsync(streamTasks(task, inputs, options, Infinity));
}
