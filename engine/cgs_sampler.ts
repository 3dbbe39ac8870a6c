// Collapsed Gibbs sampling. A document's state is a 16-bit assignment for each token.

import { abortCheck, type KernelContext, rowView } from "./context.ts";
import { DocumentCursor } from "./documents.ts";
import { sweepCgsDense } from "./kernels/cgs_dense.ts";
import { ASSIGNMENT_BYTES } from "./kernels/cgs_document.ts";
import { logMove, mergeCgs, NO_TOPIC } from "./kernels/cgs_moves.ts";
import { prepareCgsSparse, sweepCgsSparse } from "./kernels/cgs_sparse.ts";
import { sweepMixture } from "./kernels/mixture.ts";
import type { Batch, Sampler } from "./sampler.ts";
import { startFor } from "./starts.ts";

/** Makes the sampler of LDA or, where all of a document's tokens have one topic, of the mixture. */
export function createGibbsSampler(context: KernelContext, isMixture = false): Sampler {
  const { memory: { buffer }, isSparse, kernel } = context;
  const assignments = new Uint16Array(buffer);
  const document = new DocumentCursor(buffer);
  const counts = rowView(context, context.counts);
  const stopIfAborted = abortCheck(context);
  const sweep = isMixture ? sweepMixture : isSparse ? sweepCgsSparse : sweepCgsDense;

  /** Opens each document, and gives the index of its first assignment. */
  function forEachDocument({ start, end, open }: Batch, visit: (first: number) => void): void {
    let first = open("cgs") / ASSIGNMENT_BYTES;
    for (let at = start; at < end; at = document.end) {
      stopIfAborted();
      document.open(at);
      visit(first);
      first += document.tokens;
    }
  }

  return {
    prepare: isSparse ? () => kernel(prepareCgsSparse)() : undefined,
    merge: mergeCgs,

    run(step, batch, key) {
      if (step.kind === "sweep") {
        return kernel(sweep)(batch.start, batch.end, batch.open("cgs"), key);
      }
      const assign = startFor(step, key, context, isMixture);
      const log = kernel(logMove);
      forEachDocument(batch, (first) => {
        assign?.(document, assignments, first);
        for (let token = 0; token < document.tokens; token++) {
          log(document.wordAt(token), NO_TOPIC, assignments[first + token]);
        }
      });
    },

    forEachCounted: (batch, visit) =>
      forEachDocument(batch, (first) => {
        const end = first + document.tokens;
        counts.fill(0);
        for (let at = first; at < end; at++) counts[assignments[at]]++;
        visit(document);
      }),
  };
}
