import type { Excerpt } from "../analysis/excerpts/finder.ts";
import { topicWordsOf } from "../analysis/excerpts/topic_words.ts";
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
  const marked = await markedForms(model, excerpts);
  const markedWords = new Set(marked.map(([, word]) => word));
  const words = [...vocabulary.keys()]
    .sort((a, b) => Math.round(wordTokens[b]) - Math.round(wordTokens[a]))
    .filter((word, rank) =>
      rank < MAX_WORDS || markedWords.has(word) || shownWords.has(vocabulary[word])
    );

  const formsOf = new Map<string, Set<string>>();
  const addForm = (word: string, form: string): void => {
    if (form !== word) formsOf.set(word, (formsOf.get(word) ?? new Set()).add(form));
  };
  for (const [word, ...forms] of preprocessing.forms ?? []) {
    for (const form of forms) addForm(word, form);
  }
  for (const [form, word] of marked) addForm(vocabulary[word], form);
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

/** Each marked piece of text, with the word that it is. */
async function markedForms(
  model: TopicModel,
  excerpts: readonly Excerpt[],
): Promise<[form: string, word: number][]> {
  // Where an excerpt does not record its words, its text is tokenized again.
  if (excerpts.some(({ words }) => !words)) await model.prepare();
  return excerpts.flatMap(({ text, marks, words }): [string, number][] => {
    if (words) return marks.map((mark, index) => [text.slice(...mark), words[index]]);
    return model.spans(text).map(({ start, end, word }) => [text.slice(start, end), word]);
  });
}

/** For each word, the topics that hold most of its tokens, each followed by its percentage. */
function topicsOf(model: TopicModel, wanted: readonly number[]): number[][] {
  const { topicCount, wordTopic, wordTokens } = model;
  const holders = model.vocabulary.map((): number[] => []);
  topicWordsOf(model).forEach(({ words, counts }, topic) =>
    words.forEach((word, place) => {
      if (100 * counts[place] >= MIN_PERCENT * wordTokens[word]) holders[word].push(topic);
    })
  );
  return wanted.map((word) => {
    const row = word * topicCount;
    const topics = holders[word];
    if (topics.length === 0 && wordTokens[word] > 0) {
      const counts = wordTopic.subarray(row, row + topicCount);
      topics.push(counts.indexOf(Math.max(...counts)));
    }
    topics.sort((a, b) => wordTopic[row + b] - wordTopic[row + a]);
    return topics.slice(0, TOPICS_PER_WORD).flatMap((
      topic,
    ) => [topic, Math.round(100 * wordTopic[row + topic] / wordTokens[word])]);
  });
}
