import { highest, topicWordsOf } from "../analysis/excerpts/topic_words.ts";
import type { TopicModel } from "../model/topic_model.ts";

const BARS = 20;
const STEPS = 10;

/**
 * Ranks each topic's words at every position of the relevance slider. With weight λ, relevance is
 *
 *   λ log p(word | topic) + (1 - λ) log (p(word | topic) / p(word))
 *
 * which, within a topic, has the order of log(count + beta) - (1 - λ) log(the word's tokens).
 */
export function rankWords(model: TopicModel) {
  const { vocabulary, wordTokens, beta } = model;
  const logTokens = wordTokens.map(Math.log);
  const round = (count: number) => Math.round(count * 10) / 10;
  return topicWordsOf(model).map(({ words, counts, top }) => {
    const logCounts = counts.map((count) => Math.log(count + beta));
    const scores = new Float64Array(words.length);
    const steps: number[][] = [];
    steps[STEPS] = top.slice(0, BARS);
    for (let step = STEPS - 1; step >= 0; step--) {
      const weight = 1 - step / STEPS;
      for (let place = 0; place < words.length; place++) {
        scores[place] = logCounts[place] - weight * logTokens[words[place]];
      }
      // A word must at least match the worst of the step before, and few do.
      steps[step] = highest(
        scores,
        BARS,
        Math.min(...steps[step + 1].map((place) => scores[place])),
      );
    }
    const shown = [...new Set(steps.flat())];
    return {
      /** Every word that some position shows, with its tokens in the topic and in the corpus. */
      bars: shown.map((place) => {
        const word = words[place];
        return [vocabulary[word], round(counts[place]), round(wordTokens[word])] as const;
      }),
      /** Indices into `bars`, for relevance weights of 0, 0.1, … 1. */
      rankings: steps.map((places) => places.map((place) => shown.indexOf(place))),
    };
  });
}
