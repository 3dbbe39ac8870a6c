// The log of a round's changes to the word counts. A worker keeps a chain of chunks for each worker
// that owns words, so that a merge reads only what it must apply. engine/sampler.ts walks the chains.

import {
  abortFlag, chunkBytes, chunkCounter, chunks, owners, rankTotals, roundTotals, stride, tails,
  topicTotals, TOTAL_UNIT, totalChanges, worker,
} from "./layout";

const CHUNK_HEADER: usize = 64;

/** The old topic of a token that had none. */
export const NO_TOPIC: u32 = 0xffff;

/** Words are owned four at a time, so that no two owners write to one cache line. */
@inline function ownerOf(word: u32): u32 {
  return load<u16>(owners + (word >> 2 << 1));
}

@inline export function isOwned(word: u32): bool {
  return ownerOf(word) == worker;
}

/** The cursor and limit of the chunk that takes a word's next move. It has room for one. */
@inline export function tailFor(word: u32): usize {
  const tail = tails + (ownerOf(word) << 3);
  if (load<u32>(tail) == load<u32>(tail, 4)) addChunk(tail);
  return tail;
}

/** Traps once the run is aborted, so that even one huge document stops at once. */
@inline export function stopIfAborted(): void {
  if (atomic.load<i32>(abortFlag)) unreachable();
}

function addChunk(tail: usize): void {
  stopIfAborted();
  const size = (CHUNK_HEADER + chunkBytes + 63) & ~63;
  const start = chunks + atomic.add<u32>(chunkCounter, 1) * size + CHUNK_HEADER;
  store<u32>(start - 4, load<u32>(tail, 4));
  store<u32>(tail, start);
  store<u32>(tail, start + chunkBytes, 4);
}

/** Logs a token's move. It always writes, and keeps the entry only if the topic changed. */
@inline export function logMove(word: u32, from: u32, to: u32): void {
  const tail = tailFor(word);
  const cursor = load<u32>(tail);
  store<u32>(cursor, word);
  store<u32>(cursor, from | (to << 16), 4);
  store<u32>(tail, cursor + (<u32>(from != to) << 3));
}

/** Logs moves that were noted one after another. */
export function logMoves(note: usize, end: usize): void {
  for (; note < end; note += 8) {
    const move = load<u64>(note), tail = tailFor(<u32>move), cursor = load<u32>(tail);
    store<u64>(cursor, move);
    store<u32>(tail, cursor + 8);
  }
}

@inline export function changeTotal(topic: u32, change: i64): void {
  const address = totalChanges + (topic << 3);
  store<i64>(address, load<i64>(address) + change);
}

/** Adds the worker's changes to its process's topic totals. */
export function flushTotals(): void {
  for (let at: usize = 0; at < stride << 3; at += 8) {
    const change = load<i64>(totalChanges + at);
    if (change) atomic.add<i64>(rankTotals + at, change);
    store<i64>(totalChanges + at, 0);
  }
}

/** Takes the topic totals that hold for this round. */
export function readTotals(): void {
  for (let topic: u32 = 0; topic < stride; topic++) {
    const total = <f64>load<i64>(topicTotals + (topic << 3)) / <f64>TOTAL_UNIT;
    store<f32>(roundTotals + (topic << 2), <f32>total);
  }
}
