// A draw from a word's list, as assembly/word_lists.ts lays it out, or from beta's part beyond it.
//
// The end of a list is a branch that the core cannot foresee. So the first entries are nested, each
// four inside the last, and are searched on the way back out with no second such branch.

import { BETAS, CELLS, CUMULATIVE, FACTOR_SUM } from "../slots.ts";
import {
  at,
  type Code,
  doWhile,
  f32x4,
  i32,
  i32x4,
  type Place,
  v128,
  when,
} from "./instructions.ts";
import { call, type Func, type Local } from "./module.ts";
import type { Site } from "./site.ts";
import { lesser, plus, runningSums, shifted, type Turn } from "./slot.ts";
import { acrossLanes } from "./sums.ts";

/** The entries that are nested. A loop takes the rest, eight at a time. */
const NESTED = 32;

/** The weights of four entries, given the places of their lowest label and of their first count. */
function weighFour(f: Func, cells: number, [base, offset]: Place, counts: Place): Code {
  const [low, high] = [4, 0].map((pair) => {
    const labels = f.let("i32", i32.load([base, offset + pair]));
    const [first, second] = [i32.shrU(labels, i32.const(16)), i32.and(labels, i32.const(0xffff))]
      .map((label): Place => [shifted(label, 3), cells]);
    return f.let("v128", v128.load64High(second, v128.load64(first)));
  });
  return f32x4.mul(
    f32x4.add(f32x4.convert(v128.load(counts)), v128.shuffle(low, high, 1, 3, 5, 7)),
    v128.shuffle(low, high, 0, 2, 4, 6),
  );
}

/** Draws a token's topic, given its list's header and a number from 0 to 1. */
export function drawFromList(
  f: Func,
  site: Site,
  { slot, token }: Turn,
  header: Local,
  uniform: Code,
): Local {
  const [middle, size] = [0, 4].map((offset) => f.let("i32", i32.load([header, offset])));
  const labels = f.let("i32", plus(middle, -2 * NESTED)), cells = slot.row(CELLS);
  const betas = v128.load(at(site.header + BETAS)), share = f.let("v128", uniform);
  const ofBeta = f.let("v128", f32x4.mul(v128.load32Splat(slot.field(FACTOR_SUM)), betas));
  // Weights are summed cumulatively down each lane, and the lanes laid end to end. The point falls in
  // a lane, or in beta's part as lane 4. Each lane's target is the point's distance from its start.
  const [lane, weighed] = [f.local("i32"), f.local("i32")];
  const [targets, beyond] = [f.local("v128"), f.local("v128")], below = f.let("v128", v128.zero);

  const aim = (sums: Local, entries: Code): void => {
    const through = runningSums(f, sums);
    const ofWord = f.let("v128", v128.shuffle(through, through, 3, 3, 3, 3));
    const point = f.let("v128", f32x4.mul(share, f32x4.add(ofWord, ofBeta)));
    f.add(
      lane.set(i32.popcnt(i32x4.bitmask(f32x4.ge(point, through)))),
      targets.set(f32x4.sub(point, f32x4.sub(through, sums))),
      beyond.set(f32x4.sub(point, ofWord)),
      weighed.set(entries),
    );
  };
  const search = (cumulative: Code): void =>
    f.add(below.set(i32x4.sub(below, i32x4.gtS(targets, cumulative))));

  const loop = (before: Local): void => {
    const sums = f.let("v128", before), index = f.local("i32");
    const eachEight = (write: () => void): void =>
      f.add(
        index.set(i32.const(NESTED)),
        doWhile([f.capture(write), index.set(plus(index, 8))], i32.ltU(index, size)),
      );
    const places = [0, 16].map((
      offset,
    ): Place => [shifted(index, 2), slot.row(CUMULATIVE) + offset]);
    eachEight(() => {
      const counts = f.let("i32", i32.add(middle, shifted(index, 2)));
      f.add(labels.set(plus(labels, -16)));
      [0, 1].map((n) => f.let("v128", weighFour(f, cells, [labels, 8 - 8 * n], [counts, 16 * n])))
        .forEach((weights, n) =>
          f.add(sums.set(f32x4.add(sums, weights)), v128.store(places[n], sums))
        );
    });
    aim(sums, index);
    eachEight(() => places.forEach((place) => search(v128.load(place))));
  };
  const nest = (first: number, before?: Local): void => {
    const next = first + 4;
    const weights = weighFour(f, cells, [labels, 2 * (NESTED - next)], [middle, 4 * first]);
    const sums = f.let("v128", before ? f32x4.add(before, weights) : weights);
    f.add(when(
      i32.ltU(i32.const(next), size),
      f.capture(() => next < NESTED ? nest(next, sums) : loop(sums)),
      f.capture(() => aim(sums, i32.const(next))),
    ));
    search(sums);
  };
  nest(0);

  // The lanes before the point's are all below their targets.
  const rank = i32x4.extract(acrossLanes(f, i32x4.add, below), 0);
  const index = f.let("i32", i32.add(shifted(rank, 2), i32.sub(lane, i32.mul(lane, weighed))));
  // Rounding can point just outside the list.
  const label = i32.sub(plus(middle, -2), shifted(lesser(index, plus(size, -1)), 1));
  const topic = f.local("i32");
  f.add(when(
    i32.eq(lane, i32.const(4)),
    topic.set(call("drawByFactor", token, f32x4.extract(f32x4.div(beyond, betas), 0))),
    topic.set(plus(i32.load16([label, 0]), -1)),
  ));
  return topic;
}
