// Turns a generated function into one that JavaScript can call.

import { encode, END, unsignedLeb } from "./instructions.ts";
import type { Definition, Func } from "./statements.ts";
import type { Value } from "./values.ts";

/** The bytes in a page of WebAssembly memory. */
export const PAGE_BYTES = 65536;

/** A memory, with the limits that it was made with. */
export interface KernelMemory {
  readonly memory: WebAssembly.Memory;
  readonly descriptor: WebAssembly.MemoryDescriptor;
}

/** A generated function, compiled. */
export type Compiled<Parameters extends Value[]> = (
  ...values: { [Index in keyof Parameters]: number }
) => number;

const TYPE_CODES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b };
const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const FUNCTION_NAMES = 1;
const SECTIONS = { custom: 0, type: 1, import: 2, function: 3, export: 7, code: 10 };
const FUNCTION_TYPE = 0x60;
const FUNCTION = 0x00;
const MEMORY = 0x02;
const LIMITED = 0x01;
const SHARED = 0x02;

/** A function and all that it calls, those of the host first. */
export function gather(main: Definition): Definition[] {
  const found = new Map([[main.name, main]]);
  for (const { callees } of found.values()) {
    for (const callee of callees) found.set(callee.name, callee);
  }
  return [...found.values()].sort((a, b) => Number(!a.host) - Number(!b.host));
}

const list = (items: readonly number[][]): number[] => unsignedLeb(items.length).concat(...items);
const sized = (bytes: number[]): number[] => unsignedLeb(bytes.length).concat(bytes);
const text = (name: string): number[] => sized([...new TextEncoder().encode(name)]);

function encodeModule(
  main: Definition,
  all: Definition[],
  descriptor: WebAssembly.MemoryDescriptor,
): Uint8Array<ArrayBuffer> {
  const names = all.map(({ name }) => name);
  const own = all.filter(({ host }) => !host);
  const indexOf = ({ name }: Definition): number[] => unsignedLeb(names.indexOf(name));
  const section = (id: number, items: number[][]): number[] => [id].concat(sized(list(items)));
  const { initial, maximum, shared } = descriptor;
  return new Uint8Array(HEADER.concat(
    section(
      SECTIONS.type,
      all.map(({ parameters, result }) => [
        FUNCTION_TYPE,
        ...sized(parameters.map((type) => TYPE_CODES[type])),
        ...sized(result ? [TYPE_CODES[result]] : []),
      ]),
    ),
    section(SECTIONS.import, [
      // Declaring the memory's first size tells the engine that constant addresses are in bounds.
      [
        ...text("env"),
        ...text("memory"),
        MEMORY,
        LIMITED | (shared ? SHARED : 0),
        ...unsignedLeb(initial),
        ...unsignedLeb(maximum!),
      ],
      ...all.filter(({ host }) => host).map((
        imported,
      ) => [...text("env"), ...text(imported.name), FUNCTION, ...indexOf(imported)]),
    ]),
    section(SECTIONS.function, own.map(indexOf)),
    section(SECTIONS.export, [[...text(main.name), FUNCTION, ...indexOf(main)]]),
    section(
      SECTIONS.code,
      own.map(({ locals, body }) => {
        const bytes = list(locals.map((type) => [1, TYPE_CODES[type]]));
        for (const statement of body) encode(statement, names, bytes);
        bytes.push(END);
        return sized(bytes);
      }),
    ),
    // With these names, a profiler shows which kernel the time goes on.
    SECTIONS.custom,
    sized([
      ...text("name"),
      ...section(FUNCTION_NAMES, all.map((named) => [...indexOf(named), ...text(named.name)])),
    ]),
  ));
}

/** Compiles a function that works on a memory. */
export function compile<Parameters extends Value[]>(
  { definition }: Func<Parameters, unknown>,
  { memory, descriptor }: KernelMemory,
): Compiled<Parameters> {
  const all = gather(definition);
  const env = Object.fromEntries([
    ["memory", memory],
    ...all.map(({ name, host }) => [name, host]),
  ]);
  const module = new WebAssembly.Module(encodeModule(definition, all, descriptor));
  return new WebAssembly.Instance(module, { env }).exports[definition.name] as Compiled<Parameters>;
}
