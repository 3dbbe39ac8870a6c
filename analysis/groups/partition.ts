import { sum } from "../../internal/mean.ts";

/** A division of the documents into numbered parts. */
export interface Partition {
  /** The number of parts. */
  readonly size: number;
  /** Each document's part, or -1 if it is left out. */
  readonly codes: Int32Array;
}

/**
 * Gathers the documents whose values have the same key. A key that none has gets no part.
 *
 * @param codes Each document's value, or -1.
 * @param keys Each value's key, or null to leave its documents out.
 * @param compare The order of the parts. By default, it is that of the keys.
 * @returns The partition, with each part's key.
 */
export function partitionBy<Key>(
  codes: Int32Array,
  keys: readonly (Key | null)[],
  compare?: (a: Key, b: Key) => number,
): Partition & { levels: Key[] } {
  const { counts } = countParts({ size: keys.length, codes });
  const levels = [...new Set(keys.filter((_, code) => counts[code]))].filter((key) => key !== null);
  if (compare) levels.sort(compare);
  const indexOf = new Map<Key | null, number>(levels.map((level, index) => [level, index]));
  const parts = keys.map((key) => indexOf.get(key) ?? -1);
  return { levels, size: levels.length, codes: codes.map((code) => parts[code] ?? -1) };
}

/** Gathers the documents whose values stand for the same number, from the lowest to the highest. */
export function partitionByNumber(
  codes: Int32Array,
  numbers: readonly (number | null)[],
): Partition & { levels: number[] } {
  const keys = numbers.map((number) => Number.isFinite(number) ? number : null);
  return partitionBy(codes, keys, (a, b) => a - b);
}

/** Gathers neighbouring parts into at most so many ranges of about equal size. */
export function rangesOf(parts: Partition, most: number): Partition {
  const { counts } = countParts(parts);
  const total = sum(counts);
  let below = 0;
  const ranges = Array.from(counts, (count) => {
    below += count;
    return Math.floor(most * (below - count / 2) / total);
  });
  return partitionBy(parts.codes, ranges);
}

/** The partition in which documents are together when they are together in both of two. */
export function cross(first: Partition, second: Partition): Partition {
  // Go through the first's parts one by one, so that an array can number the second's within each.
  const starts = new Int32Array(first.size + 1);
  const order = new Int32Array(first.codes.length);
  for (const [part, count] of countParts(first).counts.entries()) {
    starts[part + 1] = starts[part] + count;
  }
  const placed = starts[first.size];
  first.codes.forEach((part, document) => {
    if (part >= 0) order[starts[part]++] = document;
  });
  const codes = new Int32Array(order.length).fill(-1);
  const lastMet = new Int32Array(second.size).fill(-1);
  const numbers = new Int32Array(second.size);
  let size = 0;
  for (let at = 0; at < placed; at++) {
    const document = order[at];
    const part = first.codes[document];
    const other = second.codes[document];
    if (other < 0) continue;
    if (lastMet[other] !== part) numbers[other] = size++;
    lastMet[other] = part;
    codes[document] = numbers[other];
  }
  return { size, codes };
}

/** Each part's number of documents, and one of them. */
export function countParts(
  { size, codes }: Partition,
): { counts: Int32Array; members: Int32Array } {
  const counts = new Int32Array(size);
  const members = new Int32Array(size);
  codes.forEach((code, document) => {
    if (code >= 0 && counts[code]++ === 0) members[code] = document;
  });
  return { counts, members };
}
