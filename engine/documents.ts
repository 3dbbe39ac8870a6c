// A packed document is 32-bit numbers: its key, its numbers of tokens and of pairs, then its tokens
// grouped by word. A token holds its word in 24 bits, in 7 more how many tokens of that word follow,
// and in the top bit whether the word is repeated.

const HEADER = 3;
const MOST_FOLLOWING = 127;

/** The most words that a packed token can name. */
export const MOST_WORDS = 2 ** 24;

/** The bytes of a packed document. */
export function packedBytes(tokens: number): number {
  return 4 * (HEADER + tokens);
}

/** The bytes of a document's CGS state. */
export function assignmentBytes(tokens: number): number {
  return 2 * tokens;
}

/** The bytes of a document's CVB0 state: its counts, each pair's rest, and the responsibilities. */
export function responsibilityStateBytes(pairs: number, stride: number, width: number): number {
  return 4 * stride + 4 * Math.ceil(pairs / 4) + pairs * stride * width;
}

/** The words of a packed document's tokens, in their packed order. */
export function packedWords({ buffer, byteOffset, length }: Uint8Array): Uint32Array {
  return new Uint32Array(buffer, byteOffset, length / 4).subarray(HEADER).map((token) =>
    token % MOST_WORDS
  );
}

/** Packs documents of one vocabulary. */
export class Packer {
  readonly #counts: Uint32Array;
  readonly #words: Uint32Array;
  readonly #isSorted: boolean;

  /**
   * Sorted, a document's words go by their counts in it, and then from the corpus's most frequent to
   * its rarest. That makes the samplers' branches predictable, and their topics better.
   */
  constructor(vocabularySize: number, isSorted: boolean) {
    this.#isSorted = isSorted;
    this.#counts = new Uint32Array(vocabularySize);
    this.#words = new Uint32Array(vocabularySize + 1);
  }

  /** Writes a document at an index of `out`, and returns its number of pairs. */
  pack(tokens: Uint32Array, key: number, out: Uint32Array, at: number): number {
    const counts = this.#counts, words = this.#words;
    let pairs = 0;
    for (let index = 0; index < tokens.length; index++) {
      words[pairs] = tokens[index];
      pairs += +(counts[tokens[index]]++ === 0);
    }
    if (this.#isSorted) {
      for (let pair = 0; pair < pairs; pair++) {
        words[pair] |= Math.min(counts[words[pair]], 255) << 24;
      }
      words.subarray(0, pairs).sort();
    }
    out[at++] = key;
    out[at++] = tokens.length;
    out[at++] = pairs;
    for (let pair = 0; pair < pairs; pair++) {
      const word = words[pair] % MOST_WORDS, isRepeated = +(counts[word] > 1);
      for (let count = counts[word]; count-- > 0;) {
        out[at++] = word | Math.min(count, MOST_FOLLOWING) << 24 | isRepeated << 31;
      }
      counts[word] = 0;
    }
    return pairs;
  }
}
