// Sparse collapsed Gibbs sampling, for many topics. The weight in weights.ts is split in two:
//
//   factor[k] * wordTopic[w, k]  +  factor[k] * beta
//
// The first part needs only the topics in the word's list. The second is kept as running sums, and is
// searched only when a draw lands in it. The draw is as exact as the dense one.
//
// Between documents the rows describe one with no tokens, so that a short document costs nothing for
// the topics that it does not use.

import { type KernelContext, scratchOf } from "../context.ts";
import { type Arena, LINE_BYTES } from "../layout.ts";
import { ENTRY_BYTES } from "../move_log.ts";
import {
  elementOf,
  floatAt,
  floatsAt,
  forEachVector,
  type Index,
  intAt,
  oneFloatAt,
  shortAt,
  splatAt,
  twoFloatsAt,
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
  whileTrue,
} from "../wasm/statements.ts";
import { F32, type F32x4, f32x4, I32, i32, select } from "../wasm/values.ts";
import { ASSIGNMENT_BYTES, CgsDocument, storeTopics, TOPIC_BYTES } from "./cgs_document.ts";
import { logMoves } from "./cgs_moves.ts";
import { CELL_BYTES, drawFromList } from "./list_draw.ts";
import { RandomStreams } from "./random.ts";
import { endOf, isRepeated, keyOf, runGoesOn, wordOf } from "./tokens.ts";
import { betaOf, betaSumOf, factorsOf, restOfTotals } from "./weights.ts";
import {
  COUNT_BYTES,
  headerOf,
  LABEL_BYTES,
  listCapacity,
  prefetchLists,
  WordList,
} from "./word_lists.ts";

/** The tokens whose lists are read ahead together. */
const PREFETCHED_TOKENS = 128;

/** The document in hand. Its rows come first in the scratch space, and are followed by an empty copy. */
class SparseDocument extends CgsDocument {
  /** A cell for each label, which is a topic plus one. */
  readonly cells: number;
  /** The sum of all factors, and then the sum of each block of topics. */
  readonly factorSum: number;
  readonly blockSums: number;
  readonly blockBits: number;
  readonly blockCount: number;
  /** How far the empty copy lies from each of these rows. */
  readonly toEmpty: number;

  constructor(context: KernelContext, scratch: Arena) {
    super(context, scratch, floatsAt(scratch.take(16)));
    this.blockBits = Math.ceil(Math.log2(context.stride) / 2);
    this.blockCount = Math.ceil(context.topicCount / 2 ** this.blockBits);
    this.cells = scratch.take(CELL_BYTES * (context.stride + 2));
    this.factorSum = scratch.take(4 * (this.blockCount + 1));
    this.blockSums = this.factorSum + 4;
    this.toEmpty = scratch.end - this.topics;
    scratch.take(this.toEmpty);
  }

  cellOf(topic: I32): Cell<F32x4> {
    return twoFloatsAt(this.cells + CELL_BYTES, topic);
  }

  /** Adds to the sums what a topic's factor has gained. */
  addGain(topic: I32, gain: F32x4): void {
    addTo(oneFloatAt(this.blockSums, topic.shr(this.blockBits)), gain);
    addTo(oneFloatAt(this.factorSum), gain);
  }

  /** Changes a topic's count, and gives its cell with the new factor. The caller stores it. */
  change(topic: I32, change: 1 | -1): F32x4 {
    const factor = this.changeCount(topic, change);
    const old = variable(this.cellOf(topic));
    this.addGain(topic, variable(factor.sub(old)));
    return variable(factor.shuffle(old, 0, 5, 2, 3));
  }

  /** Forgets the document's own change to a topic's count of the word in hand. */
  forget(topic: I32): void {
    // A cell is always stored whole, as a load that spans two stores has to wait for both.
    this.cellOf(topic).set(oneFloatAt(elementOf(this.cells + CELL_BYTES, topic, CELL_BYTES)));
  }

  /** Copies the rows from an address on, to the empty copy or from it. */
  copy(start: number, direction: "save" | "restore"): void {
    const [to, from] = direction === "save"
      ? [start + this.toEmpty, start]
      : [start, start + this.toEmpty];
    forEachVector(
      (this.topics + this.toEmpty - start) / 4,
      (vector) => floatsAt(to, vector).set(floatsAt(from, vector)),
    );
  }
}

/** `()`: describes an empty document, under the totals of a new round. */
export function prepareCgsSparse(context: KernelContext): Func<[]> {
  const rows = new SparseDocument(context, scratchOf(context));
  return func("prepareCgsSparse", [], () => {
    const none = f32x4();
    const betaSum = variable(betaSumOf(context));
    rows.one.set(f32x4(1, 1, 0, 0));
    twoFloatsAt(rows.cells).set(0);
    forRange(0, rows.blockCount + 1, 1, (sum) => floatAt(rows.factorSum, sum).set(0));
    forRange(0, context.stride / 4, 1, (vector) => {
      const alpha = variable(floatsAt(context.alpha, vector));
      const rest = variable(restOfTotals(floatsAt(context.roundTotals, vector), none, betaSum));
      const factors = variable(factorsOf(none, alpha, rest));
      storeTopics(rows.topics, vector, none, alpha, rest);
      for (let lane = 0; lane < 4; lane++) {
        const topic = variable(vector.shl(2).add(lane));
        const cell = variable(factors.shuffle(none, lane, 4, 4, 4));
        rows.cellOf(topic).set(cell);
        rows.addGain(topic, cell);
      }
    });
    rows.copy(rows.topics, "save");
  });
}

/** Counts a document's assignments, lists its topics at `used`, and returns the list's end. */
function openDocument(
  context: KernelContext,
  rows: SparseDocument,
  assignments: I32,
  used: number,
): I32 {
  const last = variable(i32(used));
  const betaSum = variable(betaSumOf(context));
  const tallyOf = (topic: I32): Cell<I32> => intAt(elementOf(rows.topics, topic, TOPIC_BYTES));
  forRange(
    assignments,
    elementOf(assignments, rows.tokensLeft, ASSIGNMENT_BYTES),
    ASSIGNMENT_BYTES,
    (at) => {
      const topic = variable(shortAt(at));
      const before = variable<I32>(tallyOf(topic));
      tallyOf(topic).set(before.add(1));
      shortAt(last).set(topic);
      addTo(last, before.eq(0).mul(ASSIGNMENT_BYTES));
    },
  );
  forRange(used, last, ASSIGNMENT_BYTES, (at) => {
    const topic = variable(shortAt(at));
    const count = variable(tallyOf(topic).toFloat().splat());
    const alpha = variable(splatAt(context.alpha, topic));
    const rest = variable(restOfTotals(splatAt(context.roundTotals, topic), count, betaSum));
    const cell = variable(factorsOf(count, alpha, rest).shuffle(f32x4(), 0, 4, 4, 4));
    floatsAt(rows.topics, topic).set(count.shuffle(alpha.shuffle(rest, 0, 4, 1, 5), 0, 1, 4, 5));
    rows.addGain(topic, variable(cell.sub(rows.cellOf(topic))));
    rows.cellOf(topic).set(cell);
  });
  return last;
}

/** Empties the rows of the topics that some stretches of assignments name. */
function resetTopics(rows: SparseDocument, stretches: [start: Index, end: Index][]): void {
  for (const [start, end] of stretches) {
    forRange(start, end, ASSIGNMENT_BYTES, (at) => {
      const topic = variable(shortAt(at));
      floatsAt(rows.topics, topic).set(floatsAt(rows.topics + rows.toEmpty, topic));
      rows.cellOf(topic).set(twoFloatsAt(rows.cells + CELL_BYTES + rows.toEmpty, topic));
    });
  }
  rows.copy(rows.factorSum, "restore");
}

/** The index of the weight on which a point falls. The point is left as its distance into that one. */
function scan(weights: Index, step: number, count: I32 | number, point: Cell<F32>): I32 {
  const index = variable(i32(0));
  const weight = floatAt(elementOf(weights, index, step));
  whileTrue(index.add(1).lt(count).and(point.ge(weight)), () => {
    point.set(point.sub(weight));
    addTo(index, 1);
  });
  return index;
}

/** `(document, end, assignments, sweepKey)`: sweeps the documents up to an address. */
export function sweepCgsSparse(context: KernelContext): Func<[I32, I32, I32, I32]> {
  const { stride, topicCount } = context;
  const scratch = scratchOf(context);
  const rows = new SparseDocument(context, scratch);
  const rowBytes = 4 * stride + LINE_BYTES;
  const cumulative = scratch.take(rowBytes);
  const used = scratch.take(rowBytes);
  const runMoves = scratch.take(rowBytes);
  const random = new RandomStreams(scratch);
  const buffer = scratch.take(ENTRY_BYTES * (PREFETCHED_TOKENS + 1));
  // Within a run of one word, a topic drawn from beta's part must join the list. A copy then takes it.
  const capacity = listCapacity(Infinity, topicCount);
  const copyHeader = scratch.take(16);
  const copyMiddle = scratch.take((LABEL_BYTES + COUNT_BYTES) * capacity) + LABEL_BYTES * capacity;
  const hasCopy = intAt(copyHeader, 2);
  const runLength = intAt(copyHeader, 3);
  const listOf = (token: I32): WordList =>
    new WordList(select(hasCopy, i32(copyHeader), headerOf(context, wordOf(token))));

  const drawFromBeta = func("drawFromBeta", [I32, F32], (token, point) => {
    const first = variable(scan(rows.blockSums, 4, rows.blockCount, point).shl(rows.blockBits));
    const count = variable(min(i32(topicCount).sub(first), 2 ** rows.blockBits));
    const cells = variable(elementOf(rows.cells + CELL_BYTES, first, CELL_BYTES));
    const topic = variable(first.add(scan(cells, CELL_BYTES, count, point)));
    when(runGoesOn(token), () => {
      const list = listOf(token);
      when(list.has(topic).eq(0), () => {
        intAt(copyHeader).set(copyMiddle);
        const copy = new WordList(copyHeader);
        when(hasCopy.eq(0), () => copy.copyFrom(list));
        hasCopy.set(1);
        copy.append(topic);
      });
    });
    return topic;
  });

  const endRun = func("endRun", [], () => {
    const forgetMove = (move: I32): void => {
      for (const half of [0, 1]) rows.forget(variable(shortAt(elementOf(runMoves, move, 4), half)));
    };
    when(
      runLength.lt(stride),
      () => forRange(0, runLength, 1, forgetMove),
      () => forRange(0, topicCount, 1, (topic) => rows.forget(topic)),
    );
    runLength.set(0);
    hasCopy.set(0);
  });

  const sample = (step: I32, moves: Cell<I32>): void => {
    const inHand = rows.read(step);
    const { packed: token, from } = inHand;
    const ownToken = rows.one.shuffle(rows.one, 2, 0, 2, 2);
    rows.cellOf(from).set(rows.change(from, -1).sub(ownToken));
    const to = drawFromList({
      list: listOf(token),
      cells: rows.cells,
      cumulative,
      uniform: random.next()[0],
      betaWeight: splatAt(rows.factorSum).mul(betaOf(context)),
      drawFromBeta: (distance) => drawFromBeta(token, distance.div(betaOf(context)).lane(0)),
    });
    rows.assign(step, inHand, to, moves);
    const cell = rows.change(to, 1);
    when(isRepeated(token), () => {
      rows.cellOf(to).set(cell.add(ownToken));
      intAt(runMoves, min(runLength, stride)).set(from.or(to.shl(16)));
      addTo(runLength, 1);
      when(runGoesOn(token).eq(0), endRun);
    }, () => {
      rows.cellOf(to).set(cell);
      rows.forget(from);
    });
  };

  return func("sweepCgsSparse", [I32, I32, I32, I32], (document, end, assignments, sweepKey) => {
    runLength.set(0);
    hasCopy.set(0);
    random.prepare();
    whileTrue(document.lt(end), () => {
      rows.enter(document, assignments);
      random.start(0, sweepKey, keyOf(document));
      const isLong = variable(i32(stride).lt(rows.tokensLeft.mul(3)));
      const usedEnd = openDocument(context, rows, assignments, used);
      doWhile(() => {
        const steps = variable(min(rows.tokensLeft, PREFETCHED_TOKENS));
        const moves = variable(i32(buffer));
        prefetchLists(context, rows.tokenAt, elementOf(rows.tokenAt, steps, 4), 4, buffer);
        forRange(0, steps, 1, (step) => sample(step, moves));
        rows.advance(steps);
        logMoves(context)(i32(buffer), moves);
        return rows.tokensLeft;
      });
      when(
        isLong,
        () => rows.copy(rows.topics, "restore"),
        () => resetTopics(rows, [[used, usedEnd], [assignments, rows.assignmentAt]]),
      );
      assignments.set(rows.assignmentAt);
      document.set(endOf(document));
    });
  });
}
