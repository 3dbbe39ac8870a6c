import { gatherByDocument, sumCounts } from "../cluster/collectives.ts";
import { positionOf } from "../cluster/ranks.ts";
import { check, flag } from "../internal/options/option.ts";
import { NUMBER } from "../internal/options/rules.ts";
import { SEED } from "../internal/options/work.ts";
import { shuffle } from "../internal/random.ts";
import { crc32 } from "../internal/bytes.ts";
import type { Corpus, Row } from "./corpus.ts";
import { rowsOfSentences } from "./rows/sentences.ts";
import { fingerprintOf } from "./storage/block.ts";
import { checkDocument } from "./storage/packed.ts";

/** The options of `splitCorpus`. */
export const SPLIT = {
  heldOut: {
    rule: {
      ...NUMBER,
      remedy: (share: number) =>
        !(share > 0 && share < 1) && "use a share above 0 and below 1, such as 0.1",
    },
    flag: flag("number", "SHARE", "Documents to score on; default: 0.1, or 0.2 below 1,000"),
  },
  seed: SEED,
};

/** Options of {@linkcode splitCorpus}. */
export interface SplitOptions {
  /** The share of documents to hold out, above 0 and below 1. */
  readonly heldOut: number;
  /** Decides which documents they are. The default is 0. */
  readonly seed?: number;
}

/** A corpus in two parts, each in the order of the whole. */
export interface Split {
  /** The documents to train on. */
  readonly training: Corpus;
  /** The documents to score. */
  readonly heldOut: Corpus;
  /** Whether a document of the whole corpus is held out. */
  isHeldOut(document: number): boolean;
}

/** The fewest different texts among which copies are looked for. */
const MIN_TEXTS = 5;

/**
 * Splits a corpus at random into training and held-out documents. Documents with the same words go
 * to the same part, as do the sentences of a row, unless there are under five different texts.
 * Both parts keep its vocabulary and share its tokens. The same seed gives the same split,
 * on any number of ranks, all of which must call this.
 *
 * @param corpus The corpus to split, which is left unchanged.
 * @param options The share of documents to hold out, and the seed.
 * @returns The two parts, with each document in exactly one.
 *
 * @example Hold out a tenth
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, splitCorpus } from "@polya/lda";
 *
 * const corpus = buildCorpus(Array.from({ length: 20 }, (_, day) => ["tide", `day${day}`]));
 * const split = splitCorpus(corpus, { heldOut: 0.1, seed: 1 });
 *
 * assert.equal(split.training.documentCount, 18);
 * assert.equal(split.heldOut.documentCount, 2);
 * ```
 */
export function splitCorpus(corpus: Corpus, options: SplitOptions): Split {
  check(options, SPLIT, "split the corpus");
  if (options.heldOut === undefined) {
    throw new TypeError('Cannot split the corpus as "heldOut" is undefined: pass a number');
  }
  const isHeldOut = heldOutTest(corpus, options);
  return {
    training: partOf(corpus, (document) => !isHeldOut(document)),
    heldOut: partOf(corpus, isHeldOut),
    isHeldOut,
  };
}

/** The documents that pass a test, with the places and the summary that one process would give. */
function partOf(corpus: Corpus, isChosen: (document: number) => boolean): Corpus {
  const { ranks } = corpus;
  const own = Array.from(Array(corpus.documentCount).keys());
  const chosen = own.filter(isChosen);
  const places = gatherByDocument(ranks, Float64Array.from(own, (document) => +isChosen(document)));
  for (let place = 1; place < places.length; place++) places[place] += places[place - 1];
  const part = selectDocuments(corpus, chosen);
  const [documents, emptyDocuments, tokens] = sumCounts(
    ranks,
    Float64Array.of(chosen.length, part.summary.emptyDocuments, part.tokenCount),
  );
  return {
    ...part,
    summary: { ...part.summary, documents, emptyDocuments, tokens },
    ranks: {
      rank: ranks.rank,
      size: ranks.size,
      allGather: (bytes) => ranks.allGather(bytes),
      sum: (values) => ranks.sum(values),
      positions: Uint32Array.from(chosen, (document) => places[positionOf(document, ranks)] - 1),
    },
  };
}

/**
 * Tells which of this rank's documents are held out: none for a share of 0, and otherwise at least
 * one and never all. Every rank must call it, and the choice is the same on any number of them.
 */
export function heldOutTest(
  corpus: Corpus,
  { heldOut, seed = 0 }: SplitOptions,
): (document: number) => boolean {
  if (heldOut === 0) return () => false;
  const { ranks } = corpus;
  const own = new Float64Array(corpus.documentCount)
    .map((_, document) => fingerprintOf(corpus.tokensOf(document)));
  const fingerprints = byRow(corpus, gatherByDocument(ranks, own));
  const mask = chooseHeldOut(findOriginals(fingerprints), heldOut, seed);
  return (document) => mask[positionOf(document, ranks)] === 1;
}

/** Gives sentences the fingerprint of their whole row, so that they stay together as copies do. */
export function byRow(corpus: Corpus, fingerprints: Float64Array): Float64Array {
  const place = corpus.preprocessing.sentences ? corpus.columns.indexOf("sentence") : -1;
  if (place < 0) return fingerprints;
  const gather = (numberOf: (row: Row) => number): Float64Array =>
    gatherByDocument(
      corpus.ranks,
      new Float64Array(corpus.documentCount).map((_, document) => numberOf(corpus.rowOf(document))),
    );
  const rows = rowsOfSentences(
    gather(({ values }) => Number(values[place])),
    gather(({ id }) => crc32(new TextEncoder().encode(id))),
  );
  const sums = new Float64Array(rows.length);
  rows.forEach((row, document) => {
    sums[row] += fingerprints[document];
  });
  return fingerprints.map((_, document) => sums[rows[document]]);
}

/** Draws documents, each with all its copies, until the share is reached. Gives 1 for those drawn. */
function chooseHeldOut(originals: Uint32Array, share: number, seed: number): Uint8Array {
  const { length } = originals;
  if (length < 2) {
    throw new RangeError(
      "Cannot split the corpus as it has fewer than two documents: add documents",
    );
  }
  const copies = new Uint32Array(length);
  const order = new Uint32Array(length);
  for (const original of originals) copies[original]++;
  shuffle(originals.map((_, document) => document), seed)
    .forEach((turn, document) => {
      order[turn] = document;
    });
  const texts = order.filter((document) => copies[document] > 0);
  const wanted = Math.min(Math.max(Math.round(share * length), 1), length - 1);
  // A stock answer that is repeated far more than the others would decide the score alone.
  const maxCopies = Math.max(wanted / 4, 2 * length / texts.length);
  const isDrawn = new Uint8Array(length);
  let drawn = 0;
  for (const text of texts) {
    if (copies[text] > maxCopies || (drawn > 0 && drawn + copies[text] > wanted)) continue;
    isDrawn[text] = 1;
    drawn += copies[text];
  }
  return isDrawn.map((_, document) => isDrawn[originals[document]]);
}

/**
 * For each fingerprint, the place of the first that equals it. Empty documents are not copies, and
 * nor is anything among very few different texts, as only copies would be left to learn from.
 */
export function findOriginals(fingerprints: ArrayLike<number>): Uint32Array {
  const firsts = new Map<number, number>();
  const originals = new Uint32Array(fingerprints.length).map((_, place) => {
    const fingerprint = fingerprints[place];
    if (fingerprint !== 0 && !firsts.has(fingerprint)) firsts.set(fingerprint, place);
    return firsts.get(fingerprint) ?? place;
  });
  return firsts.size < MIN_TEXTS ? originals.map((_, place) => place) : originals;
}

/**
 * Gives a view of some of a corpus's documents, with its vocabulary and without copying tokens.
 *
 * @param corpus The corpus, which is left unchanged.
 * @param indices The documents to take, in the order that they should have.
 * @returns The view. Its summary counts its own documents and tokens, and the whole's drops.
 */
export function selectDocuments(corpus: Corpus, indices: Iterable<number>): Corpus {
  let tokenCount = 0;
  let emptyDocuments = 0;
  const chosen = Uint32Array.from(indices, (document) => {
    const { length } = corpus.tokensOf(document);
    tokenCount += length;
    if (length === 0) emptyDocuments++;
    return document;
  });
  const original = (document: number): number => {
    checkDocument(document, chosen.length);
    return chosen[document];
  };
  return {
    ...corpus,
    documentCount: chosen.length,
    tokenCount,
    summary: { ...corpus.summary, documents: chosen.length, emptyDocuments, tokens: tokenCount },
    tokensOf: (document) => corpus.tokensOf(original(document)),
    rowOf: (document) => corpus.rowOf(original(document)),
  };
}
