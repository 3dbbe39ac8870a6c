// The inner loop of dense collapsed Gibbs sampling. For a token whose assignment is already out of
// the counts: weigh the topics as assembly/weights.ts gives, draw one, add it, and take the next
// token out. assembly/cgs_dense.ts fills the slots, and describes their rows.
//
// Each token waits on the one before it, so one document leaves the core mostly idle. Documents are
// independent within a round, so up to four go in step.

import { at, type Code, doWhile, f32x4, i32, i32x4, i64x2, v128, when } from "./instructions.ts";
import { Func, type Local } from "./module.ts";
import type { Site } from "./site.ts";
import { acrossLanes } from "./sums.ts";

// The vectors in the first scratch row, which assembly/cgs_dense.ts writes.
const [STREAMS, TOKENS, ASSIGNMENTS, BETAS, ONE, STEP, MIX_1, MIX_2, TO_UNIT] = [
  0,
  1,
  2,
  3,
  4,
  5,
  6,
  7,
  8,
]
  .map((index) => 16 * index);

interface Slot {
  readonly factors: number;
  readonly own: number;
  readonly cumulative: number;
  readonly cells: number;
  readonly tokenAt: Local;
  readonly assignmentAt: Local;
}

const shifted = (value: Code, bits: number): Code => i32.shl(value, i32.const(bits));

/** The next number of each slot's stream, from 0 to 1: a counter, hashed. */
function uniforms(f: Func, { header }: Site): Local {
  const constant = (offset: number): Code => v128.load(at(header + offset));
  const bits = f.let("v128", i32x4.add(constant(STREAMS), constant(STEP)));
  f.add(v128.store(at(header + STREAMS), bits));
  for (const [shift, factor] of [[16, MIX_1], [15, MIX_2]]) {
    f.add(
      bits.set(i32x4.mul(v128.xor(bits, i32x4.shrU(bits, i32.const(shift))), constant(factor))),
    );
  }
  return f.let("v128", f32x4.mul(f32x4.convert(i32x4.shrU(bits, i32.const(8))), constant(TO_UNIT)));
}

/** Sums each slot's weights cumulatively down each lane, and returns the lanes' sums. */
function weigh(f: Func, site: Site, slots: Slot[], words: Local[]): Local[] {
  const rows = words.map((word) =>
    f.let("i32", i32.add(i32.mul(word, i32.const(4 * site.stride)), i32.const(site.wordTopic)))
  );
  const betas = f.let("v128", v128.load(at(site.header + BETAS)));
  const sums = slots.map(() => f.let("v128", v128.zero));
  f.eachVector(site.stride, (vector) => {
    slots.forEach(({ own, factors }, n) => {
      const counts = f32x4.convert(
        i32x4.add(v128.load(vector.in(rows[n])), v128.load(vector.in(own))),
      );
      const weights = f32x4.mul(f32x4.add(counts, betas), v128.load(vector.in(factors)));
      f.add(sums[n].set(vector.isFirst ? weights : f32x4.add(sums[n], weights)));
    });
    f.add(slots.map(({ cumulative }, n) => v128.store(vector.in(cumulative), sums[n])));
  });
  return sums;
}

/** Lays the lanes end to end, and gives each the distance from its start to the drawn point. */
function aim(f: Func, sums: Local, uniform: Code): Local {
  const pairs = f.let("v128", f32x4.add(sums, i64x2.shl(sums, i32.const(32))));
  const through = f.let("v128", f32x4.add(pairs, v128.shuffle(pairs, v128.zero, 4, 4, 1, 1)));
  const point = f32x4.mul(uniform, v128.shuffle(through, through, 3, 3, 3, 3));
  return f.let("v128", f32x4.sub(point, f32x4.sub(through, sums)));
}

/** Counts each slot's cumulative sums below its targets, which gives the drawn topic's rank. */
function search(f: Func, site: Site, slots: Slot[], targets: Local[]): Local[] {
  const below = slots.map(() => f.let("v128", v128.zero));
  f.eachVector(site.stride, (vector) => {
    f.add(
      slots.map(({ cumulative }, n) =>
        below[n].set(i32x4.sub(below[n], i32x4.gtS(targets[n], v128.load(vector.in(cumulative)))))
      ),
    );
  });
  return below.map((counts) => i32x4.extract(acrossLanes(f, i32x4.add, counts), 0))
    .map((rank) => f.let("i32", i32.load16([shifted(rank, 1), site.topicOfRank])));
}

function changeCount(
  f: Func,
  site: Site,
  slot: Slot,
  topic: Local,
  change: typeof f32x4.add,
): void {
  const place = [shifted(topic, 4), slot.cells] as const;
  const cell = f.let("v128", change(v128.load(place), v128.load(at(site.header + ONE))));
  const parts = f.let("v128", f32x4.add(cell, v128.shuffle(cell, cell, 2, 3, 0, 1)));
  const factor = f32x4.div(parts, v128.shuffle(parts, parts, 1, 0, 3, 2));
  f.add(v128.store(place, cell), v128.store32([shifted(topic, 2), slot.factors], factor));
}

function changeOwn(slot: Slot, topic: Local, change: number): Code {
  const place = [shifted(topic, 2), slot.own] as const;
  return i32.store(place, i32.add(i32.load(place), i32.const(change)));
}

/** Keeps the drawn topic, notes the move, and readies the slot for its next token. */
function settle(
  f: Func,
  site: Site,
  slot: Slot,
  token: Local,
  word: Local,
  to: Local,
  note: Local,
): void {
  const from = f.let("i32", i32.load16([slot.assignmentAt, 0]));
  f.add(
    i32.store16([slot.assignmentAt, 0], to),
    i32.store([note, 4], i32.or(from, shifted(to, 16))),
    i32.store([note, 0], word),
    note.set(i32.add(note, shifted(i32.ne(from, to), 3))),
  );
  changeCount(f, site, slot, to, f32x4.add);
  const clearOwn = f.capture(() =>
    f.eachVector(site.stride, (vector) => f.add(v128.store(vector.in(slot.own), v128.zero)))
  );
  const isRepeated = i32.shrU(token, i32.const(31)), goesOn = i32.and(token, i32.const(0x7f000000));
  f.add(when(
    isRepeated,
    when(goesOn, changeOwn(slot, to, 1), clearOwn),
    i32.store([shifted(from, 2), slot.own], i32.const(0)),
  ));
}

function takeOut(f: Func, site: Site, slot: Slot): void {
  const topic = f.let("i32", i32.load16([slot.assignmentAt, 0]));
  changeCount(f, site, slot, topic, f32x4.sub);
  f.add(changeOwn(slot, topic, -1));
}

/** `(steps, notes) => the end of the notes`: samples so many tokens in each of the first slots. */
export function sampleSlots(site: Site, slotCount: number): Func {
  const f = new Func(["i32", "i32"], ["i32"]);
  const [steps, note] = f.parameters;
  const slots = Array.from({ length: slotCount }, (_, index): Slot => ({
    factors: site.row(7 * index),
    own: site.row(7 * index + 1),
    cumulative: site.row(7 * index + 2),
    cells: site.row(7 * index + 3),
    tokenAt: f.let("i32", i32.load(at(site.header + TOKENS + 4 * index))),
    assignmentAt: f.let("i32", i32.load(at(site.header + ASSIGNMENTS + 4 * index))),
  }));
  // Each stage is done for all slots before the next, so that the core finds their work side by side.
  const step = f.capture(() => {
    const tokens = slots.map((slot) => f.let("i32", i32.load([slot.tokenAt, 0])));
    const words = tokens.map((token) => f.let("i32", i32.and(token, i32.const(0xffffff))));
    for (const slot of slots) takeOut(f, site, slot);
    const random = uniforms(f, site);
    const sums = weigh(f, site, slots, words);
    const targets = sums.map((sum, n) => aim(f, sum, v128.shuffle(random, random, n, n, n, n)));
    const topics = search(f, site, slots, targets);
    slots.forEach((slot, n) => settle(f, site, slot, tokens[n], words[n], topics[n], note));
    for (const { tokenAt, assignmentAt } of slots) {
      f.add(
        tokenAt.set(i32.add(tokenAt, i32.const(4))),
        assignmentAt.set(i32.add(assignmentAt, i32.const(2))),
      );
    }
    f.add(steps.set(i32.add(steps, i32.const(-1))));
  });
  f.add(doWhile(step, steps), note);
  return f;
}
