import { indexOfLargest } from "../internal/largest.ts";
import type { Excerpt } from "../analysis/excerpts/finder.ts";
import { MIN_COUNT } from "../model/top_words.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { tabulateReadings } from "./search_readings.ts";

const MAX_WORDS = 50_000;
const TOPICS_PER_WORD = 8;
const MIN_PERCENT = 2;

export type SearchIndex = Awaited<ReturnType<typeof indexWords>>;

/**
 * Lists each word's topics, and what the model makes of the texts that a reader may type.
 *
 * @param model The model.
 * @param excerpts The page's excerpts, which show how words are written.
 * @param shownWords The other words that the page shows, however rare they are.
 */
export async function indexWords(
  model: TopicModel,
  excerpts: readonly Excerpt[],
  shownWords: ReadonlySet<string>,
) {
  await model.prepare();
  const { vocabulary, wordTokens } = model;
  const marked = new Set(
    excerpts.flatMap(({ text, words }) => words ?? model.spans(text).map(({ word }) => word)),
  );
  const frequencies = wordTokens.map(Math.round);
  const words = [...vocabulary.keys()]
    .sort((a, b) => frequencies[b] - frequencies[a])
    .filter((word, rank) =>
      rank < MAX_WORDS || marked.has(word) || shownWords.has(vocabulary[word])
    );

  const spellings = words.map((word) => vocabulary[word]);
  return {
    /** The most frequent words, in that order, and all others that the page shows. */
    words: spellings,
    /** Each number of tokens, with the place of the last word that has so many. */
    tokens: [...new Map(words.map((word, place) => [frequencies[word], place]))],
    topics: words.map((word) => topicsOf(model, word)),
    ...tabulateReadings(model, spellings, excerpts),
  };
}

/** The topics that hold most of a word's tokens, each followed by its percentage. */
function topicsOf({ topicCount, wordTopic, wordTokens }: TopicModel, word: number): number[] {
  const counts = wordTopic.subarray(word * topicCount, (word + 1) * topicCount);
  const tokens = wordTokens[word];
  const least = Math.max(MIN_COUNT, MIN_PERCENT * tokens / 100);
  const topics: number[] = [];
  counts.forEach((count, topic) => count >= least && topics.push(topic));
  if (topics.length === 0 && tokens > 0) topics.push(indexOfLargest(counts));
  return topics.sort((a, b) => counts[b] - counts[a]).slice(0, TOPICS_PER_WORD)
    .flatMap((topic) => [topic, Math.round(100 * counts[topic] / tokens)]);
}
