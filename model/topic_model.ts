import type { Preprocessing } from "../corpus/corpus.ts";
import { createEncoder, type Encoder, type Span } from "../corpus/encoder.ts";
import { prepareLanguage } from "../corpus/tokenize/tokenizer.ts";
import { describe } from "../internal/options/rules.ts";
import type { Coding } from "./confidence.ts";
import { editedTopics, extendEdit, type TopicEdit, type UneditedTopics } from "./edit.ts";
import { decodeModel, encodeModel, type ModelData } from "./format.ts";
import { type FixedTopics, fixTopics, inferSlice } from "./inferrer.ts";
import type { Inference } from "./shares.ts";
import { leadingWords, MIN_COUNT } from "./top_words.ts";

/** A word of a topic. */
export interface TopWord {
  /** The word. */
  readonly word: string;
  /** The chance that a token of the topic is this word. */
  readonly probability: number;
}

/**
 * Trained topics, with the preprocessing that made their words. Topics are numbered from 0, the
 * largest first.
 *
 * @example Save a model, open it, and infer a text's topics
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, TopicModel, train } from "@polya/lda";
 *
 * const corpus = buildCorpus([
 *   ...Array(30).fill(["tide", "harbor", "tide", "sail"]),
 *   ...Array(20).fill(["oven", "flour", "oven", "yeast"]),
 * ]);
 * const { model } = await train(corpus, { topics: 2 });
 * const saved = TopicModel.fromBytes(model.toBytes());
 *
 * assert.equal(saved.topWords(1, 1)[0].word, "oven");
 * assert.equal(saved.infer("flour and yeast").topic, 1);
 * assert.equal(saved.infer("zzzz").status, "empty");
 * ```
 */
export class TopicModel implements ModelData {
  /** The words that the model knows. */
  readonly vocabulary: readonly string[];
  /** The steps that made its tokens from text. */
  readonly preprocessing: Preprocessing;
  /** The prior on a document's topics, for each topic. */
  readonly alpha: readonly number[];
  /** The prior on a topic's words, for each word. */
  readonly beta: number;
  /** The tokens that each topic has of each word: a row of topics for each word. Do not write to it. */
  readonly wordTopic: Float32Array;
  /** The names of topics that are codes or were started from seed words, and null for the others. */
  readonly names: readonly (string | null)[];
  /** The topics as they were trained, if some have since been merged or dropped. */
  readonly unedited?: UneditedTopics;
  /** What a model that learned hand codes knows of them. `codes` has the `names` it was trained with. */
  readonly coding?: Coding & { readonly codes: readonly (string | null)[] };
  /** The trained topics that were added in going on from a model, and were not dead in that batch. */
  readonly themes?: readonly number[];
  /** The number that each trained topic now has: its own, another's after a merge, or null if dropped. */
  readonly targets: readonly (number | null)[];
  /** The numbers of topics that were dropped, or merged into others. They have no tokens and no shares. */
  readonly removed: readonly number[];
  /** The numbers of the other topics: those that users see. */
  readonly topics: readonly number[];
  /** The number of topics, removed ones included. */
  readonly topicCount: number;
  /** The training tokens of each topic. */
  readonly topicTokens: Float64Array;
  /** The training tokens of each word. */
  readonly wordTokens: Float64Array;
  #trained?: TopicModel;
  #encoder?: Encoder;
  #fixed?: FixedTopics;

  /**
   * Makes a model from counts, such as another tool's. {@linkcode train} is the usual way.
   *
   * @param data The counts, which are not copied, with their words and priors.
   */
  constructor(data: ModelData) {
    const { vocabulary, alpha, wordTopic } = data;
    if (wordTopic.length !== vocabulary.length * alpha.length) {
      throw new RangeError(
        `Cannot make a model as ${vocabulary.length} words and ${alpha.length} topics do not ` +
          `make ${wordTopic.length} counts: give a row of topics for each word`,
      );
    }
    this.vocabulary = vocabulary;
    this.preprocessing = data.preprocessing;
    this.alpha = alpha;
    this.beta = data.beta;
    this.wordTopic = wordTopic;
    this.names = data.names ?? alpha.map(() => null);
    this.unedited = data.unedited;
    this.coding = data.coding && { codes: this.names, ...data.coding };
    this.themes = data.themes;
    const numbers = [...alpha.keys()];
    this.targets = data.unedited?.targets ?? numbers;
    this.topics = numbers.filter((topic) => this.targets[topic] === topic);
    this.removed = numbers.filter((topic) => this.targets[topic] !== topic);
    const topicCount = alpha.length;
    const topicTokens = new Float64Array(topicCount);
    this.topicCount = topicCount;
    this.topicTokens = topicTokens;
    this.wordTokens = new Float64Array(vocabulary.length).map((_, word) => {
      let sum = 0;
      for (let topic = 0; topic < topicCount; topic++) {
        sum += wordTopic[word * topicCount + topic];
        topicTokens[topic] += wordTopic[word * topicCount + topic];
      }
      return sum;
    });
  }

  /** The model as it was before any edit, which is the one that infers and predicts. */
  get trained(): TopicModel {
    if (!this.unedited) return this;
    this.#trained ??= new TopicModel({ ...this, ...this.unedited, unedited: undefined });
    return this.#trained;
  }

  /**
   * Opens a saved model.
   *
   * @param bytes What {@linkcode TopicModel.toBytes} gave, or a `model.lda` file's bytes.
   * @throws {SyntaxError} When the bytes are cut short, damaged, or of a newer format.
   */
  static fromBytes(bytes: Uint8Array): TopicModel {
    if (!(bytes instanceof Uint8Array)) {
      throw new TypeError(`Cannot open the model from ${describe(bytes)}: pass a Uint8Array`);
    }
    return new TopicModel(decodeModel(bytes));
  }

  /** The model as the bytes of a `model.lda` file. */
  toBytes(): Uint8Array {
    return encodeModel(this);
  }

  /**
   * Gives a model in which some topics are merged or dropped. All other topics keep their numbers.
   *
   * @param edit The topics to merge, and those to drop.
   */
  edit(edit: TopicEdit): TopicModel {
    const targets = extendEdit(this.targets, edit);
    // A merged topic takes the first name among its parts.
    const names = targets.map((_, topic) =>
      this.names.find((name, part) => name !== null && targets[part] === topic) ?? null
    );
    return new TopicModel({ ...this, names, ...editedTopics({ ...this.trained, targets }) });
  }

  /** The chance that a token of a topic is the word at an index of the vocabulary. */
  probability(topic: number, word: number): number {
    return (this.wordTopic[word * this.topicCount + topic] + this.beta) /
      (this.topicTokens[topic] + this.vocabulary.length * this.beta);
  }

  /**
   * A topic's most probable words, the most probable first. A topic with no token has none.
   *
   * @param topic The topic's number.
   * @param count The most words to give.
   */
  topWords(topic: number, count = 10): TopWord[] {
    const { vocabulary, topicCount } = this;
    if (!(Number.isInteger(topic) && topic >= 0 && topic < topicCount)) {
      throw new RangeError(
        `Cannot list words as the topic is ${describe(topic)}: use 0 to ${topicCount - 1}`,
      );
    }
    if (!(count >= 0)) {
      throw new RangeError(`Cannot list words as the count is ${describe(count)}: use 0 or more`);
    }
    if (this.topicTokens[topic] < MIN_COUNT) return [];
    return leadingWords(this, Math.floor(count), [topic], 0)[0]
      .map((word) => ({ word: vocabulary[word], probability: this.probability(topic, word) }));
  }

  /**
   * Loads what the model's languages need for raw text: a dictionary, a stemmer, or the detector for
   * several languages. Await it once after {@linkcode TopicModel.fromBytes}. English needs nothing,
   * and nor does a model whose corpus this process has read.
   */
  prepare(): Promise<void> {
    return prepareLanguage(this.preprocessing);
  }

  /**
   * Finds one document's topics, on the calling thread. The same text always gives the same numbers.
   * For many documents, {@linkcode infer} uses every core.
   *
   * @param document Raw text, which is treated as training's was, or tokens.
   */
  infer(document: string | readonly string[]): Inference {
    this.#encoder ??= createEncoder(this);
    this.#fixed ??= fixTopics(this);
    return inferSlice({ ...this.#encoder.blockOf(document), first: 0 }, this.#fixed)[0];
  }

  /** Where a text's known words are in it. */
  spans(text: string): Span[] {
    this.#encoder ??= createEncoder(this);
    return this.#encoder.spans(text);
  }
}
