// Steps on one token, through the worker's rows, for the starts and scores that TypeScript drives.

import { type KernelContext, scratchOf } from "../context.ts";
import { floatsAt, forEachVector } from "../wasm/memory.ts";
import { addTo, type Func, func, variable } from "../wasm/statements.ts";
import { F32, type F32x4, f32x4, I32, i32 } from "../wasm/values.ts";
import { accumulate, aim, search, sumLanes } from "./draw.ts";
import { prefetchDocument } from "./prefetch.ts";
import { betaOf, betaSumOf, factorsOf, restOfTotals } from "./weights.ts";
import { addWordToRow } from "./word_counts.ts";

/** `(document)`: reads ahead in the counts of a document's words. */
export function prefetchCounts(context: KernelContext): Func<[I32]> {
  return func("prefetchCounts", [I32], (document) => {
    if (!context.isSparse) prefetchDocument(context, document);
  });
}

/** `()`: fills the `factors` row from the `counts` row, and returns the weight that beta gives a word. */
export function findFactors(context: KernelContext): Func<[], F32> {
  return func("findFactors", [], () => {
    const betaSum = variable(betaSumOf(context));
    const sums = variable(f32x4());
    forEachVector(context.stride, (vector) => {
      const counts = variable(floatsAt(context.counts, vector).max(0));
      const rest = restOfTotals(floatsAt(context.roundTotals, vector), counts, betaSum);
      floatsAt(context.factors, vector).set(
        factorsOf(counts, floatsAt(context.alpha, vector), rest),
      );
      addTo(sums, floatsAt(context.factors, vector));
    });
    return sumLanes<F32x4>(sums).mul(betaOf(context)).lane(0);
  });
}

/**
 * `(word)`: weighs the topics for a token that a start adds, and returns the sum. The `counts` row has
 * its document's counts so far, and the `weights` row comes in with the document's counts of the word.
 */
export function weighNewToken(context: KernelContext): Func<[I32], F32> {
  return func("weighNewToken", [I32], (word) => {
    findFactors(context)();
    addWordToRow(context)(word, i32(context.weights));
    const beta = variable(betaOf(context));
    const sums = accumulate(context.stride, scratchOf(context).end, (vector) => {
      const weights = floatsAt(context.weights, vector);
      weights.set(weights.add(beta).mul(floatsAt(context.factors, vector)));
      return weights;
    });
    return sumLanes(sums).lane(0);
  });
}

/** `(uniform)`: draws a topic for the token that was last weighed, given a number from 0 to 1. */
export function drawNewToken(context: KernelContext): Func<[F32], I32> {
  const { stride, topicCount } = context;
  const cumulative = scratchOf(context).end;
  return func("drawNewToken", [F32], (uniform) => {
    const sums = variable(floatsAt(cumulative, stride / 4 - 1));
    return search(topicCount, stride, cumulative, aim(sums, uniform.splat()));
  });
}
