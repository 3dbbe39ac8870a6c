const WORK_PER_BREATH = 2_000_000;

/** Lets a long loop on the main thread give the event loop a turn, and notice an abort. */
export class Breather {
  readonly #signal?: AbortSignal;
  #work = 0;

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  /** Counts some work, in steps of a few nanoseconds, and says whether a turn is due. */
  isDue(work: number): boolean {
    return (this.#work += work + 16) >= WORK_PER_BREATH;
  }

  /** Gives the event loop a turn. */
  async breathe(): Promise<void> {
    this.#work = 0;
    await new Promise((resolve) => setTimeout(resolve));
    this.#signal?.throwIfAborted();
  }
}
