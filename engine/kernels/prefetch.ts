// Reading ahead in a large matrix, so that the cache misses of many words overlap. WebAssembly has no
// prefetch, so the rows are really read, and their sum is stored only so that the reads are not dropped.

import type { KernelContext } from "../context.ts";
import { LINE_BYTES, scratchBytes } from "../layout.ts";
import { elementOf, intAt } from "../wasm/memory.ts";
import { addTo, forRange, min, variable } from "../wasm/statements.ts";
import { type I32, i32 } from "../wasm/values.ts";
import { firstTokenOf, tokenCountOf, wordOf } from "./tokens.ts";
import { rowOf } from "./word_counts.ts";

/** A matrix of up to this size stays mostly in a processor's caches. */
const CACHED_BYTES = 16 * 2 ** 20;

/** The processor reads ahead in a longer row by itself. */
const MAX_ROW_BYTES = 16 * LINE_BYTES;

/** More rows would push the first out of the cache before they were used. */
const MAX_ROWS = 512;

/** Whether reading ahead pays. */
export function prefetches({ stride, vocabularySize, isCrowded }: KernelContext): boolean {
  return (isCrowded || 4 * stride * vocabularySize > CACHED_BYTES) && 4 * stride <= MAX_ROW_BYTES;
}

/** Reads ahead in the rows of so many packed tokens. */
export function prefetchRows(context: KernelContext, tokens: I32, count: I32): void {
  if (!prefetches(context)) return;
  const last = 4 * context.stride - 4;
  const sum = variable(i32(0));
  forRange(tokens, elementOf(tokens, count, 4), 4, (token) => {
    const row = rowOf(context, wordOf(intAt(token)));
    for (let offset = 0; offset < last + LINE_BYTES; offset += LINE_BYTES) {
      addTo(sum, intAt(row.add(Math.min(offset, last))));
    }
  });
  intAt(context.scratch + scratchBytes(context.stride)).set(sum);
}

/** Reads ahead in the rows of a document. */
export function prefetchDocument(context: KernelContext, document: I32): void {
  prefetchRows(context, firstTokenOf(document), min(tokenCountOf(document), MAX_ROWS));
}
