import { sumCounts } from "../../cluster/collectives.ts";
import { readCorpusFor } from "../../corpus/batches.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { optionName, quoteSome } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { mean, sum } from "../../internal/mean.ts";
import type { InputOptions } from "../../corpus/input_options.ts";
import { check } from "../../internal/options/option.ts";
import { between } from "../../internal/options/rules.ts";
import type { WorkOptions } from "../../internal/options/work.ts";
import { completeDocuments } from "../../model/held_out.ts";
import { checkInput, checkVocabulary } from "../../model/infer.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import { type Change, type Changes, describeChanges } from "../../training/novelty/changes.ts";
import { type Coherence, diversityOf, scoreCoherence } from "./coherence.ts";
import { diagnose, LISTED_WORDS, livingWords, type Verdict, type Warning } from "./diagnostics.ts";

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
  /** With `from`, its share in the earlier model. `share` and `tokens` are then the new documents'. */
  readonly earlierShare?: number;
  /** With `from`, whether it is a new theme, or grew by more than chance. */
  readonly change?: Change | null;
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

function outline(model: TopicModel, topWords: number[][]): TopicOutline[] {
  const allTokens = sum(model.topicTokens);
  return model.topics.map((topic) => ({
    topic,
    share: model.topicTokens[topic] / allTokens,
    tokens: Math.round(model.topicTokens[topic]),
    words: topWords[topic].map((word) => model.vocabulary[word]),
    dead: topWords[topic].length === 0,
  }));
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

/** Scores and checks a model's topics, with coherence from the documents of a corpus. */
export async function scoreTopics(
  model: TopicModel,
  corpus: Corpus,
  options?: WorkOptions,
  changes?: Changes,
): Promise<Judgement> {
  const topWords = livingWords(model);
  const scores = await scoreCoherence(topWords, corpus, options);
  const judgement = judge(
    model,
    topWords,
    (topic) => ({ ...scores[topic], stability: null }),
    changes,
  );
  const { languageWarning, unreadFiles } = corpus.summary;
  if (unreadFiles) {
    // A warning is shown in the report, which names no folder.
    const names = unreadFiles.map((path) => path.replace(/.*[\\/]/s, ""));
    const files = `${countOf(names.length, "file")}: ${quoteSome(names, 10)}`;
    const message = `The topics leave out text that could not be read, in ${files}.`;
    judgement.warnings.unshift({ kind: "unread", topics: [], message });
  }
  if (languageWarning) {
    judgement.warnings.unshift({ kind: "language", topics: [], message: languageWarning });
  }
  return judgement;
}

/** Sums up a model's topics, given each one's scores. The means leave out any that are unknown. */
export function judge(
  model: TopicModel,
  topWords: number[][],
  scoresOf: (topic: number) => Omit<TopicSummary, keyof TopicOutline>,
  changes?: Changes,
): Judgement {
  const changed = changes && describeChanges(model, changes);
  const topicSummaries = outline(model, topWords).map((one) => ({
    ...one,
    ...scoresOf(one.topic),
    ...changed?.[one.topic],
  }));
  const scored = topicSummaries.filter(({ dead, npmi }) => !dead && Number.isFinite(npmi));
  const deadTopics = model.topics.filter((topic) => topWords[topic].length === 0);
  const meanOf = (score: keyof Coherence): number =>
    deadTopics.length < topicSummaries.length ? mean(scored.map((topic) => topic[score])) : 0;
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
  const own = Float64Array.of(corpus.documentCount, corpus.tokenCount);
  const [documents, tokens] = sumCounts(corpus.ranks, own);
  return {
    documents,
    tokens: tokens - unseenTokens,
    unknownTokens: corpus.summary.droppedTokens.unknown + unseenTokens,
    heldOutPerplexity,
    scoredTokens,
    ...await scoreTopics(model, corpus, options),
  };
}
