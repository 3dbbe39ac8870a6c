// One worker's part in training. Every worker runs the same job, and they meet at barriers.
//
// In a round the counts are only read: workers claim batches and log their moves. Then each merges
// the words that it owns, or all of them into its own copy of the counts. All changes are whole
// units, so nothing depends on who did what.

import { createCgsSampler } from "../engine/cgs_sampler.ts";
import { contextFor, type KernelContext, lazy, rowView } from "../engine/context.ts";
import { createCvb0Sampler } from "../engine/cvb0_sampler.ts";
import type { MergeRoute } from "../engine/kernels/cgs_moves.ts";
import { type Kernels, kernelsFor } from "../engine/kernels/mod.ts";
import type { Algorithm } from "../engine/layout.ts";
import { clearQueues, forEachChunk } from "../engine/move_log.ts";
import { Histograms } from "../engine/priors.ts";
import type { Batch, Sampler, Step } from "../engine/sampler.ts";
import { Statistics } from "../engine/statistics.ts";
import type { KernelMemory } from "../engine/wasm/module.ts";
import type { Control } from "./control.ts";
import type { MemoryPlan, Section } from "./memory_plan.ts";

/** What a worker is given once. */
export interface WorkerContext extends KernelMemory {
  readonly worker: number;
  readonly control: Control;
  /** Has the main thread trade this round's changes with the other processes. */
  readonly askMainThread: () => void;
}

/** Some passes over all documents, each with the key of its random streams. */
export interface PassJob {
  readonly algorithm: Algorithm;
  readonly passes: readonly { readonly step: Step; readonly key: number }[];
}

/** What histograms to make. */
export interface TallyJob {
  readonly algorithm: Algorithm;
  /** The key of the random streams that round CVB0's counts. */
  readonly key: number;
  readonly largestCount: number;
  /** Whether this process tallies the words, which all processes have. */
  readonly hasWords: boolean;
}

const WORDS_PER_CLAIM = 256;

const [OWN, FOREIGN]: MergeRoute[] = [{}, { isForeign: true }];

/** The training jobs of one worker. */
export class Rounds {
  readonly #worker: WorkerContext;
  readonly #plan: MemoryPlan;
  readonly #context: KernelContext;
  readonly #kernels: Kernels;
  readonly #sampler: (algorithm: Algorithm) => Sampler;
  readonly #toChanges: MergeRoute;
  readonly #cells: Uint32Array;
  readonly #doubles: Float64Array;
  readonly #roundTotals: Float32Array;
  readonly #outside?: Uint8Array;

  constructor(worker: WorkerContext, plan: MemoryPlan, outside?: SharedArrayBuffer) {
    const { memory, descriptor } = this.#worker = worker;
    const context = this.#context = contextFor({ memory, descriptor }, plan.layout, worker.worker);
    this.#kernels = kernelsFor(context);
    this.#plan = plan;
    this.#sampler = lazy((algorithm) => {
      const own = { ...context, wordTopic: this.#countsOf(algorithm) };
      return (algorithm === "cgs" ? createCgsSampler : createCvb0Sampler)(own, kernelsFor(own));
    });
    this.#toChanges = { matrix: plan.changes };
    this.#cells = new Uint32Array(memory.buffer);
    this.#doubles = new Float64Array(memory.buffer);
    this.#roundTotals = rowView(context, context.roundTotals);
    this.#outside = outside && new Uint8Array(outside);
  }

  /** Runs passes over all documents, merging after each round. */
  pass({ algorithm, passes }: PassJob): void {
    const { control } = this.#worker;
    const sampler = this.#sampler(algorithm);
    const freeChunks = (): void => void (this.#cells[this.#context.chunkCounter / 4] = 0);
    this.#copyCounts(algorithm);
    for (const { step, key } of passes) {
      const starts = step.kind === "smart" ? this.#plan.waveStarts : this.#plan.roundStarts;
      for (let round = 0; round + 1 < starts.length; round++) {
        clearQueues(this.#cells, this.#context);
        this.#readTotals();
        sampler.prepare();
        for (let index; (index = starts[round] + control.claim()) < starts[round + 1];) {
          const batch = this.#openBatch(index, algorithm, step.kind === "handover");
          sampler.run(step, batch, key);
          this.#save(algorithm, index, batch.state);
        }
        control.barrier();
        this.#merge(algorithm, sampler);
        control.barrier(freeChunks);
      }
    }
  }

  /** This worker's part of the log-likelihood. */
  likelihood(algorithm: Algorithm): number {
    const statistics = this.#statistics(algorithm);
    let sum = 0;
    this.#readTotals();
    this.#share(
      true,
      0,
      (index) => sum += statistics.likelihood(this.#openBatch(index, algorithm)),
    );
    return sum;
  }

  /** This worker's part of the histograms. */
  tally({ algorithm, key, largestCount, hasWords }: TallyJob): Int32Array {
    const { topicCount, vocabularySize } = this.#context;
    const statistics = this.#statistics(algorithm);
    const histograms = new Histograms(topicCount, largestCount);
    this.#share(
      true,
      hasWords ? vocabularySize : 0,
      (index) => statistics.tallyDocuments(this.#openBatch(index, algorithm), key, histograms),
      (word) => statistics.tallyWord(word, key, histograms),
    );
    return histograms.cells;
  }

  /** Adds the word counts to the plan's sums. */
  addToSums(algorithm: Algorithm): void {
    const { stride, vocabularySize } = this.#context;
    const addWordToRow = this.#kernels.addWordToRow(algorithm);
    this.#share(
      false,
      vocabularySize,
      () => {},
      (word) => addWordToRow(word, this.#plan.sums + 4 * stride * word),
    );
  }

  #statistics(algorithm: Algorithm): Statistics {
    return new Statistics(this.#context, this.#kernels, algorithm, this.#sampler(algorithm));
  }

  /** Claims batches, if they are wanted, and then the first words, until none is left. */
  #share(
    hasBatches: boolean,
    wordCount: number,
    onBatch: (index: number) => void,
    onWord?: (word: number) => void,
  ): void {
    const batchCount = hasBatches ? this.#plan.sections.text.length - 1 : 0;
    const claimCount = batchCount + Math.ceil(wordCount / WORDS_PER_CLAIM);
    for (let claim; (claim = this.#worker.control.claim()) < claimCount;) {
      if (claim < batchCount) {
        onBatch(claim);
        continue;
      }
      const first = (claim - batchCount) * WORDS_PER_CLAIM;
      const end = Math.min(first + WORDS_PER_CLAIM, wordCount);
      for (let word = first; word < end; word++) onWord!(word);
    }
  }

  /** The word counts that this worker reads and merges in a pass: its copy, or the shared ones. */
  #countsOf(algorithm: Algorithm): number {
    return this.#plan.copies[algorithm]?.[this.#context.worker] ?? this.#context.wordTopic;
  }

  /** Brings this worker's copy up to date, as the main thread may change the counts between jobs. */
  #copyCounts(algorithm: Algorithm): void {
    const { wordTopic, stride, vocabularySize } = this.#context;
    const copy = this.#countsOf(algorithm);
    const first = wordTopic / 4;
    if (copy !== wordTopic) {
      this.#cells.copyWithin(copy / 4, first, first + stride * vocabularySize);
    }
  }

  #readTotals(): void {
    const first = this.#context.topicTotals / 8;
    this.#roundTotals.set(this.#doubles.subarray(first, first + this.#context.stride));
  }

  #merge(algorithm: Algorithm, sampler: Sampler): void {
    const { control, worker, askMainThread } = this.#worker;
    const { layout, copies, summedWords, changes, inbox, inboxLength } = this.#plan;
    for (const queue of copies[algorithm]?.keys() ?? [worker]) {
      forEachChunk(this.#cells, layout, queue, sampler.merge(OWN));
    }
    this.#mergeTotals();
    if (!layout.isDistributed) return;

    forEachChunk(this.#cells, layout, layout.workerCount + worker, sampler.merge(this.#toChanges));
    control.barrier(() => control.waitForAnswer(askMainThread));
    sampler.merge(FOREIGN)(inbox, inbox + this.#cells[inboxLength / 4]);
    const addRow = this.#kernels.addRow(algorithm);
    this.#share(
      false,
      summedWords[algorithm]!,
      () => {},
      (word) => addRow(word, changes + 4 * layout.stride * word),
    );
  }

  /** Adds all workers' changes to this worker's share of the totals, a cache line at a time. */
  #mergeTotals(): void {
    const { stride, workerCount, worker, workers, rankTotals } = this.#context;
    const doubles = this.#doubles;
    const edge = (index: number): number =>
      Math.min(8 * Math.ceil(stride / 8 * index / workerCount), stride);
    for (const { totalChanges } of workers) {
      for (let topic = edge(worker), end = edge(worker + 1); topic < end; topic++) {
        doubles[rankTotals / 8 + topic] += doubles[totalChanges / 8 + topic];
        doubles[totalChanges / 8 + topic] = 0;
      }
    }
  }

  #openBatch(index: number, algorithm: Algorithm, needsAssignments = false): Batch {
    const { text } = this.#plan.sections;
    const start = this.#open("text", index);
    const assignments = needsAssignments ? this.#open("cgs", index) : 0;
    return {
      start,
      end: start + text[index + 1] - text[index],
      state: this.#open(algorithm, index),
      assignments,
    };
  }

  /** The address at which the kernels can reach a section of a batch. */
  #open(section: Section, index: number): number {
    const offsets = this.#plan.sections[section];
    if (!this.#outside) return offsets[index];
    const window = this.#plan.windows[this.#context.worker][section];
    new Uint8Array(this.#cells.buffer, window).set(
      this.#outside.subarray(offsets[index], offsets[index + 1]),
    );
    return window;
  }

  #save(section: Section, index: number, address: number): void {
    const offsets = this.#plan.sections[section];
    this.#outside?.set(
      new Uint8Array(this.#cells.buffer, address, offsets[index + 1] - offsets[index]),
      offsets[index],
    );
  }
}
