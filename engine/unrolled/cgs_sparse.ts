// Sparse CGS, for many topics. The weight in assembly/weights.ts is split in two:
//
//   factor[k] * wordTopic[w, k]  +  factor[k] * beta
//
// The first part needs only the topics in the word's list. The second is kept as running sums, and is
// searched only when a draw lands in it. The draw is as exact as the dense one.
//
// Beside each factor lies the document's own change to the word's count, so one load gets both.

import {
  BLOCKS,
  CELLS,
  COPY_HEADER,
  FACTOR_SUM,
  FIELDS,
  HAS_COPY,
  ONE,
  RUN,
  RUN_LENGTH,
} from "../slots.ts";
import { at, type Code, f32x4, i32, type Place, select, v128, when } from "./instructions.ts";
import { drawFromList } from "./list_draw.ts";
import { call, type Func, type Local } from "./module.ts";
import type { Site } from "./site.ts";
import {
  changeCount,
  goesOn,
  isRepeated,
  lesser,
  plus,
  shifted,
  type Slot,
  type Stages,
  type Turn,
} from "./slot.ts";

function cellOf(slot: Slot, topic: Local): Place {
  return [shifted(topic, 3), slot.row(CELLS) + 8];
}

/** The header of the word's list, or of the copy that a run has made. */
function headerOf(site: Site, { slot, word }: Turn): Code {
  const copy = i32.const(slot.row(FIELDS) + COPY_HEADER);
  return select(copy, plus(shifted(word, 3), site.wordLists), i32.load(slot.field(HAS_COPY)));
}

export function sparseStages(f: Func, site: Site): Stages {
  const one = v128.load(at(site.header + ONE));
  const addTo = (place: Place, change: Local): Code =>
    v128.store32(place, f32x4.add(v128.load32(place), change));
  /** Changes a topic's count and factor, and gives the cell as it was. */
  const change = (slot: Slot, topic: Local, by: typeof f32x4.add): [Local, Local] => {
    const factor = changeCount(f, site, slot, topic, by);
    const old = f.let("v128", v128.load64(cellOf(slot, topic)));
    const gain = f.let("v128", f32x4.sub(factor, old));
    const block = shifted(i32.shrU(topic, i32.const(site.blockBits)), 2);
    f.add(addTo([block, slot.row(BLOCKS)], gain), addTo(slot.field(FACTOR_SUM), gain));
    return [factor, old];
  };
  // A cell is always stored whole, as a load that spans two stores has to wait for both.
  const storeCell = (slot: Slot, topic: Local, factor: Local, own: Code): Code =>
    v128.store64(cellOf(slot, topic), v128.shuffle(factor, own, 0, 5, 2, 3));

  return {
    takeOut({ slot, from }) {
      const [factor, old] = change(slot, from, f32x4.sub);
      f.add(storeCell(slot, from, factor, f32x4.sub(old, one)));
    },
    draw: (turns, uniforms) =>
      turns.map((turn, n) =>
        drawFromList(f, site, turn, f.let("i32", headerOf(site, turn)), uniforms[n])
      ),
    putIn({ slot, token, from }, to) {
      const [factor, old] = change(slot, to, f32x4.add);
      const inRun = f.capture(() => {
        const length = f.let("i32", i32.load(slot.field(RUN_LENGTH)));
        const place = [shifted(lesser(length, i32.const(site.stride)), 2), slot.row(RUN)] as const;
        f.add(
          storeCell(slot, to, factor, f32x4.add(old, one)),
          i32.store(place, i32.or(from, shifted(to, 16))),
          i32.store(slot.field(RUN_LENGTH), plus(length, 1)),
          when(goesOn(token), [], call("endRun")),
        );
      });
      f.add(when(isRepeated(token), inRun, [
        storeCell(slot, to, factor, old),
        v128.store64(cellOf(slot, from), v128.load32(cellOf(slot, from))),
      ]));
    },
  };
}
