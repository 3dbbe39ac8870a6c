// The documents that codes are learned from. Every rank has the same ones, in input order, and so
// works out the same model.

import { gatherByDocument, gatherNumbers } from "../../cluster/collectives.ts";
import { ALONE, positionOf } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { byRow, heldOutTest } from "../../corpus/split.ts";
import { mix, shuffle } from "../../internal/random.ts";
import type { Training } from "../training.ts";
import type { HandCodes } from "./hand_codes.ts";

/** A random sample of this size stands for more coded documents, and another for more of the rest. */
const MOST = { documents: 40_000, tokens: 2.5e6 };

/** Training's coded documents, and its others or a sample of them. All have words. */
export interface Study {
  readonly corpus: Corpus;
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

  // A document travels as its position, its number of codes, those codes and its tokens.
  const own: number[] = [];
  for (let document = 0; document < corpus.documentCount; document++) {
    const position = positionOf(document, ranks);
    if (lengths[position] === 0) continue;
    own.push(position, codesOf(document).length, ...codesOf(document));
    for (const word of corpus.tokensOf(document)) own.push(word);
  }
  const all = new Uint32Array(gatherNumbers(ranks, new Float64Array(own)));
  const documents: { position: number; codes: number[]; tokens: Uint32Array }[] = [];
  for (let at = 0; at < all.length;) {
    const position = all[at];
    const start = at + 2 + all[at + 1];
    const codes = [...all.subarray(at + 2, start)];
    at = start + lengths[position];
    documents.push({ position, codes, tokens: all.subarray(start, at) });
  }
  documents.sort((a, b) => a.position - b.position);
  const rows = byRow(corpus, lengths.map((_, position) => mix(position + 1)));
  return {
    rows: documents.map(({ position }) => rows[position]),
    codes: documents.map(({ codes }) => codes),
    corpus: {
      ...corpus,
      ranks: ALONE,
      preprocessing: { ...corpus.preprocessing, chunk: 0 },
      documentCount: documents.length,
      tokenCount: documents.reduce((sum, { tokens }) => sum + tokens.length, 0),
      tokensOf: (document) => documents[document].tokens,
    },
  };
}
