// What the classifier sees of a document: its TF-IDF vector, and its profiles in some topic models.

import type { Corpus } from "../../corpus/corpus.ts";
import { sharedArray, sharedCopy } from "../ranges.ts";

/** A row for each document, as a sparse matrix that workers can read. */
export interface Features {
  /** Where each row's entries start, and where the last's end. */
  readonly starts: Uint32Array;
  readonly columns: Uint32Array;
  readonly values: Float32Array;
  readonly width: number;
}

/** Some of the columns. Each row of them is scaled to one length. */
export interface Part {
  readonly width: number;
  readonly length: number;
  /** Gives a document's entries to `add`. */
  list(document: number, add: (column: number, value: number) => void): void;
}

/** The column that is alike in all rows. It is small, as the classifier then converges sooner. */
export const INTERCEPT: Part = { width: 1, length: 0.3, list: (_, add) => add(0, 1) };

/** TF-IDF with the logarithm of each count, and a column for each word. */
export function tfIdf({ vocabulary, documentCount, tokensOf }: Corpus, length: number): Part {
  const counts = new Uint32Array(vocabulary.length);
  const countWords: Part["list"] = (document, add) => {
    const tokens = tokensOf(document);
    for (const word of tokens) counts[word]++;
    for (const word of tokens) {
      if (counts[word] > 0) add(word, counts[word]);
      counts[word] = 0;
    }
  };
  const documents = new Float64Array(vocabulary.length);
  for (let document = 0; document < documentCount; document++) {
    countWords(document, (word) => documents[word]++);
  }
  const rarity = documents.map((count) => 1 + Math.log((1 + documentCount) / (1 + count)));
  return {
    width: vocabulary.length,
    length,
    list: (document, add) =>
      countWords(document, (word, count) => add(word, (1 + Math.log(count)) * rarity[word])),
  };
}

/** Puts some parts side by side. */
export function joinParts(parts: readonly Part[], documentCount: number): Features {
  const starts = sharedArray(Uint32Array, documentCount + 1);
  const columns: number[] = [];
  const values: number[] = [];
  let width = 0;
  let squares = 0;
  const add = (column: number, value: number): void => {
    columns.push(width + column);
    values.push(value);
    squares += value * value;
  };
  for (let document = 0; document < documentCount; document++) {
    width = 0;
    for (const part of parts) {
      const first = values.length;
      squares = 0;
      part.list(document, add);
      const scale = part.length / Math.sqrt(squares);
      for (let entry = first; entry < values.length; entry++) values[entry] *= scale;
      width += part.width;
    }
    starts[document + 1] = values.length;
  }
  return {
    starts,
    columns: sharedCopy(Uint32Array, columns),
    values: sharedCopy(Float32Array, values),
    width,
  };
}
