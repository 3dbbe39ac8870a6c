// Every kernel, by name. Each is generated and compiled when it is first asked for.

import { type KernelContext, lazy } from "../context.ts";
import { stateFormat } from "../cvb0_state.ts";
import type { Algorithm } from "../layout.ts";
import { compile, type Compiled } from "../wasm/module.ts";
import type { Func } from "../wasm/statements.ts";
import { sweepCgsDense } from "./cgs_dense.ts";
import { logMove, mergeCgs, type MergeRoute } from "./cgs_moves.ts";
import { prepareCgsSparse, sweepCgsSparse } from "./cgs_sparse.ts";
import { scoreInactiveTopics, updateDocument } from "./cvb0.ts";
import { logChange, mergeCvb0 } from "./cvb0_moves.ts";
import { sweepMixture } from "./mixture.ts";
import { drawNewToken, findFactors, prefetchCounts, weighNewToken } from "./one_token.ts";
import { addCount, addRow, addWordToRow, weighWord } from "./word_counts.ts";

/** The generators of training's kernels. Each takes a context, and at most one thing besides. */
export const GENERATORS = {
  sweepCgsDense,
  sweepCgsSparse,
  prepareCgsSparse,
  sweepMixture,
  logMove,
  mergeCgs,
  updateDocument: (context: KernelContext, width: number) =>
    updateDocument(context, stateFormat(width, context.stride)),
  scoreInactiveTopics: (context: KernelContext, width: number) =>
    scoreInactiveTopics(context, stateFormat(width, context.stride)),
  logChange,
  mergeCvb0,
  findFactors,
  prefetchCounts,
  weighNewToken,
  drawNewToken,
  addCount,
  addRow,
  addWordToRow,
  weighWord,
};

/** For each kernel, a function that takes what its generator does besides the context, and gives it. */
export type Kernels = {
  readonly [Name in keyof typeof GENERATORS]: typeof GENERATORS[Name] extends
    (context: KernelContext, ...variant: infer Variant) => Func<infer Parameters, unknown>
    ? (...variant: Variant) => Compiled<Parameters>
    : never;
};

export function kernelsFor(context: KernelContext): Kernels {
  type Generator = (context: KernelContext, variant?: Algorithm | MergeRoute | number) => Func;
  const generators = Object.entries(GENERATORS as unknown as Record<string, Generator>);
  return Object.fromEntries(generators.map(([name, generate]) => [
    name,
    lazy((variant: Parameters<Generator>[1]) => compile(generate(context, variant), context)),
  ])) as unknown as Kernels;
}
