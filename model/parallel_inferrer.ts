import { IdleTimer } from "../internal/worker.ts";
import { Pool } from "../workers/pool.ts";
import type { TopicModel } from "./topic_model.ts";
import { Inferrer } from "./inferrer.ts";

/** Work, in tokens times topics, that is done sooner than a worker starts. */
const SMALL_WORK = 3_000_000;

/** Infers on workers. The numbers are those of one thread, as each document is worked on alone. */
export class ParallelInferrer extends Inferrer implements Disposable {
  #pool?: Pool;
  readonly #idleTimer = new IdleTimer(() => {
    this[Symbol.dispose]();
    this.#pool = undefined;
    // A closing pool sets the flag that stops the kernels, but more work may yet come.
    new Int32Array(this.memory.memory.buffer, this.layout.abortFlag, 1)[0] = 0;
  });

  constructor(model: TopicModel, workerCount: number, readonly signal?: AbortSignal) {
    super(model, workerCount);
  }

  /** A row of shares for each document. Await one call before the next. */
  async shares(documents: readonly Uint32Array[]): Promise<Float64Array> {
    const { layout, memory, signal } = this;
    signal?.throwIfAborted();
    this.#idleTimer.stop();
    if (!this.#pool) {
      const tokens = documents.reduce((sum, { length }) => sum + length, 0);
      if (tokens * (layout.stride + 16) < SMALL_WORK) return this.sharesNow(documents);
      this.#pool = new Pool({ ...memory, layout }, signal);
    }
    await this.#pool.run({ kind: "infer", ...this.pack(documents, layout.workerCount) });
    this.#idleTimer.start();
    return this.read(documents);
  }

  [Symbol.dispose](): void {
    this.#idleTimer.stop();
    this.#pool?.[Symbol.dispose]();
  }
}
