import { grown } from "../storage/block.ts";

const HEADER = 4;

/** Adds a code unit to a form's hash, which starts at 0. */
export function hashStep(hash: number, unit: number): number {
  return Math.imul(hash ^ unit, 0x01000193) + 0x3779b9 | 0;
}

/**
 * Numbers the distinct forms of a text from 0. Unlike a `Map`, it finds a form from its place in
 * the text, so that no string is made for a token.
 */
export class FormTable {
  /** Every form, by its number. */
  readonly forms: string[] = [];
  /** Where each form starts in the pool, by open addressing. 0 marks a free slot. */
  #slots = new Uint32Array(1 << 10);
  #shift = 22;
  /** For each form, its number and its length in two units each, then its code units. */
  #pool = new Uint16Array(1 << 12);
  #used = 1;

  /** The number of a whole string. */
  numberOf(form: string): number {
    return this.numberAt(form, 0, form.length, hashOf(form, 0, form.length), 0);
  }

  /**
   * The number of the form from `start` to `end`. `fold` is ORed into each code unit, and the hash
   * is of the folded units: 32 puts ASCII letters in lower case.
   */
  numberAt(text: string, start: number, end: number, hash: number, fold: number): number {
    const slots = this.#slots;
    const pool = this.#pool;
    const length = end - start;
    let slot = Math.imul(hash, 0x9e3779b1) >>> this.#shift;
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const at = slots[slot];
      if ((pool[at + 2] | pool[at + 3] << 16) !== length) continue;
      let index = start;
      const shift = at + HEADER - start;
      while (index < end && pool[shift + index] === (text.charCodeAt(index) | fold)) index++;
      if (index === end) return pool[at] | pool[at + 1] << 16;
    }
    return this.#add(text, start, length, slot, fold);
  }

  #add(text: string, start: number, length: number, slot: number, fold: number): number {
    const at = this.#used;
    const number = this.forms.length;
    this.#used += HEADER + length;
    if (this.#used > this.#pool.length) this.#pool = grown(this.#pool, 2 * this.#used);
    const pool = this.#pool;
    pool[at] = number;
    pool[at + 1] = number >>> 16;
    pool[at + 2] = length;
    pool[at + 3] = length >>> 16;
    for (let index = 0; index < length; index++) {
      pool[at + HEADER + index] = text.charCodeAt(start + index) | fold;
    }
    // A slice of the text would keep all of the text alive.
    let form = "";
    for (let from = at + HEADER; from < this.#used; from += 4096) {
      const units = pool.subarray(from, Math.min(from + 4096, this.#used));
      form += Reflect.apply(String.fromCharCode, null, units);
    }
    this.forms.push(form);
    this.#slots[slot] = at;
    if (2 * this.forms.length > this.#slots.length) this.#grow();
    return number;
  }

  #grow(): void {
    const slots = new Uint32Array(2 * this.#slots.length);
    this.#slots = slots;
    this.#shift--;
    let at = 1;
    for (const form of this.forms) {
      let slot = Math.imul(hashOf(form, 0, form.length), 0x9e3779b1) >>> this.#shift;
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = at;
      at += HEADER + form.length;
    }
  }
}

/** The hash of a part of a text, with `fold` ORed into each code unit. */
export function hashOf(text: string, start: number, end: number, fold = 0): number {
  let hash = 0;
  for (let index = start; index < end; index++) {
    hash = hashStep(hash, text.charCodeAt(index) | fold);
  }
  return hash;
}
