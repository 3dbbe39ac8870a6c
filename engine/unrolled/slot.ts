// What dense and sparse CGS both do to the document in a slot.

import { FIELDS, ONE, SLOT_ROWS, STATES } from "../slots.ts";
import { at, type Code, f32x4, i32, i64x2, type Place, select, v128 } from "./instructions.ts";
import type { Func, Local } from "./module.ts";
import type { Site } from "./site.ts";

/** A slot's addresses. */
export class Slot {
  readonly #site: Site;
  readonly #index: number;

  constructor(site: Site, index: number) {
    this.#site = site;
    this.#index = index;
  }

  /** The address of one of its rows. */
  row(row: number): number {
    return this.#site.row(this.#index * SLOT_ROWS + row);
  }

  field(offset: number): Place {
    return at(this.row(FIELDS) + offset);
  }
}

/** A slot's token in hand. */
export interface Turn {
  readonly slot: Slot;
  readonly token: Local;
  readonly word: Local;
  readonly from: Local;
}

/** The stages of a step that differ between dense and sparse CGS. */
export interface Stages {
  /** Takes the token out of the document's counts. */
  takeOut(turn: Turn): void;
  /** Draws each slot's topic, given a number from 0 to 1 for each. */
  draw(turns: readonly Turn[], uniforms: readonly Code[]): Local[];
  /** Adds the token to a topic, and readies the slot for its next. */
  putIn(turn: Turn, to: Local): void;
}

export const plus = (value: Code, constant: number): Code => i32.add(value, i32.const(constant));
export const lesser = (a: Local, b: Code): Code => select(a, b, i32.ltU(a, b));
export const shifted = (value: Code, bits: number): Code => i32.shl(value, i32.const(bits));
export const isRepeated = (token: Local): Code => i32.shrU(token, i32.const(31));
export const goesOn = (token: Local): Code => i32.and(token, i32.const(0x7f000000));

/** Adds one to the document's count of a topic or takes one off. The first lane gets the factor. */
export function changeCount(
  f: Func,
  site: Site,
  slot: Slot,
  topic: Local,
  change: typeof f32x4.add,
): Local {
  const place = [shifted(topic, 4), slot.row(STATES)] as const;
  const state = f.let("v128", change(v128.load(place), v128.load(at(site.header + ONE))));
  const parts = f.let("v128", f32x4.add(state, v128.shuffle(state, state, 2, 3, 0, 1)));
  f.add(v128.store(place, state));
  return f.let("v128", f32x4.div(parts, v128.shuffle(parts, parts, 1, 0, 3, 2)));
}

/** Each lane plus the lanes before it. */
export function runningSums(f: Func, lanes: Local): Local {
  const pairs = f.let("v128", f32x4.add(lanes, i64x2.shl(lanes, i32.const(32))));
  return f.let("v128", f32x4.add(pairs, v128.shuffle(pairs, v128.zero, 4, 4, 1, 1)));
}
