import type { TopicModel } from "./topic_model.ts";

/** The least count at which a topic holds a word. CVB0 leaves a trace of every word everywhere. */
export const MIN_COUNT = 0.5;

/** The highest-scoring items offered so far. Of equal scores, the earlier one wins. */
export class Leaders {
  #entries: { item: number; score: number }[] = [];
  readonly #limit: number;
  /** No item that scores this or less can lead any more. */
  floor = -Infinity;

  constructor(limit: number) {
    this.#limit = limit;
  }

  offer(item: number, score: number): void {
    if (score > this.floor && this.#entries.push({ item, score }) >= 2 * this.#limit) this.#cut();
  }

  /** The items, best first. */
  get items(): number[] {
    this.#cut();
    return this.#entries.map(({ item }) => item);
  }

  #cut(): void {
    this.#entries = this.#entries.sort((a, b) => b.score - a.score).slice(0, this.#limit);
    this.floor = this.#entries[this.#limit - 1]?.score ?? -Infinity;
  }
}

/**
 * The most frequent words that each topic holds, as indices, from one read of the counts in memory
 * order. Of equal counts, the word that is earlier in the vocabulary comes first.
 *
 * @param model The counts.
 * @param limit The most words for a topic.
 * @param topics The topics to list. The default is all.
 * @param least The least count of a word that is listed.
 */
export function leadingWords(
  model: Pick<TopicModel, "topicCount" | "wordTopic">,
  limit: number,
  topics: readonly number[] = [...Array(model.topicCount).keys()],
  least: number = MIN_COUNT,
): number[][] {
  const { topicCount, wordTopic } = model;
  const leaders = topics.map(() => new Leaders(limit));
  // Nearly every count fails this one comparison.
  const floors = new Float32Array(topics.length).fill(least);
  const columns = Int32Array.from(topics);
  for (let word = 0; word * topicCount < wordTopic.length; word++) {
    const row = word * topicCount;
    for (let at = 0; at < columns.length; at++) {
      const count = wordTopic[row + columns[at]];
      if (count < floors[at]) continue;
      leaders[at].offer(word, count);
      floors[at] = Math.max(leaders[at].floor, least);
    }
  }
  return leaders.map(({ items }) => items);
}

const known = new WeakMap<TopicModel, number[][]>();

/** Each topic's 100 leading words. The scores, the excerpts and the report share this one read. */
export function hundredLeadingWords(model: TopicModel): readonly number[][] {
  if (!known.has(model)) known.set(model, leadingWords(model, 100));
  return known.get(model)!;
}
