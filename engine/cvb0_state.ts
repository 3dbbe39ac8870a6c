// What CVB0 keeps of a document: a float count and a 16-bit number for each active topic, a byte for
// each pair that says how many sweeps it may rest, and each pair's responsibility.
//
// It starts as zeros, as the memory does.
//
// A responsibility is in fixed point: whole levels, so many of which make a token. A word's counts are
// exact sums of these integers, so they never drift, and add up alike in any order.

import { type ActiveRule, widthFor } from "./active_topics.ts";
import type { Layout } from "./layout.ts";

/** The most units of a word's counts that make a token. */
const FINEST_UNIT = 2 ** 14;

/** How the state of documents with so many active topics is laid out. */
export type StateFormat = ReturnType<typeof stateFormat>;

/** Where only some topics are active, coarse levels keep most of them from changing in a sweep. */
export function stateFormat(width: number, stride: number) {
  const isFine = width === stride;
  return {
    width,
    /** The offsets of the topics' numbers and of the rests. */
    topics: 4 * width,
    rests: 6 * width,
    /** The bytes of one level, and the most levels that make a token. */
    levelBytes: isFine ? 2 : 1,
    maxLevels: isFine ? FINEST_UNIT : 128,
  } as const;
}

/** The offset of the first responsibility. */
export function responsibilitiesAt({ rests }: StateFormat, pairs: number): number {
  return rests + 4 * Math.ceil(pairs / 4);
}

/** The bytes of the state of a document with so many pairs. */
export function cvb0StateBytes(pairs: number, rule: ActiveRule): number {
  const format = stateFormat(widthFor(pairs, rule), rule.stride);
  return responsibilitiesAt(format, pairs) + pairs * format.width * format.levelBytes;
}

/** Chooses each word's unit. A frequent word gets a coarser one, so that its counts fit 31 bits. */
export function fillWordUnits(
  buffer: ArrayBufferLike,
  layout: Layout,
  frequencies: Float64Array,
): void {
  const units = new Float32Array(buffer, layout.wordUnits, frequencies.length);
  frequencies.forEach((frequency, word) => {
    let unit = FINEST_UNIT;
    while (unit > 1 && frequency * (unit + 1) >= 2 ** 30) unit /= 2;
    units[word] = unit;
  });
}
