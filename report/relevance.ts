import { Leaders, MIN_COUNT } from "../model/top_words.ts";
import type { TopicModel } from "../model/topic_model.ts";

const BARS = 20;
const STEPS = 10;

/**
 * The words that each topic may show, in the vocabulary's order. A word is left out once enough
 * others have both a higher count and no more tokens, as those outrank it at every weight.
 */
function contenders({ topicCount, wordTopic, wordTokens }: TopicModel): number[][] {
  const lists = Array.from({ length: topicCount }, (): number[] => []);
  const leaders = lists.map(() => new Leaders(BARS));
  const floors = new Float32Array(topicCount).fill(MIN_COUNT);
  for (const word of [...wordTokens.keys()].sort((a, b) => wordTokens[a] - wordTokens[b])) {
    const row = word * topicCount;
    for (let topic = 0; topic < topicCount; topic++) {
      if (wordTopic[row + topic] < floors[topic]) continue;
      lists[topic].push(word);
      leaders[topic].offer(word, wordTopic[row + topic]);
      floors[topic] = Math.max(leaders[topic].floor, MIN_COUNT);
    }
  }
  return lists.map((words) => Array.from(Uint32Array.from(words).sort()));
}

/** The places of the highest scores, best first. Enough are known to reach `floor`. */
function highest(scores: Float64Array, floor: number): number[] {
  const places: number[] = [];
  for (let place = 0; place < scores.length; place++) {
    if (scores[place] >= floor) places.push(place);
  }
  return places.sort((a, b) => scores[b] - scores[a]).slice(0, BARS);
}

/**
 * Ranks each topic's words at every position of the relevance slider. With weight λ, relevance is
 *
 *   λ log p(word | topic) + (1 - λ) log (p(word | topic) / p(word))
 *
 * which, within a topic, has the order of log(count + beta) - (1 - λ) log(the word's tokens).
 */
export function rankWords(model: TopicModel) {
  const { vocabulary, wordTokens, wordTopic, topicCount, beta } = model;
  const logTokens = wordTokens.map(Math.log);
  const round = (count: number) => Math.round(count * 10) / 10;
  return contenders(model).map((words, topic) => {
    const counts = words.map((word) => wordTopic[word * topicCount + topic]);
    const logCounts = counts.map((count) => Math.log(count + beta));
    const scores = new Float64Array(counts);
    const steps: number[][] = [];
    steps[STEPS] = highest(scores, scores.toSorted().at(-BARS) ?? 0);
    for (let step = STEPS - 1; step >= 0; step--) {
      const weight = 1 - step / STEPS;
      for (let place = 0; place < words.length; place++) {
        scores[place] = logCounts[place] - weight * logTokens[words[place]];
      }
      // A word must at least match the worst of the step before, and few do.
      steps[step] = highest(
        scores,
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
