// Variables, control flow and functions. Each call here adds to the function that is being written.

import type { Instruction } from "./instructions.ts";
import {
  type I32,
  i32,
  instruction,
  type LocalType,
  select,
  type Value,
  type ValueClass,
} from "./values.ts";

/** A variable or a place in memory. As an operand, it gives the value that it has when it is used. */
export type Cell<T extends Value> = T & { set(value: T | number): void };

/** A function as it is encoded. One with `host` is imported from JavaScript, and has no body. */
export interface Definition {
  readonly name: string;
  readonly parameters: readonly LocalType[];
  readonly locals: LocalType[];
  readonly body: Instruction[];
  readonly callees: Set<Definition>;
  readonly host?: (...values: number[]) => void;
  result?: LocalType;
}

/** A function that other generated code can call, and that `compile` can export. */
export type Func<Parameters extends Value[] = Value[], Result = void> =
  & ((...operands: Parameters) => Result)
  & { readonly definition: Definition };

type ClassesOf<Values extends Value[]> = { [Index in keyof Values]: ValueClass<Values[Index]> };
type CellsOf<Values extends Value[]> = { [Index in keyof Values]: Cell<Values[Index]> };

let current: Definition;
let block: Instruction[];

/** Adds a statement. */
export function emit(statement: Instruction): void {
  block.push(statement);
}

function capture(write: () => void): Instruction[] {
  const outer = block;
  const inner: Instruction[] = [];
  block = inner;
  write();
  block = outer;
  return inner;
}

function local<T extends Value>(type: ValueClass<T>, index: number): Cell<T> {
  const cell = new type(instruction("local.get", [], { immediate: index }));
  const set = (value: T | number): void =>
    emit(instruction("local.set", [cell.lift(value)], { immediate: index }));
  return Object.assign(cell, { set });
}

/** Works a value out here, and keeps it in a new variable. */
export function variable<T extends Value>(value: T): Cell<T> {
  const index = current.parameters.length + current.locals.push(value.localType) - 1;
  const cell = local(value.constructor as ValueClass<T>, index);
  cell.set(value);
  return cell;
}

/** Adds to a variable or to a number in memory. */
export function addTo<T extends Value<T>>(
  cell: Cell<T>,
  change: NoInfer<T> | number,
): void {
  cell.set(cell.add(change));
}

/** Runs one of two blocks. */
export function when(condition: I32, then: () => void, otherwise?: () => void): void {
  emit(
    instruction("if", [condition], {
      body: capture(then),
      otherwise: otherwise && capture(otherwise),
    }),
  );
}

/** Runs a block, and again for as long as the condition that it returns holds. */
export function doWhile(write: () => I32): void {
  const body = capture(() => emit(instruction("br_if", [write()], { immediate: 0 })));
  emit(instruction("loop", [], { body }));
}

/** Runs a block for as long as a condition holds. */
export function whileTrue(condition: I32, write: () => void): void {
  when(condition, () =>
    doWhile(() => {
      write();
      return condition;
    }));
}

/** Runs a block for each number from `start` up to but not including `end`. */
export function forRange(
  start: I32 | number,
  end: I32 | number,
  step: number,
  write: (index: I32) => void,
): void {
  const index = variable(i32(start));
  const limit = typeof end === "number" ? end : variable(end);
  whileTrue(index.lt(limit), () => {
    write(index);
    addTo(index, step);
  });
}

/** The smaller of two unsigned integers. */
export function min(first: I32, second: I32 | number): I32 {
  const a = variable(first);
  const b = variable(i32(second));
  return select<I32>(a.lt(b), a, b);
}

function callable(definition: Definition, result?: Value): Func<Value[], unknown> {
  const call = (...operands: Value[]): Value | void => {
    current.callees.add(definition);
    const code = instruction("call", operands, { immediate: definition.name });
    return result ? variable(result.like(code)) : emit(code);
  };
  return Object.assign(call, { definition });
}

function declare(name: string, types: readonly ValueClass[]): Definition {
  const parameters = types.map((type, index) => local(type, index).localType);
  return { name, parameters, locals: [], body: [], callees: new Set() };
}

/** Writes a function. Functions of one name must be alike, as a module keeps only one of them. */
export function func<Parameters extends Value[], Result extends Value | void>(
  name: string,
  types: [...ClassesOf<Parameters>],
  write: (...parameters: CellsOf<Parameters>) => Result,
): Func<Parameters, Result> {
  const outer = [current, block] as const;
  const definition = declare(name, types);
  current = definition;
  block = definition.body;
  const result = write(...types.map((type, index) => local(type, index)) as CellsOf<Parameters>) as
    | Value
    | undefined;
  if (result) emit(result.code);
  definition.result = result?.localType;
  [current, block] = outer;
  return callable(definition, result) as unknown as Func<Parameters, Result>;
}

/** Lets generated code call a JavaScript function. */
export function hostFunc<Parameters extends Value[]>(
  name: string,
  types: [...ClassesOf<Parameters>],
  host: (...values: number[]) => void,
): Func<Parameters> {
  return callable({ ...declare(name, types), host }) as unknown as Func<Parameters>;
}
