// Deals documents into rounds, and cuts rounds into the batches that workers take. The rounds shape
// the result. The batches do not, so they are free to suit the number of workers.

import type { KernelContext } from "../engine/context.ts";
import { WORD_BLOCK_BITS } from "../engine/layout.ts";

/** What decides the rounds and batches. */
export interface Deal {
  readonly rounds: number;
  readonly workerCount: number;
  /** Whether there will be a smart start. */
  readonly isSmart: boolean;
}

/** What planning needs to know of a process's documents. */
export interface Documents {
  /** Each one's place in a shuffle of all processes' documents. */
  readonly places: Uint32Array;
  /** Each one's numbers of tokens and of pairs. */
  readonly lengths: Uint32Array;
  readonly pairs: Uint32Array;
  /** The tokens of each word, and the number of documents, in all processes. */
  readonly frequencies: Float64Array;
  readonly total: { readonly passages: number; readonly longest: number };
}

const MIN_BATCH_TOKENS = 512;
const MAX_BATCH_TOKENS = 32768;

/** Sorts documents by some small whole numbers, stably. It also gives where each number's start. */
function sortBy(
  documents: Uint32Array,
  keys: Uint32Array,
  keyCount: number,
): Record<"order" | "starts", Uint32Array> {
  const starts = new Uint32Array(keyCount + 1);
  for (let at = 0; at < keys.length; at++) starts[keys[at] + 1]++;
  for (let key = 1; key <= keyCount; key++) starts[key] += starts[key - 1];
  const next = starts.slice();
  const order = new Uint32Array(keys.length);
  for (let at = 0; at < keys.length; at++) order[next[keys[documents[at]]]++] = documents[at];
  return { order, starts };
}

/** Orders and cuts a process's documents. */
export function dealBatches({ places, lengths, total }: Documents, deal: Deal) {
  const { isSmart, workerCount } = deal;
  const rounds = Math.min(deal.rounds, total.passages);
  // Documents are sorted by the rounds of a smart start, of which the first few make a sweep's first.
  const startRounds = isSmart ? 32 - Math.clz32(Math.ceil(total.passages / rounds)) : 1;
  const longest = Math.min(total.longest, 2 ** 20);
  const documents = new Uint32Array(lengths.length);
  const shortness = documents.slice();
  const roundOf = documents.slice();
  for (let document = 0; document < documents.length; document++) {
    const round = Math.floor(places[document] * rounds / total.passages);
    documents[document] = document;
    shortness[document] = Math.max(longest - lengths[document], 0);
    if (round > 0) roundOf[document] = startRounds - 1 + round;
    else if (isSmart) roundOf[document] = 31 - Math.clz32(places[document] + 1);
  }

  // The longest documents go first and batches shrink, so that workers finish a round together.
  const byLength = sortBy(documents, shortness, longest + 1).order;
  const { order, starts } = sortBy(byLength, roundOf, startRounds + rounds - 1);
  const batchStarts = [0];
  const smartRoundStarts = new Uint32Array(starts.length);
  for (let round = 0; round + 1 < starts.length; round++) {
    const start = starts[round];
    const end = starts[round + 1];
    let left = 0;
    for (let at = start; at < end; at++) left += lengths[order[at]];
    // The dense CGS kernel takes four documents in step, so it is quickest with whole groups of them.
    const group = [4, 2].find((size) => end - start >= 2 * size * workerCount) ?? 1;
    for (let at = start; at < end;) {
      const fair = workerCount === 1 ? left : left / (2 * workerCount);
      const target = Math.min(Math.max(fair, MIN_BATCH_TOKENS), MAX_BATCH_TOKENS);
      let tokens = 0;
      for (let taken = 0; at < end; taken++) {
        if (tokens >= target && (taken % group === 0 || tokens >= 4 * target)) break;
        tokens += lengths[order[at++]];
      }
      left -= tokens;
      batchStarts.push(at);
    }
    smartRoundStarts[round + 1] = batchStarts.length - 1;
  }
  return {
    /** The documents in the order in which they are stored and swept. */
    order,
    /** Where each batch starts in `order`, and where the last ends. */
    batchStarts,
    /** The first batch of each round, and the number of batches. */
    roundStarts: smartRoundStarts.slice(startRounds - 1).fill(0, 0, 1),
    /** The same for a smart start, which takes the first round as 1, 2, 4, … documents. */
    smartRoundStarts,
  };
}

/**
 * Gives each block of words an owner, so that owners have about as many tokens to merge. The first
 * `summedWords` go to their owners' second queues.
 */
export function dealQueues(
  { memory, workerCount, queueOfWords }: KernelContext,
  frequencies: Float64Array,
  summedWords: number,
): void {
  const queues = new Uint16Array(memory.buffer, queueOfWords);
  const loads = new Float64Array(workerCount);
  const block = 2 ** WORD_BLOCK_BITS;
  for (let word = 0; word < frequencies.length; word += block) {
    let owner = 0;
    for (let other = 1; other < workerCount; other++) {
      if (loads[other] < loads[owner]) owner = other;
    }
    queues[word >> WORD_BLOCK_BITS] = word < summedWords ? workerCount + owner : owner;
    const end = Math.min(word + block, frequencies.length);
    for (let at = word; at < end; at++) loads[owner] += frequencies[at];
  }
}
