import { mix } from "../../internal/random.ts";
import { detached } from "../../internal/strings.ts";
import type { Records } from "../readers/record.ts";
import { startOf } from "./openings.ts";

/** The languages are told from this many documents. */
const SIZE = 400;
/** A first guess at the languages takes this many characters, and at least `perDocument` of each. */
const HEAD = { length: 8_000_000, perDocument: 400 };

/** An even sample of any number of texts: those whose places have the lowest hashes. */
export class TextSample {
  /** The sample of the first texts, once enough have come for a first guess. */
  head?: string[];
  #headLeft = HEAD.length;
  #kept: { place: number; text: string }[] = [];
  #count = 0;
  #highestHash = Infinity;

  /** Passes records on, and samples their texts. */
  async *from(input: Records): Records {
    for await (const records of input) {
      for (const { text } of records) this.#add(text);
      yield records;
    }
  }

  #add(text: string): void {
    if (text !== "") this.#offer(text);
    this.#headLeft -= Math.max(text.length, HEAD.perDocument);
    if (this.#headLeft <= 0) this.head ??= this.texts();
  }

  #offer(text: string): void {
    const place = this.#count++;
    if (mix(place) > this.#highestHash) return;
    if (this.#kept.push({ place, text: detached(startOf(text)) }) < 2 * SIZE) return;
    this.#kept = this.#lowest();
    this.#highestHash = mix(this.#kept[SIZE - 1].place);
  }

  /** The starts of the sampled texts, in their order. */
  texts(): string[] {
    return this.#lowest().sort((a, b) => a.place - b.place).map(({ text }) => text);
  }

  #lowest(): { place: number; text: string }[] {
    return this.#kept.toSorted((a, b) => mix(a.place) - mix(b.place)).slice(0, SIZE);
  }
}
