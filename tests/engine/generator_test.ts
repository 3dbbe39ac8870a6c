// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { createMemory } from "../../engine/layout.ts";
import { intAt } from "../../engine/wasm/memory.ts";
import { compile } from "../../engine/wasm/module.ts";
import { addTo, forRange, func, variable } from "../../engine/wasm/statements.ts";
import { I32, i32 } from "../../engine/wasm/values.ts";
import { printModule } from "../../tools/wasm_text.ts";
import { ROOT, run } from "../helpers.ts";

Deno.test("A generated function runs, and prints as text", () => {
  const total = func("total", [I32], (count) => {
    const sum = variable(i32(-1000));
    forRange(0, count, 1, (index) => addTo(sum, intAt(256, index)));
    return sum;
  });
  const memory = createMemory(1);
  new Int32Array(memory.memory.buffer, 256).set([1, 20, 300, 4000]);
  assert.deepEqual([0, 3].map(compile(total, memory)), [-1000, -679]);
  assert.ok(
    printModule(total).includes("(i32.load offset=256 (i32.mul (local.get 2) (i32.const 4)))"),
  );
});

Deno.test("The kernel task prints a kernel", async () => {
  const { stdout } = await run([Deno.execPath(), "task", "-q", "kernel", "sweepCgsDense", "20"], {
    cwd: ROOT,
  });
  assert.match(stdout, /^\(module\n.*\(func \$sweepCgsDense/s);
});
