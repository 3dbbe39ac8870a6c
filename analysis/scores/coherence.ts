// How well a topic's top words go together, from the documents in which they occur together.

import { sumCounts } from "../../cluster/collectives.ts";
import { ALONE, type Ranks } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { cutPassages } from "../../corpus/passages.ts";
import { Yielder } from "../../internal/event_loop.ts";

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
 * Scores lists of words against some corpora. A pair that is never together gets the lowest score
 * that each measure can give: an NPMI of -1, and a UMass of log(1 / documents).
 */
export async function scoreCoherence(
  topWords: readonly (readonly number[])[],
  corpora: readonly Corpus[],
  { ranks = ALONE, signal }: { ranks?: Ranks; signal?: AbortSignal } = {},
): Promise<Coherence[]> {
  // For each word, pairs of a topic that has it and the bit of its rank there.
  const places = new Map<number, number[]>();
  topWords.forEach((words, topic) =>
    words.slice(0, SCORED_WORDS).forEach((word, rank) => {
      if (!places.has(word)) places.set(word, []);
      places.get(word)!.push(topic, 1 << rank);
    })
  );
  const counter = new SubsetCounter(places, topWords.length, corpora[0]?.vocabulary.length ?? 0);
  const yielder = new Yielder(signal);
  for (const corpus of corpora) {
    for (let document = 0; document < corpus.documentCount; document++) {
      const all = corpus.tokensOf(document);
      for (const tokens of cutPassages(all, corpus.preprocessing.chunk)) counter.add(tokens);
      if (yielder.isDue(all.length)) await yielder.yieldToEventLoop();
    }
  }
  const together = sumCounts(ranks, counter.countPairs());
  return topWords.map((words, topic) =>
    score(together.subarray(topic * CELLS), Math.min(words.length, SCORED_WORDS), together.at(-1)!)
  );
}

/** Counts, for each topic, the documents that have each subset of its top words. */
class SubsetCounter {
  readonly #places: (Int32Array | undefined)[];
  readonly #subsets: Uint32Array;
  /** The last document that had each word, counted from 1. */
  readonly #lastSeen: Uint32Array;
  /** The current document's subset for each topic, and the topics for which it is not empty. */
  readonly #present: Uint16Array;
  readonly #touched: Uint32Array;
  #documents = 0;

  constructor(places: ReadonlyMap<number, number[]>, topicCount: number, wordCount: number) {
    this.#places = Array.from(
      { length: wordCount },
      (_, word) => places.has(word) ? Int32Array.from(places.get(word)!) : undefined,
    );
    this.#subsets = new Uint32Array(topicCount << SCORED_WORDS);
    this.#lastSeen = new Uint32Array(wordCount);
    this.#present = new Uint16Array(topicCount);
    this.#touched = new Uint32Array(topicCount + 1);
  }

  add(tokens: Uint32Array): void {
    const present = this.#present;
    const touched = this.#touched;
    const document = ++this.#documents;
    let count = 0;
    for (let index = 0; index < tokens.length; index++) {
      const word = tokens[index];
      const found = this.#places[word];
      if (found === undefined || this.#lastSeen[word] === document) continue;
      this.#lastSeen[word] = document;
      for (let at = 0; at < found.length; at += 2) {
        const topic = touched[count] = found[at];
        count += +(present[topic] === 0);
        present[topic] |= found[at + 1];
      }
    }
    for (let index = 0; index < count; index++) {
      const topic = touched[index];
      this.#subsets[topic << SCORED_WORDS | present[topic]]++;
      present[topic] = 0;
    }
  }

  /** For each topic, a square of the documents that have two words; then the number of documents. */
  countPairs(): Float64Array {
    const together = new Float64Array(this.#present.length * CELLS + 1);
    together[together.length - 1] = this.#documents;
    for (let subset = 0; subset < this.#subsets.length; subset++) {
      const documents = this.#subsets[subset];
      const square = (subset >> SCORED_WORDS) * CELLS;
      for (let first = 0; documents > 0 && first < SCORED_WORDS; first++) {
        for (let second = first; subset >> first & 1 && second < SCORED_WORDS; second++) {
          if (subset >> second & 1) together[square + first * SCORED_WORDS + second] += documents;
        }
      }
    }
    return together;
  }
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
export function diversityOf(topWords: readonly (readonly number[])[]): number {
  const all = topWords.flatMap((words) => words.slice(0, SCORED_WORDS));
  return new Set(all).size / Math.max(all.length, 1);
}
