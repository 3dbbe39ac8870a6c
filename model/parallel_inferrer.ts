import { IdleTimer } from "../internal/worker.ts";
import { Pool } from "../workers/pool.ts";
import type { TopicModel } from "./topic_model.ts";
import { Inferrer } from "./inferrer.ts";

/** Work, in tokens times topics, that is done sooner than a worker starts. */
const SMALL_WORK = 3_000_000;

/** Infers on workers. The numbers are those of one thread, as each document is worked on alone. */
export class ParallelInferrer extends Inferrer implements Disposable {
  readonly #signal?: AbortSignal;
  #pool?: Pool;
  readonly #idleTimer = new IdleTimer(() => {
    this[Symbol.dispose]();
    this.#pool = undefined;
    // A closing pool sets the flag that stops the kernels, but more work may yet come.
    new Int32Array(this.memory.memory.buffer, this.layout.shared.abortFlag, 1)[0] = 0;
  });

  constructor(model: TopicModel, workerCount: number, signal?: AbortSignal) {
    super(model, workerCount);
    this.#signal = signal;
  }

  /** A row of shares for each document. Await one call before the next. */
  async shares(documents: readonly Uint32Array[]): Promise<Float64Array> {
    const { layout, memory } = this;
    const signal = this.#signal;
    signal?.throwIfAborted();
    this.#idleTimer.stop();
    if (!this.#pool) {
      const tokens = documents.reduce((sum, { length }) => sum + length, 0);
      if (tokens * (layout.stride + 16) < SMALL_WORK) return this.sharesNow(documents);
      const { workerCount, shared: { abortFlag } } = layout;
      const setUp = { kind: "inference", layout } as const;
      this.#pool = new Pool({ workerCount, memory, setUp, abortFlag, signal });
    }
    const job = this.pack(documents, layout.workerCount);
    await this.#pool.run({ kind: "infer", ...job });
    this.#idleTimer.start();
    return this.read(documents, job);
  }

  [Symbol.dispose](): void {
    this.#idleTimer.stop();
    this.#pool?.[Symbol.dispose]();
  }
}
