// Minka's fixed point for a Dirichlet prior, from histograms of the counts:
//
//   alpha[k] *= sum over d of (digamma(count[d, k] + alpha[k]) - digamma(alpha[k]))
//             / sum over d of (digamma(length[d] + alphaSum) - digamma(alphaSum))
//
// Beta is the same with topics for documents and words for topics, and one value for all words.

/** Alpha for each topic, and beta for every word. */
export interface Priors {
  readonly alpha: readonly number[];
  readonly beta: number;
}

/** What priors are learned from. */
export interface Tallies {
  /** A row for each bin, with a column for each topic, for document lengths, and for word counts. */
  readonly histograms: Float64Array;
  /** The tokens of each topic. */
  readonly topicTotals: readonly number[];
  readonly vocabularySize: number;
}

// Counts that are all alike, as in one document, send the estimates to zero or without bound.
const LEAST_PRIOR = 1e-4;
const GREATEST_PRIOR = 100;

/** The derivative of the log of the gamma function, for a positive number. */
export function digamma(x: number): number {
  let sum = 0;
  for (; x < 8; x++) sum -= 1 / x;
  const f = 1 / (x * x);
  return sum + Math.log(x) - 0.5 / x - f * (1 / 12 - f * (1 / 120 - f * (1 / 252 - f / 240)));
}

/** The bins that counts up to this need. Those below 32 have one each; above, a doubling has 16. */
export function binCountFor(largest: number): number {
  return 32 + 16 * Math.max(0, 32 - Math.clz32(largest + 2) - 4);
}

function middleOf(bin: number): number {
  if (bin < 32) return bin;
  return (16.5 + bin % 16) * (1 << (bin >> 4) - 1) - 0.5;
}

type Column = readonly (readonly [count: number, times: number])[];

function columnsOf(histograms: Float64Array, width: number): Column[] {
  const columns = Array.from({ length: width }, (): [number, number][] => []);
  for (let cell = width; cell < histograms.length; cell++) {
    if (histograms[cell] === 0) continue;
    columns[cell % width].push([middleOf(Math.floor(cell / width)), histograms[cell]]);
  }
  return columns;
}

function evidence(column: Column, prior: number): number {
  const base = digamma(prior);
  let sum = 0;
  for (const [count, times] of column) sum += times * (digamma(count + prior) - base);
  return sum;
}

function bounded(prior: number, greatest = GREATEST_PRIOR): number {
  return Math.fround(Math.min(Math.max(prior, LEAST_PRIOR), greatest));
}

/** Takes some steps towards the priors that make the counts most likely. */
export function learnPriors(
  priors: Priors,
  { histograms, topicTotals, vocabularySize }: Tallies,
  isSymmetric: boolean,
  steps: number,
): Priors {
  const topicCount = topicTotals.length;
  const columns = columnsOf(histograms, topicCount + 2);
  const [lengths, wordCounts] = columns.splice(topicCount);
  const totals = topicTotals.map((total) => [total, 1] as const);
  // In a tiny corpus the likeliest beta outweighs a topic's own tokens, and all topics become alike.
  const meanCount = topicTotals.reduce((sum, total) => sum + total) / topicCount / vocabularySize;
  const greatestBeta = Math.min(Math.max(meanCount / 4, 0.01), GREATEST_PRIOR);
  let { alpha, beta } = priors;
  for (let step = 0; step < steps; step++) {
    const ofLengths = evidence(lengths, alpha.reduce((sum, value) => sum + value));
    const ofTopics = columns.map((column, topic) => evidence(column, alpha[topic]));
    const mean = ofTopics.reduce((sum, value) => sum + value) / topicCount;
    alpha = alpha.map((value, topic) =>
      bounded(value * (isSymmetric ? mean : ofTopics[topic]) / ofLengths)
    );
    const ofTotals = vocabularySize * evidence(totals, vocabularySize * beta);
    beta = bounded(beta * evidence(wordCounts, beta) / ofTotals, greatestBeta);
  }
  return { alpha, beta };
}
