// What training sees of a corpus: its documents that have tokens and are not held out, each cut
// into passages if the corpus asks for that. From here down, a passage is simply a document.

import { gatherByDocument, sumCounts } from "../cluster/collectives.ts";
import { positionOf, type Ranks } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { passageCount } from "../corpus/passages.ts";
import { heldOutTest } from "../corpus/split.ts";
import { Yielder } from "../internal/event_loop.ts";
import { sum } from "../internal/mean.ts";
import { mix, shuffle } from "../internal/random.ts";

/** This process's passages, and figures for those of all processes. */
export interface Passages {
  readonly ranks: Ranks;
  /** Each passage's number among those of all processes, in input order. */
  readonly keys: Uint32Array;
  /** Each passage's place in a seeded shuffle of them all. */
  readonly places: Uint32Array;
  readonly lengths: Uint32Array;
  /** Each passage's number of distinct words. */
  readonly pairs: Uint32Array;
  tokensOf(passage: number): Uint32Array;
  readonly total: {
    readonly passages: number;
    readonly tokens: number;
    readonly longest: number;
  };
  /** The tokens of each word, in all processes. */
  readonly frequencies: Float64Array;
  /** A sum over this process's documents, held-out ones too, that changes with their tokens. */
  readonly checksum: number;
}

/** Lists and counts a corpus's passages. `vocabularySize` may be more than the corpus has. */
export async function listPassages(
  corpus: Corpus,
  options: { heldOut: number; seed: number; vocabularySize?: number; signal?: AbortSignal },
): Promise<Passages> {
  const { ranks } = corpus;
  const { chunk } = corpus.preprocessing;
  const isHeldOut = heldOutTest(corpus, options);
  const own = new Float64Array(corpus.documentCount);
  const count = own.length + (chunk && Math.ceil(corpus.tokenCount / chunk));
  const lengths = new Uint32Array(count);
  const pairs = new Uint32Array(count);
  const documents = new Uint32Array(count);
  const starts = new Uint32Array(count);
  const frequencies = new Float64Array(options.vocabularySize ?? corpus.vocabulary.length);
  const lastSeenIn = new Uint32Array(corpus.vocabulary.length);
  const yielder = new Yielder(options.signal);

  let listed = 0;
  let checksum = 0;

  /** Lists a document's passages, which are cut as `cutPassages` does. */
  const list = (document: number, tokens: Uint32Array): void => {
    const parts = passageCount(tokens.length, chunk);
    let start = 0;
    for (let part = 0; part < parts; part++) {
      const end = Math.floor((part + 1) * tokens.length / parts);
      const passage = listed++;
      let distinct = 0;
      for (let index = start; index < end; index++) {
        const word = tokens[index];
        frequencies[word]++;
        distinct += +(lastSeenIn[word] !== listed);
        lastSeenIn[word] = listed;
      }
      pairs[passage] = distinct;
      documents[passage] = document;
      starts[passage] = start;
      lengths[passage] = end - start;
      start = end;
    }
    own[document] = tokens.length;
  };
  for (let document = 0; document < own.length; document++) {
    const tokens = corpus.tokensOf(document);
    checksum = checksum + hashOf(tokens, positionOf(document, ranks)) | 0;
    if (!isHeldOut(document)) list(document, tokens);
    if (yielder.isDue(tokens.length)) await yielder.yieldToEventLoop();
  }

  const { keys, total } = numberPassages(
    gatherByDocument(ranks, own),
    documents.subarray(0, listed),
    ranks,
    chunk,
  );
  const shuffled = new Uint32Array(total.passages);
  for (let place = 0; place < shuffled.length; place++) shuffled[place] = place;
  return {
    ranks,
    keys,
    lengths: lengths.subarray(0, listed),
    pairs: pairs.subarray(0, listed),
    total,
    places: gather(shuffle(shuffled, options.seed), keys),
    frequencies: sumCounts(ranks, frequencies),
    checksum: checksum >>> 0,
    tokensOf(passage) {
      const tokens = corpus.tokensOf(documents[passage]);
      if (tokens.length === lengths[passage]) return tokens;
      return tokens.subarray(starts[passage], starts[passage] + lengths[passage]);
    },
  };
}

function hashOf(tokens: Uint32Array, hash: number): number {
  for (let index = 0; index < tokens.length; index++) {
    hash = Math.imul(hash, 0x9e3779b1) + tokens[index] + 1 | 0;
  }
  return mix(hash) | 0;
}

/** Numbers the passages of some documents, given the lengths of all processes' documents. */
function numberPassages(
  all: Float64Array,
  documents: Uint32Array,
  ranks: Ranks,
  chunk: number,
): Pick<Passages, "keys" | "total"> {
  const keys = new Uint32Array(documents.length);
  const total = { passages: 0, tokens: 0, longest: 0 };
  let passage = 0;
  for (let position = 0; position < all.length; position++) {
    const length = all[position];
    if (length === 0) continue;
    const parts = passageCount(length, chunk);
    if (passage < keys.length && position === positionOf(documents[passage], ranks)) {
      for (let part = 0; part < parts; part++) keys[passage++] = total.passages + part;
    }
    total.passages += parts;
    total.tokens += length;
    total.longest = Math.max(total.longest, Math.ceil(length / parts));
  }
  return { keys, total };
}

/** The values at some indices. */
function gather(values: Uint32Array, indices: Uint32Array): Uint32Array {
  const found = new Uint32Array(indices.length);
  for (let at = 0; at < found.length; at++) found[at] = values[indices[at]];
  return found;
}

/** A share of the passages: those that come first in the shuffle. */
export function samplePassages(all: Passages, share: number): Passages {
  const count = Math.ceil(share * all.total.passages);
  if (count === all.total.passages) return all;
  const { places } = all;
  const room = new Uint32Array(count);
  const frequencies = new Float64Array(all.frequencies.length);
  let taken = 0;
  for (let passage = 0; passage < places.length; passage++) {
    if (places[passage] >= count) continue;
    room[taken++] = passage;
    const tokens = all.tokensOf(passage);
    for (let index = 0; index < tokens.length; index++) frequencies[tokens[index]]++;
  }
  const chosen = room.subarray(0, taken);
  const tokens = sum(sumCounts(all.ranks, frequencies));
  return {
    ...all,
    keys: gather(all.keys, chosen),
    places: gather(places, chosen),
    lengths: gather(all.lengths, chosen),
    pairs: gather(all.pairs, chosen),
    frequencies,
    total: { ...all.total, passages: count, tokens },
    tokensOf: (passage) => all.tokensOf(chosen[passage]),
  };
}
