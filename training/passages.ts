// What training sees of a corpus: its documents that have tokens and are not held out, each cut
// into passages if the corpus asks for that. From here down, a passage is simply a document.

import { gatherByDocument, sumCounts } from "../cluster/collectives.ts";
import { positionOf, type Ranks } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { cutPassages, passageCount } from "../corpus/passages.ts";
import { heldOutTest } from "../corpus/split.ts";
import { Yielder } from "../internal/event_loop.ts";
import { shuffle } from "../internal/random.ts";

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
}

/** Lists and counts a corpus's passages. `vocabularySize` may be more than the corpus has. */
export async function listPassages(
  corpus: Corpus,
  options: { heldOut: number; seed: number; vocabularySize?: number; signal?: AbortSignal },
): Promise<Passages> {
  const { ranks } = corpus;
  const { chunk } = corpus.preprocessing;
  const isHeldOut = heldOutTest(corpus, options);
  const own = new Float64Array(corpus.documentCount)
    .map((_, document) => isHeldOut(document) ? 0 : corpus.tokensOf(document).length);
  const count = own.reduce((sum, length) => sum + passageCount(length, chunk), 0);
  const keys = new Uint32Array(count);
  const lengths = new Uint32Array(count);
  const pairs = new Uint32Array(count);
  const documents = new Uint32Array(count);
  const starts = new Uint32Array(count);
  const frequencies = new Float64Array(options.vocabularySize ?? corpus.vocabulary.length);
  const lastSeenIn = new Uint32Array(corpus.vocabulary.length);
  const total = { passages: 0, tokens: 0, longest: 0 };
  const yielder = new Yielder(options.signal);

  /** Adds tokens to the frequencies, and returns how many distinct words they have. */
  const countWords = (tokens: Uint32Array, mark: number): number => {
    let distinct = 0;
    for (let index = 0; index < tokens.length; index++) {
      const word = tokens[index];
      frequencies[word]++;
      distinct += +(lastSeenIn[word] !== mark);
      lastSeenIn[word] = mark;
    }
    return distinct;
  };

  const all = gatherByDocument(ranks, own);
  let passage = 0;
  let document = 0;
  for (let position = 0; position < all.length; position++) {
    if (position === positionOf(document, ranks)) {
      let start = 0;
      let key = total.passages;
      for (const tokens of own[document] ? cutPassages(corpus.tokensOf(document), chunk) : []) {
        pairs[passage] = countWords(tokens, passage + 1);
        keys[passage] = key++;
        documents[passage] = document;
        starts[passage] = start;
        lengths[passage] = tokens.length;
        start += tokens.length;
        passage++;
      }
      document++;
    }
    const length = all[position];
    if (length === 0) continue;
    total.passages += passageCount(length, chunk);
    total.tokens += length;
    total.longest = Math.max(total.longest, Math.ceil(length / passageCount(length, chunk)));
    if (yielder.isDue(length)) await yielder.yieldToEventLoop();
  }
  const shuffled = shuffle(new Uint32Array(total.passages).map((_, place) => place), options.seed);
  return {
    ranks,
    keys,
    lengths,
    pairs,
    total,
    places: keys.map((key) => shuffled[key]),
    frequencies: sumCounts(ranks, frequencies),
    tokensOf: (passage) =>
      corpus.tokensOf(documents[passage])
        .subarray(starts[passage], starts[passage] + lengths[passage]),
  };
}

/** A share of the passages: those that come first in the shuffle. */
export function samplePassages(all: Passages, share: number): Passages {
  const count = Math.ceil(share * all.total.passages);
  if (count === all.total.passages) return all;
  const chosen = all.places.map((_, passage) => passage).filter((passage) =>
    all.places[passage] < count
  );
  const ofChosen = (values: Uint32Array): Uint32Array => chosen.map((passage) => values[passage]);
  const frequencies = new Float64Array(all.frequencies.length);
  for (const passage of chosen) {
    const tokens = all.tokensOf(passage);
    for (let index = 0; index < tokens.length; index++) frequencies[tokens[index]]++;
  }
  const tokens = sumCounts(all.ranks, frequencies).reduce((sum, frequency) => sum + frequency);
  return {
    ranks: all.ranks,
    keys: ofChosen(all.keys),
    places: ofChosen(all.places),
    lengths: ofChosen(all.lengths),
    pairs: ofChosen(all.pairs),
    frequencies,
    total: { ...all.total, passages: count, tokens },
    tokensOf: (passage) => all.tokensOf(chosen[passage]),
  };
}
