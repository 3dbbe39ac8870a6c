// The WebAssembly instructions that the kernels use, as a tree that can be encoded or printed. Names
// and opcodes are those of the WebAssembly specification.

// Of two bytes, the first is a prefix, and the second is a number that is encoded in LEB128.
// deno-fmt-ignore
const OPCODES = {
  "loop": 0x03, "if": 0x04, "br_if": 0x0d, "call": 0x10, "select": 0x1b,
  "local.get": 0x20, "local.set": 0x21,

  "i32.load": 0x28, "i64.load": 0x29, "f32.load": 0x2a, "f64.load": 0x2b,
  "i32.load8_u": 0x2d,
  "i32.load16_u": 0x2f, "i32.store": 0x36, "i64.store": 0x37, "f32.store": 0x38,
  "f64.store": 0x39, "i32.store8": 0x3a, "i32.store16": 0x3b,

  "i32.const": 0x41, "i32.eq": 0x46, "i32.ne": 0x47, "i32.lt_s": 0x48, "i32.lt_u": 0x49,
  "i32.ge_u": 0x4f, "i32.ctz": 0x68, "i32.popcnt": 0x69, "i32.add": 0x6a, "i32.sub": 0x6b,
  "i32.mul": 0x6c, "i32.div_u": 0x6e, "i32.and": 0x71, "i32.or": 0x72, "i32.xor": 0x73,
  "i32.shl": 0x74, "i32.shr_u": 0x76, "i32.wrap_i64": 0xa7,

  "i64.const": 0x42, "i64.add": 0x7c, "i64.shl": 0x86,
  "i64.shr_u": 0x88, "i64.extend_i32_u": 0xad,

  "f32.const": 0x43, "f32.ge": 0x60, "f32.add": 0x92, "f32.sub": 0x93,
  "f32.mul": 0x94, "f32.div": 0x95, "f32.convert_i32_s": 0xb2,
  "i32.trunc_sat_f32_s": 0xfc00, "f64.const": 0x44, "f64.add": 0xa0,

  "v128.load": 0xfd00, "v128.load16x4_s": 0xfd03,
  "v128.load32_splat": 0xfd09, "v128.store": 0xfd0b, "v128.const": 0xfd0c,
  "v128.and": 0xfd4e, "v128.or": 0xfd50, "v128.xor": 0xfd51,
  "v128.any_true": 0xfd53,
  "v128.load32_lane": 0xfd56, "v128.load64_lane": 0xfd57, "v128.store32_lane": 0xfd5a,
  "v128.store64_lane": 0xfd5b, "v128.load32_zero": 0xfd5c, "v128.load64_zero": 0xfd5d,

  "i8x16.shuffle": 0xfd0d, "i8x16.narrow_i16x8_u": 0xfd66,
  "i16x8.splat": 0xfd10, "i16x8.eq": 0xfd2d, "i16x8.gt_s": 0xfd31,
  "i16x8.narrow_i32x4_s": 0xfd85, "i16x8.extend_low_i8x16_u": 0xfd89,
  "i16x8.add": 0xfd8e, "i16x8.sub": 0xfd91, "i64x2.shl": 0xfdcb,

  "i32x4.splat": 0xfd11, "i32x4.extract_lane": 0xfd1b,
  "i32x4.gt_s": 0xfd3b, "i32x4.abs": 0xfda0, "i32x4.bitmask": 0xfda4,
  "i32x4.extend_low_i16x8_u": 0xfda9, "i32x4.shl": 0xfdab, "i32x4.shr_u": 0xfdad,
  "i32x4.add": 0xfdae, "i32x4.sub": 0xfdb1, "i32x4.mul": 0xfdb5,
  "i32x4.max_s": 0xfdb8,

  "f32x4.splat": 0xfd13, "f32x4.extract_lane": 0xfd1f, "f32x4.ge": 0xfd46,
  "f32x4.abs": 0xfde0, "f32x4.add": 0xfde4, "f32x4.sub": 0xfde5,
  "f32x4.mul": 0xfde6, "f32x4.div": 0xfde7, "f32x4.convert_i32x4_s": 0xfdfa,
};

/** An instruction's name in the text format. */
export type Mnemonic = keyof typeof OPCODES;

/** An instruction with the instructions that give its operands. */
export interface Instruction {
  readonly name: Mnemonic;
  readonly operands: readonly Instruction[];
  /** A constant, a local's or a label's index, a memory offset, or the name of a function. */
  readonly immediate?: number | string;
  /** A lane's index, or the 16 bytes of a shuffle or of a vector constant. */
  readonly lanes?: readonly number[];
  /** The instructions inside a block, a loop or an `if`, and those of its `else`. */
  readonly body?: readonly Instruction[];
  readonly otherwise?: readonly Instruction[];
}

/** A number in the LEB128 encoding. */
export function unsignedLeb(value: number): number[] {
  return value < 128 ? [value] : [value & 127 | 128, ...unsignedLeb(Math.floor(value / 128))];
}

function signedLeb(value: number): number[] {
  const low = value & 127;
  const rest = value >> 7;
  return rest === (low < 64 ? 0 : -1) ? [low] : [low | 128, ...signedLeb(rest)];
}

const NO_RESULT = 0x40;
const ELSE = 0x05;

/** The byte that ends a block or a function. */
export const END = 0x0b;

/** Whether an instruction is a load or a store, whose immediate is an offset. */
export function accessesMemory(name: Mnemonic): boolean {
  return name.includes(".load") || name.includes(".store");
}

function encodeImmediate(name: Mnemonic, value: number): Iterable<number> {
  if (name === "f32.const") return new Uint8Array(Float32Array.of(value).buffer);
  if (name === "f64.const") return new Uint8Array(Float64Array.of(value).buffer);
  // The only 64-bit integers that are constants are small.
  if (name.endsWith(".const")) return signedLeb(value | 0);
  // An access begins with its alignment, of which nothing is promised.
  return accessesMemory(name) ? [0, ...unsignedLeb(value)] : unsignedLeb(value);
}

/** Appends an instruction's binary form to `bytes`. `functions` has their names in order. */
export function encode(
  instruction: Instruction,
  functions: readonly string[],
  bytes: number[],
): void {
  const { name, operands, immediate, lanes, body, otherwise } = instruction;
  for (const operand of operands) encode(operand, functions, bytes);
  const opcode = OPCODES[name];
  if (!opcode) throw new TypeError(`Cannot encode "${name}" as it has no opcode here`);
  if (opcode > 0xff) bytes.push(opcode >> 8, ...unsignedLeb(opcode & 0xff));
  else bytes.push(opcode);
  if (typeof immediate === "string") bytes.push(...unsignedLeb(functions.indexOf(immediate)));
  else if (immediate !== undefined) bytes.push(...encodeImmediate(name, immediate));
  if (lanes) bytes.push(...lanes);
  if (!body) return;
  bytes.push(NO_RESULT);
  for (const inner of body) encode(inner, functions, bytes);
  if (otherwise) bytes.push(ELSE);
  for (const inner of otherwise ?? []) encode(inner, functions, bytes);
  bytes.push(END);
}
