// The log of a round's changes to the word counts. A worker keeps a queue for each worker that owns
// words, so that a merge reads only what it must apply. A queue is a linked list of chunks.

import { abortCheck, type KernelContext } from "./context.ts";
import {
  type Layout,
  LINE_BYTES,
  queueCount,
  type Shape,
  strideOf,
  TAIL_BYTES,
  WORD_BLOCK_BITS,
} from "./layout.ts";
import { elementOf, intAt, shortAt } from "./wasm/memory.ts";
import { type Cell, hostFunc, variable, when } from "./wasm/statements.ts";
import { I32 } from "./wasm/values.ts";

/** The bytes of an entry: a CGS move, or a change to one of CVB0's counts. */
export const ENTRY_BYTES = 8;

/** A tail has where the next entry goes, the address at which its chunk is full, and the chunk's start. */
const CURSOR = 0;
const LIMIT = 1;
const START = 2;

/** A chunk takes entries until it has this many bytes, and has room beyond for one pair's changes. */
function fullBytes(stride: number): number {
  return Math.max(8192, 2 * marginBytes(stride));
}

function marginBytes(stride: number): number {
  return Math.ceil(ENTRY_BYTES * (stride + 1) / LINE_BYTES) * LINE_BYTES;
}

/** A chunk starts with a line that has the cursor and the start of the chunk before it. */
function chunkBytes(stride: number): number {
  return LINE_BYTES + fullBytes(stride) + marginBytes(stride);
}

/** The size of a log that holds so many bytes of entries. */
export function logBytesFor(
  entryBytes: number,
  shape: Shape,
): number {
  const stride = strideOf(shape.topicCount);
  // Each worker can leave a chunk partly filled in each queue.
  const chunks = Math.ceil(entryBytes / fullBytes(stride)) + shape.workerCount * queueCount(shape);
  return chunks * chunkBytes(stride);
}

/** Generates the number of the queue that takes a word's moves. */
export function queueOf({ queueOfWords }: KernelContext, word: I32): I32 {
  return shortAt(queueOfWords, word.shr(WORD_BLOCK_BITS));
}

/** Generates the cursor at which a word's next entries go. There is room for one pair's changes. */
export function cursorFor(context: KernelContext, word: I32): Cell<I32> {
  const { memory, stride, chunks, chunkCounter, tails } = context;
  const cells = new Uint32Array(memory.buffer);
  const stopIfAborted = abortCheck(context);
  const addChunk = hostFunc("addChunk", [I32], (address) => {
    stopIfAborted();
    const tail = address >>> 2;
    const start = chunks + Atomics.add(cells, chunkCounter / 4, 1) * chunkBytes(stride) +
      LINE_BYTES;
    cells.copyWithin((start - TAIL_BYTES) / 4, tail, tail + TAIL_BYTES / 4);
    cells[tail + START] = start;
    cells[tail + CURSOR] = start;
    cells[tail + LIMIT] = start + fullBytes(stride);
  });
  const tail = variable(elementOf(tails, queueOf(context, word), TAIL_BYTES));
  when(intAt(tail, CURSOR).ge(intAt(tail, LIMIT)), () => addChunk(tail));
  return intAt(tail, CURSOR);
}

/** Empties the log for a new round. */
export function clearLog(cells: Uint32Array, layout: Layout): void {
  cells[layout.chunkCounter / 4] = 0;
  for (const { tails } of layout.workers) {
    cells.fill(0, tails / 4, (tails + TAIL_BYTES * queueCount(layout)) / 4);
  }
}

/** Visits every stretch of entries that any worker logged in one queue. */
export function forEachChunk(
  cells: Uint32Array,
  { workers }: Layout,
  queue: number,
  visit: (start: number, end: number) => void,
): void {
  for (const { tails } of workers) {
    for (let tail = (tails + TAIL_BYTES * queue) / 4; cells[tail + START] !== 0;) {
      visit(cells[tail + START], cells[tail + CURSOR]);
      tail = (cells[tail + START] - TAIL_BYTES) / 4;
    }
  }
}
