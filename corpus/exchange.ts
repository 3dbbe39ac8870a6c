import type { Exchange } from "./corpus.ts";
import type { Records } from "./readers/record.ts";

/** A process that works alone. With `sum`, it stands for training's ranks too. */
export const ALONE: Exchange & { sum(): void } = {
  rank: 0,
  size: 1,
  allGather: (bytes) => [bytes],
  sum: () => {},
};

/** Gives every rank the plain data of all ranks, in rank order. */
export function gatherData<T>(exchange: Exchange, data: T): T[] {
  if (exchange.size === 1) return [data];
  const decoder = new TextDecoder();
  return exchange.allGather(new TextEncoder().encode(JSON.stringify(data)))
    .map((bytes) => JSON.parse(decoder.decode(bytes)));
}

/** The bytes under a typed array. */
export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** Gives every rank the numbers of all ranks, one rank's after another's. */
export function gatherNumbers(exchange: Exchange, numbers: Float64Array): Float64Array {
  const pieces = exchange.allGather(bytesOf(numbers));
  const all = new Uint8Array(pieces.reduce((total, piece) => total + piece.length, 0));
  let end = 0;
  for (const piece of pieces) {
    all.set(piece, end);
    end += piece.length;
  }
  return new Float64Array(all.buffer);
}

/** Replaces counts by their sums over all ranks, which for whole numbers never depend on order. */
export function sumCounts(exchange: Exchange, counts: Float64Array): Float64Array {
  if (exchange.size === 1) return counts;
  const all = gatherNumbers(exchange, counts);
  counts.fill(0);
  for (let index = 0; index < all.length; index++) counts[index % counts.length] += all[index];
  return counts;
}

/** Passes records on, and at their end checks that all ranks saw the same ones and `settings`. */
export async function* agreeOnInput(input: Records, exchange: Exchange, settings: object): Records {
  if (exchange.size === 1) return yield* input;
  const { createHash } = await import("node:crypto");
  const hash = createHash("sha256");
  for await (const records of input) {
    for (const { id, values, text, bag } of records) {
      // Blank cells at the end of a row depend on how far the reader has got.
      const cells = values?.slice(0, values.findLastIndex(Boolean) + 1).map((cell) => cell || null);
      hash.update(JSON.stringify([id, cells, text.length, bag?.length])).update(bag ?? text);
    }
    yield records;
  }
  const digests = gatherData(exchange, [
    hash.digest("hex"),
    createHash("sha256").update(JSON.stringify(settings)).digest("hex"),
  ]);
  ["documents", "options or word lists"].forEach((subject, index) => {
    const other = digests.findIndex((digest) => digest[index] !== digests[0][index]);
    if (other < 0) return;
    throw new Error(
      `Cannot read the input as rank ${other} sees other ${subject} than rank 0: ` +
        "give every rank the same files and options, and no standard input",
    );
  });
}
