// One worker's part in training. Every worker runs the same job, and they meet at barriers.
//
// In a round the counts are only read: workers claim batches and log their moves. Then each merges
// the words that it owns. All changes are integers, so nothing depends on who did what.

import { instantiate, type Machine } from "../engine/kernel.ts";
import { type Algorithm, chainCount } from "../engine/layout.ts";
import { createSampler, forEachChunk, type Sampler, type Step } from "../engine/sampler.ts";
import type { Control } from "./control.ts";
import type { Part, Plan } from "./plan.ts";

/** What a worker is given once. */
export interface Seat extends Machine {
  readonly worker: number;
  readonly control: Control;
  /** Has the main thread trade this round's changes with the other processes. */
  readonly askMainThread: () => void;
}

/** Some passes over all documents. */
export interface PassJob {
  readonly algorithm: Algorithm;
  readonly step: Step;
  /** The number of the first sweep, which keys its random streams. */
  readonly sweep: number;
  readonly count: number;
}

/** What to work out from the state as it stands. */
export interface MeasureJob {
  readonly algorithm: Algorithm;
  readonly sweep: number;
  readonly likelihood?: boolean;
  /** Whether to tally the documents' counts, and the words'. */
  readonly documents?: boolean;
  readonly words?: boolean;
  /** Whether to add the word counts to the plan's sums. */
  readonly sums?: boolean;
}

const WORDS_PER_CLAIM = 256;

/** The training jobs of one worker. */
export class Rounds {
  readonly #seat: Seat;
  readonly #plan: Plan;
  readonly #samplers: Partial<Record<Algorithm, Sampler>> = {};
  readonly #cells: Uint32Array;
  readonly #bytes: Uint8Array;
  readonly #outside?: Uint8Array;

  constructor(seat: Seat, plan: Plan, outside?: SharedArrayBuffer) {
    this.#seat = seat;
    this.#plan = plan;
    this.#cells = new Uint32Array(seat.memory.buffer);
    this.#bytes = new Uint8Array(seat.memory.buffer);
    this.#outside = outside && new Uint8Array(outside);
    for (const algorithm of plan.algorithms) {
      const kernel = instantiate(seat, plan.layout, seat.worker, algorithm);
      this.#samplers[algorithm] = createSampler(kernel, plan.layout, algorithm);
    }
  }

  /** Runs passes over all documents, merging after each round. */
  pass({ algorithm, step, sweep: first, count }: PassJob): void {
    const { control, worker } = this.#seat;
    const { layout, roundStarts, waveStarts, spares } = this.#plan;
    const sampler = this.#samplers[algorithm]!;
    const run = sampler.steps[step]!;
    const starts = step === "smart" ? waveStarts : roundStarts;
    const tails = layout.workers[worker].tails / 4;

    for (let sweep = first; sweep < first + count; sweep++) {
      for (let round = 0; round + 1 < starts.length; round++) {
        this.#cells.fill(0, tails, tails + 2 * chainCount(layout));
        sampler.prepare();
        for (let batch; (batch = starts[round] + control.claim()) < starts[round + 1];) {
          const extra = step === "handover"
            ? this.#open("cgs", batch)
            : step === "smart"
            ? spares[worker]
            : sweep;
          const text = this.#open("text", batch), state = this.#open(algorithm, batch);
          run(text, text + this.#sizeOf("text", batch), state, extra);
          this.#save(algorithm, batch, state);
        }
        control.barrier();
        this.#merge(algorithm, sampler);
        control.barrier(() => this.#cells[layout.shared.chunkCounter / 4] = 0);
      }
    }
  }

  /** Measures, and returns this worker's part of the log-likelihood. */
  measure(job: MeasureJob): number {
    const { control } = this.#seat;
    const { layout, parts, sums } = this.#plan;
    const { kernel, prepare } = this.#samplers[job.algorithm]!;
    const batchCount = job.likelihood || job.documents ? parts.text.length - 1 : 0;
    const wordCount = job.words || job.sums ? layout.vocabularySize : 0;
    let likelihood = 0, claim: number;
    prepare();
    while ((claim = control.claim()) < batchCount) {
      const text = this.#open("text", claim), end = text + this.#sizeOf("text", claim);
      const state = this.#open(job.algorithm, claim);
      if (job.likelihood) likelihood += kernel.likelihood(text, end, state);
      if (job.documents) kernel.tallyDocuments(text, end, state, job.sweep);
    }
    for (let word; (word = (claim - batchCount) * WORDS_PER_CLAIM) < wordCount;) {
      const end = Math.min(word + WORDS_PER_CLAIM, wordCount);
      if (job.words) kernel.tallyWords(word, end, job.sweep);
      if (job.sums) kernel.addWordsTo(word, end, sums);
      claim = control.claim();
    }
    if (job.documents) this.#handInHistograms();
    return likelihood;
  }

  #merge(algorithm: Algorithm, { kernel, merge, counts }: Sampler): void {
    const { control, worker, askMainThread } = this.#seat;
    const { layout, summedWords, changes, inbox } = this.#plan;
    const mergeChain = (chain: number, target: number): void =>
      forEachChunk(
        this.#cells,
        layout,
        algorithm,
        chain,
        (start, end) => merge(start, end, target, false),
      );
    mergeChain(worker, counts);
    if (layout.isDistributed) mergeChain(layout.workerCount + worker, changes);
    kernel.flushTotals();
    if (!layout.isDistributed) return;

    control.barrier(() => control.waitForAnswer(askMainThread));
    merge(inbox + 64, inbox + 64 + this.#cells[inbox / 4], counts, true);
    const summed = summedWords[algorithm]!;
    for (let first; (first = control.claim() * WORDS_PER_CLAIM) < summed;) {
      for (let word = first; word < Math.min(first + WORDS_PER_CLAIM, summed); word++) {
        kernel.addRow(word, changes + 4 * layout.stride * word);
      }
    }
  }

  #handInHistograms(): void {
    const { layout, histograms } = this.#plan;
    const cells = this.#cells, own = layout.workers[this.#seat.worker].histograms / 4;
    for (let cell = layout.binCount! * (layout.topicCount + 2) - 1; cell >= 0; cell--) {
      if (cells[own + cell] === 0) continue;
      Atomics.add(cells, histograms / 4 + cell, cells[own + cell]);
      cells[own + cell] = 0;
    }
  }

  #sizeOf(part: Part, batch: number): number {
    return this.#plan.parts[part][batch + 1] - this.#plan.parts[part][batch];
  }

  /** The address at which the kernels can reach a part of a batch. */
  #open(part: Part, batch: number): number {
    const offsets = this.#plan.parts[part];
    if (!this.#outside) return offsets[batch];
    const window = this.#plan.windows[this.#seat.worker][part];
    this.#bytes.set(this.#outside.subarray(offsets[batch], offsets[batch + 1]), window);
    return window;
  }

  #save(part: Part, batch: number, address: number): void {
    this.#outside?.set(
      this.#bytes.subarray(address, address + this.#sizeOf(part, batch)),
      this.#plan.parts[part][batch],
    );
  }
}
