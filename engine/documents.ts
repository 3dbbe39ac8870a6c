// How a document is packed for the kernels: a header of 32-bit numbers, then its tokens, grouped by
// word. A pair is a document's run of tokens of one word.

/** Where the header's numbers are. The key is the document's number in the whole corpus. */
export const HEADER = { key: 0, tokens: 1, pairs: 2, length: 3 };

/** A token's low bits hold its word. */
export const WORD_BITS = 24;
export const WORD_MASK = 2 ** WORD_BITS - 1;

/** The next bits say how many more tokens of the word follow, up to this many. */
export const MAX_FOLLOWING = 127;

/** The top bit is set if the document has the word more than once. */
export const REPEATED_BIT = 31;

/** The bytes of a packed document. */
export function packedBytes(tokens: number): number {
  return 4 * (HEADER.length + tokens);
}

/** Reads packed documents from a memory, one after another. */
export class DocumentCursor {
  readonly #cells: Uint32Array;
  /** The addresses of the document in hand, and of the next. */
  address = 0;
  end = 0;
  key = 0;
  tokens = 0;
  pairs = 0;
  /** The pair in hand: its index, its word, its first token and its number of tokens. */
  pair = -1;
  word = 0;
  token = 0;
  count = 0;

  constructor(buffer: ArrayBufferLike) {
    this.#cells = new Uint32Array(buffer);
  }

  /** Moves to the document at an address. */
  open(address: number): this {
    const cells = this.#cells;
    const at = address >>> 2;
    this.address = address;
    this.key = cells[at + HEADER.key];
    this.tokens = cells[at + HEADER.tokens];
    this.pairs = cells[at + HEADER.pairs];
    this.end = address + packedBytes(this.tokens);
    return this;
  }

  /** The word of one of its tokens. */
  wordAt(token: number): number {
    return this.#cells[(this.address >>> 2) + HEADER.length + token] & WORD_MASK;
  }

  /** Moves to the next pair. After the last it returns false, and is ready to start again. */
  nextPair(): boolean {
    const token = this.token + this.count;
    if (token === this.tokens) {
      this.pair = -1;
      this.token = 0;
      this.count = 0;
      return false;
    }
    const first = (this.address >>> 2) + HEADER.length + token;
    let last = first;
    let following = MAX_FOLLOWING;
    while (following === MAX_FOLLOWING) {
      following = this.#cells[last] >>> WORD_BITS & MAX_FOLLOWING;
      last += following;
    }
    this.pair++;
    this.word = this.#cells[first] & WORD_MASK;
    this.token = token;
    this.count = last - first + 1;
    return true;
  }
}

/** Packs documents of one vocabulary. */
export class Packer {
  readonly #counts: Uint32Array;
  readonly #words: Uint32Array;

  /**
   * Sorted, a document's words go by their counts in it, and then from the corpus's most frequent to
   * its rarest. That makes the samplers' branches predictable, and their topics better.
   */
  constructor(vocabularySize: number, readonly isSorted: boolean) {
    this.#counts = new Uint32Array(vocabularySize);
    this.#words = new Uint32Array(vocabularySize + 1);
  }

  /** Writes a document at an index of `out`, and returns its number of pairs. */
  pack(tokens: Uint32Array, key: number, out: Uint32Array, at: number): number {
    const counts = this.#counts;
    const words = this.#words;
    let pairs = 0;
    for (let index = 0; index < tokens.length; index++) {
      words[pairs] = tokens[index];
      pairs += +(counts[tokens[index]]++ === 0);
    }
    if (this.isSorted) {
      for (let pair = 0; pair < pairs; pair++) {
        words[pair] |= Math.min(counts[words[pair]], 255) << WORD_BITS;
      }
      words.subarray(0, pairs).sort();
    }
    out[at + HEADER.key] = key;
    out[at + HEADER.tokens] = tokens.length;
    out[at + HEADER.pairs] = pairs;
    at += HEADER.length;
    for (let pair = 0; pair < pairs; pair++) {
      const word = words[pair] & WORD_MASK;
      const isRepeated = +(counts[word] > 1);
      for (let count = counts[word]; count-- > 0;) {
        out[at++] = word | Math.min(count, MAX_FOLLOWING) << WORD_BITS | isRepeated << REPEATED_BIT;
      }
      counts[word] = 0;
    }
    return pairs;
  }
}
