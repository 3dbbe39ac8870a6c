import type { Ranks } from "../../cluster/ranks.ts";
import { readCorpusFor } from "../../corpus/batches.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { optionName } from "../../internal/errors.ts";
import { mean } from "../../internal/mean.ts";
import type { InputOptions } from "../../corpus/input_options.ts";
import { check } from "../../internal/options/option.ts";
import { between } from "../../internal/options/rules.ts";
import { completeDocuments } from "../../model/held_out.ts";
import { checkInput, checkVocabulary } from "../../model/infer.ts";
import { leadingWords } from "../../model/top_words.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import { verdictAt } from "../../training/stability.ts";
import { type Coherence, diversityOf, scoreCoherence } from "./coherence.ts";
import {
  diagnose,
  findDead,
  LISTED_WORDS,
  noise,
  type Verdict,
  type Warning,
} from "./diagnostics.ts";
import { isNoise } from "./noise.ts";
import { findSingleTexts } from "./single_texts.ts";

/** A topic as a person reads it. */
export interface TopicOutline {
  /** The topic's number. */
  readonly topic: number;
  /** Its share of the training tokens. */
  readonly share: number;
  /** Its training tokens. */
  readonly tokens: number;
  /** Its most probable words, 20 at most by default. A dead topic has none. */
  readonly words: string[];
  /** Whether it holds next to no tokens. */
  readonly dead: boolean;
}

/** A topic with its coherence. */
export interface TopicSummary extends TopicOutline, Coherence {
  /** How far it comes back under another seed, from 0 to 1. Null or absent if unknown. */
  readonly stability?: number | null;
  /** How far it can be relied on. Null or absent if it is dead, or if nothing was measured. */
  readonly verdict?: Verdict | null;
}

/** What a model's topics are like. */
export interface Judgement {
  /** The mean NPMI coherence of the topics that are not dead. Higher is better. */
  readonly npmi: number;
  /** Their mean UMass coherence. Higher is better. */
  readonly umass: number;
  /** The share of distinct words among their top tens. Higher is better. */
  readonly diversity: number;
  /** The numbers of the dead topics. */
  readonly deadTopics: number[];
  /** Every topic. */
  readonly topicSummaries: TopicSummary[];
  /** What is wrong, and what to do. */
  readonly warnings: Warning[];
}

/** How a model does on documents that it has not seen. */
export interface Evaluation extends Judgement {
  /** The perplexity of the scored tokens. Lower is better. */
  readonly heldOutPerplexity: number;
  /** The number of tokens that were predicted: every other one. */
  readonly scoredTokens: number;
  /** The number of documents. */
  readonly documents: number;
  /** Their tokens that the model knows. */
  readonly tokens: number;
  /** Their tokens that it does not know, which no figure covers. Stop words are not counted. */
  readonly unknownTokens: number;
}

/** Each topic's top words as indices, with none for a dead topic. */
function livingWords(model: TopicModel, count = LISTED_WORDS): number[][] {
  const topWords = leadingWords(model, count);
  for (const topic of findDead(model, topWords)) topWords[topic] = [];
  return topWords;
}

function outline(model: TopicModel, topWords: number[][]): TopicOutline[] {
  const allTokens = model.topicTokens.reduce((sum, tokens) => sum + tokens);
  return topWords.map((words, topic) => ({
    topic,
    share: model.topicTokens[topic] / allTokens,
    tokens: Math.round(model.topicTokens[topic]),
    words: words.map((word) => model.vocabulary[word]),
    dead: words.length === 0,
  })).filter(({ topic }) => !model.removed.includes(topic));
}

/**
 * Lists a model's topics with their sizes and top words.
 *
 * @param model The trained model.
 * @param words The most words to give for each topic.
 * @returns Every topic that no edit has removed, in the order of their numbers.
 */
export function listTopics(model: TopicModel, words: number = LISTED_WORDS): TopicOutline[] {
  check({ words }, { words: { rule: between(1, Infinity, false) } }, "list topics");
  return outline(model, livingWords(model, words));
}

/** Options of {@linkcode judgeTopics}. */
interface JudgeOptions {
  readonly ranks?: Ranks;
  readonly signal?: AbortSignal;
  /** Each topic's stability, from training. */
  readonly stability?: readonly number[] | null;
}

/** Scores a model's topics on the documents that it learned from, and gives each its verdict. */
export async function judgeTopics(
  model: TopicModel,
  corpora: readonly Corpus[],
  options: JudgeOptions = {},
): Promise<Judgement> {
  const judgement = await scoreTopics(model, corpora, options);
  const [corpus] = corpora;
  const isChance = await isNoise(corpus, options);
  if (isChance) judgement.warnings.unshift(noise());
  const living = judgement.topicSummaries.filter(({ dead }) => !dead).map(({ topic }) => topic);
  // Where there is only one document, or one topic, that is no news.
  const single = corpus.summary.documents > 1 && living.length > 1
    ? await findSingleTexts(model, living, corpus, options)
    : undefined;
  const verdictOf = ({ topic, dead, stability = null }: TopicSummary): Verdict | null => {
    if (dead) return null;
    const documents = single?.get(topic);
    if (documents) return documents === 1 ? "one document" : "repeated text";
    // Topics of noise are all like the corpus as a whole, and so overlap under any seed.
    if (isChance) return "weak";
    return stability === null ? null : verdictAt(stability);
  };
  const topicSummaries = judgement.topicSummaries
    .map((summary) => ({ ...summary, verdict: verdictOf(summary) }));
  return { ...judgement, topicSummaries };
}

/** Scores and checks a model's topics, with coherence from the documents of some corpora. */
export async function scoreTopics(
  model: TopicModel,
  corpora: readonly Corpus[],
  options: JudgeOptions = {},
): Promise<Judgement> {
  const topWords = livingWords(model);
  const scores = await scoreCoherence(topWords, corpora, options);
  const topicSummaries = outline(model, topWords).map((outlined) => ({
    ...outlined,
    ...scores[outlined.topic],
    stability: options.stability?.[outlined.topic] ?? null,
  }));
  const living = topicSummaries.filter(({ dead }) => !dead);
  const deadTopics = topicSummaries.filter(({ dead }) => dead).map(({ topic }) => topic);
  const meanOf = (score: keyof Coherence): number =>
    living.length > 0 ? mean(living.map((topic) => topic[score])) : 0;
  return {
    npmi: meanOf("npmi"),
    umass: meanOf("umass"),
    diversity: diversityOf(topWords),
    deadTopics,
    topicSummaries,
    warnings: diagnose(model, topWords, deadTopics),
  };
}

/**
 * Scores a model on documents that it was not trained on: held-out perplexity by document
 * completion, coherence against those documents, diversity and diagnostics.
 *
 * @param model The trained model.
 * @param input Files, folders or `"-"`, or a corpus with the model's vocabulary.
 * @param options The input's format and columns, the workers, and a signal.
 * @throws {RangeError} When no document has two words that the model knows.
 *
 * @example Score a held-out tenth
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, evaluate, splitCorpus, train } from "@polya/lda";
 *
 * const corpus = buildCorpus([
 *   ...Array(30).fill(["tide", "harbor", "sail", "tide"]),
 *   ...Array(30).fill(["oven", "flour", "yeast", "oven"]),
 * ]);
 * const { training, heldOut } = splitCorpus(corpus, { heldOut: 0.1, seed: 1 });
 * const { model } = await train(training, { topics: 2 });
 *
 * assert.ok((await evaluate(model, heldOut)).heldOutPerplexity < 3.5);
 * ```
 */
export async function evaluate(
  model: TopicModel,
  input: string | readonly string[] | Corpus,
  options: InputOptions = {},
): Promise<Evaluation> {
  const isCorpus = checkInput(input, options, "evaluate");
  const corpus = isCorpus ? input : await readCorpusFor(input, model, options);
  checkVocabulary(model, corpus);
  const { heldOutPerplexity, scoredTokens, unseenTokens } = await completeDocuments(
    model,
    corpus,
    options,
  );
  if (heldOutPerplexity === null) {
    throw new RangeError(
      "Cannot evaluate as no document has two words that the model knows: " +
        `check the input and its ${optionName("format")}`,
    );
  }
  return {
    documents: corpus.documentCount,
    tokens: corpus.tokenCount - unseenTokens,
    unknownTokens: corpus.summary.droppedTokens.unknown + unseenTokens,
    heldOutPerplexity,
    scoredTokens,
    ...await scoreTopics(model, [corpus], options),
  };
}
