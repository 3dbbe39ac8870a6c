import { type InputOptions, parseRange } from "../input_options.ts";
import { checkLimit, MAX_DOCUMENTS } from "../limits.ts";
import type { Records } from "./record.ts";

/**
 * Passes on the records that lie within the range, and stops at its end or at an abort. Where
 * documents will not follow the rows one for one, each that has no id gets its row's number.
 */
export async function* takeRange(input: Records, options: InputOptions): Records {
  const numbers = options.where !== undefined || options.sentences;
  const [start, end] = parseRange(options.range);
  let count = 0;
  for await (const group of input) {
    options.signal?.throwIfAborted();
    const records = numbers
      ? group.map((record, at) => ({ ...record, id: record.id ?? String(count + at + 1) }))
      : group;
    const kept = records.slice(Math.max(start - count, 0), end - count);
    count += records.length;
    checkLimit(Math.min(count, end) - start, MAX_DOCUMENTS, "the input", "documents", "split it");
    if (kept.length > 0) yield kept;
    if (count >= end) return;
  }
}
