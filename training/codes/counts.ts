// From some hand codes to a model's counts. A classifier codes the other documents, and each code's
// topic is the words of its documents.

import { indexOfLargest } from "../../internal/largest.ts";
import { moving } from "../../internal/worker.ts";
import { type Example, fitClassifier, scoreDocument } from "./classifier.ts";
import type { Features } from "./features.ts";
import type { Study } from "./study.ts";

const COST = 0.5;

/** A document is shared among codes by the exponential of their scores times this. */
const SHARPNESS = 9;

/** A code gets nothing of a document below this share, which saves time. */
const LEAST_SHARE = 0.02;

/** The classifier is fully trusted where examples have this much of what a document's profiles have. */
const FAMILIAR = 0.5;

/** A free topic takes documents that no code scores so high for, and this share of each at least. */
const FREE = { score: 0.5, leastShare: 0.2 };

/** A word that the study has only some tokens of leans on the topics' sizes, by up to so many tokens. */
const DOUBTED_TOKENS = 2;

/** What all folds of the cross-validation learn from. */
export interface Material extends Pick<Study, "words" | "firstTokens"> {
  /** The columns are the words, then the profiles, and last the intercept. */
  readonly features: Features;
  /** Each document's leading topic in a model that knows no codes, of `topicCount` topics. */
  readonly themes: Uint16Array;
  /** Each word's tokens in all of training. */
  readonly frequencies: Float64Array;
  readonly codeCount: number;
  readonly topicCount: number;
}

/** Topics: the codes in their order, and then the free ones. */
export interface CodeCounts {
  readonly wordTopic: Float32Array;
  /** Each topic's documents, where a document may be shared among several. */
  readonly documents: Float64Array;
}

/** The themes that the examples cover least become the free topics, with the share that each takes. */
function chooseFreeTopics(
  examples: readonly Example[],
  { themes, codeCount, topicCount }: Material,
): Map<number, { topic: number; share: number }> {
  const expected = new Float64Array(topicCount).fill(0.5);
  const found = expected.slice();
  for (const theme of themes) expected[theme] += examples.length / themes.length;
  for (const { document } of examples) found[themes[document]]++;
  const coverage = found.map((count, theme) => count / expected[theme]);
  const least = [...coverage.keys()].sort((a, b) => coverage[a] - coverage[b]);
  return new Map(
    least.slice(0, topicCount - codeCount).map((theme, index) => [theme, {
      topic: codeCount + index,
      share: Math.max(1 - coverage[theme], FREE.leastShare),
    }]),
  );
}

/** Gives a function that says, from 0 to 1, how far a document is like any of the examples. */
function familiarityWith(
  examples: readonly Example[],
  { features: { starts, columns, values, width }, frequencies }: Material,
): (document: number) => number {
  const isSeen = new Uint8Array(width);
  for (const { document } of examples) {
    for (const column of columns.subarray(starts[document], starts[document + 1])) {
      isSeen[column] = 1;
    }
  }
  return (document) => {
    let seen = 0;
    let all = 0;
    for (let entry = starts[document]; entry < starts[document + 1] - 1; entry++) {
      if (columns[entry] < frequencies.length) continue;
      seen += isSeen[columns[entry]] * values[entry] ** 2;
      all += values[entry] ** 2;
    }
    return Math.min(seen / all / FAMILIAR, 1) ** 2;
  };
}

/** Gives a function that writes a document's share of each topic. */
function createCoder(
  examples: readonly Example[],
  material: Material,
): (document: number, shares: Float64Array) => void {
  const { features, themes, codeCount } = material;
  const weights = fitClassifier(features, examples, codeCount, COST);
  const handCodes = new Map(examples.map(({ document, codes }) => [document, codes]));
  const freeTopics = chooseFreeTopics(examples, material);
  const familiarityOf = familiarityWith(examples, material);
  const scores = new Float64Array(codeCount);
  const usual = new Float64Array(codeCount);
  for (const { codes } of examples) {
    for (const code of codes) usual[code] += 1 / codes.length / examples.length;
  }
  return (document, shares) => {
    shares.fill(0);
    const codes = handCodes.get(document);
    if (codes) {
      for (const code of codes) shares[code] = 1 / codes.length;
      return;
    }

    const best = scores[indexOfLargest(scoreDocument(features, weights, document, scores))];
    let sum = 0;
    for (let code = 0; code < codeCount; code++) {
      const exponent = SHARPNESS * (scores[code] - best);
      shares[code] = exponent > Math.log(LEAST_SHARE) ? Math.exp(exponent) : 0;
      sum += shares[code];
    }
    // A document that is like no example goes to all codes by their sizes, so its words speak for none.
    const trust = familiarityOf(document);
    const free = best < FREE.score || trust < 1 ? freeTopics.get(themes[document]) : undefined;
    const rest = 1 - (free?.share ?? 0);
    for (let code = 0; code < codeCount; code++) {
      shares[code] = rest * (trust * shares[code] / sum + (1 - trust) * usual[code]);
    }
    if (free) shares[free.topic] = free.share;
  };
}

/** Learns topics from some examples. Each word's counts sum to its frequency. */
export function countCodes(examples: readonly Example[], material: Material): CodeCounts {
  const { words, firstTokens, frequencies, topicCount } = material;
  const writeShares = createCoder(examples, material);
  const wordTopic = new Float32Array(frequencies.length * topicCount);
  const shares = new Float64Array(topicCount);
  const documents = new Float64Array(topicCount);
  const sizes = new Float64Array(topicCount);
  for (let document = 0; document < firstTokens.length - 1; document++) {
    writeShares(document, shares);
    const first = firstTokens[document];
    const end = firstTokens[document + 1];
    for (let topic = 0; topic < topicCount; topic++) {
      if (shares[topic] === 0) continue;
      documents[topic] += shares[topic];
      sizes[topic] += shares[topic] * (end - first) / words.length;
      // A word of a long document says less of its code.
      const weight = shares[topic] / Math.sqrt(end - first);
      for (let token = first; token < end; token++) {
        wordTopic[words[token] * topicCount + topic] += weight;
      }
    }
  }

  const seen = new Float64Array(frequencies.length);
  for (let token = 0; token < words.length; token++) seen[words[token]]++;
  frequencies.forEach((frequency, word) => {
    if (frequency === 0) return;
    const row = word * topicCount;
    let sum = 0;
    for (let topic = 0; topic < topicCount; topic++) sum += wordTopic[row + topic];
    const trust = seen[word] / (seen[word] + DOUBTED_TOKENS * (1 - seen[word] / frequency));
    for (let topic = 0; topic < topicCount; topic++) {
      const share = trust * wordTopic[row + topic] / (sum || 1) + (1 - trust) * sizes[topic];
      wordTopic[row + topic] = frequency * share;
    }
  });

  return moving({ wordTopic, documents }, wordTopic);
}
