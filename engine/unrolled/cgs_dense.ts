// Dense CGS weighs every topic.

import { BETAS, CUMULATIVE, FACTORS, ONE, OWN } from "../slots.ts";
import { at, type Code, f32x4, i32, i32x4, v128, when } from "./instructions.ts";
import type { Func, Local } from "./module.ts";
import type { Site } from "./site.ts";
import {
  changeCount,
  goesOn,
  isRepeated,
  runningSums,
  shifted,
  type Slot,
  type Stages,
  type Turn,
} from "./slot.ts";
import { acrossLanes } from "./sums.ts";

/** Sums each slot's weights cumulatively down each lane, and returns the lanes' sums. */
function weigh(f: Func, site: Site, turns: readonly Turn[]): Local[] {
  const rows = turns.map(({ word }) =>
    f.let("i32", i32.add(i32.mul(word, i32.const(4 * site.stride)), i32.const(site.wordTopic)))
  );
  const sums = turns.map(() => f.let("v128", v128.zero));
  f.eachVector(site.stride, (vector) => {
    turns.forEach(({ slot }, n) => {
      const counts = f32x4.add(
        f32x4.convert(v128.load(vector.in(rows[n]))),
        v128.load(vector.in(slot.row(OWN))),
      );
      const weights = f32x4.mul(counts, v128.load(vector.in(slot.row(FACTORS))));
      f.add(sums[n].set(vector.isFirst ? weights : f32x4.add(sums[n], weights)));
    });
    f.add(turns.map(({ slot }, n) => v128.store(vector.in(slot.row(CUMULATIVE)), sums[n])));
  });
  return sums;
}

/** Lays the lanes end to end, and gives each the distance from its start to the drawn point. */
function aim(f: Func, sums: Local, uniform: Code): Local {
  const through = runningSums(f, sums);
  const point = f32x4.mul(uniform, v128.shuffle(through, through, 3, 3, 3, 3));
  return f.let("v128", f32x4.sub(point, f32x4.sub(through, sums)));
}

/** Counts each slot's cumulative sums below its targets, which gives the drawn topic's rank. */
function search(f: Func, site: Site, turns: readonly Turn[], targets: Local[]): Local[] {
  const below = turns.map(() => f.let("v128", v128.zero));
  f.eachVector(site.stride, (vector) => {
    f.add(turns.map(({ slot }, n) => {
      const isBelow = i32x4.gtS(targets[n], v128.load(vector.in(slot.row(CUMULATIVE))));
      return below[n].set(i32x4.sub(below[n], isBelow));
    }));
  });
  return below.map((counts) => i32x4.extract(acrossLanes(f, i32x4.add, counts), 0))
    .map((rank) => f.let("i32", i32.load16([shifted(rank, 1), site.topicOfRank])));
}

export function denseStages(f: Func, site: Site): Stages {
  const constant = (offset: number): Code => v128.load(at(site.header + offset));
  const changeFactor = (slot: Slot, topic: Local, change: typeof f32x4.add): void => {
    const factor = changeCount(f, site, slot, topic, change);
    f.add(v128.store32([shifted(topic, 2), slot.row(FACTORS)], factor));
  };
  const changeOwn = (slot: Slot, topic: Local, change: typeof f32x4.add): Code => {
    const place = [shifted(topic, 2), slot.row(OWN)] as const;
    return v128.store32(place, change(v128.load32(place), constant(ONE)));
  };
  return {
    takeOut({ slot, from }) {
      changeFactor(slot, from, f32x4.sub);
      f.add(changeOwn(slot, from, f32x4.sub));
    },
    draw(turns, uniforms) {
      const targets = weigh(f, site, turns).map((sums, n) => aim(f, sums, uniforms[n]));
      return search(f, site, turns, targets);
    },
    putIn({ slot, token, from }, to) {
      changeFactor(slot, to, f32x4.add);
      const forgetAll = f.capture(() => {
        const betas = f.let("v128", constant(BETAS));
        f.eachVector(site.stride, (vector) => f.add(v128.store(vector.in(slot.row(OWN)), betas)));
      });
      f.add(when(
        isRepeated(token),
        when(goesOn(token), changeOwn(slot, to, f32x4.add), forgetAll),
        v128.store32([shifted(from, 2), slot.row(OWN)], constant(BETAS)),
      ));
    },
  };
}
