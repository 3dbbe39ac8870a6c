// Which words the new documents use more than the earlier model allows for.

import { gatherByDocument, sumCounts } from "../../cluster/collectives.ts";
import { positionOf } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { findOriginals, heldOutTest, selectDocuments } from "../../corpus/split.ts";
import { fingerprintOf } from "../../corpus/storage/block.ts";
import type { WorkOptions } from "../../internal/options/work.ts";
import { inferBlocks } from "../../model/infer.ts";
import { TopicModel } from "../../model/topic_model.ts";
import { alignModel } from "../earlier_model.ts";
import type { Training } from "../training.ts";
import { sharesOf } from "./changes.ts";

/** A surprising word is so many times as frequent as expected, or more. */
const MIN_RATIO = 3;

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

/** The documents that count as evidence: those with words that are trained on, without copies. */
export function evidenceOf({ corpus, settings }: Training): Corpus {
  const { ranks } = corpus;
  const isHeldOut = heldOutTest(corpus, settings);
  const own = new Float64Array(corpus.documentCount)
    .map((_, document) => fingerprintOf(corpus.tokensOf(document)));
  const originals = findOriginals(gatherByDocument(ranks, own));
  const isEvidence = (document: number): boolean =>
    corpus.tokensOf(document).length > 0 && !isHeldOut(document) &&
    originals[positionOf(document, ranks)] === positionOf(document, ranks);
  return selectDocuments(corpus, own.keys().filter(isEvidence));
}

/** Infers the documents' topics. It sums whole numbers, so that any ranks give the same. */
export async function measureUsage(
  model: TopicModel,
  corpus: Corpus,
  work: WorkOptions,
): Promise<Usage> {
  const alphaSum = model.alpha.reduce((sum, prior) => sum + prior);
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
  const total = tokens.reduce((sum, count) => sum + count);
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
  corpus: Corpus,
  work: WorkOptions,
): Promise<Surprise> {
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
  const meanScale = usage.tokens.reduce((sum, tokens) => sum + tokens) /
    topicTokens.reduce((sum, tokens) => sum + tokens);

  const tokens = new Float64Array(vocabulary.length);
  const squares = new Float64Array(vocabulary.length);
  const inDocument = new Uint32Array(vocabulary.length);
  for (let document = 0; document < corpus.documentCount; document++) {
    const words = corpus.tokensOf(document);
    for (const word of words) inDocument[word]++;
    for (const word of words) {
      tokens[word] += inDocument[word];
      squares[word] += inDocument[word] ** 2;
      inDocument[word] = 0;
    }
  }
  for (const counts of [tokens, squares]) sumCounts(ranks, counts);

  const excess = new Float64Array(vocabulary.length);
  const evidence = tokens.map((seen, word) => {
    // A word's tokens come in bursts within documents, and a burst counts once.
    const burst = squares[word] / seen;
    const earlier = Math.max(wordTokens[word] + burst, UNKNOWN_DOCUMENTS * burst);
    const mixed = scales.reduce(
      (sum, scale, topic) => sum + scale * wordTopic[word * topicCount + topic],
      0,
    );
    const expected = earlier * Math.max(meanScale, mixed / (wordTokens[word] || 1));
    if (!(seen >= MIN_RATIO * expected && seen > 1.5 * burst)) return 0;
    const both = seen + earlier;
    const ratio = both / burst * divergence(seen / both, expected / (expected + earlier));
    if (ratio <= CHANCE) return 0;
    excess[word] = 1 - expected / seen;
    return ratio - CHANCE;
  });
  return { evidence, excess, usage };
}
