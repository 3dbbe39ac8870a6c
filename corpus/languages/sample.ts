import { mix } from "../../internal/random.ts";
import { startOf } from "./detect.ts";

/** The languages are told from this many documents. */
const SIZE = 400;

/** An even sample of any number of texts: those whose places have the lowest hashes. */
export class TextSample {
  #kept: { place: number; text: string }[] = [];
  #count = 0;
  #highestHash = Infinity;

  /** Offers the next text. */
  add(text: string): void {
    if (text === "") return;
    const place = this.#count++;
    if (mix(place) > this.#highestHash) return;
    // A slice would keep all of its text alive.
    if (this.#kept.push({ place, text: structuredClone(startOf(text)) }) < 2 * SIZE) return;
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
