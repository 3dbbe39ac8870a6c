// The documents that codes are learned from. Every rank has the same ones, in input order, and so
// works out the same model.

import { gatherByDocument, gatherData } from "../../cluster/collectives.ts";
import { ALONE, positionOf } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { byRow, heldOutTest } from "../../corpus/split.ts";
import { sum } from "../../internal/mean.ts";
import { mix, shuffle } from "../../internal/random.ts";
import { sharedArray } from "../ranges.ts";
import type { Training } from "../training.ts";
import type { HandCodes } from "./hand_codes.ts";

/** A random sample of this size stands for more coded documents, and another for more of the rest. */
const MOST = { documents: 40_000, tokens: 2.5e6 };

/** Training's coded documents, and its others or a sample of them. All have words. */
export interface Study {
  readonly corpus: Corpus;
  /** The same tokens in memory that workers can read, and where each document's start. */
  readonly words: Uint32Array;
  readonly firstTokens: Uint32Array;
  /** Each document's hand codes. Most have none. */
  readonly codes: readonly (readonly number[])[];
  /** A number for each document, which the sentences of one row share. */
  readonly rows: readonly number[];
}

/** Gathers the study's documents from all ranks. */
export function gatherStudy({ corpus, settings }: Training, { codesOf }: HandCodes): Study {
  const { ranks } = corpus;
  const isHeldOut = heldOutTest(corpus, settings);
  const gather = (valueOf: (document: number) => number): Float64Array =>
    gatherByDocument(ranks, new Float64Array(corpus.documentCount).map((_, at) => valueOf(at)));
  const lengths = gather((document) => isHeldOut(document) ? 0 : corpus.tokensOf(document).length);
  const isCoded = gather((document) => +(codesOf(document).length > 0));

  const rooms = [{ ...MOST }, { ...MOST }];
  for (const position of shuffle(Uint32Array.from(lengths.keys()), settings.seed)) {
    const room = rooms[isCoded[position]];
    if (room.documents <= 0 || room.tokens <= 0) lengths[position] = 0;
    room.documents -= Math.sign(lengths[position]);
    room.tokens -= lengths[position];
  }

  const own = [];
  for (let document = 0; document < corpus.documentCount; document++) {
    const position = positionOf(document, ranks);
    if (lengths[position] === 0) continue;
    own.push({ position, codes: codesOf(document), tokens: Array.from(corpus.tokensOf(document)) });
  }
  const documents = gatherData(ranks, own).flat().sort((a, b) => a.position - b.position);
  const words = sharedArray(Uint32Array, sum(lengths));
  const firstTokens = sharedArray(Uint32Array, documents.length + 1);
  for (const [document, { tokens }] of documents.entries()) {
    words.set(tokens, firstTokens[document]);
    firstTokens[document + 1] = firstTokens[document] + tokens.length;
  }
  const rows = byRow(corpus, lengths.map((_, position) => mix(position + 1)));
  return {
    words,
    firstTokens,
    rows: documents.map(({ position }) => rows[position]),
    codes: documents.map(({ codes }) => codes),
    corpus: {
      ...corpus,
      ranks: ALONE,
      preprocessing: { ...corpus.preprocessing, chunk: 0 },
      documentCount: documents.length,
      tokenCount: words.length,
      tokensOf: (document) => words.subarray(firstTokens[document], firstTokens[document + 1]),
    },
  };
}
