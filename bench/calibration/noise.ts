// How often the warning of noise is right: on real documents, where it never should be given, and on
// the same documents with their words dealt out at random, where it should.

import { isNoise } from "../../analysis/scores/noise.ts";
import { shuffle } from "../../internal/random.ts";
import { buildCorpus, type Corpus } from "../../mod.ts";

/** How many samples of one size were called noise. */
export interface NoiseRow {
  /** The documents in a sample. */
  readonly documents: number;
  readonly samples: number;
  /** The samples as they were written. */
  readonly real: number;
  /** With their words shuffled among the documents. */
  readonly shuffled: number;
  /** Shuffled, and with one document in twenty sent again with a word changed. */
  readonly nearCopies: number;
}

function dealWords(documents: readonly string[][], seed: number): string[][] {
  const words = shuffle(documents.flat(), seed);
  return documents.map(({ length }) => words.splice(words.length - length));
}

function addNearCopies(documents: readonly string[][], originals: number): string[][] {
  const copies = documents.slice(0, documents.length / 20)
    .map((words, index) => [...documents[index % originals].slice(1), ...words.slice(-1)]);
  return [...documents, ...copies];
}

/** Tries samples of some sizes from a corpus, and the whole of it once. */
export async function calibrateNoise(
  corpus: Corpus,
  { sizes = [30, 100, 300, 600], samples = 10 } = {},
): Promise<NoiseRow[]> {
  const all = Array.from(
    { length: corpus.documentCount },
    (_, document) => Array.from(corpus.tokensOf(document), (word) => corpus.vocabulary[word]),
  );
  const { chunk } = corpus.preprocessing;
  const warns = async (documents: string[][]): Promise<number> =>
    Number(await isNoise(buildCorpus(documents, { chunk, minDf: documents.length < 50 ? 1 : 2 })));
  const rows = [];
  for (const documents of [...sizes.filter((size) => size < all.length), all.length]) {
    const count = documents < all.length ? samples : 1;
    const row = { documents, samples: count, real: 0, shuffled: 0, nearCopies: 0 };
    for (let seed = 0; seed < count; seed++) {
      const sample = shuffle([...all], seed).slice(0, documents);
      const dealt = dealWords(sample, seed);
      row.real += await warns(sample);
      row.shuffled += await warns(dealt);
      row.nearCopies += await warns(addNearCopies(dealt, seed % 2 ? 1 : Infinity));
    }
    rows.push(row);
  }
  return rows;
}
