// The WebAssembly instructions that the kernels use, as a tree that can be encoded or printed. Names
// and opcodes are those of the WebAssembly specification.

const simd = (opcode: number): number[] => [0xfd, ...unsignedLeb(opcode)];

// deno-fmt-ignore
const OPCODES = {
  "loop": [0x03], "if": [0x04], "br_if": [0x0d], "call": [0x10], "select": [0x1b],
  "local.get": [0x20], "local.set": [0x21],

  "i32.load": [0x28], "i64.load": [0x29], "f32.load": [0x2a], "f64.load": [0x2b],
  "i32.load8_u": [0x2d],
  "i32.load16_u": [0x2f], "i32.store": [0x36], "i64.store": [0x37], "f32.store": [0x38],
  "f64.store": [0x39], "i32.store8": [0x3a], "i32.store16": [0x3b],

  "i32.const": [0x41], "i32.eq": [0x46], "i32.ne": [0x47], "i32.lt_s": [0x48], "i32.lt_u": [0x49],
  "i32.ge_u": [0x4f], "i32.ctz": [0x68], "i32.popcnt": [0x69], "i32.add": [0x6a], "i32.sub": [0x6b],
  "i32.mul": [0x6c], "i32.div_u": [0x6e], "i32.and": [0x71], "i32.or": [0x72], "i32.xor": [0x73],
  "i32.shl": [0x74], "i32.shr_u": [0x76], "i32.wrap_i64": [0xa7],

  "i64.const": [0x42], "i64.add": [0x7c], "i64.shl": [0x86],
  "i64.shr_u": [0x88], "i64.extend_i32_u": [0xad],

  "f32.const": [0x43], "f32.ge": [0x60], "f32.add": [0x92], "f32.sub": [0x93],
  "f32.mul": [0x94], "f32.div": [0x95], "f32.convert_i32_s": [0xb2],
  "i32.trunc_sat_f32_s": [0xfc, 0x00], "f64.const": [0x44], "f64.add": [0xa0],

  "v128.load": simd(0x00), "v128.load16x4_s": simd(0x03),
  "v128.load32_splat": simd(0x09), "v128.store": simd(0x0b), "v128.const": simd(0x0c),
  "v128.and": simd(0x4e), "v128.or": simd(0x50), "v128.xor": simd(0x51),
  "v128.any_true": simd(0x53),
  "v128.load32_lane": simd(0x56), "v128.load64_lane": simd(0x57), "v128.store32_lane": simd(0x5a),
  "v128.store64_lane": simd(0x5b), "v128.load32_zero": simd(0x5c), "v128.load64_zero": simd(0x5d),

  "i8x16.shuffle": simd(0x0d), "i8x16.narrow_i16x8_u": simd(0x66),
  "i16x8.splat": simd(0x10), "i16x8.eq": simd(0x2d), "i16x8.gt_s": simd(0x31),
  "i16x8.narrow_i32x4_s": simd(0x85), "i16x8.extend_low_i8x16_u": simd(0x89),
  "i16x8.add": simd(0x8e), "i16x8.sub": simd(0x91), "i64x2.shl": simd(0xcb),

  "i32x4.splat": simd(0x11), "i32x4.extract_lane": simd(0x1b), "i32x4.eq": simd(0x37),
  "i32x4.gt_s": simd(0x3b), "i32x4.abs": simd(0xa0), "i32x4.bitmask": simd(0xa4),
  "i32x4.extend_low_i16x8_u": simd(0xa9), "i32x4.shl": simd(0xab), "i32x4.shr_u": simd(0xad),
  "i32x4.add": simd(0xae), "i32x4.sub": simd(0xb1), "i32x4.mul": simd(0xb5),
  "i32x4.max_s": simd(0xb8),

  "f32x4.splat": simd(0x13), "f32x4.extract_lane": simd(0x1f), "f32x4.ge": simd(0x46),
  "f32x4.abs": simd(0xe0), "f32x4.add": simd(0xe4), "f32x4.sub": simd(0xe5),
  "f32x4.mul": simd(0xe6), "f32x4.div": simd(0xe7), "f32x4.convert_i32x4_s": simd(0xfa),
};

/** An instruction's name in the text format. */
export type Mnemonic = keyof typeof OPCODES;

/** An instruction with the instructions that give its operands. */
export interface Instruction {
  readonly name: Mnemonic;
  readonly operands: readonly Instruction[];
  /** A constant, a local's or a label's index, a memory offset, or the name of a function. */
  readonly immediate?: number | bigint | string;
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

function signedLeb(value: bigint): number[] {
  const low = Number(value & 127n);
  const rest = value >> 7n;
  return rest === (low < 64 ? 0n : -1n) ? [low] : [low | 128, ...signedLeb(rest)];
}

const NO_RESULT = 0x40;
const ELSE = 0x05;

/** The byte that ends a block or a function. */
export const END = 0x0b;

function accessesMemory(name: Mnemonic): boolean {
  return name.includes(".load") || name.includes(".store");
}

/** Appends an instruction's binary form to `bytes`. `functions` has their names in order. */
export function encode(
  instruction: Instruction,
  functions: readonly string[],
  bytes: number[],
): void {
  const { name, operands, immediate, lanes, body, otherwise } = instruction;
  for (const operand of operands) encode(operand, functions, bytes);
  bytes.push(...OPCODES[name]);
  if (immediate !== undefined) {
    if (name === "call") bytes.push(...unsignedLeb(functions.indexOf(immediate as string)));
    else if (name === "i32.const") bytes.push(...signedLeb(BigInt(Number(immediate) | 0)));
    else if (name === "i64.const") bytes.push(...signedLeb(BigInt.asIntN(64, BigInt(immediate))));
    else if (name === "f32.const") {
      bytes.push(...new Uint8Array(Float32Array.of(Number(immediate)).buffer));
    } else if (name === "f64.const") {
      bytes.push(...new Uint8Array(Float64Array.of(Number(immediate)).buffer));
    } else if (accessesMemory(name)) bytes.push(0, ...unsignedLeb(Number(immediate)));
    else bytes.push(...unsignedLeb(Number(immediate)));
  }
  if (lanes) bytes.push(...lanes);
  if (!body) return;
  bytes.push(NO_RESULT);
  for (const inner of body) encode(inner, functions, bytes);
  if (otherwise) bytes.push(ELSE);
  for (const inner of otherwise ?? []) encode(inner, functions, bytes);
  bytes.push(END);
}

/** An instruction in the folded text format, with a line for each statement. */
export function print(instruction: Instruction, indent = ""): string {
  const { name, operands, immediate, lanes = [], body, otherwise } = instruction;
  const prefix = name === "call" ? "$" : accessesMemory(name) ? "offset=" : "";
  const head = [
    name === "v128.const" ? `${name} i8x16` : name,
    ...immediate === undefined ? [] : [prefix + immediate],
    ...lanes,
    ...operands.map((operand) => print(operand)),
  ].join(" ");
  const lines = (block: readonly Instruction[] = []): string =>
    block.map((inner) => `\n${print(inner, `${indent}  `)}`).join("");
  if (name !== "if") return `${indent}(${head}${lines(body)})`;
  return `${indent}(${head} (then${lines(body)})${otherwise ? ` (else${lines(otherwise)})` : ""})`;
}
