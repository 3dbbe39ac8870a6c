// Typed operands. Each is an expression that has not run yet: it runs wherever a statement uses it,
// and again at each use. `variable` in statements.ts keeps a result.

import type { Instruction, Mnemonic } from "./instructions.ts";

/** The types of WebAssembly's locals. */
export type LocalType = "i32" | "i64" | "f32" | "f64" | "v128";

/** A class of operands. */
export type ValueClass<T extends Value = Value> = new (code: Instruction) => T;

/** Makes an instruction from typed operands. */
export function instruction(
  name: Mnemonic,
  operands: readonly Value[],
  more?: Partial<Instruction>,
): Instruction {
  return { name, operands: operands.map(({ code }) => code), ...more };
}

/** An operand of any type. `Self` is its class, which arithmetic takes and gives. */
export abstract class Value<Self = unknown> {
  /** What the names of its instructions start with. */
  abstract readonly shape: string;

  constructor(readonly code: Instruction) {}

  get localType(): LocalType {
    return this instanceof Vector ? "v128" : this.shape as LocalType;
  }

  add(other: Self | number): Self {
    return this.#arithmetic("add", other);
  }
  sub(other: Self | number): Self {
    return this.#arithmetic("sub", other);
  }
  mul(other: Self | number): Self {
    return this.#arithmetic("mul", other);
  }
  div(other: Self | number): Self {
    return this.#arithmetic("div", other);
  }

  #arithmetic(name: string, other: Self | number): Self {
    return this.binary(`${this.shape}.${name}` as Mnemonic, other as Value) as unknown as Self;
  }

  /** A number as a constant of this operand's type. Other operands pass through. */
  lift(value: this | number): this {
    return typeof value === "number" ? this.constant(value) as this : value;
  }

  /** Another operand of this one's type. */
  like(code: Instruction): this {
    return new (this.constructor as ValueClass<this>)(code);
  }

  protected constant(immediate: number): Value {
    return this.like(instruction(`${this.shape}.const` as Mnemonic, [], { immediate }));
  }

  protected unary<T extends Value>(type: ValueClass<T>, name: Mnemonic): T {
    return new type(instruction(name, [this]));
  }

  protected binary(name: Mnemonic, other: Value | number): this {
    return this.like(instruction(name, [this, this.lift(other as this)]));
  }
}

/** A 32-bit integer: a count, an address, or a condition. Comparisons take it as unsigned. */
export class I32 extends Value<I32> {
  readonly shape = "i32";

  /** Constants are gathered, so that loads and stores can take them as their offset. */
  override add(other: I32 | number): I32 {
    if (typeof other !== "number") return this.binary("i32.add", other);
    const [base, offset] = this.splitOffset();
    return base.binary("i32.add", offset + other);
  }

  /** This value as a computed part and a constant that is not negative. */
  splitOffset(): [base: I32, offset: number] {
    const { name, operands: [base, last], immediate } = this.code;
    if (name === "i32.const") return [i32(0), Number(immediate)];
    const hasOffset = name === "i32.add" && last.name === "i32.const" &&
      Number(last.immediate) >= 0;
    return hasOffset ? [new I32(base), Number(last.immediate)] : [this, 0];
  }

  override div(other: I32 | number): I32 {
    return this.binary("i32.div_u", other);
  }
  and(other: I32 | number): I32 {
    return this.binary("i32.and", other);
  }
  or(other: I32 | number): I32 {
    return this.binary("i32.or", other);
  }
  xor(other: I32 | number): I32 {
    return this.binary("i32.xor", other);
  }
  shl(bits: I32 | number): I32 {
    return this.binary("i32.shl", bits);
  }
  shr(bits: I32 | number): I32 {
    return this.binary("i32.shr_u", bits);
  }
  eq(other: I32 | number): I32 {
    return this.binary("i32.eq", other);
  }
  ne(other: I32 | number): I32 {
    return this.binary("i32.ne", other);
  }
  lt(other: I32 | number): I32 {
    return this.binary("i32.lt_u", other);
  }
  ge(other: I32 | number): I32 {
    return this.binary("i32.ge_u", other);
  }
  isNegative(): I32 {
    return this.binary("i32.lt_s", 0);
  }
  countOnes(): I32 {
    return this.unary(I32, "i32.popcnt");
  }
  trailingZeros(): I32 {
    return this.unary(I32, "i32.ctz");
  }
  toFloat(): F32 {
    return this.unary(F32, "f32.convert_i32_s");
  }
  widen(): I64 {
    return this.unary(I64, "i64.extend_i32_u");
  }
  splat(): I32x4 {
    return this.unary(I32x4, "i32x4.splat");
  }
  splat16(): I16x8 {
    return this.unary(I16x8, "i16x8.splat");
  }
}

/** A 64-bit integer. */
export class I64 extends Value<I64> {
  readonly shape = "i64";

  shl(bits: number): I64 {
    return this.binary("i64.shl", bits);
  }
  shr(bits: number): I64 {
    return this.binary("i64.shr_u", bits);
  }
  low(): I32 {
    return this.unary(I32, "i32.wrap_i64");
  }
}

/** A 32-bit float. */
export class F32 extends Value<F32> {
  readonly shape = "f32";

  ge(other: F32 | number): I32 {
    return new I32(this.binary("f32.ge", other).code);
  }
  truncate(): I32 {
    return this.unary(I32, "i32.trunc_sat_f32_s");
  }
  splat(): F32x4 {
    return this.unary(F32x4, "f32x4.splat");
  }
}

/** A 64-bit float. */
export class F64 extends Value<F64> {
  readonly shape = "f64";
}

/** 128 bits, in lanes of any type. */
export abstract class Vector<Self = unknown> extends Value<Self> {
  /** Picks four 32-bit lanes: 0 to 3 from this vector, and 4 to 7 from the other. */
  shuffle(other: Vector, ...picks: [number, number, number, number]): this {
    const lanes = picks.flatMap((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte));
    return this.like(instruction("i8x16.shuffle", [this, other], { lanes }));
  }

  and(other: Vector | number): this {
    return this.binary("v128.and", other);
  }
  or(other: Vector | number): this {
    return this.binary("v128.or", other);
  }
  xor(other: Vector): this {
    return this.binary("v128.xor", other);
  }
  isAnyTrue(): I32 {
    return this.unary(I32, "v128.any_true");
  }

  /** The same bits, taken as another type. */
  as<T extends Vector>(type: ValueClass<T>): T {
    return new type(this.code);
  }
}

/** Four 32-bit integers. A comparison gives -1 where it holds, and 0 elsewhere. */
export class I32x4 extends Vector<I32x4> {
  readonly shape = "i32x4";

  protected override constant(value: number): I32x4 {
    return i32x4(value);
  }

  max(other: I32x4 | number): I32x4 {
    return this.binary("i32x4.max_s", other);
  }
  gt(other: I32x4 | number): I32x4 {
    return this.binary("i32x4.gt_s", other);
  }
  shl(bits: number): I32x4 {
    return this.binary("i32x4.shl", i32(bits));
  }
  shr(bits: number): I32x4 {
    return this.binary("i32x4.shr_u", i32(bits));
  }
  abs(): I32x4 {
    return this.unary(I32x4, "i32x4.abs");
  }
  signBits(): I32 {
    return this.unary(I32, "i32x4.bitmask");
  }
  lane(index: number): I32 {
    return new I32(instruction("i32x4.extract_lane", [this], { lanes: [index] }));
  }
  toFloat(): F32x4 {
    return this.unary(F32x4, "f32x4.convert_i32x4_s");
  }
}

/** Eight 16-bit integers. */
export class I16x8 extends Vector<I16x8> {
  readonly shape = "i16x8";

  protected override constant(value: number): I16x8 {
    return i32(value).splat16();
  }

  eq(other: I16x8): I16x8 {
    return this.binary("i16x8.eq", other);
  }
  gt(other: I16x8): I16x8 {
    return this.binary("i16x8.gt_s", other);
  }
}

/** Four floats. */
export class F32x4 extends Vector<F32x4> {
  readonly shape = "f32x4";

  protected override constant(value: number): F32x4 {
    return f32x4(value);
  }

  ge(other: F32x4): I32x4 {
    return this.binary("f32x4.ge", other).as(I32x4);
  }
  abs(): F32x4 {
    return this.unary(F32x4, "f32x4.abs");
  }
  lane(index: number): F32 {
    return new F32(instruction("f32x4.extract_lane", [this], { lanes: [index] }));
  }
  /** Moves lanes 0 and 2 into lanes 1 and 3, and leaves zeros behind. */
  shiftPairs(): F32x4 {
    return this.binary("i64x2.shl", i32(32));
  }

  // Floats that are not negative order as their bits do, and negative ones are negative integers.
  // Integer instructions are quicker here, as they have no rules for NaN to follow.

  /** The larger in each lane, where at least one is not negative. */
  max(other: F32x4 | number): F32x4 {
    return this.binary("i32x4.max_s", other);
  }
  /** Whether each lane is above the other's, which is not negative. */
  gt(other: F32x4): I32x4 {
    return this.binary("i32x4.gt_s", other).as(I32x4);
  }
}

/** A number as an operand. Operands pass through. */
export function i32(value: I32 | number): I32 {
  return typeof value === "number"
    ? new I32(instruction("i32.const", [], { immediate: value }))
    : value;
}

export function f32(value: number): F32 {
  return new F32(instruction("f32.const", [], { immediate: value }));
}

function vectorOf({ buffer }: Int32Array | Float32Array): Instruction {
  return instruction("v128.const", [], { lanes: [...new Uint8Array(buffer)] });
}

export function i32x4(first = 0, second = first, third = first, fourth = first): I32x4 {
  return new I32x4(vectorOf(Int32Array.of(first, second, third, fourth)));
}

export function f32x4(first = 0, second = first, third = first, fourth = first): F32x4 {
  return new F32x4(vectorOf(Float32Array.of(first, second, third, fourth)));
}

/** The first value if a condition holds, and else the second, with no branch. */
export function select<T extends Value>(condition: I32, first: T, second: NoInfer<T> | number): T {
  return first.like(instruction("select", [first, first.lift(second), condition]));
}
