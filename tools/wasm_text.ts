// Generated functions in WebAssembly's text format, for a person to read.

import { accessesMemory, type Instruction } from "../engine/wasm/instructions.ts";
import { gather } from "../engine/wasm/module.ts";
import type { Func } from "../engine/wasm/statements.ts";

/** An instruction in the folded text format, with a line for each statement. */
function print(instruction: Instruction, indent = ""): string {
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

/** A function and all that it calls, in WebAssembly's text format. */
export function printModule({ definition }: Pick<Func, "definition">): string {
  const functions = gather(definition).map(({ name, parameters, result, locals, body, host }) => {
    const head = `func $${name} (param ${parameters.join(" ")}) (result ${result ?? ""})`;
    if (host) return `(import "env" "${name}" (${head}))`;
    return `(${head} (local ${locals.join(" ")})\n${
      body.map((line) => print(line, "  ")).join("\n")
    })`;
  });
  return `(module\n(import "env" "memory" (memory 1))\n${functions.join("\n")})`;
}
