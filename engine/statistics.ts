// What priors and perplexity are worked out from. Every result is a sum of whole numbers, so it does
// not depend on how documents and words are shared out.

import { randomStream } from "../internal/random.ts";
import { abortCheck, type KernelContext, rowView } from "./context.ts";
import { DocumentCursor } from "./documents.ts";
import type { Kernels } from "./kernels/mod.ts";
import type { Algorithm } from "./layout.ts";
import type { Histograms } from "./priors.ts";
import type { Batch, Sampler } from "./sampler.ts";

/** A document's log-likelihood is rounded to this many parts of a nat. */
export const LIKELIHOOD_UNIT = 4096;

/** Measures documents and words under one algorithm's counts. */
export class Statistics {
  readonly #counts: Float32Array;
  readonly #document: DocumentCursor;

  constructor(
    readonly context: KernelContext,
    readonly kernels: Kernels,
    readonly algorithm: Algorithm,
    readonly sampler: Sampler,
  ) {
    this.#counts = rowView(context, context.counts);
    this.#document = new DocumentCursor(context.memory.buffer);
  }

  /** The log-likelihood of some documents' tokens under the smoothed counts, in LIKELIHOOD_UNITs. */
  likelihood(batch: Batch): number {
    const prefetchCounts = this.kernels.prefetchCounts(this.algorithm);
    const findFactors = this.kernels.findFactors();
    const weighWord = this.kernels.weighWord(this.algorithm);
    const alphaSum = rowView(this.context, this.context.alpha).reduce((sum, alpha) => sum + alpha);
    let sum = 0;
    this.#forEachDocument(batch, (document) => {
      prefetchCounts(document.address);
      const ofBeta = findFactors();
      // Multiplying the words that occur once saves most of the logarithms.
      let nats = -document.tokens * Math.log(document.tokens + alphaSum);
      let product = 1;
      for (let token = 0, count; token < document.tokens; token += count) {
        const weight = weighWord(document.wordAt(token)) + ofBeta;
        if ((count = document.runLength(token)) > 1) nats += count * Math.log(weight);
        else if ((product *= weight) < 1e-200 || product > 1e200) {
          nats += Math.log(product);
          product = 1;
        }
      }
      sum += Math.round((nats + Math.log(product)) * LIKELIHOOD_UNIT);
    });
    return sum;
  }

  /** Tallies some documents' lengths, and their counts of each topic. */
  tallyDocuments(batch: Batch, key: number, histograms: Histograms): void {
    this.#forEachDocument(batch, (document) => {
      this.#tallyCounts(histograms, 0, 1, randomStream(key, document.key));
      histograms.add(histograms.lengthColumn, document.tokens);
    });
  }

  /** Tallies a word's counts. */
  tallyWord(word: number, key: number, histograms: Histograms): void {
    this.#counts.fill(0);
    this.kernels.addWordToRow(this.algorithm)(word, this.context.counts);
    this.#tallyCounts(histograms, histograms.wordColumn, 0, randomStream(~key, word));
  }

  /** Tallies the `counts` row, rounding fractions at random. A `step` of 0 keeps to one column. */
  #tallyCounts(histograms: Histograms, column: number, step: number, random: () => number): void {
    const counts = this.#counts;
    for (let topic = 0; topic < counts.length; topic++) {
      const count = counts[topic];
      if (count > 0) {
        histograms.add(
          column + step * topic,
          Number.isInteger(count) ? count : Math.floor(count + random()),
        );
      }
    }
  }

  /** Visits some documents, each with its topic counts in the `counts` row. */
  #forEachDocument({ start, end, state }: Batch, visit: (document: DocumentCursor) => void): void {
    const document = this.#document;
    const stopIfAborted = abortCheck(this.context);
    for (let at = start; at < end; at = document.end) {
      const { tokens, pairs } = document.open(at);
      stopIfAborted();
      this.#counts.fill(0);
      this.sampler.addCounts(state, tokens, pairs);
      state += this.sampler.stateBytes(tokens, pairs);
      visit(document);
    }
  }
}
