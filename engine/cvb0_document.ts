// Reads and writes a document's CVB0 state, for all but the sweep itself.

import { chooseBest, widthFor } from "./active_topics.ts";
import { type KernelContext, lazy, rowView } from "./context.ts";
import { responsibilitiesAt, type StateFormat, stateFormat } from "./cvb0_state.ts";
import { DocumentCursor } from "./documents.ts";
import type { Kernels } from "./kernels/mod.ts";

/** An inactive topic takes an active one's place if it would get this many more tokens. */
const MIN_GAIN = 0.02;

/** A document and its state. A lane is the place of one of its active topics. */
export class Cvb0Document extends DocumentCursor {
  format!: StateFormat;
  state = 0;
  readonly #context: KernelContext;
  readonly #kernels: Kernels;
  readonly #formatOf: (width: number) => StateFormat;
  readonly #bytes: Uint8Array;
  readonly #shorts: Uint16Array;
  readonly #floats: Float32Array;
  readonly #units: Float32Array;
  readonly #totalChanges: Float64Array;
  readonly #scores: Float32Array;
  readonly #chosen: (width: number) => Uint16Array = lazy((width) => new Uint16Array(width));
  readonly #laneOf: Int32Array;
  /** The responsibilities' levels, and the index of the first. */
  #levels!: Uint8Array | Uint16Array;
  #firstLevel = 0;

  constructor(context: KernelContext, kernels: Kernels) {
    const { buffer } = context.memory;
    super(buffer);
    this.#context = context;
    this.#kernels = kernels;
    this.#formatOf = lazy((width) => stateFormat(width, context.stride));
    [this.#bytes, this.#shorts, this.#floats] = [
      new Uint8Array(buffer),
      new Uint16Array(buffer),
      new Float32Array(buffer),
    ];
    this.#units = new Float32Array(buffer, context.wordUnits, context.vocabularySize);
    this.#totalChanges = new Float64Array(buffer, context.totalChanges, context.stride);
    this.#scores = rowView(context, context.weights);
    this.#laneOf = new Int32Array(context.stride);
  }

  /** Moves to the state at an address, of a document with so many pairs, and returns the state's end. */
  openState(state: number, pairs: number): number {
    const { width, levelBytes } = this.format = this.#formatOf(
      widthFor(pairs, this.#context),
    );
    const first = state + responsibilitiesAt(this.format, pairs);
    this.state = state;
    this.#levels = levelBytes === 2 ? this.#shorts : this.#bytes;
    this.#firstLevel = first / levelBytes;
    return first + pairs * width * levelBytes;
  }

  get hasAllTopics(): boolean {
    return this.format.width === this.#context.stride;
  }

  /** Whether its counts are too large for floats to hold exactly. */
  get mayHaveDrifted(): boolean {
    return this.tokens * this.format.maxLevels > 2 ** 23;
  }

  /** Adds the document's counts, times a sign, to a row of all topics. */
  addCountsTo(row: Float32Array | Float64Array, sign: 1 | -1): void {
    const counts = this.state >>> 2;
    const topics = (this.state + this.format.topics) >>> 1;
    for (let lane = 0; lane < this.format.width; lane++) {
      row[this.#shorts[topics + lane]] += sign * this.#floats[counts + lane];
    }
  }

  /** Adds the document to the topic totals, or takes it out. Counts are whole units, so this is exact. */
  changeTotals(sign: 1 | -1): void {
    this.addCountsTo(this.#totalChanges, sign);
  }

  /** Makes all topics active, in order. */
  activateAll(): void {
    const topics = (this.state + this.format.topics) >>> 1;
    for (let lane = 0; lane < this.format.width; lane++) this.#shorts[topics + lane] = lane;
  }

  /** Sets a pair's responsibility from the tokens that it has in each lane. Rounding is carried along. */
  setResponsibility(
    pair: number,
    word: number,
    tokens: ArrayLike<number>,
    first: number,
    total: number,
  ): void {
    const { width } = this.format;
    const scale = this.#levelsOf(word) / total;
    const at = this.#firstLevel + pair * width;
    for (let lane = 0, sum = 0.5, given = 0; lane < width; lane++) {
      given += this.#levels[at + lane] = Math.floor(sum += tokens[first + lane] * scale) - given;
    }
  }

  /**
   * Gives each pair the shares of its tokens' assignments, among the document's commonest topics, and
   * logs them. A token whose topic finds no room goes to the commonest.
   */
  takeAssignments(assignments: Uint16Array, first: number): void {
    const { width } = this.format;
    const tally = this.#scores;
    const laneOf = this.#laneOf;
    const floats = this.#floats;
    const counts = this.state >>> 2;
    const topics = (this.state + this.format.topics) >>> 1;
    const chosen = this.#chosen(width);
    if (this.hasAllTopics) this.activateAll();
    else {
      tally.fill(0);
      for (let token = 0; token < this.tokens; token++) tally[assignments[first + token]]++;
      chooseBest(tally, this.#context.topicCount, chosen);
      this.#shorts.set(chosen, topics);
    }
    for (let lane = 0; lane < width; lane++) laneOf[this.#shorts[topics + lane]] = lane;
    const levels = this.#levels;
    const logChange = this.#kernels.logChange();
    for (let token = 0, at = this.#firstLevel; token < this.tokens; at += width) {
      const word = this.wordAt(token);
      const count = this.runLength(token);
      const whole = this.#levelsOf(word);
      for (let index = 1, given = 0; index <= count; index++, token++) {
        const lane = laneOf[assignments[first + token]];
        const share = Math.round(index * whole / count) - given;
        if (share === 0) continue;
        given += share;
        levels[at + lane] += share;
        floats[counts + lane] += share * count / whole;
        logChange(word, this.#shorts[topics + lane], share * count * this.#units[word] / whole);
      }
    }
    for (let lane = 0; lane < width; lane++) laneOf[this.#shorts[topics + lane]] = 0;
  }

  /** Sums the document's counts afresh from its responsibilities. */
  recount(): void {
    const { width } = this.format;
    const counts = this.state >>> 2;
    const levels = this.#levels;
    const floats = this.#floats;
    floats.fill(0, counts, counts + width);
    for (let token = 0, at = this.#firstLevel, count; token < this.tokens; token += count) {
      const scale = (count = this.runLength(token)) / this.#levelsOf(this.wordAt(token));
      for (let lane = 0; lane < width; lane++, at++) {
        if (levels[at] > 0) floats[counts + lane] += levels[at] * scale;
      }
    }
  }

  /** Logs the responsibilities of some lanes, times a sign, as changes to the word counts. */
  logLanes(first: number, end: number, sign: 1 | -1): void {
    const { width } = this.format;
    const topics = (this.state + this.format.topics) >>> 1;
    const logChange = this.#kernels.logChange();
    const levels = this.#levels;
    for (
      let token = 0, at = this.#firstLevel, count;
      token < this.tokens;
      token += count, at += width
    ) {
      const word = this.wordAt(token);
      const scale = sign * (count = this.runLength(token)) * this.#units[word] /
        this.#levelsOf(word);
      for (let lane = first; lane < end; lane++) {
        if (levels[at + lane] > 0) {
          logChange(word, this.#shorts[topics + lane], levels[at + lane] * scale);
        }
      }
    }
  }

  /** Lets every pair be updated in the next sweep. */
  #wake(): void {
    const rests = this.state + this.format.rests;
    this.#bytes.fill(0, rests, rests + this.pairs);
  }

  /** Replaces active topics that hold little by those that would hold more. An update must follow. */
  refreshTopics(): void {
    const { width } = this.format;
    const scores = this.#scores;
    const best = this.#chosen(width / 2);
    const counts = this.state >>> 2;
    const topics = (this.state + this.format.topics) >>> 1;
    this.#kernels.scoreInactiveTopics(width)(this.address, this.state);
    for (let lane = 0; lane < width; lane++) scores[this.#shorts[topics + lane]] = -1;
    chooseBest(scores, this.#context.topicCount, best);
    // Each lane's claim to stay is its count, and a newcomer's is beyond challenge.
    const claims = this.#floats.slice(counts, counts + width);
    for (const topic of best) {
      let weakest = 0;
      for (let lane = 1; lane < width; lane++) if (claims[lane] < claims[weakest]) weakest = lane;
      if (scores[topic] < claims[weakest] + MIN_GAIN) break;
      if (claims[weakest] !== 0 || this.mayHaveDrifted) this.#emptyLane(weakest);
      claims[weakest] = Infinity;
      this.#shorts[topics + weakest] = topic;
      this.#wake();
    }
  }

  #emptyLane(lane: number): void {
    const { width } = this.format;
    this.logLanes(lane, lane + 1, -1);
    for (let pair = 0; pair < this.pairs; pair++) {
      this.#levels[this.#firstLevel + pair * width + lane] = 0;
    }
    this.#floats[(this.state >>> 2) + lane] = 0;
  }

  #levelsOf(word: number): number {
    return Math.min(this.#units[word], this.format.maxLevels);
  }
}
