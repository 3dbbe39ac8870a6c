// Cuts a corpus into slices for the workers.

import type { Corpus } from "../corpus/corpus.ts";
import type { Block } from "../corpus/storage/block.ts";
import { packedBlocksOf } from "../corpus/storage/packed.ts";
import { moving } from "../internal/worker.ts";
import type { Slice } from "./slice.ts";

/** What slices are cut from. */
export type Tokens = Pick<Corpus, "documentCount" | "tokenCount" | "tokensOf">;

/** The tokens of a slice for a pass that does little with each. */
const SCAN_TOKENS = 1 << 18;

/** A corpus's own blocks or, for a view of a corpus, copies of its documents. */
function* blocksOf(corpus: Tokens): Generator<Block> {
  const packed = "rowOf" in corpus && packedBlocksOf(corpus as Corpus);
  if (packed) return yield* packed;
  for (let document = 0; document < corpus.documentCount;) {
    const parts: Uint32Array[] = [];
    const ends: number[] = [];
    let end = 0;
    while (document < corpus.documentCount && end + 8 * ends.length < SCAN_TOKENS) {
      parts.push(corpus.tokensOf(document++));
      end += parts.at(-1)!.length;
      ends.push(end);
    }
    const tokens = new Uint32Array(end);
    parts.forEach((part, index) => tokens.set(part, ends[index] - part.length));
    yield { tokens, ends: Uint32Array.from(ends) };
  }
}

/** Cuts each block into slices of about so many tokens, where a document counts as `overhead` more. */
export function* slicesOf(corpus: Tokens, size = SCAN_TOKENS, overhead = 0): Generator<Slice> {
  let first = 0;
  for (const block of blocksOf(corpus)) {
    const { length } = block.ends;
    for (let from = 0; from < length;) {
      const start = from && block.ends[from - 1];
      let to = from + 1;
      while (to < length && block.ends[to - 1] - start + overhead * (to - from) < size) to++;
      const ends = block.ends.slice(from, to);
      for (let index = 0; index < ends.length; index++) ends[index] -= start;
      const tokens = block.tokens.slice(start, block.ends[to - 1]);
      yield moving({ first, tokens, ends }, tokens);
      first += to - from;
      from = to;
    }
  }
}

/** About how long one thread takes for a pass that does little with each token. */
export function scanMilliseconds({ tokenCount, documentCount }: Tokens): number {
  return (tokenCount + 8 * documentCount) / 50_000;
}

/** Some counts in memory that workers can read. */
export function sharedCounts(counts: Float32Array): Float32Array {
  if (counts.buffer instanceof SharedArrayBuffer) return counts;
  const copy = new Float32Array(new SharedArrayBuffer(counts.byteLength));
  copy.set(counts);
  return copy;
}
