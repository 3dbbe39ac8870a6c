// The WebAssembly instructions that the unrolled loops use, as functions that give their bytes. They
// nest as the text format's folded expressions do. Opcodes are from the specification's binary format.

/** Bytes, nested to any depth. */
export type Code = number | readonly Code[];

/** An address: a computed part and a constant part. */
export type Place = readonly [base: Code, offset: number];

/** A number as LEB128. */
export function leb(value: number, isSigned = false): Code {
  const rest = Math.floor(value / 128), low = value - 128 * rest;
  const isLast = rest === (isSigned && low >= 64 ? -1 : 0);
  return isLast ? low : [low | 128, leb(rest, isSigned)];
}

const simd = (opcode: number): Code => [0xfd, leb(opcode)];
const op = (opcode: Code) => (...operands: Code[]): Code => [operands, opcode];
const lane =
  (opcode: number) => (vector: Code, index: number): Code => [vector, simd(opcode), index];
const load = (opcode: Code) => ([base, offset]: Place): Code => [base, opcode, 0, leb(offset)];
const store =
  (opcode: Code, ...laneIndex: number[]) => ([base, offset]: Place, value: Code): Code => [
    [base, value, opcode, 0, leb(offset), laneIndex],
  ];

export const i32 = {
  const: (value: number): Code => [0x41, leb(value | 0, true)],
  load: load(0x28),
  load16: load(0x2f),
  store: store(0x36),
  store16: store(0x3b),
  eq: op(0x46),
  ne: op(0x47),
  ltU: op(0x49),
  popcnt: op(0x69),
  add: op(0x6a),
  sub: op(0x6b),
  mul: op(0x6c),
  and: op(0x71),
  or: op(0x72),
  shl: op(0x74),
  shrU: op(0x76),
};

export const v128 = {
  load: load(simd(0x00)),
  load16x4: load(simd(0x04)),
  load32: load(simd(0x5c)),
  load32Splat: load(simd(0x09)),
  load64: load(simd(0x5d)),
  /** Loads the upper half of a vector. */
  load64High: store(simd(0x57), 1),
  store: store(simd(0x0b)),
  store32: store(simd(0x5a), 0),
  store64: store(simd(0x5b), 0),
  zero: [simd(0x0c), Array<number>(16).fill(0)] as Code,
  xor: op(simd(0x51)),
  /** Picks four 32-bit lanes: 0 to 3 from the first vector, 4 to 7 from the second. */
  shuffle: (first: Code, second: Code, ...lanes: number[]): Code => [
    [first, second, simd(0x0d), lanes.map((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte))],
  ],
};

export const i8x16 = { narrowU: op(simd(0x66)) };
export const i16x8 = { narrowS: op(simd(0x85)), extendLowU: op(simd(0x89)) };
export const i64x2 = { shl: op(simd(0xcb)) };

export const i32x4 = {
  splat: op(simd(0x11)),
  extract: lane(0x1b),
  gtS: op(simd(0x3b)),
  abs: op(simd(0xa0)),
  bitmask: op(simd(0xa4)),
  extendLowU: op(simd(0xa9)),
  shl: op(simd(0xab)),
  shrU: op(simd(0xad)),
  add: op(simd(0xae)),
  sub: op(simd(0xb1)),
  mul: op(simd(0xb5)),
  maxS: op(simd(0xb8)),
};

export const f32x4 = {
  splat: op(simd(0x13)),
  extract: lane(0x1f),
  ge: op(simd(0x46)),
  add: op(simd(0xe4)),
  sub: op(simd(0xe5)),
  mul: op(simd(0xe6)),
  div: op(simd(0xe7)),
  convert: op(simd(0xfa)),
};

/** A constant address. The engine checks the bounds of any other at every access. */
export function at(address: number): Place {
  return [i32.const(0), address];
}

/** The first value if a condition holds, and else the second, with no branch. */
export const select = op(0x1b);

/** Runs one of two lists of instructions. */
export function when(condition: Code, then: Code, otherwise: Code = []): Code {
  return [condition, 0x04, 0x40, then, 0x05, otherwise, 0x0b];
}

/** Runs a body, and again for as long as a condition holds. */
export function doWhile(body: Code, condition: Code): Code {
  return [0x03, 0x40, body, condition, 0x0d, 0, 0x0b];
}
