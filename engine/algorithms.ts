// Each algorithm's one description. The workers and the session know nothing else about it.

import { type ActiveRule, widthFor } from "./active_topics.ts";
import { createGibbsSampler } from "./cgs_sampler.ts";
import type { KernelContext } from "./context.ts";
import { createCvb0Sampler } from "./cvb0_sampler.ts";
import { cvb0StateBytes } from "./cvb0_state.ts";
import { ASSIGNMENT_BYTES } from "./kernels/cgs_document.ts";
import type { Sampler } from "./sampler.ts";

export type Algorithm = "cgs" | "mixture" | "cvb0";

/** A size that follows from a document's numbers of tokens and of pairs. */
export type DocumentSize = (tokens: number, pairs: number, rule: ActiveRule) => number;

interface Description {
  /** The algorithm whose kind of state it keeps for each document. The two then share memory. */
  readonly state: Algorithm;
  readonly stateBytes: DocumentSize;
  /** The most entries that a document can log in one step. */
  readonly maxEntries: DocumentSize;
  /** About how many entries a sweep logs for each token. */
  readonly entriesPerToken: number;
  /** Whether its word counts hold fractions of tokens. Only whole counts can be kept sparse. */
  readonly isFixedPoint: boolean;
  createSampler(context: KernelContext): Sampler;
}

const cgs: Description = {
  state: "cgs",
  stateBytes: (tokens) => ASSIGNMENT_BYTES * tokens,
  maxEntries: (tokens) => tokens,
  entriesPerToken: 0.5,
  isFixedPoint: false,
  createSampler: createGibbsSampler,
};

export const ALGORITHMS: Record<Algorithm, Description> = {
  cgs,
  // It gives each document one topic, and needs dense counts.
  mixture: { ...cgs, createSampler: (context) => createGibbsSampler(context, true) },
  cvb0: {
    state: "cvb0",
    stateBytes: (_, pairs, rule) => cvb0StateBytes(pairs, rule),
    // A start logs each token. A sweep may replace half of the active topics, and then change all.
    maxEntries: (tokens, pairs, rule) =>
      Math.max(tokens, pairs * Math.min(1.5 * widthFor(pairs, rule), rule.stride)),
    entriesPerToken: 4,
    isFixedPoint: true,
    createSampler: createCvb0Sampler,
  },
};
