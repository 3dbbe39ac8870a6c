// A sampler's counts and its workers, seen from the main thread. It does what it is told, and the
// schedule decides what that is.

import { sumCounts } from "../cluster/collectives.ts";
import type { Ranks } from "../cluster/ranks.ts";
import { breadthFor } from "../engine/active_topics.ts";
import { contextFor, type KernelContext, rowView } from "../engine/context.ts";
import { fillWordUnits } from "../engine/cvb0_state.ts";
import { type Kernels, kernelsFor } from "../engine/kernels/mod.ts";
import { hasLists } from "../engine/kernels/word_counts.ts";
import { placeWordLists, wordListBytes } from "../engine/kernels/word_lists.ts";
import { type Algorithm, createMemory } from "../engine/layout.ts";
import { Histograms, type Priors, type Tallies } from "../engine/priors.ts";
import type { Step } from "../engine/sampler.ts";
import { LIKELIHOOD_UNIT } from "../engine/statistics.ts";
import { Yielder } from "../internal/event_loop.ts";
import { dealBatches, dealQueues } from "../workers/batches.ts";
import type { Job } from "../workers/jobs.ts";
import { largest, type MemoryPlan, planMemory } from "../workers/memory_plan.ts";
import { Pool } from "../workers/pool.ts";
import { RoundExchange } from "../workers/round_exchange.ts";
import type { PassJob } from "../workers/rounds.ts";
import type { Anchors } from "./anchors.ts";
import { DocumentStore } from "./document_store.ts";
import { checkMemory } from "./memory.ts";
import type { Passages } from "./passages.ts";

/** What a session needs. */
export interface SessionOptions {
  readonly topicCount: number;
  readonly rounds: number;
  readonly workerCount: number;
  /** The algorithms that will run. */
  readonly algorithms: readonly Algorithm[];
  /** How many active topics CVB0 gives a document. */
  readonly breadth?: number;
  /** Whether there will be a smart start. */
  readonly isSmart: boolean;
  /** Whether CGS keeps its counts sparse. */
  readonly isSparse: boolean;
  /** The most tokens that each word's counts will hold, anchors included. */
  readonly capacities: Float64Array;
  /** A store to copy the packed documents from. */
  readonly packed?: DocumentStore;
  readonly ranks: Ranks;
  readonly signal?: AbortSignal;
  readonly memoryLimit?: number;
  readonly residentBytes?: number;
}

/** The counts and state of one chain at a time. */
export class Session implements Disposable {
  readonly documents: DocumentStore;
  readonly #options: SessionOptions;
  readonly #plan: MemoryPlan;
  readonly #context: KernelContext;
  readonly #kernels: Kernels;
  readonly #pool: Pool;
  readonly #anchors = new Set<Anchors>();
  /** The kinds of counts that have been written to. */
  readonly #used = new Set<"matrix" | "lists">();
  #algorithm: Algorithm;
  #priors!: Priors;
  #summed = 0;

  /** Checks that the job fits in memory, and packs its documents. */
  static async open(passages: Passages, options: SessionOptions): Promise<Session> {
    const session = new Session(passages, options);
    try {
      if (options.packed) session.documents.copyFrom(options.packed);
      else await session.documents.pack(options.signal);
      return session;
    } catch (error) {
      session[Symbol.dispose]();
      throw error;
    }
  }

  private constructor(passages: Passages, options: SessionOptions) {
    const { topicCount, workerCount, algorithms, capacities, ranks, signal } = this.#options =
      options;
    const { places, lengths, pairs, frequencies, total } = passages;
    const rounds = Math.min(options.rounds, total.passages);
    const batches = dealBatches({
      places,
      lengths,
      rounds,
      workerCount,
      documentCount: total.passages,
      hasWaves: options.isSmart,
    });
    const plan = this.#plan = planMemory({
      topicCount,
      workerCount,
      algorithms,
      batches,
      lengths,
      pairs,
      frequencies,
      breadth: options.breadth ?? breadthFor(),
      vocabularySize: frequencies.length,
      listBytes: options.isSparse ? wordListBytes(capacities, topicCount) : 0,
      isDistributed: ranks.size > 1,
      sumOverRanks: (values) => sumCounts(ranks, values),
      residentBytes: options.residentBytes,
    });
    checkMemory(plan, {
      algorithm: algorithms[0],
      greatestFrequency: largest(frequencies),
      limit: options.memoryLimit,
    });

    const memory = createMemory(plan.kernelBytes);
    const { buffer } = memory.memory;
    const exchange = new RoundExchange(ranks, plan, buffer);
    const { abortFlag } = plan.layout.shared;
    const outside = plan.outsideBytes > 0 ? new SharedArrayBuffer(plan.outsideBytes) : undefined;
    this.#pool = new Pool({
      workerCount,
      memory,
      setUp: { kind: "training", plan, outside },
      abortFlag,
      signal,
      onAsk: () => exchange.trade(this.#algorithm),
    });
    this.#context = contextFor(memory, plan.layout, 0);
    this.#kernels = kernelsFor(this.#context);
    this.#algorithm = algorithms[0];
    this.documents = new DocumentStore(passages, batches.order, plan, outside ?? buffer);
    fillWordUnits(buffer, plan.layout, capacities);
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
    const { memory: { buffer }, workerCount, queueOfWords, topicTotals, rankTotals } =
      this.#context;
    this.#algorithm = algorithm;
    this.#clearCounts();
    for (const totals of [topicTotals, rankTotals]) this.#totals(totals).fill(0);
    const summedWords = this.#plan.summedWords[algorithm] ?? 0;
    dealQueues(
      this.documents.passages.frequencies,
      workerCount,
      summedWords,
      new Uint16Array(buffer, queueOfWords),
    );
    this.#anchors.clear();
    for (const some of anchors) this.addAnchors(some);
    await this.pass([{ step, key }]);
  }

  /** Passes over all documents. */
  async pass(passes: PassJob["passes"]): Promise<void> {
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
    const parts = await this.#measure<number>({ kind: "likelihood", algorithm: this.#algorithm });
    const [likelihood] = sumCounts(
      this.#options.ranks,
      Float64Array.of(parts.reduce((sum, part) => sum + part)),
    );
    return Math.exp(-likelihood / LIKELIHOOD_UNIT / this.documents.passages.total.tokens);
  }

  /** Histograms of the counts. The key picks how CVB0's are rounded. */
  async tally(key: number): Promise<Tallies> {
    const { ranks, capacities } = this.#options;
    const { topicCount, vocabularySize } = this.#context;
    const largestCount = Math.max(this.documents.passages.total.longest, largest(capacities));
    const parts = await this.#measure<Int32Array>({
      kind: "tally",
      algorithm: this.#algorithm,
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

  /** Adds the word counts as they stand to a running sum. */
  async addCounts(): Promise<void> {
    await this.#measure({ kind: "addToSums", algorithm: this.#algorithm });
    this.#summed++;
  }

  /**
   * Ends the running sum, and gives its mean without the anchors: a row of topics for each word.
   * With nothing summed, it gives the counts as they stand.
   */
  async takeCounts(): Promise<Float32Array> {
    if (this.#summed === 0) await this.addCounts();
    const { memory, stride, topicCount, vocabularySize } = this.#context;
    const sums = new Float32Array(memory.buffer, this.#plan.sums, stride * vocabularySize);
    const counts = new Float32Array(topicCount * vocabularySize);
    const yielder = new Yielder(this.#options.signal);
    for (let word = 0, summed = this.#summed; word < vocabularySize; word++) {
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
  async #measure<Result>(job: Job): Promise<Result[]> {
    const pulls = [...this.#anchors].filter(({ isPull }) => isPull);
    for (const pull of pulls) this.#changeAnchors(pull, -1);
    const results = await this.#pool.run<Result>(job);
    for (const pull of pulls) this.#changeAnchors(pull, 1);
    return results;
  }

  #totals(address: number): Float64Array {
    return new Float64Array(this.#context.memory.buffer, address, this.#context.topicCount);
  }

  #clearCounts(): void {
    const { memory: { buffer }, stride, vocabularySize, wordTopic, wordLists, listBytes } =
      this.#context;
    const kind = hasLists(this.#context, this.#algorithm) ? "lists" : "matrix";
    const [start, bytes] = kind === "lists"
      ? [wordLists, listBytes!]
      : [wordTopic, 4 * stride * vocabularySize];
    // Memory that was never written to is zero already, and takes up no room until it is.
    if (this.#used.has(kind)) new Int32Array(buffer, start, bytes / 4).fill(0);
    this.#used.add(kind);
    if (kind === "lists") placeWordLists(buffer, this.#plan.layout, this.#options.capacities);
  }

  #changeAnchors({ words, topics, tokens, isPull }: Anchors, sign: 1 | -1): void {
    const { memory, wordUnits, topicTotals, rankTotals } = this.#context;
    const algorithm = this.#algorithm;
    const addCount = this.#kernels.addCount(algorithm);
    const units = new Float32Array(memory.buffer, wordUnits);
    // Anchors are in every rank's word counts, but must be in the sum of the ranks' totals only once.
    const addresses = new Set(
      this.#options.ranks.rank === 0 ? [topicTotals, rankTotals] : [topicTotals],
    );
    const allTotals = isPull ? [] : [...addresses].map((address) => this.#totals(address));
    for (let index = 0; index < words.length; index++) {
      const change = sign * tokens[index];
      addCount(
        words[index],
        topics[index],
        algorithm === "cgs" ? change : change * units[words[index]],
      );
      for (const totals of allTotals) totals[topics[index]] += change;
    }
  }
}
