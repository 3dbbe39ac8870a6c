// A new document's topic counts, by CVB0 with the topics held still. Here the word-topic matrix holds
// each topic's probability of the word, as floats.
//
// Where only some topics are active, the others are weighed by their priors alone. So each pair's
// weight in all of them together is a constant, its tail.

import { chooseBest } from "../active_topics.ts";
import { type KernelContext, rowView, scratchOf } from "../context.ts";
import { floatsAt, forEachVector, type Index, splatAt } from "../wasm/memory.ts";
import {
  addTo,
  type Cell,
  doWhile,
  forRange,
  type Func,
  func,
  hostFunc,
  variable,
} from "../wasm/statements.ts";
import { type F32x4, f32x4, I32, i32, i32x4 } from "../wasm/values.ts";
import { sumLanes } from "./draw.ts";
import { activeAt } from "./lanes.ts";
import { prefetchDocument } from "./prefetch.ts";
import { forEachPair, tokenCountOf } from "./tokens.ts";
import { rowOf } from "./word_counts.ts";

const MAX_PASSES = 30;

/** Inference stops once a pass moves no topic's share by more than this. */
const TOLERANCE = 1e-3;

/** A pair's record has these vectors, then its responsibility, then its word's probabilities. */
const COUNT = 0;
const TAIL = 1;
const SUM = 2;
const FIELDS = 3;

/** The bytes that a pair needs while its document is inferred. */
export function pairRecordBytes(width: number): number {
  return 16 * FIELDS + 8 * width;
}

/** The sum of a row of weights, in every lane. Two partial sums halve the wait on additions. */
function sumOf(length: number, weightsAt: (vector: Index) => F32x4): F32x4 {
  const sums = [variable(f32x4()), variable(f32x4())];
  let turn = 0;
  forEachVector(length, (vector) => addTo(sums[turn++ % 2], weightsAt(vector)));
  return sumLanes(sums[0].add(sums[1]));
}

/**
 * `(document, records)`: writes the counts of the document's active topics to the worker's `counts`
 * row. If those are not all, it chooses them by a first estimate of all counts in the
 * `weights` row, and at the end leaves the other topics' counts there.
 */
export function inferDocument(
  context: KernelContext,
  width: number,
): Func<[I32, I32]> {
  const { stride, counts } = context;
  const scratch = scratchOf(context);
  const hasTail = width < stride;
  const alpha = scratch.take(4 * width);
  const weights = scratch.take(4 * width);
  const before = scratch.take(4 * width);
  const sharesOf = (record: I32, vector: Index): Cell<F32x4> =>
    floatsAt(record.add(16 * FIELDS), vector);
  const probabilitiesOf = (record: I32, vector: Index): Cell<F32x4> =>
    floatsAt(record.add(16 * FIELDS + 4 * width), vector);

  return func("inferDocument", [I32, I32], (document, records) => {
    const end = variable<I32>(records);
    const forEachRecord = (
      write: (record: I32, row: I32, count: F32x4, word: I32) => void,
    ): void => {
      end.set(records);
      forEachPair(document, (word, count) => {
        write(end, rowOf(context, word), variable(count.toFloat().splat()), word);
        addTo(end, pairRecordBytes(width));
      });
    };
    /** Spreads the tokens over all topics by their priors alone, given each pair's sum of weights. */
    const spread = (sumFor: (record: I32, word: I32) => F32x4): void => {
      const all = (vector: Index): Cell<F32x4> => floatsAt(context.weights, vector);
      forEachVector(stride, (vector) => all(vector).set(0));
      forEachRecord((record, row, count, word) => {
        const scale = variable(count.div(sumFor(record, word)));
        forEachVector(stride, (vector) => addTo(all(vector), floatsAt(row, vector).mul(scale)));
      });
      forEachVector(
        stride,
        (vector) => all(vector).set(all(vector).mul(floatsAt(context.alpha, vector))),
      );
    };

    prefetchDocument(context, document);
    if (hasTail) {
      spread((record, word) => {
        floatsAt(record, SUM).set(splatAt(context.wordUnits, word));
        return floatsAt(record, SUM);
      });
      hostFunc("chooseTopics", [], () => {
        // The memory may have grown since the last call, so the views are made here.
        const chosen = new Uint16Array(context.memory.buffer, context.topics, width);
        chooseBest(rowView(context, context.weights), context.topicCount, chosen);
      })();
    }
    forEachVector(width, (vector) => {
      floatsAt(alpha, vector).set(activeAt(context, width, context.alpha, vector));
      floatsAt(counts, vector).set(0);
    });

    // Every pair starts from the prior alone, so that no word has the first say.
    forEachRecord((record, row, count) => {
      const active = sumOf(width, (vector) => {
        const probabilities = variable(activeAt(context, width, row, vector));
        probabilitiesOf(record, vector).set(probabilities);
        floatsAt(weights, vector).set(probabilities.mul(floatsAt(alpha, vector)));
        return floatsAt(weights, vector);
      });
      const sum = hasTail ? variable(floatsAt(record, SUM).max(active)) : active;
      const scale = variable(f32x4(1).div(sum));
      floatsAt(record, COUNT).set(count);
      floatsAt(record, TAIL).set(sum.sub(active));
      forEachVector(width, (vector) => {
        const shares = variable(floatsAt(weights, vector).mul(scale));
        sharesOf(record, vector).set(shares);
        addTo(floatsAt(counts, vector), shares.mul(count));
      });
    });

    const passes = variable(i32(0));
    const limit = variable(tokenCountOf(document).toFloat().mul(TOLERANCE).splat());
    const zero = variable(f32x4());
    const one = variable(f32x4(1));
    doWhile(() => {
      forEachVector(width, (vector) => floatsAt(before, vector).set(floatsAt(counts, vector)));
      forRange(records, end, pairRecordBytes(width), (record) => {
        let sum = sumOf(width, (vector) => {
          const others = floatsAt(counts, vector).sub(sharesOf(record, vector)).max(zero);
          const weight = variable(
            others.add(floatsAt(alpha, vector)).mul(probabilitiesOf(record, vector)),
          );
          floatsAt(weights, vector).set(weight);
          return weight;
        });
        if (hasTail) {
          sum = variable(sum.add(floatsAt(record, TAIL)));
          floatsAt(record, SUM).set(sum);
        }
        const scale = variable(one.div(sum));
        const count = variable(floatsAt(record, COUNT));
        forEachVector(width, (vector) => {
          const shares = variable(floatsAt(weights, vector).mul(scale));
          addTo(floatsAt(counts, vector), shares.sub(sharesOf(record, vector)).mul(count));
          sharesOf(record, vector).set(shares);
        });
      });
      const moved = variable(i32x4());
      forEachVector(
        width,
        (vector) =>
          moved.set(
            moved.or(floatsAt(counts, vector).sub(floatsAt(before, vector)).abs().gt(limit)),
          ),
      );
      addTo(passes, 1);
      return moved.isAnyTrue().and(passes.lt(MAX_PASSES));
    });
    if (hasTail) spread((record) => floatsAt(record, SUM));
  });
}
