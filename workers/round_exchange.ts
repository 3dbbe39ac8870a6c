// What passes between ranks at the end of a round.

import type { Ranks } from "../cluster/ranks.ts";
import { forEachChunk } from "../engine/move_log.ts";
import type { MemoryPlan } from "./memory_plan.ts";

/**
 * Gives the function that trades a round's changes, while this rank's workers wait. It leaves the other
 * ranks' moves in the inbox, and all ranks' sums in the totals and in so many words' rows of changes.
 */
export function createExchange(
  ranks: Ranks,
  { layout, changes, inbox, inboxLength }: MemoryPlan,
  buffer: ArrayBufferLike,
): (summedWords: number) => void {
  const { stride, rankTotals } = layout;
  const cells = new Uint32Array(buffer);
  const bytes = new Uint8Array(buffer);
  let outbox = new Uint8Array(0);

  /** This rank's topic totals, then its moves. */
  function message(): Uint8Array {
    const parts = [bytes.subarray(rankTotals, rankTotals + 8 * stride)];
    for (const owner of layout.workers.keys()) {
      forEachChunk(cells, layout, owner, (start, end) => parts.push(bytes.subarray(start, end)));
    }
    const size = parts.reduce((sum, { length }) => sum + length, 0);
    if (size > outbox.length) outbox = new Uint8Array(Math.ceil(1.25 * size));
    let at = 0;
    for (const part of parts) {
      outbox.set(part, at);
      at += part.length;
    }
    return outbox.subarray(0, size);
  }

  return (summedWords) => {
    ranks.sum(new Int32Array(buffer, changes, stride * summedWords));
    const totals = new Float64Array(buffer, layout.topicTotals, stride).fill(0);
    let received = 0;
    ranks.allGather(message()).forEach((theirs, rank) => {
      new Float64Array(theirs.slice(0, 8 * stride).buffer).forEach((total, topic) => {
        totals[topic] += total;
      });
      if (rank === ranks.rank) return;
      bytes.set(theirs.subarray(8 * stride), inbox + received);
      received += theirs.length - 8 * stride;
    });
    cells[inboxLength / 4] = received;
  };
}
