// Workers that one pool leaves for the next. Starting a worker and warming up its code take as long as
// a small job does, and a run has several pools in turn.

import { buffersOf, forbidClosing, startWorker } from "../internal/worker.ts";
import type { Answer, Message } from "./jobs.ts";
import { WORKER } from "./worker.generated.ts";

/** A worker may never collect the memories that it has used, so it ends once they come to this. */
const MAX_USED_BYTES = 256 * 2 ** 20;

const spares = new Set<PoolWorker>();
let keepers = 0;
let url: string | undefined;

/** A worker, in a pool or spare. */
export class PoolWorker {
  /** The workers that are not spare. */
  static readonly taken: Set<PoolWorker> = new Set();
  readonly #worker: Worker;
  #hear: (answer: Answer) => void = () => this.end();
  #usedBytes = 0;

  /** Takes a spare worker, or starts one. `hear` gets its answers and its failure. */
  static take(hear: (answer: Answer) => void): PoolWorker {
    const [worker = new PoolWorker()] = spares;
    spares.delete(worker);
    PoolWorker.taken.add(worker);
    worker.#hear = hear;
    return worker;
  }

  constructor() {
    const source = [`(${forbidClosing})();`, WORKER];
    url ??= URL.createObjectURL(new Blob(source, { type: "text/javascript" }));
    const hear = (answer: Answer): void => this.#hear(answer);
    this.#worker = startWorker(url, "polya", hear, (failure) => hear({ failure }));
  }

  /** Sends a message, and moves the buffers that were marked in `part` of it. */
  send(message: Message, part?: unknown): void {
    this.#worker.postMessage(message, buffersOf(part));
  }

  /** Gives up an idle worker, which has used a memory of so many bytes. */
  release(bytes: number): void {
    this.#usedBytes += bytes;
    if (keepers === 0 || this.#usedBytes > MAX_USED_BYTES) return this.end();
    this.#hear = () => this.end();
    PoolWorker.taken.delete(this);
    spares.add(this);
  }

  end(): void {
    spares.delete(this);
    PoolWorker.taken.delete(this);
    this.#hear = () => {};
    this.#worker.terminate();
  }
}

/** Keeps released workers until the result is disposed of, and starts some ahead of their work. */
export function keepWorkers(count = 0): Disposable {
  while (spares.size < count) spares.add(new PoolWorker());
  keepers++;
  return {
    [Symbol.dispose](): void {
      if (--keepers > 0) return;
      for (const worker of spares) worker.end();
    },
  };
}
