// Seeded random numbers, which are the same on every machine.

const GOLDEN_STEP = 0x9e3779b9;

/**
 * Shuffles an array or a typed array in place. The same seed gives the same order.
 *
 * @param array The items to shuffle.
 * @param seed Any safe integer.
 * @returns The same array.
 */
export function shuffle<T extends { length: number; [index: number]: unknown }>(
  array: T,
  seed: number,
): T {
  let state = mix(mix(Math.floor(seed / 2 ** 32)) ^ seed);
  for (let last = array.length - 1; last > 0; last--) {
    state = (state + GOLDEN_STEP) | 0;
    const other = Math.floor(mix(state) / 2 ** 32 * (last + 1));
    const item = array[last];
    array[last] = array[other];
    array[other] = item;
  }
  return array;
}

/** Scrambles 32 bits one to one, with MurmurHash3's finalizer. The result is unsigned. */
export function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** A source of numbers above 0 and below 1. The same keys give the same numbers. */
export function randomStream(key: number, secondKey = 0): () => number {
  let state = mix(mix(mix(Math.floor(key / 2 ** 32)) ^ key) + secondKey) | 0;
  return () => {
    state = (state + GOLDEN_STEP) | 0;
    return (mix(state) + 0.5) / 2 ** 32;
  };
}
