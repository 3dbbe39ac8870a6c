// Reads and writes a document's CVB0 state, for all but the sweep itself.

import { chooseBest, widthFor } from "./active_topics.ts";
import { type KernelContext, lazy, rowView } from "./context.ts";
import { responsibilitiesAt, type StateFormat, stateFormat } from "./cvb0_state.ts";
import { DocumentCursor } from "./documents.ts";
import { scoreInactiveTopics } from "./kernels/cvb0.ts";
import { logChange } from "./kernels/cvb0_moves.ts";

/** An inactive topic takes an active one's place if it would get this many more tokens. */
const MIN_GAIN = 0.02;

/** A document and its state. A lane is the place of one of its active topics. */
export class Cvb0Document extends DocumentCursor {
  format!: StateFormat;
  state = 0;
  readonly #formatOf = lazy((width: number) => stateFormat(width, this.context.stride));
  readonly #chosen = lazy((width: number) => new Uint16Array(width));
  readonly #bytes: Uint8Array;
  readonly #shorts: Uint16Array;
  readonly #floats: Float32Array;
  readonly #units: Float32Array;
  readonly #totalChanges: Float64Array;
  readonly #scores: Float32Array;
  readonly #laneOf: Int32Array;
  /** The responsibilities' levels. */
  #levels!: Uint8Array | Uint16Array;
  /** The indices of the first level, of the first count in the floats, and of the first topic in the shorts. */
  #firstLevel = 0;
  #counts = 0;
  #topics = 0;

  constructor(readonly context: KernelContext) {
    const { buffer } = context.memory;
    super(buffer);
    this.#bytes = new Uint8Array(buffer);
    this.#shorts = new Uint16Array(buffer);
    this.#floats = new Float32Array(buffer);
    this.#units = new Float32Array(buffer, context.wordUnits);
    this.#totalChanges = new Float64Array(buffer, context.totalChanges);
    this.#scores = rowView(context, context.weights);
    this.#laneOf = new Int32Array(context.stride);
  }

  /** Takes the open document's state from an address, and returns the state's end. */
  openState(state: number): number {
    this.format = this.#formatOf(widthFor(this.pairs, this.context));
    const { width, levelBytes, topics } = this.format;
    const first = state + responsibilitiesAt(this.format, this.pairs);
    this.state = state;
    this.#counts = state >>> 2;
    this.#topics = (state + topics) >>> 1;
    this.#levels = levelBytes === 2 ? this.#shorts : this.#bytes;
    this.#firstLevel = first / levelBytes;
    return first + this.pairs * width * levelBytes;
  }

  get hasAllTopics(): boolean {
    return this.format.width === this.context.stride;
  }

  /** Whether its counts are too large for floats to hold exactly. */
  get mayHaveDrifted(): boolean {
    return this.tokens * this.format.maxLevels > 2 ** 23;
  }

  /** Adds the document's counts, times a sign, to a row of all topics. */
  addCountsTo(row: Float32Array | Float64Array, sign: 1 | -1): void {
    for (let lane = 0; lane < this.format.width; lane++) {
      row[this.#shorts[this.#topics + lane]] += sign * this.#floats[this.#counts + lane];
    }
  }

  /** Adds the document to the topic totals, or takes it out. Counts are whole units, so this is exact. */
  changeTotals(sign: 1 | -1): void {
    this.addCountsTo(this.#totalChanges, sign);
  }

  /** Makes all topics active, in order. */
  activateAll(): void {
    for (let lane = 0; lane < this.format.width; lane++) this.#shorts[this.#topics + lane] = lane;
  }

  /** Sets the responsibility of the pair in hand from its tokens in each lane. Rounding is carried along. */
  setResponsibility(tokens: Float32Array, first = 0): void {
    const scale = this.#levelsPerToken / this.count;
    const at = this.#pairLevels;
    let sum = 0.5;
    for (let lane = 0; lane < this.format.width; lane++) {
      const given = Math.floor(sum);
      sum += tokens[first + lane] * scale;
      this.#levels[at + lane] = Math.floor(sum) - given;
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
    const chosen = this.#chosen(width);
    if (this.hasAllTopics) this.activateAll();
    else {
      tally.fill(0);
      for (let token = 0; token < this.tokens; token++) tally[assignments[first + token]]++;
      chooseBest(tally, this.context.topicCount, chosen);
      this.#shorts.set(chosen, this.#topics);
    }
    for (let lane = 0; lane < width; lane++) laneOf[this.#shorts[this.#topics + lane]] = lane;
    const log = this.context.kernel(logChange);
    while (this.nextPair()) {
      const { word, count, token } = this;
      const whole = this.#levelsPerToken;
      let given = 0;
      for (let index = 0; index < count; index++) {
        const lane = laneOf[assignments[first + token + index]];
        const share = Math.round((index + 1) * whole / count) - given;
        if (share === 0) continue;
        given += share;
        this.#levels[this.#pairLevels + lane] += share;
        this.#floats[this.#counts + lane] += share * count / whole;
        log(word, this.#shorts[this.#topics + lane], share * count * this.#units[word] / whole);
      }
    }
    for (let lane = 0; lane < width; lane++) laneOf[this.#shorts[this.#topics + lane]] = 0;
  }

  /** Sums the document's counts afresh from its responsibilities. */
  recount(): void {
    const { width } = this.format;
    const counts = this.#counts;
    this.#floats.fill(0, counts, counts + width);
    while (this.nextPair()) {
      const scale = this.count / this.#levelsPerToken;
      const at = this.#pairLevels;
      for (let lane = 0; lane < width; lane++) {
        const level = this.#levels[at + lane];
        if (level > 0) this.#floats[counts + lane] += level * scale;
      }
    }
  }

  /** Logs the responsibilities of some lanes, times a sign, as changes to the word counts. */
  logLanes(first: number, end: number, sign: 1 | -1): void {
    const log = this.context.kernel(logChange);
    while (this.nextPair()) {
      const scale = sign * this.count * this.#units[this.word] / this.#levelsPerToken;
      const at = this.#pairLevels;
      for (let lane = first; lane < end; lane++) {
        const level = this.#levels[at + lane];
        if (level > 0) log(this.word, this.#shorts[this.#topics + lane], level * scale);
      }
    }
  }

  /** Replaces active topics that hold little by those that would hold more. An update must follow. */
  refreshTopics(): void {
    const { width } = this.format;
    const scores = this.#scores;
    const best = this.#chosen(width / 2);
    const rests = this.state + this.format.rests;
    this.context.kernel(scoreInactiveTopics, this.format)(this.address, this.state);
    for (let lane = 0; lane < width; lane++) scores[this.#shorts[this.#topics + lane]] = -1;
    chooseBest(scores, this.context.topicCount, best);
    // Replace the active topic with the smallest count, but never one that was just added.
    const counts = this.#floats.slice(this.#counts, this.#counts + width);
    for (const topic of best) {
      let weakest = 0;
      for (let lane = 1; lane < width; lane++) if (counts[lane] < counts[weakest]) weakest = lane;
      if (scores[topic] < counts[weakest] + MIN_GAIN) break;
      if (counts[weakest] !== 0 || this.mayHaveDrifted) this.#emptyLane(weakest);
      counts[weakest] = Infinity;
      this.#shorts[this.#topics + weakest] = topic;
      // With a new topic, no pair may skip the next update.
      this.#bytes.fill(0, rests, rests + this.pairs);
    }
  }

  #emptyLane(lane: number): void {
    this.logLanes(lane, lane + 1, -1);
    for (let pair = 0; pair < this.pairs; pair++) {
      this.#levels[this.#firstLevel + pair * this.format.width + lane] = 0;
    }
    this.#floats[this.#counts + lane] = 0;
  }

  /** The index of the first level of the pair in hand. */
  get #pairLevels(): number {
    return this.#firstLevel + this.pair * this.format.width;
  }

  /** The levels that make one of its tokens. */
  get #levelsPerToken(): number {
    return Math.min(this.#units[this.word], this.format.maxLevels);
  }
}
