// Logging and merging CGS's moves. An entry is a word, then its old and its new topic in 16 bits each.

import { type KernelContext, scratchOf } from "../context.ts";
import { cursorFor, ENTRY_BYTES, queueOf } from "../move_log.ts";
import { doubleAt, type Index, intAt, longAt } from "../wasm/memory.ts";
import {
  addTo,
  type Cell,
  forRange,
  type Func,
  func,
  min,
  variable,
  when,
} from "../wasm/statements.ts";
import { I32, i32, type I64 } from "../wasm/values.ts";
import { rowOf } from "./word_counts.ts";
import { headerOf, prefetchLists, WordList } from "./word_lists.ts";

/** The old topic of a token that had none. */
export const NO_TOPIC = 0xffff;

/** The moves whose lists are read ahead together. */
const PREFETCHED_MOVES = 64;

function unpack(entry: I64): [word: I32, from: I32, to: I32] {
  return [
    variable(entry.low()),
    variable(entry.shr(32).low().and(0xffff)),
    variable(entry.shr(48).low()),
  ];
}

/** Writes a move at a cursor. To spare a branch it always writes, and moves on if the topic changed. */
export function writeMove(cursor: Cell<I32>, word: I32, from: I32, to: I32): void {
  const at = variable<I32>(cursor);
  longAt(at).set(from.or(to.shl(16)).widen().shl(32).add(word.widen()));
  cursor.set(at.add(from.ne(to).mul(ENTRY_BYTES)));
}

/** `(word, from, to)`: logs one token's move. */
export function logMove(context: KernelContext): Func<[I32, I32, I32]> {
  return func("logMove", [I32, I32, I32], (word, from, to) => {
    writeMove(cursorFor(context, word), word, from, to);
    when(from.ne(NO_TOPIC), () => addTo(doubleAt(context.totalChanges, from), -1));
    addTo(doubleAt(context.totalChanges, to), 1);
  });
}

/** `(start, end)`: logs moves that were written to a buffer one after another. */
export function logMoves(context: KernelContext): Func<[I32, I32]> {
  return func("logMoves", [I32, I32], (start, end) => {
    forRange(start, end, ENTRY_BYTES, (move) => {
      const entry = variable(longAt(move));
      const [word, from, to] = unpack(entry);
      const cursor = cursorFor(context, word);
      const at = variable<I32>(cursor);
      longAt(at).set(entry);
      cursor.set(at.add(ENTRY_BYTES));
      addTo(doubleAt(context.totalChanges, from), -1);
      addTo(doubleAt(context.totalChanges, to), 1);
    });
  });
}

/** Where a merge's moves come from, and where they go. */
export interface MergeRoute {
  /** A matrix that takes the changes in place of the counts. */
  readonly matrix?: number;
  /** Whether they are other processes' moves, which are for all owners. */
  readonly isForeign?: boolean;
}

/** Runs a block unless the word is foreign and another worker's. */
export function ifOwned(
  context: KernelContext,
  { isForeign }: MergeRoute,
  word: I32,
  write: () => void,
): void {
  if (isForeign) when(queueOf(context, word).eq(context.worker), write);
  else write();
}

/** `(start, end)`: applies logged moves. */
export function mergeCgs(context: KernelContext, route: MergeRoute): Func<[I32, I32]> {
  const forEachMove = (
    start: Index,
    end: Index,
    write: (word: I32, from: I32, to: I32) => void,
  ): void =>
    forRange(start, end, ENTRY_BYTES, (move) => {
      const [word, from, to] = unpack(variable(longAt(move)));
      ifOwned(context, route, word, () => write(word, from, to));
    });

  return func("mergeCgs", [I32, I32], (start, end) => {
    if (context.isSparse && !route.matrix) {
      forRange(start, end, ENTRY_BYTES * PREFETCHED_MOVES, (first) => {
        const last = variable(min(first.add(ENTRY_BYTES * PREFETCHED_MOVES), end));
        prefetchLists(
          context,
          first,
          last,
          ENTRY_BYTES,
          scratchOf(context).take(ENTRY_BYTES * PREFETCHED_MOVES),
        );
        forEachMove(first, last, (word, from, to) => {
          const list = new WordList(headerOf(context, word));
          when(from.eq(NO_TOPIC), () => list.add(to, i32(1)), () => list.move(from, to));
        });
      });
    } else {
      forEachMove(start, end, (word, from, to) => {
        const row = rowOf(context, word, route.matrix);
        when(from.ne(NO_TOPIC), () => addTo(intAt(row, from), -1));
        addTo(intAt(row, to), 1);
      });
    }
  });
}
