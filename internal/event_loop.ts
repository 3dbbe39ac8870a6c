// Long work on the main thread, cut into steps so that timers and signals get their turns.

const MILLISECONDS_PER_TURN = 50;

/** Reading the clock costs as much as this many units of work. */
const WORK_PER_CLOCK_READ = 20_000;

/** Tells a long loop when to yield to the event loop, and lets it notice an abort. */
export class Yielder {
  readonly #signal?: AbortSignal;
  #work = 0;
  #lastTurn = performance.now();

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  /** Counts some work, in units of a few nanoseconds, and says whether it is time to yield. */
  isDue(work: number = WORK_PER_CLOCK_READ): boolean {
    this.#work += work + 16;
    if (this.#work < WORK_PER_CLOCK_READ) return false;
    this.#work = 0;
    return performance.now() - this.#lastTurn > MILLISECONDS_PER_TURN;
  }

  /** Gives the event loop a turn, and throws if the signal has aborted. */
  async yieldToEventLoop(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    this.#lastTurn = performance.now();
    this.#signal?.throwIfAborted();
  }
}

/** Waits for a promise, unless the signal aborts first. */
export function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
