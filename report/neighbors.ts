import { sum } from "../internal/mean.ts";
import { hundredLeadingWords, Leaders } from "../model/top_words.ts";
import type { TopicModel } from "../model/topic_model.ts";

const NEIGHBORS = 3;
const MIN_SIMILARITY = 0.02;

/**
 * Finds the topics that most resemble each topic: the links of the topic map.
 *
 * @param model The model whose topics are compared.
 * @param deadTopics Topics that neither have nor are neighbours.
 * @returns Up to three neighbours for each topic, the most similar first. Similarity is the
 * Bhattacharyya coefficient of their 100 leading words: 0 for none shared, 1 for equal.
 */
export function findNeighbors(
  model: TopicModel,
  deadTopics: readonly number[] = [],
): { topic: number; similarity: number }[][] {
  // Going by word visits only the pairs of topics that share one.
  const holders = new Map<number, { topics: number[]; weights: number[] }>();
  const vectors = hundredLeadingWords(model).map((words, topic) => {
    const counts = words.map((word) => model.wordTopic[word * model.topicCount + topic]);
    const total = sum(counts);
    return (deadTopics.includes(topic) ? [] : counts).map((count, place) => {
      const weight = Math.sqrt(count / total);
      const others = holders.get(words[place]) ?? { topics: [], weights: [] };
      holders.set(words[place], others);
      others.topics.push(topic);
      others.weights.push(weight);
      return { weight, others };
    });
  });

  return vectors.map((vector, topic) => {
    const similarities = new Float64Array(model.topicCount);
    for (const { weight, others: { topics, weights } } of vector) {
      for (let at = 0; at < topics.length; at++) similarities[topics[at]] += weight * weights[at];
    }
    similarities[topic] = 0;
    const nearest = new Leaders(NEIGHBORS);
    for (let other = 0; other < similarities.length; other++) {
      if (similarities[other] >= MIN_SIMILARITY) nearest.offer(other, similarities[other]);
    }
    return nearest.items.map((other) => ({ topic: other, similarity: similarities[other] }));
  });
}
