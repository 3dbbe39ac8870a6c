// The few shared integers by which threads take turns.

const LINE = 16;
const [ARRIVED, GENERATION, CLAIMED, ANSWERED, ABORTED] = [0, 1, 2, 3, 4].map((n) => n * LINE);

/** Waking a thread takes longer than most waits at a barrier, so a worker polls this often first. */
const POLLS = 50_000;

/** A barrier, a counter from which to claim work, and a flag that ends every wait. */
export class Control {
  readonly #cells: Int32Array;
  readonly #workerCount: number;
  readonly #polls: number;

  /** Makes the memory that all threads' controls share. */
  static createBuffer(): SharedArrayBuffer {
    return new SharedArrayBuffer(4 * 5 * LINE);
  }

  constructor(buffer: SharedArrayBuffer, workerCount: number) {
    this.#cells = new Int32Array(buffer);
    this.#workerCount = workerCount;
    this.#polls = workerCount <= navigator.hardwareConcurrency ? POLLS : 0;
  }

  /** The next number, from 0, that no worker has claimed since the last barrier or job. */
  claim(): number {
    return Atomics.add(this.#cells, CLAIMED, 1);
  }

  /** Starts the claims from 0 again. */
  resetClaims(): void {
    Atomics.store(this.#cells, CLAIMED, 0);
  }

  /** Waits for all workers. The last to come calls `alone` before any goes on. */
  barrier(alone?: () => void): void {
    const cells = this.#cells;
    const generation = Atomics.load(cells, GENERATION);
    this.#throwIfAborted();
    if (Atomics.add(cells, ARRIVED, 1) + 1 < this.#workerCount) {
      for (let polls = this.#polls; polls > 0; polls--) {
        if (Atomics.load(cells, GENERATION) !== generation) return this.#throwIfAborted();
      }
      return this.#waitFor(GENERATION, generation);
    }
    alone?.();
    Atomics.store(cells, ARRIVED, 0);
    this.resetClaims();
    this.#advance(GENERATION);
  }

  /** Calls `ask`, and waits until the main thread has answered. */
  waitForAnswer(ask: () => void): void {
    const answered = Atomics.load(this.#cells, ANSWERED);
    this.#throwIfAborted();
    ask();
    this.#waitFor(ANSWERED, answered);
  }

  /** Lets the worker that asked go on. */
  answer(): void {
    this.#advance(ANSWERED);
  }

  /** Makes every wait throw, now and later. Terminating a worker does not end its wait. */
  abort(): void {
    Atomics.store(this.#cells, ABORTED, 1);
    this.#advance(GENERATION);
    this.#advance(ANSWERED);
  }

  #advance(cell: number): void {
    Atomics.add(this.#cells, cell, 1);
    Atomics.notify(this.#cells, cell);
  }

  #waitFor(cell: number, old: number): void {
    while (Atomics.load(this.#cells, cell) === old) Atomics.wait(this.#cells, cell, old);
    this.#throwIfAborted();
  }

  #throwIfAborted(): void {
    if (Atomics.load(this.#cells, ABORTED)) throw new Error("The run was aborted");
  }
}
