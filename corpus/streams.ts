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

/**
 * Reads the start of a stream, until `isEnough` says so of the latest item, and hands it to `use`
 * with the whole stream. The stream is closed however `use` ends.
 */
export async function* lookAhead<T, U>(
  stream: AsyncGenerator<T>,
  isEnough: (item: T) => boolean,
  use: (head: readonly T[], all: AsyncGenerator<T>) => AsyncIterable<U>,
): AsyncGenerator<U> {
  const head: T[] = [];
  async function* all(): AsyncGenerator<T> {
    yield* head.splice(0);
    yield* stream;
  }
  try {
    for (let next = await stream.next(); !next.done; next = await stream.next()) {
      head.push(next.value);
      if (isEnough(next.value)) break;
    }
    yield* use(head, all());
  } finally {
    await stream.return(undefined);
  }
}

/** Gives a test for {@linkcode lookAhead} that passes once the items' lengths add up to `total`. */
export function totalLength(total: number): (item: { length: number }) => boolean {
  return (item) => (total -= item.length) <= 0;
}

/** Runs a computation that yields between its steps, without a pause. */
export function runSteps<T>(steps: Generator<void, T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Runs a computation that yields between its steps, with pauses for timers and signals. */
export async function runStepsAsync<T>(
  steps: Generator<void, T>,
  signal?: AbortSignal,
): Promise<T> {
  let lastPause = performance.now();
  for (;;) {
    signal?.throwIfAborted();
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - lastPause > 100) {
      await new Promise((resolve) => setTimeout(resolve));
      lastPause = performance.now();
    }
  }
}
