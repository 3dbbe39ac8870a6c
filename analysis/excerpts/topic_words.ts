import type { Span } from "../../corpus/encoder.ts";
import { MIN_COUNT } from "../../model/top_words.ts";
import type { TopicModel } from "../../model/topic_model.ts";

/** The words that one topic holds. */
export interface TopicWords {
  /** Their indices in the vocabulary, in its order. */
  readonly words: readonly number[];
  /** Each one's count in the topic. */
  readonly counts: readonly number[];
  /** The places in those lists of the 100 most frequent, best first. */
  readonly top: readonly number[];
}

const TOP_WORDS = 100;

const cache = new WeakMap<TopicModel, TopicWords[]>();

/**
 * Each topic's words as a sparse list. With many topics nearly all counts are zero, so the excerpts
 * and all tables of the report share this one pass over them.
 */
export function topicWordsOf(model: TopicModel): readonly TopicWords[] {
  if (cache.has(model)) return cache.get(model)!;
  const { topicCount, wordTopic } = model;
  const lists = model.alpha.map(() => ({
    words: [] as number[],
    counts: [] as number[],
    top: [] as number[],
  }));
  model.vocabulary.forEach((_, word) => {
    for (let topic = 0; topic < topicCount; topic++) {
      const count = wordTopic[word * topicCount + topic];
      if (count < MIN_COUNT) continue;
      lists[topic].words.push(word);
      lists[topic].counts.push(count);
    }
  });
  for (const list of lists) {
    list.top = highest(
      list.counts,
      TOP_WORDS,
      new Float32Array(list.counts).sort().at(-TOP_WORDS) ?? 0,
    );
  }
  cache.set(model, lists);
  return lists;
}

/**
 * The places of the highest scores, best first. Of equal scores, the earlier one wins.
 *
 * @param floor A score that `limit` of them are known to reach, so that the rest need no sorting.
 */
export function highest(scores: ArrayLike<number>, limit: number, floor: number): number[] {
  const places: number[] = [];
  for (let place = 0; place < scores.length; place++) {
    if (scores[place] >= floor) places.push(place);
  }
  return places.sort((a, b) => scores[b] - scores[a]).slice(0, limit);
}

const MARKED_WORDS = 50;

/**
 * Makes a function that picks, from a text's words, those to mark for a topic: the topic's 50 top
 * words or, in a text that has none of those, every word that the topic holds.
 */
export function createMarker(model: TopicModel): (spans: Span[], topic: number) => Span[] {
  const { topicCount, wordTopic } = model;
  const topWords = topicWordsOf(model).map(({ words, top }) =>
    new Set(top.slice(0, MARKED_WORDS).map((place) => words[place]))
  );
  return (spans, topic) => {
    if (topic >= topicCount) return [];
    const marked = spans.filter(({ word }) => topWords[topic].has(word));
    if (marked.length > 0) return marked;
    return spans.filter(({ word }) => wordTopic[word * topicCount + topic] >= MIN_COUNT);
  };
}
