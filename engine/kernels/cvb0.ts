// CVB0's update of a document, pair by pair: take one token's responsibility out of the counts, weigh
// the active topics, keep the shares as the new responsibility, and add the change times the pair's
// count. ../cvb0_state.ts describes what is kept.

import { ALL_TOPICS } from "../active_topics.ts";
import { type KernelContext, scratchOf } from "../context.ts";
import type { StateFormat } from "../cvb0_state.ts";
import { HEADER } from "../documents.ts";
import {
  byteAt,
  floatsAt,
  forEachVector,
  intAt,
  intsAt,
  smallIntsAt,
  twoFloatsAt,
} from "../wasm/memory.ts";
import { addTo, type Cell, type Func, func, variable, when } from "../wasm/statements.ts";
import {
  type F32,
  f32,
  type F32x4,
  f32x4,
  I32,
  i32,
  I32x4,
  i32x4,
  select,
} from "../wasm/values.ts";
import { logActiveChanges, logRowOfChanges } from "./cvb0_moves.ts";
import { sumLanes } from "./draw.ts";
import { activeAt } from "./lanes.ts";
import { prefetchDocument } from "./prefetch.ts";
import { forEachPair, keyOf } from "./tokens.ts";
import { betaOf, betaSumOf, factorsOf, restOfTotals } from "./weights.ts";
import { rowOf, unitOf } from "./word_counts.ts";

/**
 * A pair that moved less than so many tokens in all has settled, and rests for so many sweeps. From a
 * random start that costs short texts 1 to 5% in held-out perplexity, so exact CVB0 has no rests.
 */
const RESTS = [[1 / 64, 3], [1 / 256, 9]];

/** A pair in hand. */
interface Pair {
  readonly word: I32;
  readonly count: I32;
  /** The address of its responsibility, and its rest. */
  readonly levelsAt: I32;
  readonly rest: Cell<I32>;
}

/** A pair that has been weighed. */
type Weighed = ReturnType<ActiveRows["weigh"]>;

/** Generates the work on one document, whose active topics are copied to constant addresses. */
class ActiveRows {
  readonly alpha: number;
  readonly rests: number;
  readonly counts: number;
  readonly weights: number;
  /** A pair's levels, and then their changes. */
  readonly changes: number;
  readonly beta: F32x4;

  constructor(
    readonly context: KernelContext,
    readonly format: StateFormat,
    readonly document: I32,
    readonly state: I32,
  ) {
    const { width } = format;
    const scratch = scratchOf(context);
    const betaSum = variable(betaSumOf(context));
    this.alpha = scratch.take(4 * width);
    this.rests = scratch.take(4 * width);
    this.counts = scratch.take(4 * width);
    this.weights = scratch.take(4 * width);
    this.changes = scratch.take(4 * width);
    prefetchDocument(context, document);
    this.beta = variable(betaOf(context));
    forEachVector(width, (vector) => {
      if (width < context.stride) {
        twoFloatsAt(context.topics, vector).set(twoFloatsAt(state.add(format.topics), vector));
      }
      const counts = variable(floatsAt(state, vector));
      floatsAt(this.counts, vector).set(counts);
      floatsAt(this.alpha, vector).set(activeAt(context, width, context.alpha, vector));
      floatsAt(this.rests, vector).set(
        restOfTotals(activeAt(context, width, context.roundTotals, vector), counts, betaSum),
      );
    });
  }

  forEachPair(write: (pair: Pair) => void): void {
    const { rests, width, levelBytes } = this.format;
    const restAt = variable(this.state.add(rests));
    const levelsAt = variable(restAt.add(intAt(this.document, HEADER.pairs).add(3).and(~3)));
    forEachPair(this.document, (word, count) => {
      write({ word, count, levelsAt, rest: byteAt(restAt) });
      addTo(restAt, 1);
      addTo(levelsAt, width * levelBytes);
    });
  }

  /**
   * Gives the sum of a pair's weights in every lane, its word's row, and how many units of that row and
   * how many of its own levels make a token.
   */
  weigh({ word, levelsAt }: Pair) {
    const { context, format: { width, levelBytes, maxLevels } } = this;
    const row = rowOf(context, word);
    const unit = variable(unitOf(context, word));
    const levels = variable(select(unit.ge(maxLevels), f32(maxLevels), unit));
    const perUnit = variable(f32(1).div(unit).splat());
    const perLevel = variable(f32(1).div(levels).splat());
    const sums = variable(f32x4());
    forEachVector(width, (vector) => {
      const old = variable(smallIntsAt(levelBytes, levelsAt, vector));
      const own = variable(old.toFloat().mul(perLevel));
      const inWord = activeAt(context, width, row, vector).as(I32x4).toFloat().mul(perUnit).sub(
        own,
      );
      const inDocument = variable(floatsAt(this.counts, vector).sub(own).max(0));
      const weights = variable(
        factorsOf(inDocument, floatsAt(this.alpha, vector), floatsAt(this.rests, vector)).mul(
          inWord.add(this.beta),
        ),
      );
      intsAt(this.changes, vector).set(old);
      floatsAt(this.weights, vector).set(weights);
      addTo(sums, weights);
    });
    return { sum: sumLanes<F32x4>(sums), row, unit, levels };
  }

  /** Makes the weights the pair's responsibility, and gives the tokens that moved. */
  keep({ word, count, levelsAt }: Pair, { sum, unit, levels }: Weighed): F32 {
    const { context, format: { width, levelBytes } } = this;
    const toLevels = variable(levels.splat().div(sum));
    const tokensPerLevel = variable(count.toFloat().div(levels));
    const scale = variable(tokensPerLevel.splat());
    const moved = variable(i32x4());
    const round = ditheredRounding(keyOf(this.document), word);
    forEachVector(width, (vector) => {
      const fresh = variable(round(floatsAt(this.weights, vector).mul(toLevels)));
      const change = variable(fresh.sub(intsAt(this.changes, vector)));
      smallIntsAt(levelBytes, levelsAt, vector).set(fresh);
      intsAt(this.changes, vector).set(change);
      addTo(floatsAt(this.counts, vector), change.toFloat().mul(scale));
      addTo(moved, change.abs());
    });
    const total = variable(sumLanes<I32x4>(moved).lane(0));
    when(total, () => {
      if (width === context.stride) return logRowOfChanges(context, word, count, this.changes);
      const multiplier = count.mul(unit.div(levels).truncate());
      logActiveChanges(context, word, multiplier, this.changes, width);
    });
    return total.toFloat().mul(tokensPerLevel);
  }
}

/**
 * Gives a function that rounds vector after vector up or down, with the chance of its own fraction, so
 * that small shares survive on average. A pair's offsets never change, so a settled pair stays put.
 */
function ditheredRounding(documentKey: I32, word: I32): (levels: F32x4) => I32x4 {
  // Steps of the golden ratio spread the offsets evenly. Each is 16 bits after the point.
  const golden = 40503;
  const start = documentKey.mul(0x85ebca6b).add(word).mul(0x9e3779b1).shr(16);
  const offsets = variable(start.splat().add(i32x4(0, golden, 2 * golden, 3 * golden)));
  const step = variable(i32x4(4 * golden));
  const mask = variable(i32x4(0xff00));
  // From 2 to the power 15 on, a float's last 8 bits are those after the point.
  const large = variable(f32x4(2 ** 15));
  return (levels) => {
    addTo(offsets, step);
    return levels.add(large).as(I32x4).shl(9).shr(1).add(offsets.and(mask)).shr(16);
  };
}

/** `(document, state)`: updates the pairs that are not at rest. */
export function updateDocument(
  context: KernelContext,
  format: StateFormat,
): Func<[I32, I32]> {
  return func("updateDocument", [I32, I32], (document, state) => {
    const rows = new ActiveRows(context, format, document, state);
    rows.forEachPair((pair) => {
      const update = (): F32 => rows.keep(pair, rows.weigh(pair));
      if (context.activeTopicFactor === ALL_TOPICS) update();
      else {
        when(pair.rest, () => addTo(pair.rest, -1), () => {
          const moved = variable(update());
          pair.rest.set(
            RESTS.reduce(
              (longer, [limit, sweeps]) => select(moved.ge(limit), longer, sweeps),
              i32(0),
            ),
          );
        });
      }
    });
    forEachVector(
      format.width,
      (vector) => floatsAt(state, vector).set(floatsAt(rows.counts, vector)),
    );
  });
}

/**
 * `(document, state)`: writes to the worker's `weights` row the tokens that each topic would get, were
 * it made active. The figures of topics that are active already mean nothing.
 */
export function scoreInactiveTopics(
  context: KernelContext,
  format: StateFormat,
): Func<[I32, I32]> {
  return func("scoreInactiveTopics", [I32, I32], (document, state) => {
    const rows = new ActiveRows(context, format, document, state);
    const ofBeta = variable(f32x4());
    forEachVector(context.stride, (vector) => floatsAt(context.weights, vector).set(0));
    rows.forEachPair((pair) => {
      const { sum, row, unit } = rows.weigh(pair);
      const share = variable(pair.count.toFloat().splat().div(sum));
      const scale = variable(share.div(unit.splat()));
      forEachVector(
        context.stride,
        (vector) =>
          addTo(floatsAt(context.weights, vector), intsAt(row, vector).toFloat().mul(scale)),
      );
      addTo(ofBeta, share.mul(rows.beta));
    });
    const none = f32x4();
    const betaSum = variable(betaSumOf(context));
    forEachVector(context.stride, (vector) => {
      const rest = restOfTotals(floatsAt(context.roundTotals, vector), none, betaSum);
      const scores = floatsAt(context.weights, vector);
      scores.set(scores.add(ofBeta).mul(factorsOf(none, floatsAt(context.alpha, vector), rest)));
    });
  });
}
