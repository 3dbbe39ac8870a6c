// A sampler's counts and its workers, seen from the main thread. It does what it is told, and the
// schedule decides what that is.

import { sumCounts } from "../cluster/collectives.ts";
import { type Algorithm, ALGORITHMS } from "../engine/algorithms.ts";
import { contextFor, type KernelContext, lazy, rowView } from "../engine/context.ts";
import { fillWordUnits } from "../engine/cvb0_state.ts";
import { addCount } from "../engine/kernels/word_counts.ts";
import { placeWordLists } from "../engine/kernels/word_lists.ts";
import { createMemory } from "../engine/layout.ts";
import { Histograms, type Priors, type Tallies } from "../engine/priors.ts";
import type { Step } from "../engine/sampler.ts";
import { LIKELIHOOD_UNIT } from "../engine/likelihood.ts";
import { Yielder } from "../internal/event_loop.ts";
import { sum } from "../internal/mean.ts";
import { dealQueues } from "../workers/batches.ts";
import type { Pass, TrainingJob } from "../workers/jobs.ts";
import { largest, type Needs, planMemory } from "../workers/memory_plan.ts";
import { Pool } from "../workers/pool.ts";
import { createExchange } from "../workers/round_exchange.ts";
import type { Anchors } from "./anchors.ts";
import { DocumentStore } from "./document_store.ts";
import { checkMemory } from "./memory.ts";
import type { Passages } from "./passages.ts";
import { sharedArray, type Work } from "./ranges.ts";

/** What a session needs. */
export interface SessionOptions extends Needs {
  /** A store to copy the packed documents from. */
  readonly packed?: DocumentStore;
  /** The store of a session with the same passages and options, whose plan is used again. */
  readonly twin?: DocumentStore;
  readonly signal?: AbortSignal;
  readonly memoryLimit?: number;
}

/** The counts and state of one chain at a time. */
export class Session implements Disposable {
  readonly documents: DocumentStore;
  readonly #contextOf: (isFixedPoint: boolean) => KernelContext;
  readonly #pool: Pool;
  readonly #anchors = new Set<Anchors>();
  /** The addresses of the word counts that have been written to. */
  readonly #used = new Set<number>();
  #algorithm: Algorithm;
  #priors!: Priors;
  #summed = 0;

  /** Checks that the job fits in memory, and packs its documents. */
  static async open(passages: Passages, options: SessionOptions): Promise<Session> {
    const session = new Session(passages, options);
    const { documents, work } = session;
    const source = options.twin ?? options.packed;
    await (source ? documents.copyFrom(source, work) : documents.pack(work));
    return session;
  }

  private constructor(readonly passages: Passages, readonly options: SessionOptions) {
    const { plan, order } = options.twin ?? planMemory(passages, options);
    checkMemory(plan, largest(passages.frequencies), options.memoryLimit);

    const { layout } = plan;
    const memory = createMemory(plan.kernelBytes);
    const { buffer } = memory.memory;
    const trade = createExchange(options.ranks, plan, buffer);
    const outside = plan.outsideBytes > 0 ? new SharedArrayBuffer(plan.outsideBytes) : undefined;
    this.#pool = new Pool(
      { ...memory, layout, plan, outside },
      options.signal,
      () => trade(this.#summedWords),
    );
    this.#contextOf = lazy((isFixedPoint) => contextFor(memory, layout, 0, isFixedPoint));
    this.#algorithm = options.algorithms[0];
    this.documents = new DocumentStore(passages, order, plan, outside ?? buffer);
    fillWordUnits(buffer, layout, options.capacities);
  }

  get #context(): KernelContext {
    return this.#contextOf(ALGORITHMS[this.#algorithm].isFixedPoint);
  }

  get #summedWords(): number {
    return this.documents.plan.summedWords[ALGORITHMS[this.#algorithm].state] ?? 0;
  }

  /** What tasks need in order to run on this session's workers, before its first job or after its end. */
  get work(): Work {
    const { workerCount: workers, signal, ranks } = this.options;
    return { workers, signal, ranks };
  }

  /** The algorithm whose state the counts reflect. */
  get algorithm(): Algorithm {
    return this.#algorithm;
  }

  /** The priors of the sweeps to come. */
  get priors(): Priors {
    return this.#priors;
  }

  set priors(priors: Priors) {
    rowView(this.#context, this.#context.alpha).set(priors.alpha);
    new Float32Array(this.#context.memory.buffer, this.#context.beta)[0] = priors.beta;
    this.#priors = priors;
  }

  /** The tokens of each topic. */
  get topicTotals(): number[] {
    return [...this.#totals(this.#context.topicTotals)];
  }

  /** Gives an algorithm its first state, and builds the counts from that and some anchors. */
  async start(
    algorithm: Algorithm,
    step: Step,
    key: number,
    anchors: readonly Anchors[] = [],
  ): Promise<void> {
    this.#algorithm = algorithm;
    this.#clearCounts();
    dealQueues(this.#context, this.passages.frequencies, this.#summedWords);
    this.#anchors.clear();
    for (const some of anchors) this.addAnchors(some);
    await this.pass([{ step, key }]);
  }

  /** Passes over all documents. */
  async pass(passes: readonly Pass[]): Promise<void> {
    await this.#pool.run({ kind: "pass", algorithm: this.#algorithm, passes });
  }

  addAnchors(anchors: Anchors): void {
    this.#anchors.add(anchors);
    this.#changeAnchors(anchors, 1);
  }

  removeAnchors(anchors: Anchors): void {
    this.#anchors.delete(anchors);
    this.#changeAnchors(anchors, -1);
  }

  /** The training perplexity. */
  async perplexity(): Promise<number> {
    const parts = await this.#measure<number>({ kind: "likelihood" });
    const [likelihood] = sumCounts(
      this.options.ranks,
      Float64Array.of(sum(parts)),
    );
    return Math.exp(-likelihood / LIKELIHOOD_UNIT / this.passages.total.tokens);
  }

  /** Histograms of the counts. The key picks how CVB0's are rounded. */
  async tally(key: number): Promise<Tallies> {
    const { ranks, capacities } = this.options;
    const { topicCount, vocabularySize } = this.#context;
    const largestCount = Math.max(this.passages.total.longest, largest(capacities));
    const parts = await this.#measure<Int32Array>({
      kind: "tally",
      key,
      largestCount,
      hasWords: ranks.rank === 0,
    });
    const histograms = new Histograms(topicCount, largestCount);
    const { cells } = histograms;
    for (const part of parts) {
      for (let cell = 0; cell < cells.length; cell++) cells[cell] += part[cell];
    }
    ranks.sum(cells);
    return { histograms, topicTotals: this.topicTotals, vocabularySize };
  }

  /** A copy of the documents' assignments, in shared memory. */
  async copyAssignments(): Promise<Uint16Array> {
    const from = this.documents.assignments;
    const to = sharedArray(Uint16Array, from.length);
    await this.#pool.run({ kind: "copy", from, to, algorithm: this.#algorithm });
    return to;
  }

  /** Adds the word counts as they stand to a running sum. */
  async addCounts(): Promise<void> {
    await this.#measure({ kind: "addToSums" });
    this.#summed++;
  }

  /**
   * Ends the running sum, and gives its mean without the anchors: a row of topics for each word.
   * With nothing summed, it gives the counts as they stand.
   */
  async takeCounts(): Promise<Float32Array> {
    if (this.#summed === 0) await this.addCounts();
    const { memory, stride, topicCount, vocabularySize } = this.#context;
    const sums = new Float32Array(memory.buffer, this.documents.plan.sums, stride * vocabularySize);
    const counts = new Float32Array(topicCount * vocabularySize);
    const yielder = new Yielder(this.options.signal);
    const summed = this.#summed;
    for (let word = 0; word < vocabularySize; word++) {
      for (let topic = 0; topic < topicCount; topic++) {
        const sum = sums[word * stride + topic];
        if (sum === 0) continue;
        counts[word * topicCount + topic] = sum / summed;
        sums[word * stride + topic] = 0;
      }
      if (yielder.isDue(topicCount)) await yielder.yieldToEventLoop();
    }
    for (const { words, topics, tokens, isPull } of this.#anchors) {
      for (let index = 0; !isPull && index < words.length; index++) {
        const cell = words[index] * topicCount + topics[index];
        counts[cell] = Math.max(counts[cell] - tokens[index], 0);
      }
    }
    this.#summed = 0;
    return counts;
  }

  [Symbol.dispose](): void {
    this.#pool[Symbol.dispose]();
  }

  /** Runs a job on counts that are, for the while, without the anchors that only pull. */
  async #measure<Result>(job: TrainingJob): Promise<Result[]> {
    const pulls = [...this.#anchors].filter(({ isPull }) => isPull);
    for (const pull of pulls) this.#changeAnchors(pull, -1);
    const results = await this.#pool.run<Result>({ ...job, algorithm: this.#algorithm });
    for (const pull of pulls) this.#changeAnchors(pull, 1);
    return results;
  }

  #totals(address: number): Float64Array {
    return new Float64Array(this.#context.memory.buffer, address, this.#context.topicCount);
  }

  #clearCounts(): void {
    const context = this.#context;
    const { memory: { buffer }, isSparse } = context;
    const start = isSparse ? context.wordLists : context.wordTopic;
    const length = isSparse ? context.listBytes! / 4 : context.stride * context.vocabularySize;
    // Memory that was never written to is zero already, and takes up no room until it is.
    if (this.#used.has(start)) new Int32Array(buffer, start, length).fill(0);
    this.#used.add(start);
    if (isSparse) placeWordLists(buffer, context, this.options.capacities);
    this.#totals(context.topicTotals).fill(0);
    this.#totals(context.rankTotals).fill(0);
  }

  #changeAnchors({ words, topics, tokens, isPull }: Anchors, sign: 1 | -1): void {
    const { memory, wordUnits, topicTotals, rankTotals, isFixedPoint, kernel } = this.#context;
    const add = kernel(addCount);
    const units = new Float32Array(memory.buffer, wordUnits);
    // Anchors are in every rank's word counts, but must be in the sum of the ranks' totals only once.
    const addresses = new Set([
      topicTotals,
      this.options.ranks.rank === 0 ? rankTotals : topicTotals,
    ]);
    const changes = new Float64Array(this.options.topicCount);
    for (let index = 0; index < words.length; index++) {
      const change = sign * tokens[index];
      add(words[index], topics[index], isFixedPoint ? change * units[words[index]] : change);
      changes[topics[index]] += change;
    }
    for (const address of isPull ? [] : addresses) {
      const totals = this.#totals(address);
      for (const [topic, change] of changes.entries()) totals[topic] += change;
    }
  }
}
