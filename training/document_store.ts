// The packed documents and their state, as the main thread sees them.

import { ALGORITHMS } from "../engine/algorithms.ts";
import { DocumentCursor, Packer } from "../engine/documents.ts";
import { Yielder } from "../internal/event_loop.ts";
import { type MemoryPlan, type Section, sectionBytes } from "../workers/memory_plan.ts";
import type { Passages } from "./passages.ts";

export class DocumentStore {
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

  /** Copies every passage from a store that has them packed already, among others. */
  copyFrom(other: DocumentStore): void {
    const { keys } = this.passages;
    const from = other.locate("text");
    const to = this.locate("text");
    let source = 0;
    for (let passage = 0; passage < keys.length; passage++) {
      while (other.passages.keys[source] !== keys[passage]) source++;
      to(passage).set(from(source));
    }
  }

  /** Writes every passage's tokens. */
  async pack(signal?: AbortSignal): Promise<void> {
    const { keys, tokensOf, frequencies } = this.passages;
    const { starts } = this.#placesOf("text");
    const text = this.plan.sections.text.offsets;
    const out = new Uint32Array(this.buffer, text[0], (text.at(-1)! - text[0]) / 4);
    const packer = new Packer(frequencies.length, true);
    const yielder = new Yielder(signal);
    for (let passage = 0; passage < keys.length; passage++) {
      const tokens = tokensOf(passage);
      packer.pack(tokens, keys[passage], out, (starts[passage] - text[0]) / 4);
      if (yielder.isDue(tokens.length)) await yielder.yieldToEventLoop();
    }
  }

  /** Where one section of each passage starts in the buffer, and its bytes. */
  #placesOf(section: Section): Record<"starts" | "sizes", Float64Array> {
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
    return { starts, sizes };
  }

  /** Gives a function that finds one section of each passage, as a view that can be written to. */
  locate(section: Section): (passage: number) => Uint8Array {
    const { starts, sizes } = this.#placesOf(section);
    return (passage) => new Uint8Array(this.buffer, starts[passage], sizes[passage]);
  }

  /** A copy of all tokens' CGS assignments, passage after passage in the order of storage. */
  copyAssignments(): Uint16Array {
    const cgs = this.plan.sections.cgs.offsets;
    return new Uint16Array(this.buffer, cgs[0], (cgs.at(-1)! - cgs[0]) / 2).slice();
  }

  /** The words of those tokens. */
  copyWords(): Uint32Array {
    const text = this.plan.sections.text.offsets;
    const words = new Uint32Array(this.passages.lengths.reduce((sum, tokens) => sum + tokens, 0));
    const document = new DocumentCursor(this.buffer);
    let filled = 0;
    for (let at = text[0]; at < text.at(-1)!; at = document.end) {
      document.open(at);
      for (let token = 0; token < document.tokens; token++) {
        words[filled++] = document.wordAt(token);
      }
    }
    return words;
  }
}
