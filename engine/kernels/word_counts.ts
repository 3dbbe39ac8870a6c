// The word-topic counts, whether dense or sparse, for everything but the samplers' inner loops.

import type { KernelContext } from "../context.ts";
import {
  elementOf,
  floatAt,
  floatsAt,
  forEachVector,
  type Index,
  intAt,
  intsAt,
} from "../wasm/memory.ts";
import { addTo, forRange, type Func, func, variable, when } from "../wasm/statements.ts";
import { type F32, f32, type F32x4, f32x4, I32 } from "../wasm/values.ts";
import { sumLanes } from "./draw.ts";
import { headerOf, WordList } from "./word_lists.ts";

/** The address of a word's row in a matrix. */
export function rowOf(
  { stride, wordTopic }: KernelContext,
  word: I32,
  matrix: Index = wordTopic,
): I32 {
  return variable(elementOf(matrix, word, 4 * stride));
}

/** The integer that stands for one token in a word's row. CVB0's counts are in fixed point. */
export function unitOf({ wordUnits, isFixedPoint }: KernelContext, word: I32): F32 {
  return isFixedPoint ? floatAt(wordUnits, word) : f32(1);
}

/** `(word, row)`: adds a word's counts, in tokens, to a row of floats. */
export function addWordToRow(context: KernelContext): Func<[I32, I32]> {
  return func("addWordToRow", [I32, I32], (word, out) => {
    if (context.isSparse) {
      return new WordList(headerOf(context, word)).forEach((topic, count) =>
        addTo(floatAt(out, topic), count.toFloat())
      );
    }
    const row = rowOf(context, word);
    const scale = variable(f32(1).div(unitOf(context, word)).splat());
    forEachVector(
      context.stride,
      (vector) => addTo(floatsAt(out, vector), intsAt(row, vector).toFloat().mul(scale)),
    );
  });
}

/** `(word)`: the sum over topics of a word's count, in tokens, times the worker's row of factors. */
export function weighWord(context: KernelContext): Func<[I32], F32> {
  return func("weighWord", [I32], (word) => {
    if (context.isSparse) {
      const sum = variable(f32(0));
      new WordList(headerOf(context, word)).forEach((topic, count) =>
        addTo(sum, count.toFloat().mul(floatAt(context.factors, topic)))
      );
      return sum;
    }
    const row = rowOf(context, word);
    const sums = variable(f32x4());
    forEachVector(
      context.stride,
      (vector) => addTo(sums, intsAt(row, vector).toFloat().mul(floatsAt(context.factors, vector))),
    );
    return sumLanes<F32x4>(sums).lane(0).div(unitOf(context, word));
  });
}

/** `(word, topic, change)`: changes one count by so many of its units, and leaves the totals alone. */
export function addCount(
  context: KernelContext,
): Func<[I32, I32, I32]> {
  return func("addCount", [I32, I32, I32], (word, topic, change) => {
    if (context.isSparse) new WordList(headerOf(context, word)).add(topic, change);
    else addTo(intAt(rowOf(context, word), topic), change);
  });
}

/** `(word, changes)`: adds a row of changes to a word's counts, and clears the row. */
export function addRow(context: KernelContext): Func<[I32, I32]> {
  return func("addRow", [I32, I32], (word, changes) => {
    if (context.isSparse) {
      // Losses go first, as a list has room only for as many topics as the word has tokens.
      for (const isLoss of [1, 0]) {
        forRange(0, context.topicCount, 1, (topic) => {
          const change = variable(intAt(changes, topic));
          when(
            change.ne(0).and(change.isNegative().eq(isLoss)),
            () => addCount(context)(word, topic, change),
          );
        });
      }
    } else {
      const row = rowOf(context, word);
      forEachVector(
        context.stride,
        (vector) => addTo(intsAt(row, vector), intsAt(changes, vector)),
      );
    }
    forEachVector(context.stride, (vector) => intsAt(changes, vector).set(0));
  });
}
