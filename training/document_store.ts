// The packed documents and their state, as the main thread sees them.

import { ALGORITHMS } from "../engine/algorithms.ts";
import { HEADER, Packer, WORD_MASK } from "../engine/documents.ts";
import { Yielder } from "../internal/event_loop.ts";
import type { WorkOptions } from "../internal/options/work.ts";
import { type MemoryPlan, type Section, sectionBytes } from "../workers/memory_plan.ts";
import type { Passages } from "./passages.ts";
import { type Range, sharedArray, shareOut } from "./ranges.ts";

/** Packs some batches in place, whose documents hold their keys, lengths and plain tokens. */
export function packBatches(
  [first, end]: Range,
  { cells, offsets, words }: { cells: Uint32Array; offsets: Float64Array; words: number },
): void {
  const packer = new Packer(words, true);
  for (let at = offsets[first] / 4; at < offsets[end] / 4;) {
    const next = at + HEADER.length + cells[at + HEADER.tokens];
    packer.pack(cells.subarray(at + HEADER.length, next), cells[at + HEADER.key], cells, at);
    at = next;
  }
}

/** Copies some packed documents, given the index of each in both stores. */
export function copyCells(
  [first, end]: Range,
  { source, from, target, to }: Record<"source" | "from" | "target" | "to", Uint32Array>,
): void {
  for (let passage = first; passage < end; passage++) {
    const start = from[passage];
    const at = to[passage];
    const length = HEADER.length + source[start + HEADER.tokens];
    for (let cell = 0; cell < length; cell++) target[at + cell] = source[start + cell];
  }
}

export class DocumentStore {
  /** Where each passage's text starts, in 32-bit cells. */
  #starts!: Uint32Array;

  /**
   * @param order The passages in the order in which they are stored.
   * @param buffer The kernels' memory, or the store outside it.
   */
  constructor(
    readonly passages: Passages,
    readonly order: Uint32Array,
    readonly plan: MemoryPlan,
    readonly buffer: ArrayBufferLike,
  ) {}

  /** Copies every passage from a store that has them packed already, perhaps among others. */
  async copyFrom(other: DocumentStore, work: WorkOptions): Promise<void> {
    const { keys, total } = this.passages;
    const isTwin = other.plan === this.plan;
    const to = isTwin ? other.#starts : this.#placeText();
    const from = isTwin ? to : sharedArray(Uint32Array, keys.length);
    const otherKeys = other.passages.keys;
    let passage = 0;
    for (let source = 0; !isTwin && passage < keys.length; source++) {
      if (otherKeys[source] === keys[passage]) from[passage++] = other.#starts[source];
    }
    this.#starts = to;
    const common = { source: other.#cells, from, target: this.#cells, to };
    await shareOut(copyCells, common, { count: keys.length, nanoseconds: 10 * total.tokens }, work);
  }

  /** Writes every passage's tokens. */
  async pack(work: WorkOptions): Promise<void> {
    const { keys, tokensOf, frequencies, total } = this.passages;
    const cells = this.#cells;
    const starts = this.#placeText();
    const yielder = new Yielder(work.signal);
    for (let passage = 0; passage < keys.length; passage++) {
      const tokens = tokensOf(passage);
      const at = starts[passage];
      cells[at + HEADER.key] = keys[passage];
      cells[at + HEADER.tokens] = tokens.length;
      cells.set(tokens, at + HEADER.length);
      if (yielder.isDue(tokens.length)) await yielder.yieldToEventLoop();
    }
    this.#starts = starts;
    const { offsets } = this.plan.sections.text;
    const loop = { count: offsets.length - 1, nanoseconds: 20 * total.tokens };
    await shareOut(packBatches, { cells, offsets, words: frequencies.length }, loop, work);
  }

  get #cells(): Uint32Array {
    return new Uint32Array(this.buffer);
  }

  #placeText(): Uint32Array {
    const { order, passages: { lengths } } = this;
    const starts = sharedArray(Uint32Array, order.length);
    let at = this.plan.sections.text.offsets[0] / 4;
    for (let index = 0; index < order.length; index++) {
      starts[order[index]] = at;
      at += HEADER.length + lengths[order[index]];
    }
    return starts;
  }

  /** Gives a function that finds one section of each passage, as a view that can be written to. */
  locate(section: Section): (passage: number) => Uint8Array {
    const { passages: { lengths, pairs }, plan } = this;
    const sizeOf = sectionBytes(section);
    const starts = new Float64Array(lengths.length);
    const sizes = starts.slice();
    let [address] = plan.sections[section === "text" ? section : ALGORITHMS[section].state].offsets;
    for (const passage of this.order) {
      starts[passage] = address;
      sizes[passage] = sizeOf(lengths[passage], pairs[passage], plan.layout);
      address += sizes[passage];
    }
    return (passage) => new Uint8Array(this.buffer, starts[passage], sizes[passage]);
  }

  /** All tokens' CGS assignments, passage after passage in the order of storage. */
  get assignments(): Uint16Array {
    const cgs = this.plan.sections.cgs.offsets;
    return new Uint16Array(this.buffer, cgs[0], (cgs.at(-1)! - cgs[0]) / 2);
  }

  /** The words of those tokens, and where each passage's start. */
  copyWords(): Record<"words" | "firstTokens", Uint32Array> {
    const { order, passages: { lengths } } = this;
    const firstTokens = sharedArray(Uint32Array, order.length + 1);
    for (let index = 0; index < order.length; index++) {
      firstTokens[index + 1] = firstTokens[index] + lengths[order[index]];
    }
    const words = sharedArray(Uint32Array, firstTokens.at(-1)!);
    const cells = this.#cells;
    let at = this.plan.sections.text.offsets[0] / 4;
    for (let index = 0; index < order.length; index++) {
      at += HEADER.length;
      for (let token = firstTokens[index]; token < firstTokens[index + 1]; token++) {
        words[token] = cells[at++] & WORD_MASK;
      }
    }
    return { words, firstTokens };
  }
}
