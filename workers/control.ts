// The few shared integers by which threads take turns.

import { abortCheck } from "../engine/context.ts";
import type { Layout } from "../engine/layout.ts";
import type { KernelMemory } from "../engine/wasm/module.ts";

/** The counters' indices, a cache line apart. The first three count the parts of all steps so far. */
const TAKEN = 0;
const DONE = 16;
const PASSED = 32;
const ANSWERED = 48;
/** This one changes only between jobs, so it needs no line of its own. */
const MAY_POLL = 49;

/** Waking a thread takes longer than most waits for a step, so a worker polls this often first. */
const POLLS = 30_000;

/**
 * Takes workers through a job's steps, which all of them call in one order. A step is over when its
 * parts are done, so none waits for a worker that has no part and, on a busy machine, no core.
 */
export class Control {
  readonly #cells: Int32Array;
  readonly #throwIfAborted: () => void;
  /** The parts up to the end of this worker's step. */
  #end = 0;

  constructor(readonly layout: KernelMemory & Layout) {
    this.#cells = new Int32Array(layout.memory.buffer, layout.control, MAY_POLL + 1);
    this.#throwIfAborted = abortCheck(layout);
  }

  /** Shares out the numbers below a count. Whoever finishes last calls `alone` before any goes on. */
  share(count: number, work: (part: number) => void, alone?: () => void): void {
    const cells = this.#cells;
    const first = this.#end;
    this.#end = first + count;
    while (true) {
      const next = Atomics.load(cells, TAKEN);
      if (next >= this.#end) return this.#waitUntil(PASSED, this.#end);
      if (Atomics.compareExchange(cells, TAKEN, next, next + 1) !== next) continue;
      work(next - first);
      this.#finishPart(alone);
    }
  }

  /** Like `share`, but every worker does one part. */
  each(work: () => void, alone?: () => void): void {
    this.#end += this.layout.workerCount;
    Atomics.add(this.#cells, TAKEN, 1);
    work();
    this.#finishPart(alone);
    this.#waitUntil(PASSED, this.#end);
  }

  /** Makes ready for a job. Where the process has more workers than cores, polling holds others up. */
  startJob(busyWorkers: number): void {
    this.#cells.fill(0);
    this.#cells[MAY_POLL] = Number(busyWorkers <= navigator.hardwareConcurrency);
  }

  /** Puts a worker at the start of a new job. */
  joinJob(): void {
    this.#end = 0;
  }

  /** Calls `ask`, and waits until the main thread has answered. */
  waitForAnswer(ask: () => void): void {
    const answered = Atomics.load(this.#cells, ANSWERED);
    ask();
    this.#waitUntil(ANSWERED, answered + 1);
  }

  /** Lets the worker that asked go on. */
  answer(): void {
    this.#advance(ANSWERED);
  }

  /** Stops the kernels, and makes every wait throw. Terminating a worker does not end its wait. */
  abort(): void {
    Atomics.store(new Int32Array(this.#cells.buffer), this.layout.abortFlag / 4, 1);
    this.#advance(PASSED);
    this.#advance(ANSWERED);
  }

  #advance(cell: number, by = 1): void {
    Atomics.add(this.#cells, cell, by);
    Atomics.notify(this.#cells, cell);
  }

  #finishPart(alone?: () => void): void {
    this.#throwIfAborted();
    if (Atomics.add(this.#cells, DONE, 1) + 1 < this.#end) return;
    alone?.();
    this.#advance(PASSED, this.#end - Atomics.load(this.#cells, PASSED));
  }

  #waitUntil(cell: number, goal: number): void {
    const cells = this.#cells;
    for (let polls = cells[MAY_POLL] * POLLS;; polls--) {
      const value = Atomics.load(cells, cell);
      this.#throwIfAborted();
      if (value >= goal) return;
      if (polls <= 0) Atomics.wait(cells, cell, value);
    }
  }
}
