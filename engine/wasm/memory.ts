// Typed places in memory. The engine checks the bounds of every access whose address is computed, but
// not of one whose address is a constant. So the kernels keep their scratch rows at constant
// addresses, and unroll their loops over them.

import type { Instruction, Mnemonic } from "./instructions.ts";
import { type Cell, emit, forRange } from "./statements.ts";
import {
  F32,
  F32x4,
  F64,
  I16x8,
  I32,
  i32,
  I32x4,
  I64,
  instruction,
  type Value,
  type ValueClass,
} from "./values.ts";

/** An address, an index or an offset: a constant, or computed. */
export type Index = I32 | number;

/** The address of an array's element. */
export function elementOf(array: Index, index: Index, bytes: number): I32 {
  if (typeof index === "number") return i32(array).add(index * bytes);
  const [variablePart, constantPart] = index.splitOffset();
  const offset = variablePart.mul(bytes);
  if (typeof array === "number") return offset.add(array + constantPart * bytes);
  const [base, start] = array.splitOffset();
  return base.add(offset).add(start + constantPart * bytes);
}

/**
 * The engine works out a limit for each distinct offset of a computed address. A small offset is a step
 * along a row, and rows share those. A large one is an array's address, and is better added.
 */
const MAX_OFFSET = 1200;

function access(name: Mnemonic, address: I32, value?: Value, lane?: number): Instruction {
  const [variablePart, offset] = address.splitOffset();
  const isAdded = offset > MAX_OFFSET && variablePart.code.name !== "i32.const";
  const [base, immediate] = isAdded ? [address, 0] : [variablePart, offset];
  return instruction(name, value ? [base, value] : [base], {
    immediate,
    lanes: lane === undefined ? undefined : [lane],
  });
}

/** Gives the cell of an element, by its array's address and its index. */
export type Accessor<T extends Value> = (array: Index, index?: Index) => Cell<T>;

function accessor<T extends Value>(
  type: ValueClass<T>,
  bytes: number,
  load: Mnemonic,
  store: Mnemonic,
): Accessor<T> {
  return (array, index = 0) => {
    const address = elementOf(array, index, bytes);
    const cell = new type(access(load, address));
    const lane = store.endsWith("_lane") ? 0 : undefined;
    return Object.assign(cell, {
      set: (value: T | number) => emit(access(store, address, cell.lift(value), lane)),
    });
  };
}

export const byteAt = accessor(I32, 1, "i32.load8_u", "i32.store8");
export const shortAt = accessor(I32, 2, "i32.load16_u", "i32.store16");
export const intAt = accessor(I32, 4, "i32.load", "i32.store");
export const longAt = accessor(I64, 8, "i64.load", "i64.store");
export const floatAt = accessor(F32, 4, "f32.load", "f32.store");
export const doubleAt = accessor(F64, 8, "f64.load", "f64.store");
export const shortsAt = accessor(I16x8, 16, "v128.load", "v128.store");
export const intsAt = accessor(I32x4, 16, "v128.load", "v128.store");
export const floatsAt = accessor(F32x4, 16, "v128.load", "v128.store");
/** One float, or two, as the first lanes of a vector whose other lanes load as zero. */
export const oneFloatAt = accessor(F32x4, 4, "v128.load32_zero", "v128.store32_lane");
export const twoFloatsAt = accessor(F32x4, 8, "v128.load64_zero", "v128.store64_lane");
/** One float in every lane. */
export const splatAt = accessor(F32x4, 4, "v128.load32_splat", "v128.store32_lane");

/** A vector with one of its 32-bit or 64-bit lanes loaded. */
export function loadLane(vector: F32x4, address: Index, lane: number, bytes: 4 | 8 = 4): F32x4 {
  return new F32x4(
    access(bytes === 4 ? "v128.load32_lane" : "v128.load64_lane", i32(address), vector, lane),
  );
}

/** Four small integers of one or two bytes each. Those of two bytes are signed. */
export function smallIntsAt(bytes: 1 | 2, array: Index, index: Index): Cell<I32x4> {
  const address = elementOf(array, index, 4 * bytes);
  const apply = (name: Mnemonic, ...operands: Value[]): I32x4 =>
    new I32x4(instruction(name, operands));
  const cell = bytes === 2
    ? new I32x4(access("v128.load16x4_s", address))
    : apply("i32x4.extend_low_i16x8_u", apply("i16x8.extend_low_i8x16_u", oneFloatAt(address)));
  const set = (value: I32x4 | number): void => {
    const shorts = apply("i16x8.narrow_i32x4_s", cell.lift(value), cell.lift(value));
    if (bytes === 2) twoFloatsAt(address).set(shorts.as(F32x4));
    else oneFloatAt(address).set(apply("i8x16.narrow_i16x8_u", shorts, shorts).as(F32x4));
  };
  return Object.assign(cell, { set });
}

/** Longer rows would outgrow the processor's cache of instructions if they were unrolled. */
const MAX_UNROLLED_VECTORS = 72;

const VECTORS_PER_LOOP = 4;

/** Writes a block for each vector of a row of so many numbers: unrolled, or else as a loop. */
export function forEachVector(length: number, write: (vector: Index) => void): void {
  const count = length / 4;
  const looped = count > MAX_UNROLLED_VECTORS ? count - count % VECTORS_PER_LOOP : 0;
  if (looped > 0) {
    forRange(0, looped, VECTORS_PER_LOOP, (first) => {
      for (let next = 0; next < VECTORS_PER_LOOP; next++) write(first.add(next));
    });
  }
  for (let vector = looped; vector < count; vector++) write(vector);
}
