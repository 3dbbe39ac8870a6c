// Logging and merging CVB0's changes. An entry is either a count's index in the matrix and its change,
// or a marked word and a multiplier, which a row of 16-bit changes follows.

import type { KernelContext } from "../context.ts";
import { cursorFor, ENTRY_BYTES } from "../move_log.ts";
import { forEachVector, intAt, intsAt, shortAt, smallIntsAt } from "../wasm/memory.ts";
import {
  addTo,
  type Cell,
  type Func,
  func,
  variable,
  when,
  whileTrue,
} from "../wasm/statements.ts";
import { I32, i32 } from "../wasm/values.ts";
import { ifOwned, type MergeRoute } from "./cgs_moves.ts";
import { rowOf } from "./word_counts.ts";

/** Marks the entry of a row. No count's index has this bit. */
const ROW_MARK = 2 ** 31;

/** The lanes whose signs fit one integer. */
const LANES_PER_MASK = 32;

function writeEntry(at: Cell<I32>, first: I32, second: I32): void {
  intAt(at, 0).set(first);
  intAt(at, 1).set(second);
  addTo(at, ENTRY_BYTES);
}

/** Generates some writing at the cursor of a word's queue. */
function logTo(context: KernelContext, word: I32, write: (at: Cell<I32>) => void): void {
  const cursor = cursorFor(context, word);
  const at = variable<I32>(cursor);
  write(at);
  cursor.set(at);
}

/** Logs a row of changes to all of a word's counts, each times a multiplier. */
export function logRowOfChanges(
  context: KernelContext,
  word: I32,
  multiplier: I32,
  changes: number,
): void {
  logTo(context, word, (at) => {
    writeEntry(at, word.or(ROW_MARK), multiplier);
    forEachVector(
      context.stride,
      (vector) => smallIntsAt(2, at, vector).set(intsAt(changes, vector)),
    );
    addTo(at, 2 * context.stride);
  });
}

/** Logs those changes to the active topics that are not zero, each times a multiplier. */
export function logActiveChanges(
  context: KernelContext,
  word: I32,
  multiplier: I32,
  changes: number,
  width: number,
): void {
  const row = variable(word.mul(context.stride));
  const factor = variable(multiplier);
  logTo(context, word, (at) => {
    for (let first = 0; first < width; first += LANES_PER_MASK) {
      const changed = variable(i32(0));
      for (let lane = first; lane < Math.min(first + LANES_PER_MASK, width); lane += 4) {
        changed.set(changed.or(intsAt(changes, lane / 4).abs().gt(0).signBits().shl(lane - first)));
      }
      whileTrue(changed, () => {
        const lane = variable(changed.trailingZeros()).add(first);
        writeEntry(at, row.add(shortAt(context.topics, lane)), intAt(changes, lane).mul(factor));
        changed.set(changed.and(changed.sub(1)));
      });
    }
  });
}

/** `(word, topic, change)`: logs a change to one count, in its word's units. */
export function logChange(context: KernelContext): Func<[I32, I32, I32]> {
  return func(
    "logChange",
    [I32, I32, I32],
    (word, topic, change) =>
      logTo(context, word, (at) => writeEntry(at, word.mul(context.stride).add(topic), change)),
  );
}

/** `(start, end)`: applies logged changes. */
export function mergeCvb0(context: KernelContext, route: MergeRoute): Func<[I32, I32]> {
  const { stride } = context;
  const matrix = route.matrix ?? context.wordTopic;
  return func("mergeCvb0", [I32, I32], (at, end) => {
    whileTrue(at.lt(end), () => {
      const first = variable(intAt(at, 0));
      const second = variable(intAt(at, 1));
      addTo(at, ENTRY_BYTES);
      when(
        first.isNegative(),
        () => {
          const word = variable(first.and(ROW_MARK - 1));
          ifOwned(context, route, word, () => {
            const row = rowOf(context, word, matrix);
            const multiplier = variable(second.splat());
            forEachVector(
              stride,
              (vector) => addTo(intsAt(row, vector), smallIntsAt(2, at, vector).mul(multiplier)),
            );
          });
          addTo(at, 2 * stride);
        },
        () => ifOwned(context, route, first.div(stride), () => addTo(intAt(matrix, first), second)),
      );
    });
  });
}
