// The few shared integers by which threads take turns.

import { abortCheck } from "../engine/context.ts";
import type { Layout } from "../engine/layout.ts";
import type { KernelMemory } from "../engine/wasm/module.ts";

/** The counters' indices, a cache line apart. */
const ARRIVED = 0;
const GENERATION = 16;
const NEXT_TASK = 32;
const ANSWERED = 48;
/** This one changes only between jobs, so it needs no line of its own. */
const MAY_POLL = 49;

/** Waking a thread takes longer than most waits at a barrier, so a worker polls this often first. */
const POLLS = 50_000;

/** A barrier, a counter that hands out tasks, and a flag that ends every wait. */
export class Control {
  readonly #cells: Int32Array;
  readonly #throwIfAborted: () => void;

  constructor(readonly layout: KernelMemory & Layout) {
    this.#cells = new Int32Array(layout.memory.buffer, layout.control, MAY_POLL + 1);
    this.#throwIfAborted = abortCheck(layout);
  }

  /** Shares out the numbers below a count among the workers, once between two barriers or jobs. */
  share(count: number, work: (task: number) => void): void {
    while (true) {
      const task = Atomics.add(this.#cells, NEXT_TASK, 1);
      if (task >= count) return;
      work(task);
    }
  }

  /** Makes ready for a job. Where the process has more workers than cores, polling holds others up. */
  startJob(busyWorkers: number): void {
    this.#cells[MAY_POLL] = Number(busyWorkers <= navigator.hardwareConcurrency);
    Atomics.store(this.#cells, NEXT_TASK, 0);
  }

  /** Waits for all workers. The last to come calls `alone` before any goes on. */
  barrier(alone?: () => void): void {
    const cells = this.#cells;
    const generation = Atomics.load(cells, GENERATION);
    this.#throwIfAborted();
    if (Atomics.add(cells, ARRIVED, 1) + 1 < this.layout.workerCount) {
      for (let polls = cells[MAY_POLL] * POLLS; polls > 0; polls--) {
        if (Atomics.load(cells, GENERATION) !== generation) return this.#throwIfAborted();
      }
      return this.#waitFor(GENERATION, generation);
    }
    alone?.();
    Atomics.store(cells, ARRIVED, 0);
    Atomics.store(cells, NEXT_TASK, 0);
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

  /** Stops the kernels, and makes every wait throw. Terminating a worker does not end its wait. */
  abort(): void {
    Atomics.store(new Int32Array(this.#cells.buffer), this.layout.abortFlag / 4, 1);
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
}
