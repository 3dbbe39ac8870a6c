// How well a topic's top words go together, from the documents in which they occur together.

import { sumCounts } from "../../cluster/collectives.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import type { WorkOptions } from "../../internal/options/work.ts";
import { scanMilliseconds, slicesOf } from "../../model/slicing.ts";
import { streamTasks } from "../../workers/tasks.ts";
import { CELLS, countTogether, SCORED_WORDS } from "./cooccurrence.ts";
import type { WordLists } from "./diagnostics.ts";

/** A topic's coherence. Higher is better for both. */
export interface Coherence {
  /** The mean normalised pointwise mutual information of its pairs of top words, from -1 to 1. */
  readonly npmi: number;
  /** The mean over pairs of log((documents with both + 1) / documents with the likelier word). */
  readonly umass: number;
}

/**
 * Scores lists of words against a corpus. A pair that is never together gets the lowest score
 * that each measure can give: an NPMI of -1, and a UMass of log(1 / documents).
 */
export async function scoreCoherence(
  topWords: WordLists,
  corpus: Corpus,
  { workers, signal }: WorkOptions = {},
): Promise<Coherence[]> {
  const common = {
    topWords: topWords.map((words) => words.slice(0, SCORED_WORDS)),
    vocabularySize: corpus.vocabulary.length,
    chunk: corpus.preprocessing.chunk,
  };
  const options = { workers, signal, common, milliseconds: scanMilliseconds(corpus) };
  const together = new Float64Array(topWords.length * CELLS + 1);
  for await (const part of streamTasks(countTogether, slicesOf(corpus), options)) {
    for (let cell = 0; cell < part.length; cell++) together[cell] += part[cell];
  }
  sumCounts(corpus.ranks, together);
  return topWords.map((words, topic) =>
    score(together.subarray(topic * CELLS), Math.min(words.length, SCORED_WORDS), together.at(-1)!)
  );
}

function score(together: Float64Array, wordCount: number, documents: number): Coherence {
  let npmi = 0;
  let umass = 0;
  for (let first = 0; first < wordCount; first++) {
    for (let second = first + 1; second < wordCount; second++) {
      const withFirst = together[first * (SCORED_WORDS + 1)];
      const withSecond = together[second * (SCORED_WORDS + 1)];
      const both = together[first * SCORED_WORDS + second];
      // Adding 1 would give two rare words that never meet a score near the best.
      umass += Math.log((both + 1) / (both === 0 ? Math.max(documents, 1) : withFirst));
      const pmi = Math.log(both * documents / (withFirst * withSecond));
      npmi += both === 0 ? -1 : both === documents ? 1 : pmi / Math.log(documents / both);
    }
  }
  const pairs = Math.max(wordCount * (wordCount - 1) / 2, 1);
  return { npmi: npmi / pairs, umass: umass / pairs };
}

/** The share of distinct words among the topics' top ten. */
export function diversityOf(topWords: WordLists): number {
  const all = topWords.flatMap((words) => words.slice(0, SCORED_WORDS));
  return new Set(all).size / Math.max(all.length, 1);
}
