// Long documents are modelled as several passages.

/** How many passages of at most `chunk` tokens a document has. A `chunk` of 0 is no limit. */
export function passageCount(length: number, chunk: number): number {
  return chunk === 0 ? Math.min(length, 1) : Math.ceil(length / chunk);
}

/** Cuts tokens into the fewest even passages of at most `chunk`, or into one if that is 0. */
export function cutPassages(tokens: Uint32Array, chunk: number): Uint32Array[] {
  const count = passageCount(tokens.length, chunk);
  if (count === 1) return [tokens];
  const edge = (passage: number): number => Math.floor(passage * tokens.length / count);
  return Array.from({ length: count }, (_, index) => tokens.subarray(edge(index), edge(index + 1)));
}
