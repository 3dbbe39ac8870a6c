// Tells a footer from a repeated complaint. A footer comes with documents about anything, and they
// stand without it. A complaint is what its documents are about.

import { shuffle } from "../../internal/random.ts";

/**
 * How like the others the documents with a footer are, as a share of how alike each side is within
 * itself: never below `least`, and always enough from `sure`. Between the two, it must reach the
 * lowest of `draws` random sets of as many documents, as small sets vary much by chance. In nine
 * English corpora this dropped nearly all planted footers, and few sentences that were planted in
 * the documents of one category.
 */
const LIKENESS = { least: 0.6, sure: 0.9, draws: 100 };
/** With fewer other documents than this there is nothing to compare, and the run sets none apart. */
const MIN_OTHERS = { count: 3, share: 0.05 };
/** Documents then stand by themselves from this many tokens. */
const MIN_REST = 3;

/**
 * Gives a test of whether the documents that have a run are like any others without it.
 *
 * @param rests Each document's words, without all repeated runs.
 */
export function footerTest(rests: readonly number[][]): (carriers: readonly number[]) => boolean {
  const counts = documentFrequencies(rests);
  const vectors = unitVectors(rests, counts);
  const sumOf = (documents: Iterable<number>): Float64Array => {
    const sum = new Float64Array(counts.length);
    for (const document of documents) {
      for (const [word, weight] of vectors[document]) sum[word] += weight;
    }
    return sum;
  };
  /** The sum of the cosines between some documents and those of a sum. */
  const cosines = (documents: readonly number[], sum: Float64Array): number => {
    let total = 0;
    for (const document of documents) {
      for (const [word, weight] of vectors[document]) total += weight * sum[word];
    }
    return total;
  };
  const medianLength = (documents: readonly number[]): number =>
    Uint32Array.from(documents, (document) => rests[document].length).sort()[documents.length >> 1];
  const all = [...rests.keys()].filter((document) => rests[document].length > 0);
  const sumOfAll = sumOf(all);
  const amongAll = cosines(all, sumOfAll);

  const likenessOf = (own: readonly number[]): number => {
    const otherCount = all.length - own.length;
    const amongOwn = cosines(own, sumOf(own));
    const across = cosines(own, sumOfAll) - amongOwn;
    const meanWithin = (sum: number, count: number): number =>
      (sum - count) / (count * (count - 1));
    const within = Math.max(
      meanWithin(amongOwn, own.length),
      // This counts for less, as a subject that the others share says little of the run.
      meanWithin(amongAll - amongOwn - 2 * across, otherCount) / 2,
      // Rounding must not decide where documents share no word.
      1e-9,
    );
    return across / (own.length * otherCount) / within;
  };

  const lowestByCount = new Map<number, number>();
  const lowestByChance = (exactCount: number): number => {
    // Three leading bits are near enough, and let many runs share their draws.
    const count = exactCount - exactCount % 2 ** Math.max(29 - Math.clz32(exactCount), 0);
    if (!lowestByCount.has(count)) {
      const draw = (seed: number): number => likenessOf(shuffle(all.slice(), seed).slice(0, count));
      const draws = Array.from({ length: LIKENESS.draws }, (_, seed) => draw(seed));
      lowestByCount.set(count, Math.min(...draws));
    }
    return lowestByCount.get(count)!;
  };

  return (carriers) => {
    const isCarrier = new Set(carriers);
    const own = all.filter((document) => isCarrier.has(document));
    const others = all.filter((document) => !isCarrier.has(document));
    if (3 * own.length < 2 * carriers.length) return false;
    if (others.length < Math.max(MIN_OTHERS.count, MIN_OTHERS.share * all.length)) {
      return medianLength(carriers) >= MIN_REST;
    }
    if (2 * medianLength(carriers) < medianLength(others)) return false;
    const likeness = likenessOf(own);
    if (likeness < LIKENESS.least) return false;
    return likeness >= LIKENESS.sure || likeness >= lowestByChance(own.length);
  };
}

/** For each word, the number of documents that have it. */
export function documentFrequencies(documents: readonly number[][]): Uint32Array {
  const size = documents.reduce((most, words) => Math.max(most, ...words), 0) + 1;
  const counts = new Uint32Array(size);
  const lastDocument = new Int32Array(size).fill(-1);
  documents.forEach((words, document) => {
    for (const word of words) {
      if (lastDocument[word] !== document) counts[word]++;
      lastDocument[word] = document;
    }
  });
  return counts;
}

/** Each document's distinct words, weighed by their inverse document frequency, to length 1. */
function unitVectors(
  documents: readonly number[][],
  counts: Uint32Array,
): [word: number, weight: number][][] {
  const weightOf = (word: number): number => Math.log(1 + documents.length / counts[word]);
  return documents.map((tokens) => {
    const words = [...new Set(tokens)];
    const length = Math.sqrt(words.reduce((total, word) => total + weightOf(word) ** 2, 0));
    return words.map((word) => [word, weightOf(word) / length]);
  });
}
