// How well a topic's top words go together, from the documents in which they occur together.

import { sumCounts } from "../../cluster/collectives.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { cutPassages } from "../../corpus/passages.ts";
import type { WordLists } from "./diagnostics.ts";
import { visitDocuments } from "./visit.ts";

/** A topic's coherence. Higher is better for both. */
export interface Coherence {
  /** The mean normalised pointwise mutual information of its pairs of top words, from -1 to 1. */
  readonly npmi: number;
  /** The mean over pairs of log((documents with both + 1) / documents with the likelier word). */
  readonly umass: number;
}

/** The number of top words that coherence and diversity look at. */
const SCORED_WORDS = 10;

const CELLS = SCORED_WORDS ** 2;

/**
 * Scores lists of words against a corpus. A pair that is never together gets the lowest score
 * that each measure can give: an NPMI of -1, and a UMass of log(1 / documents).
 */
export async function scoreCoherence(
  topWords: WordLists,
  corpus: Corpus,
  signal?: AbortSignal,
): Promise<Coherence[]> {
  // For each word, pairs of a topic that has it and the bit of its rank there.
  const places = corpus.vocabulary.map((): number[] | undefined => undefined);
  topWords.forEach((words, topic) =>
    words.slice(0, SCORED_WORDS).forEach((word, rank) => {
      places[word] ??= [];
      places[word].push(topic, 1 << rank);
    })
  );
  // For each topic, the documents that have each subset of its top words.
  const subsets = new Uint32Array(topWords.length << SCORED_WORDS);
  // The last document that had each word, counted from 1.
  const lastSeen = new Uint32Array(places.length);
  // The current document's subset for each topic, and the topics for which it is not empty.
  const present = new Uint16Array(topWords.length);
  const touched = new Uint32Array(topWords.length + 1);
  let documents = 0;
  const add = (tokens: Uint32Array): void => {
    const document = ++documents;
    let count = 0;
    for (let index = 0; index < tokens.length; index++) {
      const word = tokens[index];
      const found = places[word];
      if (found === undefined || lastSeen[word] === document) continue;
      lastSeen[word] = document;
      for (let at = 0; at < found.length; at += 2) {
        const topic = found[at];
        touched[count] = topic;
        count += +(present[topic] === 0);
        present[topic] |= found[at + 1];
      }
    }
    for (let index = 0; index < count; index++) {
      const topic = touched[index];
      subsets[topic << SCORED_WORDS | present[topic]]++;
      present[topic] = 0;
    }
  };
  await visitDocuments(
    corpus,
    signal,
    (tokens) => cutPassages(tokens, corpus.preprocessing.chunk).forEach(add),
  );

  // For each topic, a square of the documents that have two words; then the number of documents.
  const together = new Float64Array(topWords.length * CELLS + 1);
  together[together.length - 1] = documents;
  for (let subset = 0; subset < subsets.length; subset++) {
    const square = (subset >> SCORED_WORDS) * CELLS;
    for (let first = 0; subsets[subset] > 0 && first < SCORED_WORDS; first++) {
      for (let second = first; subset >> first & 1 && second < SCORED_WORDS; second++) {
        if (subset >> second & 1) {
          together[square + first * SCORED_WORDS + second] += subsets[subset];
        }
      }
    }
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
