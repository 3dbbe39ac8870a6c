// The tables that the kernels only read.

import { DITHER_STARTS, type Layout, STICK_LENGTHS } from "./layout.ts";

const LIST_HEADER = 8;

/** A list's entries: one for each topic that the word can have, and room for whole vectors. */
function listCapacity(frequency: number, topicCount: number): number {
  return 2 * Math.ceil((Math.min(frequency, topicCount) + 10) / 2);
}

/** The bytes that sparse counts need for words of these frequencies. */
export function wordListBytes(frequencies: Float64Array, topicCount: number): number {
  return frequencies.reduce(
    (sum, frequency) => sum + LIST_HEADER + 6 * listCapacity(frequency, topicCount),
    0,
  );
}

/** Fills every table of a training layout. */
export function fillTables(
  buffer: ArrayBufferLike,
  layout: Layout,
  frequencies: Float64Array,
): void {
  fillTopicOfRank(buffer, layout);
  if (layout.listBytes) fillListHeaders(buffer, layout, frequencies);
  if (layout.responsibilityBytes) fillFixedPoint(buffer, layout, frequencies);
}

/** Lane by lane, the topic of each vector. Padding, which rounding can hit, gives a real topic. */
function fillTopicOfRank(buffer: ArrayBufferLike, { shared, stride, topicCount }: Layout): void {
  const vectors = stride / 4;
  const table = new Uint16Array(buffer, shared.topicOfRank, stride + 1);
  for (let rank = 0; rank <= stride; rank++) {
    const topic = 4 * (rank % vectors) + Math.floor(rank / vectors);
    table[rank] = rank < stride && topic < topicCount ? topic : table[rank - 1];
  }
}

function fillListHeaders(buffer: ArrayBufferLike, layout: Layout, frequencies: Float64Array): void {
  const headers = new Uint32Array(buffer, layout.shared.wordLists, 2 * frequencies.length);
  let address = layout.shared.wordLists + headers.byteLength;
  frequencies.forEach((frequency, word) => {
    const capacity = listCapacity(frequency, layout.topicCount);
    headers[2 * word] = address + 2 * capacity;
    address += 6 * capacity;
  });
}

function fillFixedPoint(buffer: ArrayBufferLike, layout: Layout, frequencies: Float64Array): void {
  const { shared, stride } = layout;
  const finest = layout.responsibilityBytes === 2 ? 1 << 14 : 1 << 7;
  const units = new Float32Array(buffer, shared.wordUnits, frequencies.length);
  frequencies.forEach((frequency, word) => {
    // A frequent word gets a coarser unit, so that its counts fit 31 bits.
    let unit = finest;
    while (unit > 1 && frequency * (unit + 1) >= 2 ** 31) unit /= 2;
    units[word] = unit;
  });
  // Steps of the golden ratio spread any stretch of the table evenly from 0 to 1. The kernels' sum
  // is rounded to 1/256, so the fractions are multiples of that.
  const dither = new Float32Array(buffer, shared.dither, DITHER_STARTS + stride);
  for (let index = 0; index < dither.length; index++) {
    dither[index] = 32768 + (Math.imul(index, 0x9e3779b9) >>> 24) / 256;
  }
}

/** Fills in the quantiles of Beta(1, concentration), from which CVB0's starts break sticks. */
export function fillStickLengths(
  buffer: ArrayBufferLike,
  layout: Layout,
  concentration: number,
): void {
  const table = new Float32Array(buffer, layout.shared.stickLengths, STICK_LENGTHS);
  for (let index = 0; index < STICK_LENGTHS; index++) {
    table[index] = -Math.expm1(Math.log((index + 0.5) / STICK_LENGTHS) / concentration);
  }
}
