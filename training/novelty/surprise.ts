// Which words the new documents use more than the earlier model allows for.

import { gatherByDocument, gatherNumbers, sumCounts } from "../../cluster/collectives.ts";
import { positionOf } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { byRow, findOriginals, heldOutTest, selectDocuments } from "../../corpus/split.ts";
import { fingerprintOf } from "../../corpus/storage/block.ts";
import { sum } from "../../internal/mean.ts";
import type { WorkOptions } from "../../internal/options/work.ts";
import { inferBlocks } from "../../model/infer.ts";
import { TopicModel } from "../../model/topic_model.ts";
import { alignModel } from "../earlier_model.ts";
import type { Training } from "../training.ts";
import { sharesOf } from "./changes.ts";

/** A surprising word is so many times as frequent as expected, or more. */
const MIN_RATIO = 3;

/** It has more bursts than this, so that no one document supplies it. */
const MIN_BURSTS = 1.5;

/** The log likelihood ratio that many words reach by chance. Only what lies above it counts. */
const CHANCE = 2;

/** A word that the model lacks may have been dropped as rare, so it counts as in so many documents. */
const UNKNOWN_DOCUMENTS = 3;

/** Tokens are summed in parts of this size. */
const UNIT = 1024;

/** How some documents use a model's topics. */
export interface Usage {
  /** Each topic's tokens. */
  readonly tokens: number[];
  /** The number of documents in which each topic has the largest share. */
  readonly led: number[];
  /** How many documents, of one length and with one topic each, would fix the shares as well. */
  readonly effectiveDocuments: number;
}

/** The new documents that count in a test: those that are trained on, without copies. */
export interface Batch {
  readonly corpus: Corpus;
  /** A number for each one's row of the input, which sentences of one row share. */
  readonly rows: readonly number[];
  /** The number of documents that are trained on, with copies. */
  readonly documents: number;
}

export function batchOf({ corpus, settings }: Training): Batch {
  const { ranks } = corpus;
  const isHeldOut = heldOutTest(corpus, settings);
  const own = new Float64Array(corpus.documentCount)
    .map((_, document) => fingerprintOf(corpus.tokensOf(document)));
  const fingerprints = gatherByDocument(ranks, own);
  const originals = findOriginals(fingerprints);
  const rows = findOriginals(byRow(corpus, fingerprints));
  const placeOf = (document: number): number => positionOf(document, ranks);
  const trained = [...own.keys()]
    .filter((document) => corpus.tokensOf(document).length > 0 && !isHeldOut(document));
  const different = trained.filter((document) =>
    originals[placeOf(document)] === placeOf(document)
  );
  return {
    corpus: selectDocuments(corpus, different),
    rows: different.map((document) => rows[placeOf(document)]),
    documents: sumCounts(ranks, Float64Array.of(trained.length))[0],
  };
}

/** For each chosen word, the sum of the squares of its tokens in each row. */
function squaresByRow({ corpus, rows }: Batch, isChosen: (word: number) => boolean): Float64Array {
  const squares = new Float64Array(corpus.vocabulary.length);
  const own: number[] = [];
  rows.forEach((row, document) => {
    for (const word of corpus.tokensOf(document)) {
      if (isChosen(word)) own.push(row * squares.length + word);
    }
  });
  const pairs = gatherNumbers(corpus.ranks, new Float64Array(own)).sort();
  let repeats = 0;
  pairs.forEach((pair, index) => {
    repeats = pair === pairs[index - 1] ? repeats + 1 : 0;
    squares[pair % squares.length] += 2 * repeats + 1;
  });
  return squares;
}

/** Infers the documents' topics. It sums whole numbers, so that any ranks give the same. */
export async function measureUsage(
  model: TopicModel,
  corpus: Corpus,
  work: WorkOptions,
): Promise<Usage> {
  const alphaSum = sum(model.alpha);
  const units = new Float64Array(model.topicCount);
  const led = new Float64Array(model.topicCount);
  const squares = new Float64Array(2);
  for await (const { result } of inferBlocks(model, [corpus], work)) {
    for (const { topic, shares, tokens } of result) {
      if (topic === null) continue;
      let square = 0;
      shares.forEach((share, topic) => {
        // A short text's shares owe much to the prior, which is taken out.
        const own = Math.max(share * (tokens + alphaSum) - model.alpha[topic], 0);
        units[topic] += Math.round(UNIT * own);
        square += own ** 2;
      });
      led[topic]++;
      squares[0] += tokens ** 2;
      squares[1] += Math.ceil(square);
    }
  }
  for (const counts of [units, led, squares]) sumCounts(corpus.ranks, counts);
  const tokens = Array.from(units, (count) => count / UNIT);
  const total = sum(tokens);
  // Documents that mix topics vary less in their shares than those with one each.
  const evenPurity = sharesOf(tokens).reduce((sum, share) => sum + share ** 2, 0);
  const dispersion = Math.max((squares[1] / squares[0] - evenPurity) / (1 - evenPurity), 0.1);
  return { tokens, led: [...led], effectiveDocuments: total ** 2 / squares[0] / dispersion };
}

/** The log likelihood ratio, for one trial, of a share that was seen against one that was expected. */
export function divergence(seen: number, expected: number): number {
  const term = (first: number, second: number): number =>
    first > 0 ? first * Math.log(first / second) : 0;
  return term(seen, expected) + term(1 - seen, 1 - expected);
}

/** How the new documents compare with what the earlier model expects. */
export interface Surprise {
  /** The evidence that each word has become more frequent, as a log likelihood ratio beyond chance, or 0. */
  readonly evidence: Float64Array;
  /** The share of each word's tokens that were not expected, or 0 where there is no evidence. */
  readonly excess: Float64Array;
  /** How the documents use the earlier model's topics, as they were trained. */
  readonly usage: Usage;
}

/**
 * Tests each word's tokens in the new documents against its tokens in the earlier ones. The old
 * topics may take any shares, so a word is no surprise if it is frequent only as its topic grew.
 */
export async function measureSurprise(
  from: TopicModel,
  batch: Batch,
  work: WorkOptions,
): Promise<Surprise> {
  const { corpus } = batch;
  const { vocabulary, ranks } = corpus;
  const aligned = alignModel(from, vocabulary, from.topicCount);
  const model = new TopicModel({
    ...aligned.priors,
    vocabulary: aligned.vocabulary,
    wordTopic: aligned.wordTopic,
    preprocessing: from.preprocessing,
  });
  const { topicCount, topicTokens, wordTopic, wordTokens } = model;
  const usage = await measureUsage(model, corpus, work);
  const scales = usage.tokens.map((tokens, topic) => tokens / (topicTokens[topic] + 1));
  const meanScale = sum(usage.tokens) /
    sum(topicTokens);

  const tokens = new Float64Array(vocabulary.length);
  for (let document = 0; document < corpus.documentCount; document++) {
    for (const word of corpus.tokensOf(document)) tokens[word]++;
  }
  sumCounts(ranks, tokens);
  // The new tokens that are expected for each earlier one.
  const rates = tokens.map((_, word) => {
    const mixed = scales.reduce(
      (sum, scale, topic) => sum + scale * wordTopic[word * topicCount + topic],
      0,
    );
    return Math.max(meanScale, mixed / (wordTokens[word] || 1));
  });
  const isFrequent = (word: number): boolean =>
    tokens[word] > MIN_RATIO * rates[word] * wordTokens[word];
  const squares = squaresByRow(batch, isFrequent);

  const excess = new Float64Array(vocabulary.length);
  const evidence = tokens.map((seen, word) => {
    if (!isFrequent(word)) return 0;
    // A word's tokens come in bursts within rows, and a burst counts once.
    const burst = squares[word] / seen;
    const earlier = Math.max(wordTokens[word] + burst, UNKNOWN_DOCUMENTS * burst);
    const expected = earlier * rates[word];
    if (seen < MIN_RATIO * expected || seen / burst <= MIN_BURSTS) return 0;
    const both = seen + earlier;
    const ratio = both / burst * divergence(seen / both, expected / (expected + earlier));
    if (ratio <= CHANCE) return 0;
    excess[word] = 1 - expected / seen;
    return ratio - CHANCE;
  });
  return { evidence, excess, usage };
}
