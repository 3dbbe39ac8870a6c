// Sparse word counts: each word's topics that are not zero, with their counts.
//
// A list's header holds the address of its middle, and its size. The 32-bit counts go up from the
// middle and the 16-bit labels down, so that a short list lies in one or two cache lines. A label is
// topic + 1, and zeros lie beyond both ends, so that zeroed memory is an empty list. Labels fall away
// from the middle: a sorted list is the same whatever the order of the moves that made it.

import type { KernelContext } from "../context.ts";
import type { Layout } from "../layout.ts";
import { elementOf, type Index, intAt, intsAt, longAt, shortAt, shortsAt } from "../wasm/memory.ts";
import { addTo, type Cell, doWhile, forRange, variable, when } from "../wasm/statements.ts";
import { I16x8, type I32, i32, I32x4, i32x4 } from "../wasm/values.ts";
import { sumLanes } from "./draw.ts";
import { wordOf } from "./tokens.ts";

const HEADER_BYTES = 8;
export const LABEL_BYTES = 2;
export const COUNT_BYTES = 4;

/** A list's entries: one for each topic that the word can have, and room for whole vectors. */
export function listCapacity(frequency: number, topicCount: number): number {
  return 2 * Math.ceil((Math.min(frequency, topicCount) + 10) / 2);
}

/** The bytes that sparse counts need for words of these frequencies. */
export function wordListBytes(frequencies: Float64Array, topicCount: number): number {
  const entries = frequencies.reduce(
    (sum, frequency) => sum + listCapacity(frequency, topicCount),
    0,
  );
  return HEADER_BYTES * frequencies.length + (LABEL_BYTES + COUNT_BYTES) * entries;
}

/** Gives each word its place, in memory that is all zeros. */
export function placeWordLists(
  buffer: ArrayBufferLike,
  layout: Layout,
  frequencies: Float64Array,
): void {
  const headers = new Uint32Array(buffer, layout.wordLists, 2 * frequencies.length);
  let address = layout.wordLists + headers.byteLength;
  frequencies.forEach((frequency, word) => {
    const capacity = listCapacity(frequency, layout.topicCount);
    headers[2 * word] = address + LABEL_BYTES * capacity;
    address += (LABEL_BYTES + COUNT_BYTES) * capacity;
  });
}

/** Generates the address of a word's header. */
export function headerOf({ wordLists }: KernelContext, word: I32): I32 {
  return elementOf(wordLists, word, HEADER_BYTES);
}

/** Generates the reading and changing of one list. */
export class WordList {
  readonly middle: I32;
  readonly size: Cell<I32>;
  readonly #storedSize: Cell<I32>;

  constructor(header: Index) {
    const address = typeof header === "number" ? header : variable(header);
    const both = variable(longAt(address));
    this.middle = variable(both.low());
    this.size = variable(both.shr(32).low());
    this.#storedSize = intAt(address, 1);
  }

  /** The lowest address of so many labels from an index on. */
  labelsFrom(index: I32, count: number): I32 {
    return this.middle.sub(index.add(count).mul(LABEL_BYTES));
  }

  topicAt(index: I32): I32 {
    return shortAt(this.labelsFrom(index, 1)).sub(1);
  }

  countAt(index: I32): Cell<I32> {
    return intAt(this.middle, index);
  }

  forEach(write: (topic: I32, count: I32) => void): void {
    forRange(0, this.size, 1, (index) => write(this.topicAt(index), this.countAt(index)));
  }

  /** Adds tokens to a topic, or takes them away. */
  add(topic: I32, tokens: I32): void {
    const [index] = this.#find(topic, topic);
    when(
      this.topicAt(index).eq(topic),
      () => this.#change(index, tokens),
      () => this.#insert(index, topic, tokens),
    );
  }

  /** Moves one token between two topics. */
  move(from: I32, to: I32): void {
    const [fromIndex, toIndex] = this.#find(from, to);
    when(
      this.topicAt(toIndex).eq(to),
      () => addTo(this.countAt(toIndex), 1),
      () => {
        this.#insert(toIndex, to, i32(1));
        addTo(fromIndex, from.lt(to));
      },
    );
    this.#change(fromIndex, i32(-1));
  }

  /** Whether the list, in any order, has a topic. */
  has(topic: I32): I32 {
    const label = variable(topic.add(1).splat16());
    const found = variable(i32x4().as(I16x8));
    this.#forEachEightLabels((labels) => found.set(found.or(labels.eq(label))));
    return found.isAnyTrue();
  }

  /** Becomes a copy of another list. */
  copyFrom(other: WordList): void {
    forRange(0, other.size, 8, (index) => this.#copyEight(other, index, index));
    this.#resize(other.size);
  }

  /** Gives a copy one more topic, out of order and with no count. */
  append(topic: I32): void {
    shortsAt(this.labelsFrom(this.size, 8)).set(0);
    shortAt(this.labelsFrom(this.size, 1)).set(topic.add(1));
    intsAt(elementOf(this.middle, this.size, COUNT_BYTES)).set(0);
    this.#resize(this.size.add(1));
  }

  #resize(size: I32): void {
    this.size.set(size);
    this.#storedSize.set(this.size);
  }

  #forEachEightLabels(write: (labels: I16x8) => void): void {
    const at = variable(this.middle);
    const end = variable(this.labelsFrom(this.size, 0));
    doWhile(() => {
      at.set(at.sub(8 * LABEL_BYTES));
      write(variable(shortsAt(at)));
      return end.lt(at);
    });
  }

  /** Where two topics are in the list, or would be. */
  #find(...topics: [I32, I32]): Cell<I32>[] {
    const wanted = topics.map((topic) => variable(topic.add(1).splat16()));
    const before = topics.map(() => variable(i32x4().as(I16x8)));
    this.#forEachEightLabels((labels) =>
      before.forEach((count, which) => count.set(count.sub(labels.gt(wanted[which]))))
    );
    // Each 32-bit lane's two counts are summed into one half of it, so that one sum serves both topics.
    const [first, second] = before.map((count) => count.as(I32x4));
    const halves = first.add(first.shl(16)).shr(16).or(second.add(second.shr(16)).shl(16));
    const both = variable(sumLanes(halves).lane(0));
    return [variable(both.and(0xffff)), variable(both.shr(16))];
  }

  /** Copies eight entries, which may overlap their new place. */
  #copyEight(source: WordList, from: I32, to: I32): void {
    const labels = variable(shortsAt(source.labelsFrom(from, 8)));
    const counts = [0, 1].map((half) =>
      variable(intsAt(elementOf(source.middle, from, COUNT_BYTES), half))
    );
    shortsAt(this.labelsFrom(to, 8)).set(labels);
    counts.forEach((four, half) => intsAt(elementOf(this.middle, to, COUNT_BYTES), half).set(four));
  }

  #insert(index: I32, topic: I32, count: I32): void {
    const at = variable(index.add(this.size.sub(index).and(~7)));
    doWhile(() => {
      this.#copyEight(this, at, at.add(1));
      const hasMore = variable(at.ne(index));
      at.set(at.sub(8));
      return hasMore;
    });
    shortAt(this.labelsFrom(index, 1)).set(topic.add(1));
    this.countAt(index).set(count);
    this.#resize(this.size.add(1));
  }

  /** Changes a count that is there, and drops it if that makes it zero. */
  #change(index: I32, tokens: I32): void {
    const count = variable(this.countAt(index).add(tokens));
    this.countAt(index).set(count);
    when(count.eq(0), () => {
      forRange(index, this.size, 8, (at) => this.#copyEight(this, at.add(1), at));
      this.#resize(this.size.sub(1));
    });
  }
}

/**
 * Reads from the lists of some tokens or moves, so that their cache misses overlap. WebAssembly has no
 * prefetch, and the sum is stored only so that the reads are not dropped. Short loops keep more reads
 * under way at once, so the headers are first copied to `buffer`.
 */
export function prefetchLists(
  context: KernelContext,
  start: I32,
  end: I32,
  step: number,
  buffer: number,
): void {
  const last = variable(i32(buffer));
  const sum = variable(i32(0));
  forRange(start, end, step, (entry) => {
    longAt(last).set(longAt(headerOf(context, wordOf(intAt(entry)))));
    addTo(last, HEADER_BYTES);
  });
  forRange(buffer, last, HEADER_BYTES, (header) => {
    const { middle, size } = new WordList(header);
    const half = variable(size.mul(LABEL_BYTES));
    const places = [middle.sub(half), middle, middle.add(half), middle.add(half).add(half)];
    sum.set(places.reduce((total, place) => total.add(intAt(place)), sum));
  });
  intAt(buffer).set(sum);
}
