// What passes between ranks at the end of a round.

import type { Ranks } from "../cluster/ranks.ts";
import type { Algorithm } from "../engine/layout.ts";
import { forEachChunk } from "../engine/move_log.ts";
import type { MemoryPlan } from "./memory_plan.ts";

/** Trades a round's changes with the other ranks, while this rank's workers wait. */
export class RoundExchange {
  readonly #ranks: Ranks;
  readonly #plan: MemoryPlan;
  readonly #buffer: ArrayBufferLike;
  #outbox = new Uint8Array(0);

  constructor(ranks: Ranks, plan: MemoryPlan, buffer: ArrayBufferLike) {
    this.#ranks = ranks;
    this.#plan = plan;
    this.#buffer = buffer;
  }

  /** Leaves the others' moves in the inbox, and all ranks' sums in the rows of changes and the totals. */
  trade(algorithm: Algorithm): void {
    const ranks = this.#ranks;
    const buffer = this.#buffer;
    const { layout: { stride, shared }, summedWords, changes, inbox, inboxLength } = this.#plan;
    ranks.sum(new Int32Array(buffer, changes, stride * summedWords[algorithm]!));

    const totals = new Float64Array(buffer, shared.topicTotals, stride).fill(0);
    let received = 0;
    ranks.allGather(this.#message()).forEach((bytes, rank) => {
      new Float64Array(bytes.slice(0, totals.byteLength).buffer)
        .forEach((total, topic) => totals[topic] += total);
      if (rank === ranks.rank) return;
      new Uint8Array(buffer).set(bytes.subarray(totals.byteLength), inbox + received);
      received += bytes.length - totals.byteLength;
    });
    new Uint32Array(buffer, inboxLength, 1)[0] = received;
  }

  /** This rank's topic totals, then its moves. */
  #message(): Uint8Array {
    const { layout } = this.#plan;
    const { rankTotals } = layout.shared;
    const stretches = [[rankTotals, rankTotals + 8 * layout.stride]];
    const cells = new Uint32Array(this.#buffer);
    const bytes = new Uint8Array(this.#buffer);
    for (let owner = 0; owner < layout.workerCount; owner++) {
      forEachChunk(cells, layout, owner, (start, end) => stretches.push([start, end]));
    }
    const size = stretches.reduce((sum, [start, end]) => sum + end - start, 0);
    if (size > this.#outbox.length) this.#outbox = new Uint8Array(Math.ceil(1.25 * size));
    let at = 0;
    for (const [start, end] of stretches) {
      this.#outbox.set(bytes.subarray(start, end), at);
      at += end - start;
    }
    return this.#outbox.subarray(0, size);
  }
}
