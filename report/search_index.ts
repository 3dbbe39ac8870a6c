import { indexOfLargest } from "../internal/largest.ts";
import type { Excerpt } from "../analysis/excerpts/finder.ts";
import { MIN_COUNT } from "../model/top_words.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { looseSpelling, spellingHash } from "./spelling.ts";

const MAX_WORDS = 50_000;
const TOPICS_PER_WORD = 8;
const MIN_PERCENT = 2;

export type SearchIndex = Awaited<ReturnType<typeof indexWords>>;

/**
 * Lists each word's topics, and what the model's preprocessing makes of words as they are written.
 *
 * @param model The model.
 * @param excerpts The page's excerpts. Every word that they mark can be found as it stands there.
 * @param shownWords The other words that the page shows, however rare they are.
 */
export async function indexWords(
  model: TopicModel,
  excerpts: readonly Excerpt[],
  shownWords: ReadonlySet<string>,
) {
  const { vocabulary, wordTokens, preprocessing } = model;
  const formsOf = new Map(
    (preprocessing.forms ?? []).map(([word, ...forms]) => [word, new Set(forms)]),
  );
  const marked = new Set<number>();
  // Where an excerpt does not record its words, its text is tokenized again.
  if (excerpts.some(({ words }) => !words)) await model.prepare();
  for (const { text, marks, words } of excerpts) {
    const spans =
      words?.map((word, index) => ({ word, start: marks[index][0], end: marks[index][1] })) ??
        model.spans(text);
    for (const { word, start, end } of spans) {
      marked.add(word);
      const forms = formsOf.get(vocabulary[word]) ?? new Set();
      formsOf.set(vocabulary[word], forms.add(text.slice(start, end)));
    }
  }
  const frequencies = wordTokens.map(Math.round);
  const words = [...vocabulary.keys()]
    .sort((a, b) => frequencies[b] - frequencies[a])
    .filter((word, rank) =>
      rank < MAX_WORDS || marked.has(word) || shownWords.has(vocabulary[word])
    );

  return {
    /** The most frequent words, in that order, and all others that the page shows. */
    words: words.map((word) => vocabulary[word]),
    topics: topicsOf(model, words),
    /** For each word, the other ways in which it is written, such as "women", with spaces between. */
    forms: words.map((word) => {
      const forms = formsOf.get(vocabulary[word]);
      if (!forms) return "";
      const spellings = new Set([...forms].map(looseSpelling));
      spellings.delete(looseSpelling(vocabulary[word]));
      return [...spellings].join(" ");
    }),
    // The words that end a negation include the user's stop words, which the page must not hold.
    negations: Object.values(preprocessing.negation ?? {}).map((it) => ({ ...it, ends: "" })),
    /** Only hashes: a user's list may hold names, which the page must not spell out. */
    stopwords: [preprocessing, ...preprocessing.otherLanguages ?? []]
      .flatMap(({ stopwords }) => stopwords).map(spellingHash),
    commonWords: (preprocessing.commonWords ?? [])
      .flatMap((word) => [word, ...formsOf.get(word) ?? []]).map(spellingHash),
  };
}

/** For each word, the topics that hold most of its tokens, each followed by its percentage. */
function topicsOf(model: TopicModel, wanted: readonly number[]): number[][] {
  const { topicCount, wordTopic, wordTokens } = model;
  return wanted.map((word) => {
    const row = word * topicCount;
    const tokens = wordTokens[word];
    const topics: number[] = [];
    for (let topic = 0; topic < topicCount; topic++) {
      const count = wordTopic[row + topic];
      if (count >= MIN_COUNT && 100 * count >= MIN_PERCENT * tokens) topics.push(topic);
    }
    if (topics.length === 0 && tokens > 0) {
      topics.push(indexOfLargest(wordTopic.subarray(row, row + topicCount)));
    }
    if (topics.length > 1) topics.sort((a, b) => wordTopic[row + b] - wordTopic[row + a]);
    const pairs: number[] = [];
    for (const topic of topics.slice(0, TOPICS_PER_WORD)) {
      pairs.push(topic, Math.round(100 * wordTopic[row + topic] / tokens));
    }
    return pairs;
  });
}
