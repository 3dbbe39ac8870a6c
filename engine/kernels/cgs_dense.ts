// Dense collapsed Gibbs sampling: take a token out of the counts, weigh every topic, draw one, and put
// the token in.
//
// Each token waits on the one before it, so one document leaves the core mostly idle. Documents are
// independent within a round, so several are sampled in step, each in a slot of its own.

import { type KernelContext, scratchOf } from "../context.ts";
import type { Arena } from "../layout.ts";
import { ENTRY_BYTES } from "../move_log.ts";
import {
  elementOf,
  floatsAt,
  forEachVector,
  type Index,
  intAt,
  intsAt,
  oneFloatAt,
  shortAt,
} from "../wasm/memory.ts";
import {
  addTo,
  type Cell,
  doWhile,
  forRange,
  type Func,
  func,
  min,
  variable,
  when,
} from "../wasm/statements.ts";
import { type F32x4, f32x4, I32, i32 } from "../wasm/values.ts";
import { ASSIGNMENT_BYTES, CgsDocument, storeTopics, type Token } from "./cgs_document.ts";
import { logMoves } from "./cgs_moves.ts";
import { accumulateRows, aim, search } from "./draw.ts";
import { prefetches, prefetchRows } from "./prefetch.ts";
import { RandomStreams } from "./random.ts";
import { endOf, isRepeated, keyOf, runGoesOn, tokenCountOf, wordOf } from "./tokens.ts";
import { betaOf, betaSumOf, factorsOf, restOfTotals } from "./weights.ts";
import { rowOf } from "./word_counts.ts";

/** The documents that are sampled in step. Each has a lane of the random streams. */
const SLOTS = 4;

/** The most steps between two loggings of the moves, and the most whose rows are read ahead together. */
const MAX_STEPS = 256;
const PREFETCHED_STEPS = 32;

/** One of the documents that are sampled in step. Its rows lie together, from `start` to `end`. */
class Slot extends CgsDocument {
  readonly factors: number;
  /** Beta, plus the document's own changes to the counts of the word in hand. */
  readonly own: number;
  readonly end: number;
  readonly cumulative: number;

  constructor(readonly context: KernelContext, scratch: Arena, one: Cell<F32x4>) {
    super(context, scratch, one);
    this.factors = scratch.take(4 * context.stride);
    this.own = scratch.take(4 * context.stride);
    this.end = scratch.end;
    this.cumulative = scratch.take(4 * context.stride);
  }

  /** Counts a document's assignments, and works out its factors. */
  open(document: I32, assignments: I32): void {
    const { context, cumulative: tally } = this;
    const betaSum = variable(betaSumOf(context));
    this.enter(document, assignments);
    forEachVector(context.stride, (vector) => intsAt(tally, vector).set(0));
    const end = elementOf(assignments, this.tokensLeft, ASSIGNMENT_BYTES);
    forRange(
      assignments,
      end,
      ASSIGNMENT_BYTES,
      (at) => addTo(intAt(tally, variable(shortAt(at))), 1),
    );
    forEachVector(context.stride, (vector) => {
      const counts = variable(intsAt(tally, vector).toFloat());
      const alpha = variable(floatsAt(context.alpha, vector));
      const rest = variable(restOfTotals(floatsAt(context.roundTotals, vector), counts, betaSum));
      floatsAt(this.factors, vector).set(factorsOf(counts, alpha, rest));
      storeTopics(this.topics, vector, counts, alpha, rest);
    });
  }

  forgetOwnChanges(): void {
    const beta = variable(betaOf(this.context));
    forEachVector(this.context.stride, (vector) => floatsAt(this.own, vector).set(beta));
  }

  takeOut({ from }: Token): void {
    oneFloatAt(this.factors, from).set(this.changeCount(from, -1));
    oneFloatAt(this.own, from).set(oneFloatAt(this.own, from).sub(this.one));
  }

  weightsAt(row: I32, vector: Index): F32x4 {
    return intsAt(row, vector).toFloat().add(floatsAt(this.own, vector)).mul(
      floatsAt(this.factors, vector),
    );
  }

  putIn({ packed, from }: Token, to: I32): void {
    oneFloatAt(this.factors, to).set(this.changeCount(to, 1));
    when(
      isRepeated(packed),
      () =>
        when(
          runGoesOn(packed),
          () => addTo(oneFloatAt(this.own, to), this.one),
          () => this.forgetOwnChanges(),
        ),
      () => oneFloatAt(this.own, from).set(oneFloatAt(this.context.beta)),
    );
  }
}

/** `(steps)`: samples so many tokens in each of some slots, and logs the moves. */
function sampleSlots(
  context: KernelContext,
  slots: Slot[],
  random: RandomStreams,
  buffer: number,
): Func<[I32]> {
  const { stride, topicCount } = context;
  return func(`sample${slots.length}`, [I32], (steps) => {
    const moves = variable(i32(buffer));
    for (const slot of slots) prefetchRows(context, slot.tokenAt, steps);
    // Each stage is done for all slots before the next, so that the core finds their work side by side.
    forRange(0, steps, 1, (step) => {
      const tokens = slots.map((slot) => slot.read(step));
      slots.forEach((slot, index) => slot.takeOut(tokens[index]));
      const uniforms = random.next();
      const rows = tokens.map(({ packed }) => rowOf(context, wordOf(packed)));
      const sums = accumulateRows(
        stride,
        slots.map(({ cumulative }) => cumulative),
        (index, vector) => slots[index].weightsAt(rows[index], vector),
      );
      const points = sums.map((sum, index) => aim(sum, uniforms[index]));
      const topics = slots.map(({ cumulative }, index) =>
        search(topicCount, stride, cumulative, points[index])
      );
      slots.forEach((slot, index) => {
        slot.assign(step, tokens[index], topics[index], moves);
        slot.putIn(tokens[index], topics[index]);
      });
    });
    for (const slot of slots) slot.advance(steps);
    logMoves(context)(i32(buffer), moves);
  });
}

/** `(document, end, assignments, sweepKey)`: sweeps the documents up to an address. */
export function sweepCgsDense(context: KernelContext): Func<[I32, I32, I32, I32]> {
  const scratch = scratchOf(context);
  const random = new RandomStreams(scratch);
  const one = floatsAt(scratch.take(16));
  const slots = Array.from({ length: SLOTS }, () => new Slot(context, scratch, one));
  const buffer = scratch.take(ENTRY_BYTES * (SLOTS * MAX_STEPS + 1));
  const open = slots.map((slot, index) =>
    func(`open${index}`, [I32, I32], (...parameters) => slot.open(...parameters))
  );
  const sample = slots.map((_, last) =>
    sampleSlots(context, slots.slice(0, last + 1), random, buffer)
  );

  return func("sweepCgsDense", [I32, I32, I32, I32], (document, end, assignments, sweepKey) => {
    const inUse = variable(i32(SLOTS));
    const [{ start, end: firstEnd }, { start: second }] = slots;
    one.set(f32x4(1, 1, 0, 0));
    random.prepare();
    for (const slot of slots) {
      slot.tokensLeft.set(0);
      slot.forgetOwnChanges();
    }
    doWhile(() => {
      const steps = variable(i32(prefetches(context) ? PREFETCHED_STEPS : MAX_STEPS));
      for (const [index, slot] of [...slots.entries()].reverse()) {
        when(i32(index).lt(inUse), () => {
          when(slot.tokensLeft.eq(0), () =>
            when(document.lt(end), () => {
              open[index](document, assignments);
              random.start(index, sweepKey, keyOf(document));
              assignments.set(elementOf(assignments, tokenCountOf(document), ASSIGNMENT_BYTES));
              document.set(endOf(document));
            }, () => {
              // The last slot in use moves here, so that those in use stay the first.
              addTo(inUse, -1);
              const last = variable(elementOf(start, inUse, second - start));
              forRange(0, (firstEnd - start) / 16, 1, (vector) =>
                floatsAt(slot.start, vector).set(floatsAt(last, vector)));
              random.move(inUse, index);
            }));
          when(slot.tokensLeft, () => steps.set(min(steps, slot.tokensLeft)));
        });
      }
      sample.forEach((some, last) => when(inUse.eq(last + 1), () => some(steps)));
      return inUse;
    });
  });
}
