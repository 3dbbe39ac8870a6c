// Gibbs sampling for the Dirichlet multinomial mixture, in which all of a document's tokens have one
// topic. With the document taken out of the counts, topic k weighs alpha[k] times the product, over
// its tokens, of
//
//   (wordTopic[w, k] + beta + the later tokens of w) / (topicTotals[k] + V * beta + the earlier tokens)
//
// The prior on topics is fixed, so that large clusters do not swallow small ones.
//
// Taking the document out changes only its own topic, which is weighed apart. The other topics'
// denominators then depend on its length alone, and documents of one length come together.

import { type KernelContext, scratchOf } from "../context.ts";
import type { Arena } from "../layout.ts";
import {
  elementOf,
  floatsAt,
  forEachVector,
  type Index,
  intAt,
  intsAt,
  loadLane,
  oneFloatAt,
  shortAt,
  splatAt,
} from "../wasm/memory.ts";
import {
  addTo,
  type Cell,
  forRange,
  type Func,
  func,
  variable,
  when,
  whileTrue,
} from "../wasm/statements.ts";
import { F32x4, f32x4, I32, i32, I32x4, i32x4 } from "../wasm/values.ts";
import { ASSIGNMENT_BYTES } from "./cgs_document.ts";
import { logMove } from "./cgs_moves.ts";
import { accumulate, acrossLanes, aim, search, sumLanes } from "./draw.ts";
import { RandomStreams } from "./random.ts";
import { endOf, firstTokenOf, followingOf, keyOf, tokenCountOf, wordOf } from "./tokens.ts";
import { betaOf, betaSumOf } from "./weights.ts";
import { rowOf } from "./word_counts.ts";

const FRACTION_BITS = 23;
const BIAS = 127;

/** The tokens that are taken together: one for each lane, and few enough that a float holds their product. */
const GROUP = 4;

/** Four long products. A float would underflow, so each is kept from 1 to 2, with its exponent apart. */
interface Products {
  readonly fractions: Cell<F32x4>;
  readonly exponents: Cell<I32x4>;
}

/** Multiplies products by some factors. Each call adds the float's bias to the exponents. */
function multiply(products: Products, factors: F32x4, result = products): void {
  const whole = variable(products.fractions.mul(factors));
  result.exponents.set(products.exponents.add(whole.as(I32x4).shr(FRACTION_BITS)));
  result.fractions.set(whole.and(i32x4(2 ** FRACTION_BITS - 1)).or(f32x4(1)));
}

/** A product for each topic. */
class ProductRow {
  readonly fractions: number;
  readonly exponents: number;

  constructor({ stride }: KernelContext, scratch: Arena) {
    this.fractions = scratch.take(4 * stride);
    this.exponents = scratch.take(4 * stride);
  }

  at(vector: Index): Products {
    return {
      fractions: floatsAt(this.fractions, vector),
      exponents: intsAt(this.exponents, vector),
    };
  }
}

/** `(length)`: writes each topic's alpha over its denominators, for documents of a length. */
function divideAlpha(context: KernelContext, row: ProductRow): Func<[I32]> {
  return func("divideAlpha", [I32], (length) => {
    forRange(0, context.stride / 4, 1, (vector) => {
      const alpha = variable(floatsAt(context.alpha, vector));
      const products = { fractions: variable<F32x4>(alpha), exponents: variable(i32x4()) };
      const totals = variable(floatsAt(context.roundTotals, vector).add(betaSumOf(context)));
      forRange(0, length, 1, (earlier) => {
        multiply(products, f32x4(1).div(totals.add(earlier.toFloat().splat())));
      });
      row.at(vector).fractions.set(products.fractions);
      // Topics with no prior, padding among them, fall too far behind ever to be drawn.
      row.at(vector).exponents.set(products.exponents.and(alpha.gt(f32x4())));
    });
  });
}

/** Weighs a document's own topic, from whose counts its tokens leave one by one. Each lane takes a token. */
class OwnTopic {
  readonly #products: Products = { fractions: variable(f32x4(1)), exponents: variable(i32x4()) };
  /** The topic's total as each of the next tokens leaves it. */
  readonly #totals: Cell<F32x4>;
  readonly #betaSum: F32x4;

  constructor(readonly context: KernelContext, readonly topic: I32) {
    this.#totals = variable(splatAt(context.roundTotals, topic).sub(f32x4(1, 2, 3, 4)));
    this.#betaSum = variable(betaSumOf(context));
  }

  /** Takes a token for each of some rows, given how many more of its word follow each. */
  take(rows: readonly I32[], later: F32x4): void {
    const counts = rows.reduce(
      (loaded, row, lane) => loadLane(loaded, elementOf(row, this.topic, 4), lane),
      f32x4(),
    );
    const factors = counts.as(I32x4).sub(1).toFloat().sub(later).add(betaOf(this.context))
      .div(this.#totals.max(0).add(this.#betaSum));
    const pick = (lane: number): number => lane < rows.length ? lane : 4 + lane;
    multiply(this.#products, factors.shuffle(f32x4(1), pick(0), pick(1), pick(2), pick(3)));
    addTo(this.#totals, -rows.length);
  }

  /** Writes the topic's weight to a row, with the bias that the other topics' exponents have. */
  store(row: ProductRow, length: I32): void {
    const { fractions, exponents } = this.#products;
    const groups = length.add(GROUP - 1).div(GROUP);
    const bias = length.sub(groups.mul(GROUP - 1)).sub(1).mul(BIAS);
    fractions.set(acrossLanes<F32x4>(fractions, (a, b) => a.mul(b)));
    exponents.set(sumLanes<I32x4>(exponents).add(bias.splat()));
    multiply(this.#products, splatAt(this.context.alpha, this.topic));
    oneFloatAt(row.fractions, this.topic).set(fractions);
    oneFloatAt(row.exponents, this.topic).set(exponents.as(F32x4));
  }
}

/** Weighs every topic for a document that is now in some topic, starting from `divideAlpha`'s row. */
function weighDocument(
  context: KernelContext,
  document: I32,
  topic: I32,
  start: ProductRow,
  weights: ProductRow,
): void {
  const own = new OwnTopic(context, topic);
  const at = variable(firstTokenOf(document));
  const length = variable(tokenCountOf(document));
  const takeTokens = (count: number, from: ProductRow): void => {
    const rows = Array.from(
      { length: count },
      (_, lane) => rowOf(context, wordOf(intAt(at, lane))),
    );
    const later = variable(followingOf(intsAt(at)).toFloat());
    const all = variable(later.add(betaOf(context)));
    const priors = rows.map((_, lane) => variable(all.shuffle(all, lane, lane, lane, lane)));
    own.take(rows, later);
    forEachVector(context.stride, (vector) => {
      const factors = rows.map((row, lane) => intsAt(row, vector).toFloat().add(priors[lane]));
      multiply(from.at(vector), factors.reduce((a, b) => a.mul(b)), weights.at(vector));
    });
    addTo(at, 4 * count);
  };
  // The first group takes the tokens that whole groups would leave over.
  for (let count = 1; count <= GROUP; count++) {
    when(length.and(GROUP - 1).eq(count % GROUP), () => takeTokens(count, start));
  }
  const end = variable(endOf(document));
  whileTrue(at.lt(end), () => takeTokens(GROUP, weights));
  own.store(weights, length);
}

/** Draws a topic from a row of products. */
function drawTopic(
  context: KernelContext,
  row: ProductRow,
  cumulative: number,
  uniform: F32x4,
): I32 {
  const { stride, topicCount } = context;
  const largest = variable(i32x4());
  forEachVector(stride, (vector) => largest.set(largest.max(row.at(vector).exponents)));
  const shift = variable(acrossLanes<I32x4>(largest, (a, b) => a.max(b)).sub(BIAS));
  const sums = accumulate(stride, cumulative, (vector) => {
    const { fractions, exponents } = row.at(vector);
    return fractions.mul(exponents.sub(shift).max(0).shl(FRACTION_BITS).as(F32x4));
  });
  return search(topicCount, stride, cumulative, aim(sums, uniform));
}

/** `(document, end, assignments, sweepKey)`: sweeps the documents up to an address. */
export function sweepMixture(context: KernelContext): Func<[I32, I32, I32, I32]> {
  const scratch = scratchOf(context);
  const random = new RandomStreams(scratch);
  const start = new ProductRow(context, scratch);
  const weights = new ProductRow(context, scratch);
  const cumulative = scratch.take(4 * context.stride);

  return func("sweepMixture", [I32, I32, I32, I32], (document, end, assignments, sweepKey) => {
    const length = variable(i32(0));
    random.prepare();
    whileTrue(document.lt(end), () => {
      when(length.ne(tokenCountOf(document)), () => {
        length.set(tokenCountOf(document));
        divideAlpha(context, start)(length);
      });
      random.start(0, sweepKey, keyOf(document));
      const from = variable(shortAt(assignments));
      const uniform = variable(random.next()[0]);
      weighDocument(context, document, from, start, weights);
      const to = drawTopic(context, weights, cumulative, uniform);
      when(to.ne(from), () =>
        forRange(0, length, 1, (token) => {
          shortAt(assignments, token).set(to);
          logMove(context)(wordOf(intAt(firstTokenOf(document), token)), from, to);
        }));
      assignments.set(elementOf(assignments, length, ASSIGNMENT_BYTES));
      document.set(endOf(document));
    });
  });
}
