import { cutPassages } from "../../corpus/passages.ts";
import { moving } from "../../internal/worker.ts";
import { documentsIn, type Slice } from "../../model/slice.ts";
import type { WordLists } from "./diagnostics.ts";

/** The number of top words that coherence and diversity look at. */
export const SCORED_WORDS = 10;

export const CELLS = SCORED_WORDS ** 2;

/** For each topic, a square of the passages that have two top words; then the number of passages. */
export function countTogether(
  slice: Slice,
  { topWords, vocabularySize, chunk }: {
    topWords: WordLists;
    vocabularySize: number;
    chunk: number;
  },
): Uint32Array {
  // A place is a topic's number above a word's rank there. Each word has a chain of them, up to a 0.
  const firstPlace = new Uint32Array(vocabularySize);
  const nextPlace = new Uint32Array(topWords.length + 1 << 4);
  topWords.forEach((words, topic) =>
    words.forEach((word, rank) => {
      const place = topic + 1 << 4 | rank;
      nextPlace[place] = firstPlace[word];
      firstPlace[word] = place;
    })
  );
  const together = new Uint32Array(topWords.length * CELLS + 1);
  // The last passage that had each word, counted from 1.
  const lastSeen = new Uint32Array(vocabularySize);
  // A bit for each top word that the passage has, and the topics for which there is any.
  const present = new Uint16Array(topWords.length);
  const touched = new Uint32Array(topWords.length + 1);
  const add = (tokens: Uint32Array): void => {
    const passage = ++together[together.length - 1];
    let count = 0;
    for (let index = 0; index < tokens.length; index++) {
      const word = tokens[index];
      if (firstPlace[word] === 0 || lastSeen[word] === passage) continue;
      lastSeen[word] = passage;
      for (let place = firstPlace[word]; place > 0; place = nextPlace[place]) {
        const topic = (place >> 4) - 1;
        touched[count] = topic;
        count += +(present[topic] === 0);
        present[topic] |= 1 << (place & 15);
      }
    }
    for (let index = 0; index < count; index++) {
      const topic = touched[index];
      for (let firsts = present[topic]; firsts > 0; firsts &= firsts - 1) {
        const row = topic * CELLS + lowestBit(firsts) * SCORED_WORDS;
        for (let rest = firsts; rest > 0; rest &= rest - 1) together[row + lowestBit(rest)]++;
      }
      present[topic] = 0;
    }
  };
  for (const tokens of documentsIn(slice)) cutPassages(tokens, chunk).forEach(add);
  return moving(together, together);
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
