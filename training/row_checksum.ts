// Sums up a corpus's ids and other columns, so that a checkpoint knows when they have changed.

import { positionOf } from "../cluster/ranks.ts";
import type { Corpus, Row } from "../corpus/corpus.ts";
import { packedBlocksOf } from "../corpus/storage/packed.ts";
import { type PackedRows, rowAt } from "../corpus/storage/rows.ts";
import { Yielder } from "../internal/event_loop.ts";
import { sum } from "../internal/mean.ts";
import type { WorkOptions } from "../internal/options/work.ts";
import { mix } from "../internal/random.ts";
import { runTasks } from "../workers/tasks.ts";

function hashOf({ id, values }: Row, hash: number): number {
  for (const text of [id, ...values]) {
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    }
    hash = mix(hash + 1) | 0;
  }
  return hash;
}

/** Sums the hashes of a block's rows, the first of which is at a position in the whole corpus. */
export function hashRows(
  { rows, count, position }: { rows: PackedRows; count: number; position: number },
  { columns, step }: { columns: readonly string[]; step: number },
): number {
  let total = 0;
  for (let row = 0; row < count; row++) {
    total = total + hashOf(rowAt(rows, row, columns), position + row * step) | 0;
  }
  return total;
}

/** The sum for this process's rows. Those of all ranks add up alike, in their low 32 bits. */
export async function rowChecksum(corpus: Corpus, work: WorkOptions): Promise<number> {
  const { ranks, columns, documentCount } = corpus;
  let document = 0;
  const blocks = (packedBlocksOf(corpus) ?? []).map(({ rows, ends: { length: count } }) => {
    document += count;
    return { rows, count, position: positionOf(document - count, ranks) };
  });
  const options = { ...work, common: { columns, step: ranks.size }, milliseconds: document / 1000 };
  let total = sum(await runTasks(hashRows, blocks, options));
  // A corpus that was derived from another has no blocks.
  for (const yielder = new Yielder(work.signal); document < documentCount; document++) {
    total = total + hashOf(corpus.rowOf(document), positionOf(document, ranks)) | 0;
    if (yielder.isDue(200)) await yielder.yieldToEventLoop();
  }
  return total >>> 0;
}
