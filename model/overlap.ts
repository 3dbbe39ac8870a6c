// How alike the topics of two models are. The overlap of two topics is the sum, over words, of the
// smaller of their two probabilities: 0 when they share no word, and 1 when they are the same.

import type { TopicModel } from "./topic_model.ts";

/** The counts of a model. Words are compared as strings, so two vocabularies may differ. */
type Counts = Pick<TopicModel, "vocabulary" | "topicCount" | "wordTopic">;

/** CVB0 leaves a trace of every word in every topic. Counts this small would only cost time. */
const TRACE = 0.05;

/** Each topic's tokens, without the traces, so that a topic overlaps itself fully. */
function totalsOf({ topicCount, wordTopic }: Counts): Float64Array {
  const totals = new Float64Array(topicCount);
  for (let row = 0; row < wordTopic.length; row += topicCount) {
    for (let topic = 0; topic < topicCount; topic++) {
      if (wordTopic[row + topic] > TRACE) totals[topic] += wordTopic[row + topic];
    }
  }
  return totals;
}

/** For each topic of one model, its overlap with each topic of another. */
export function overlapTable(first: Counts, second: Counts): Float32Array[] {
  const rows = first.topicCount;
  const columns = second.topicCount;
  const table = Array.from({ length: rows }, () => new Float32Array(columns));
  const firstTotals = totalsOf(first);
  const secondTotals = totalsOf(second);
  const indexOf = new Map(second.vocabulary.map((word, index) => [word, index]));
  const holders = new Uint32Array(columns);
  const shares = new Float64Array(columns);
  first.vocabulary.forEach((text, word) => {
    const same = indexOf.get(text);
    if (same === undefined) return;
    let held = 0;
    for (let topic = 0; topic < columns; topic++) {
      const count = second.wordTopic[same * columns + topic];
      if (count <= TRACE) continue;
      holders[held] = topic;
      shares[held++] = count / secondTotals[topic];
    }
    for (let topic = 0; topic < rows; topic++) {
      const count = first.wordTopic[word * rows + topic];
      if (count <= TRACE) continue;
      const share = count / firstTotals[topic];
      const row = table[topic];
      for (let at = 0; at < held; at++) row[holders[at]] += Math.min(share, shares[at]);
    }
  });
  // Rounding errors would leave a topic's overlap with itself a little off 1.
  return table.map((row) => row.map((overlap) => overlap > 0.9999 ? 1 : overlap));
}

/** For each topic of one model, its overlap with its best match in another. */
export function bestOverlaps(first: Counts, second: Counts): number[] {
  return overlapTable(first, second).map((row) => row.reduce((a, b) => Math.max(a, b)));
}
