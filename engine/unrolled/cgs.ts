// The inner loop of collapsed Gibbs sampling: take a token out of the counts, weigh the topics as
// assembly/weights.ts gives, draw one, and put the token in. assembly/slots.ts calls it.
//
// Each token waits on the one before it, so one document leaves the core mostly idle. Documents are
// independent within a round, so dense CGS takes several in step.

import { ASSIGNMENT_AT, MIX_1, MIX_2, STEP, STREAMS, TO_UNIT, TOKEN_AT } from "../slots.ts";
import { denseStages } from "./cgs_dense.ts";
import { sparseStages } from "./cgs_sparse.ts";
import { at, type Code, doWhile, f32x4, i32, i32x4, v128 } from "./instructions.ts";
import { Func, type Local } from "./module.ts";
import type { Site } from "./site.ts";
import { shifted, Slot, type Turn } from "./slot.ts";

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

/** `(steps, notes) => the end of the notes`: samples so many tokens in each of the first slots. */
export function sampleSlots(site: Site, slotCount: number): Func {
  const f = new Func(["i32", "i32"], ["i32"]);
  const [steps, note] = f.parameters, step = f.local("i32");
  const slots = Array.from({ length: slotCount }, (_, index) => new Slot(site, index));
  const stages = (site.isSparse ? sparseStages : denseStages)(f, site);
  const cursor = (slot: Slot, field: number, bits: number): [Code, number] => [
    i32.add(i32.load(slot.field(field)), shifted(step, bits)),
    0,
  ];
  // Each stage is done for all slots before the next, so that the core finds their work side by side.
  const body = f.capture(() => {
    const turns = slots.map((slot): Turn => {
      const token = f.let("i32", i32.load(cursor(slot, TOKEN_AT, 2)));
      const from = f.let("i32", i32.load16(cursor(slot, ASSIGNMENT_AT, 1)));
      return { slot, token, from, word: f.let("i32", i32.and(token, i32.const(0xffffff))) };
    });
    for (const turn of turns) stages.takeOut(turn);
    const random = uniforms(f, site);
    const topics = stages.draw(
      turns,
      slots.map((_, n) => v128.shuffle(random, random, n, n, n, n)),
    );
    turns.forEach((turn, n) => {
      const { slot, word, from } = turn, to = topics[n];
      f.add(
        i32.store16(cursor(slot, ASSIGNMENT_AT, 1), to),
        i32.store([note, 4], i32.or(from, shifted(to, 16))),
        i32.store([note, 0], word),
        note.set(i32.add(note, shifted(i32.ne(from, to), 3))),
      );
      stages.putIn(turn, to);
    });
    f.add(step.set(i32.add(step, i32.const(1))));
  });
  f.add(doWhile(body, i32.ltU(step, steps)), note);
  return f;
}
