import type { WorkOptions } from "../internal/options/work.ts";
import { Control } from "./control.ts";
import type { Answer, Job, SetUp } from "./jobs.ts";
import { PoolWorker } from "./spare_workers.ts";

/** The most workers in a pool. */
const MAX_WORKERS = 256;

/**
 * Workers that share one memory, and that all run each job. It takes them for its first job. The first
 * failure closes it.
 */
export class Pool implements Disposable {
  readonly #control: Control;
  readonly #workers: PoolWorker[] = [];
  readonly #onAbort = (): void => this.#close(this.signal!.reason);
  #closed?: { reason: unknown };
  #job?: { results: unknown[] } & PromiseWithResolvers<unknown[]>;

  /** @param onAsk Runs on the main thread while the workers wait, whenever they ask. */
  constructor(readonly setUp: SetUp, readonly signal?: AbortSignal, readonly onAsk?: () => void) {
    this.#control = new Control({ ...setUp, ...setUp.layout });
  }

  /** Runs a job on every worker, and gives their results in any order. Await it before the next. */
  async run<Result>(job: Job): Promise<Result[]> {
    if (this.#closed) throw this.#closed.reason;
    this.signal?.throwIfAborted();
    this.signal?.addEventListener("abort", this.#onAbort);
    for (let worker = this.#workers.length; worker < this.setUp.layout.workerCount; worker++) {
      this.#workers.push(PoolWorker.take((answer) => this.#hear(answer)));
      this.#workers[worker].send({ kind: "greet", worker, ...this.setUp });
    }
    this.#control.startJob(PoolWorker.taken.size);
    for (const worker of this.#workers) worker.send(job);
    this.#job = { results: [], ...Promise.withResolvers<unknown[]>() };
    return await this.#job.promise as Result[];
  }

  [Symbol.dispose](): void {
    if (!this.#closed && this.#job?.results.length === this.#workers.length) {
      const { byteLength } = this.setUp.memory.buffer;
      for (const worker of this.#workers.splice(0)) worker.release(byteLength);
    }
    this.#close(new Error("Cannot run a job as the workers have stopped"));
  }

  #hear(answer: Answer): void {
    if ("failure" in answer) {
      return this.#close(new Error(`Cannot go on as a worker failed: ${answer.failure}`));
    }
    if ("asks" in answer) {
      try {
        this.onAsk!();
      } catch (error) {
        return this.#close(error);
      }
      return this.#control.answer();
    }
    const job = this.#job!;
    if (job.results.push(answer.result) === this.#workers.length) job.resolve(job.results);
  }

  #close(reason: unknown): void {
    if (this.#closed) return;
    this.#closed = { reason };
    this.signal?.removeEventListener("abort", this.#onAbort);
    this.#control.abort();
    for (const worker of this.#workers) worker.end();
    this.#job?.reject(reason);
  }
}

/** How many workers to start for work that keeps at most so many busy. */
export function workersFor({ workers }: WorkOptions, maxUseful: number): number {
  const wanted = workers ?? Math.min(navigator.hardwareConcurrency, Math.floor(maxUseful));
  return Math.max(1, Math.min(wanted, MAX_WORKERS));
}
