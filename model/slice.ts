import type { Block } from "../corpus/storage/block.ts";

/** Some neighbouring documents, as plain data that a worker can be handed. */
export interface Slice extends Block {
  /** The number in the corpus of the first. */
  readonly first: number;
}

/** Each document's tokens. */
export function documentsIn({ tokens, ends }: Slice): Uint32Array[] {
  return Array.from(ends, (end, index) => tokens.subarray(index && ends[index - 1], end));
}
