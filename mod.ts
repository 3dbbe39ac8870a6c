#!/usr/bin/env -S deno run -A
/**
 * Topic models by Latent Dirichlet Allocation, trained in WebAssembly SIMD on Web Workers. Run as
 * the main module, this is also the command line.
 *
 * @example From text to topics
 * ```ts
 * import assert from "node:assert/strict";
 * import { corpusFromTexts, train } from "@polya/lda";
 *
 * const texts = ["tide harbor sail tide", "oven flour yeast", "sail tide mast", "flour oven crust"];
 * const { model } = await train(await corpusFromTexts(texts), { topics: 2, seed: 1 });
 *
 * assert.notEqual(model.infer("tide and sail").topic, model.infer("a hot oven").topic);
 * ```
 *
 * @module
 */

import { denoProblem } from "./internal/version.ts";

export { OptionError } from "./internal/errors.ts";
export type { NoticeOptions, WorkOptions } from "./internal/options/work.ts";
export * from "./cluster/mod.ts";
export * from "./corpus/mod.ts";
export * from "./model/mod.ts";
export * from "./training/mod.ts";
export * from "./analysis/mod.ts";
export * from "./report/mod.ts";
export * from "./run/mod.ts";

const problem = denoProblem(Deno.version.deno);
if (problem) {
  if (!import.meta.main) throw new Error(problem);
  console.error(`error: ${problem}`);
  Deno.exit(1);
}

// The command line imports this module, so it can load only once this module has finished loading.
if (import.meta.main) {
  import("./cli/main.ts").then(async ({ main }) => Deno.exit(await main(Deno.args)));
}
