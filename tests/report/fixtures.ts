// @ts-nocheck: tests go without type annotations
import { ExcerptFinder } from "../../analysis/excerpts/finder.ts";
import type { RunRecord } from "../../analysis/scores/run_record.ts";
import type { Comparison } from "../../analysis/selection/compare.ts";
import type { Selection } from "../../analysis/selection/select.ts";
import { buildCorpus } from "../../corpus/mod.ts";
import { TopicModel } from "../../model/topic_model.ts";

export const MARKUP = "</script><img/src=x/onerror=alert(1)><!--";

const corpus = buildCorpus([["word"]]);

/** A model in which each topic holds the given counts of words. */
export function modelOf(topics: Record<string, number>[], preprocessing = {}): TopicModel {
  const vocabulary = [...new Set(topics.flatMap(Object.keys))];
  const counts = topics.map((topic) => new Map(Object.entries(topic)));
  return new TopicModel({
    vocabulary,
    preprocessing: { ...corpus.preprocessing, ...preprocessing },
    alpha: topics.map(() => 0.1),
    beta: 0.01,
    wordTopic: Float32Array.from(
      vocabulary.flatMap((word) => counts.map((topic) => topic.get(word) ?? 0)),
    ),
  });
}

/** Three topics, of which the first two share "water", and a dead one. */
export const model = modelOf([
  { water: 50, tide: 30, harbor: 20, [MARKUP]: 5 },
  { water: 40, wheat: 25, barn: 15 },
  { piano: 10, constructor: 5 },
  {},
]);

export interface Document {
  text: string;
  shares: number[] | null;
  tokens?: number;
}

export function sourceOf(documents: Document[], of = model) {
  return {
    model: of,
    documentCount: documents.length,
    sharesOf: (document) => documents[document].shares,
    tokensOf: (document) => documents[document].tokens ?? 50,
    idOf: (document) => `d${document}`,
    textOf: (document) => documents[document].text,
  };
}

export function runOf(model: TopicModel, changes: Partial<RunRecord> = {}): RunRecord {
  const total = model.topicTokens.reduce((sum, tokens) => sum + tokens);
  const topicSummaries = [...model.topicTokens].map((tokens, topic) => ({
    topic,
    share: tokens / total,
    tokens,
    npmi: 0.25,
    umass: -1.5,
    words: model.topWords(topic, 20).map(({ word }) => word).filter((word) =>
      model.wordTopic[model.vocabulary.indexOf(word) * model.topicCount + topic] > 0
    ),
    dead: tokens === 0,
  })).filter(({ topic }) => model.topics.includes(topic));
  return {
    version: "1.2.3",
    documents: 12,
    vocabulary: model.vocabulary.length,
    tokens: total,
    topics: model.topicCount,
    iterations: 30,
    trainSeconds: 0.5,
    tokensPerSecond: 12_000,
    alpha: [...model.alpha],
    beta: model.beta,
    trainingPerplexity: 1234.56,
    history: [2000, 1400, 1234.56].map((trainingPerplexity, index) => ({
      iteration: 10 * (index + 1),
      trainingPerplexity,
    })),
    stages: [{ algorithm: "cgs", iterations: 20 }, { algorithm: "cvb0", iterations: 10 }],
    npmi: 0.25,
    umass: -1.5,
    diversity: 0.9,
    converged: true,
    missingSeedWords: [],
    deadTopics: topicSummaries.filter(({ dead }) => dead).map(({ topic }) => topic),
    topicSummaries,
    warnings: [],
    settings: { input: ["notes.csv"], init: "random", priors: "fixed", seed: 7 },
    preprocessing: corpus.summary,
    ...changes,
  };
}

export const comparison: Comparison = {
  documents: 12,
  vocabulary: 8,
  tokens: 200,
  topics: 3,
  iterations: 100,
  alpha: 0.5,
  beta: 0.5,
  runs: (["cgs", "cvb0"] as const).flatMap((algorithm, a) =>
    (["random", "smart"] as const).map((init, b) => {
      const history = Array.from({ length: 101 }, (_, iteration) => ({
        iteration,
        trainingPerplexity: 760 - 12 * a + 20 * b + 400 * 0.85 ** iteration + iteration / 10,
      }));
      const turn = a + b === 2 ? null : history[40];
      const words = [["water", "tide"], ["water", "tide", MARKUP], []];
      return {
        algorithm,
        init,
        turn,
        trainingPerplexity: history[100].trainingPerplexity,
        trainSeconds: 1.5,
        sharedTopWord: 2,
        duplicatedTopics: 2,
        history,
        wordsAtTurn: turn && words,
        wordsAtEnd: words,
      };
    })
  ),
};

export const selection: Selection = {
  recommended: 2,
  reason: "It has the lowest held-out perplexity (lower is better).",
  seeds: 3,
  heldOut: 0.1,
  candidates: [1, 2, 4].map((topics) => ({
    topics,
    heldOutPerplexity: 900 + 50 * (topics - 2) ** 2,
    npmi: 0.3 / topics,
    diversity: 1 - topics / 10,
    stability: 1 / topics,
    deadTopics: 0,
  })),
  recurrence: [
    { topic: 0, words: ["water", MARKUP], seeds: 2, similarity: 0.9 },
    { topic: 1, words: ["piano"], seeds: 0, similarity: 0.2 },
  ],
};

/** The data that a page holds. */
export function dataOf(page) {
  return JSON.parse(page.match(/id="data">(.*?)<\/script>/s)[1]);
}

export function findExcerpts({ documentCount, tokensOf, sharesOf, ...source }) {
  const finder = new ExcerptFinder(source);
  for (let document = 0; document < documentCount; document++) {
    finder.add(document, { tokens: tokensOf(document), shares: sharesOf(document) });
  }
  return finder.finish();
}
