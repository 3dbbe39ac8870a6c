// What perplexity is worked out from. It is a sum of whole numbers, so it does not depend on how
// documents are shared out.

import { sum } from "../internal/mean.ts";
import { type KernelContext, rowView } from "./context.ts";
import type { DocumentCursor } from "./documents.ts";
import { findFactors, prefetchCounts } from "./kernels/one_token.ts";
import { weighWord } from "./kernels/word_counts.ts";

/** A document's log-likelihood is rounded to this many parts of a nat. */
export const LIKELIHOOD_UNIT = 4096;

/**
 * Gives a function for the log-likelihood of a document's tokens under the smoothed counts, in
 * LIKELIHOOD_UNITs. The document's own counts must be in the `counts` row.
 */
export function likelihoodFor(context: KernelContext): (document: DocumentCursor) => number {
  const prefetch = context.kernel(prefetchCounts);
  const prepare = context.kernel(findFactors);
  const weigh = context.kernel(weighWord);
  const alphaSum = sum(rowView(context, context.alpha));
  return (document) => {
    prefetch(document.address);
    const ofBeta = prepare();
    let nats = -document.tokens * Math.log(document.tokens + alphaSum);
    // Multiplying the words that occur once saves most of the logarithms.
    let product = 1;
    while (document.nextPair()) {
      const weight = weigh(document.word) + ofBeta;
      if (document.count > 1) nats += document.count * Math.log(weight);
      else product *= weight;
      if (product < 1e-200 || product > 1e200) {
        nats += Math.log(product);
        product = 1;
      }
    }
    return Math.round((nats + Math.log(product)) * LIKELIHOOD_UNIT);
  };
}
