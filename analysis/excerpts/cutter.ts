// Cuts chosen documents to their excerpts, on any thread.

import type { Lexicon } from "../../corpus/corpus.ts";
import type { Encoder } from "../../corpus/encoder.ts";
import { hundredLeadingWords, MIN_COUNT } from "../../model/top_words.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import { cutExcerpt, type MarkedText } from "./window.ts";

/** A document's text, and the topics that it stands for. */
export interface ChosenText {
  readonly text: string;
  readonly topics: readonly number[];
}

/** What decides the marks and the cuts. */
export interface Cutting {
  readonly wordTopic: Float32Array;
  /** Each topic's top words. In a text that has none, every word that the topic holds is marked. */
  readonly topWords: readonly ReadonlySet<number>[];
  readonly wholeUpTo: number;
}

const MARKED_WORDS = 50;

/** How to cut for a model. A text of at most `wholeUpTo` characters is kept whole. */
export function cuttingFor(model: TopicModel, wholeUpTo: number): Cutting {
  const topWords = hundredLeadingWords(model).map((words) => new Set(words.slice(0, MARKED_WORDS)));
  return { wordTopic: model.wordTopic, topWords, wholeUpTo };
}

/** A text's excerpt for each of its topics. Tokenizing is the slow step, and is done once. */
export function cutText(
  { text, topics }: ChosenText,
  { wordTopic, topWords, wholeUpTo }: Cutting,
  encoder: Pick<Encoder, "spans">,
): MarkedText[] {
  const spans = encoder.spans(text);
  return topics.map((topic) => {
    // The list after the last topic's is of the empty documents.
    if (topic === topWords.length) return cutExcerpt(text, [], wholeUpTo);
    let marked = spans.filter(({ word }) => topWords[topic].has(word));
    if (marked.length === 0) {
      marked = spans.filter(({ word }) => wordTopic[word * topWords.length + topic] >= MIN_COUNT);
    }
    return cutExcerpt(text, marked, wholeUpTo);
  });
}

const encoders = new WeakMap<Cutting, Encoder>();

/** A worker's task. It loads the tokenizer and the encoder, which the workers' bundle is spared. */
export async function cutTexts(
  texts: readonly ChosenText[],
  job: Cutting & Lexicon & { tokenizerUrl: string; encoderUrl: string },
): Promise<MarkedText[][]> {
  if (!encoders.has(job)) {
    await (await import(job.tokenizerUrl)).prepareLanguage(job.preprocessing);
    encoders.set(job, (await import(job.encoderUrl)).createEncoder(job));
  }
  return texts.map((text) => cutText(text, job, encoders.get(job)!));
}
