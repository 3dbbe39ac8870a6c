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
  return (item) => {
    total -= item.length;
    return total <= 0;
  };
}
