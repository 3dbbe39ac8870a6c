// Collapsed Gibbs sampling. A document's state is a 16-bit assignment for each token.

import { type KernelContext, rowView } from "./context.ts";
import { DocumentCursor } from "./documents.ts";
import { ASSIGNMENT_BYTES } from "./kernels/cgs_document.ts";
import { NO_TOPIC } from "./kernels/cgs_moves.ts";
import type { Kernels } from "./kernels/mod.ts";
import type { Sampler } from "./sampler.ts";
import { startFor } from "./starts.ts";

export function createCgsSampler(context: KernelContext, kernels: Kernels): Sampler {
  const { buffer } = context.memory;
  const isSparse = Boolean(context.listBytes);
  const assignments = new Uint16Array(buffer);
  const document = new DocumentCursor(buffer);
  const counts = rowView(context, context.counts);
  return {
    prepare: () => void (isSparse && kernels.prepareCgsSparse()()),
    merge: kernels.mergeCgs,
    stateBytes: (tokens) => ASSIGNMENT_BYTES * tokens,

    run(step, { start, end, state }, key) {
      if (step.kind === "mixture") return kernels.sweepMixture()(start, end, state, key);
      if (step.kind === "sweep") {
        const sweep = isSparse ? kernels.sweepCgsSparse() : kernels.sweepCgsDense();
        return sweep(start, end, state, key);
      }
      const assign = startFor(step, key, context, kernels, "cgs");
      const logMove = kernels.logMove();
      for (let at = start, first = state / ASSIGNMENT_BYTES; at < end; at = document.end) {
        document.open(at);
        assign?.(document, assignments, first);
        for (let token = 0; token < document.tokens; token++) {
          logMove(document.wordAt(token), NO_TOPIC, assignments[first++]);
        }
      }
    },

    addCounts(state, tokens) {
      for (let at = state >>> 1, end = at + tokens; at < end; at++) counts[assignments[at]]++;
    },
  };
}
