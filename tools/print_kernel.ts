// Prints a generated kernel in WebAssembly's text format.
//
//   deno task kernel NAME [TOPICS] [WIDTH]
//
// A width is the number of active topics, for CVB0 and inference.

import { contextFor } from "../engine/context.ts";
import * as dense from "../engine/kernels/cgs_dense.ts";
import * as cgsMoves from "../engine/kernels/cgs_moves.ts";
import * as sparse from "../engine/kernels/cgs_sparse.ts";
import * as cvb0 from "../engine/kernels/cvb0.ts";
import * as cvb0Moves from "../engine/kernels/cvb0_moves.ts";
import * as inference from "../engine/kernels/inference.ts";
import * as mixture from "../engine/kernels/mixture.ts";
import * as oneToken from "../engine/kernels/one_token.ts";
import * as wordCounts from "../engine/kernels/word_counts.ts";
import { Arena, createMemory, layOut } from "../engine/layout.ts";
import { printModule } from "./wasm_text.ts";
import { stateFormat } from "../engine/cvb0_state.ts";

const generators: Record<string, unknown> = {
  ...dense,
  ...sparse,
  ...mixture,
  ...cvb0,
  ...inference,
  ...oneToken,
  ...wordCounts,
  ...cgsMoves,
  ...cvb0Moves,
};

const [name, topics = "8", width] = Deno.args;
if (!Object.hasOwn(generators, name)) {
  console.error("Name a function of engine/kernels/ that returns a Func, such as sweepCgsDense");
  Deno.exit(2);
}
const arena = new Arena();
const layout = layOut({ topicCount: Number(topics), vocabularySize: 1000, workerCount: 1 }, arena);
const format = stateFormat(Number(width ?? layout.stride), layout.stride);
const isCvb0 = ["updateDocument", "scoreInactiveTopics"].includes(name);
const context = contextFor(createMemory(arena.end), layout, 0, isCvb0);
const generate = generators[name] as CallableFunction;
console.log(printModule(generate(context, name === "inferDocument" ? format.width : format)));
