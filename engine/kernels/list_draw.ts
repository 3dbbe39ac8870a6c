// A draw from a word's list, or from beta's part beyond it.
//
// The processor cannot foresee where a list ends. So the code for the first entries is nested, each
// four inside the last, and they are searched on the way back out with no second such branch.

import { elementOf, floatsAt, intsAt, loadLane, longAt, twoFloatsAt } from "../wasm/memory.ts";
import { addTo, doWhile, variable, when } from "../wasm/statements.ts";
import { type F32x4, f32x4, type I32, i32, i32x4 } from "../wasm/values.ts";
import { aim, indexDrawn } from "./draw.ts";
import { COUNT_BYTES, LABEL_BYTES, type WordList } from "./word_lists.ts";

/** The entries that are nested. A loop takes the rest, eight at a time. */
const NESTED = 32;

/** The bytes of a topic's cell: its factor, then the document's own change to the word's count. */
export const CELL_BYTES = 8;

/** What a draw works with. */
export interface ListDraw {
  readonly list: WordList;
  /** The cells, by label. */
  readonly cells: number;
  /** A row for the cumulative sums of a long list. */
  readonly cumulative: number;
  /** The weight of beta's part. */
  readonly betaWeight: F32x4;
  readonly uniform: F32x4;
  /** Finds the topic, given how far into beta's part the point lies. */
  drawFromBeta(distance: F32x4): I32;
}

/** The weights of four entries, given the addresses of their lowest label and of their first count. */
function weighFour(cells: number, labelsAt: I32, countsAt: I32): F32x4 {
  const labels = variable(longAt(labelsAt));
  const [fourth, third, second, first] = [0, 16, 32, 48].map((bits) =>
    elementOf(cells, labels.shr(bits).low().and(0xffff), CELL_BYTES)
  );
  const low = variable(loadLane(twoFloatsAt(first), second, 1, CELL_BYTES));
  const high = variable(loadLane(twoFloatsAt(third), fourth, 1, CELL_BYTES));
  return intsAt(countsAt).toFloat().add(low.shuffle(high, 1, 3, 5, 7)).mul(
    low.shuffle(high, 0, 2, 4, 6),
  );
}

/** Generates the draw of a token's topic. */
export function drawFromList(
  { list, cells, cumulative, betaWeight, uniform, drawFromBeta }: ListDraw,
): I32 {
  const { middle, size } = list;
  const labels = variable(middle.sub(LABEL_BYTES * NESTED));
  const share = variable(uniform);
  const extra = variable(betaWeight);
  const lane = variable(i32(0));
  const weighed = variable(i32(0));
  const topic = variable(i32(0));
  const targets = variable(f32x4());
  const beyond = variable(f32x4());
  const below = variable(i32x4());

  const takeAim = (sums: F32x4, entries: I32 | number): void => {
    const point = aim(sums, share, extra);
    lane.set(point.lane);
    targets.set(point.targets);
    beyond.set(point.beyond);
    weighed.set(entries);
  };
  const count = (sums: F32x4): void => below.set(below.sub(targets.gt(sums)));

  const loop = (before: F32x4): void => {
    const sums = variable(before);
    const index = variable(i32(0));
    const stored = elementOf(cumulative, index, 4);
    const forEachEight = (write: (half: number) => void): void => {
      index.set(NESTED);
      doWhile(() => {
        [0, 1].forEach(write);
        addTo(index, 8);
        return index.lt(size);
      });
    };
    forEachEight((half) => {
      labels.set(labels.sub(4 * LABEL_BYTES));
      addTo(sums, weighFour(cells, labels, elementOf(middle, index.add(4 * half), COUNT_BYTES)));
      floatsAt(stored, half).set(sums);
    });
    takeAim(sums, index);
    forEachEight((half) => count(floatsAt(stored, half)));
  };
  const nest = (first: number, before?: F32x4): void => {
    const next = first + 4;
    const weights = weighFour(
      cells,
      labels.add(LABEL_BYTES * (NESTED - next)),
      middle.add(COUNT_BYTES * first),
    );
    const sums = variable(before ? before.add(weights) : weights);
    when(
      i32(next).lt(size),
      () => next < NESTED ? nest(next, sums) : loop(sums),
      () => takeAim(sums, next),
    );
    count(sums);
  };
  nest(0);

  when(
    lane.eq(4),
    () => topic.set(drawFromBeta(beyond)),
    () => topic.set(list.topicAt(indexDrawn(below, lane, weighed, size.sub(1)))),
  );
  return topic;
}
