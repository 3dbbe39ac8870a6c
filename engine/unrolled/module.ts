// Functions made of instructions, and the module that holds them.

import { at, type Code, doWhile, i32, leb, type Place } from "./instructions.ts";

const TYPES = { i32: 0x7f, f32: 0x7d, v128: 0x7b };
type Type = keyof typeof TYPES;

/** A variable. As an operand it gives its value. */
export type Local = readonly Code[] & { set(value: Code): Code };

/** One vector of four topics, in rows of one number for each topic. */
export interface Vector {
  /** Its place in a row at a constant or a computed address. A number takes 4 bytes by default. */
  in(row: number | Local, bytes?: number): Place;
  /** Its index where the loop is unrolled, and otherwise 0. */
  readonly index: number;
  /** Whether it is known to be the row's first. */
  readonly isFirst: boolean;
}

/** Rows of up to this many vectors are unrolled. Longer code would outgrow the core's caches. */
const MOST_UNROLLED = 40;

/** The kernels that a loop may call, with their parameters and results. */
const CALLABLE = {
  drawByFactor: [["i32", "f32"], ["i32"]],
  endRun: [[], []],
} satisfies Record<string, [Type[], Type[]]>;

/** Calls a kernel. */
export function call(kernel: keyof typeof CALLABLE, ...operands: Code[]): Code {
  return [operands, 0x10, Object.keys(CALLABLE).indexOf(kernel)];
}

/** A function in the making. */
export class Func {
  readonly parameters: Local[];
  readonly #types: Type[] = [];
  readonly #result: Type[];
  readonly #body: Code[] = [];

  constructor(parameters: Type[], result: Type[] = []) {
    this.parameters = parameters.map((type) => this.local(type));
    this.#result = result;
  }

  /** Declares a variable, which starts as zero. */
  local(type: Type): Local {
    const index = leb(this.#types.push(type) - 1);
    return Object.assign([0x20, index], { set: (value: Code): Code => [value, 0x21, index] });
  }

  /** Adds instructions. */
  add(...code: Code[]): void {
    this.#body.push(code);
  }

  /** Declares a variable, and sets it at this point. */
  let(type: Type, value: Code): Local {
    const local = this.local(type);
    this.add(local.set(value));
    return local;
  }

  /** The instructions that a callback adds, to be placed elsewhere. */
  capture(write: () => void): Code {
    const start = this.#body.length;
    write();
    return this.#body.splice(start);
  }

  /** Repeats what a callback adds for each vector of a row. */
  eachVector(stride: number, write: (vector: Vector) => void): void {
    if (stride <= 4 * MOST_UNROLLED) {
      for (let index = 0; index < stride / 4; index++) {
        const place = (row: number | Local, bytes = 4): Place =>
          typeof row === "number" ? at(row + 4 * bytes * index) : [row, 4 * bytes * index];
        write({ index, isFirst: index === 0, in: place });
      }
      return;
    }
    const topic = this.let("i32", i32.const(0));
    const place = (row: number | Local, bytes = 4): Place => {
      const offset = i32.mul(topic, i32.const(bytes));
      return typeof row === "number" ? [offset, row] : [i32.add(row, offset), 0];
    };
    const body = this.capture(() => write({ index: 0, isFirst: false, in: place }));
    this.add(
      doWhile([body, topic.set(i32.add(topic, i32.const(4)))], i32.ltU(topic, i32.const(stride))),
    );
  }

  get type(): Code {
    const codes = (types: Type[]): Code => list(types.map((type) => TYPES[type]));
    return [0x60, codes(this.#types.slice(0, this.parameters.length)), codes(this.#result)];
  }

  get code(): Code {
    const locals = this.#types.slice(this.parameters.length).map((type) => [1, TYPES[type]]);
    return sized([list(locals), this.#body, 0x0b]);
  }
}

function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === "number") bytes.push(code);
  else for (const part of code) flatten(part, bytes);
  return bytes;
}

function list(items: readonly Code[]): Code {
  return [leb(items.length), items];
}

function sized(code: Code): Code {
  return list(flatten(code));
}

function name(text: string): Code {
  return list([...new TextEncoder().encode(text)]);
}

/** Compiles functions that work on a shared memory, and exports them by name. */
export function link(
  functions: Record<string, Func>,
  memory: WebAssembly.Memory,
  canGrow: boolean,
  kernels: WebAssembly.Exports,
): WebAssembly.Exports {
  const all = Object.values(functions), pages = memory.buffer.byteLength / 65536;
  const imported = Object.values(CALLABLE).map(([parameters, result]) =>
      new Func(parameters, result)
    ),
    first = imported.length;
  const sections: Record<number, Code[]> = {
    1: [...imported, ...all].map(({ type }) => type),
    2: [
      // With the memory's present size as its least, constant addresses are known to be in bounds.
      [name("env"), name("memory"), 0x02, 0x03, leb(pages), leb(canGrow ? 65536 : pages)],
      ...Object.keys(CALLABLE).map((key, index) => [name("kernels"), name(key), 0x00, index]),
    ],
    3: all.map((_, index) => first + index),
    7: Object.keys(functions).map((key, index) => [name(key), 0x00, first + index]),
    10: all.map(({ code }) => code),
  };
  const bytes = flatten([
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    Object.entries(sections).map(([id, items]) => [Number(id), sized(list(items))]),
  ]);
  const module = new WebAssembly.Module(Uint8Array.from(bytes));
  return new WebAssembly.Instance(module, { env: { memory }, kernels }).exports;
}
