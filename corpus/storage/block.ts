import { mix } from "../../internal/random.ts";

/** Some whole documents' tokens, packed. Every step from forms to words works on it in place. */
export interface Block {
  tokens: Uint32Array<ArrayBuffer>;
  /** Where each document's tokens end. */
  readonly ends: Uint32Array<ArrayBuffer>;
  /** With codes, each document's tokens that were dropped as rare or unknown. */
  unknown?: Uint32Array;
}

/** A block that was just made from the input. */
export interface InputBlock extends Block {
  /** The number of stop words that the tokenizer dropped. */
  readonly stopped?: number;
  /** The number of documents that lost markup. */
  readonly withMarkup?: number;
}

/** Gives a form the number that the caller knows it by. */
export type Numbering = (form: string) => number;

/** Until phrases are joined, this bit marks a token that directly follows the one before it. */
export const FOLLOWS = 1 << 30;
/** Until then, this bit marks the first token of a sentence or a line. */
export const OPENS = 1 << 29;
/** The bits of a token that hold its number. */
export const NUMBER = OPENS - 1;

/** Replaces each token's number by its entry in the table, and keeps its marks. */
export function renumber({ tokens }: Block, table: ArrayLike<number>): void {
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    tokens[index] = table[token & NUMBER] | token & ~NUMBER;
  }
}

/** Counts each document's tokens whose entry in the table is 1, as its `unknown`. */
export function countUnknown(block: Block, table: Uint8Array): void {
  const { tokens, ends } = block;
  let index = 0;
  block.unknown = ends.map((end) => {
    let count = 0;
    for (; index < end; index++) count += table[tokens[index] & NUMBER];
    return count;
  });
}

/** Replaces each token by its entry in the table, and drops those whose entry is negative. */
export function keepWords(block: Block, table: Int32Array): void {
  const { tokens, ends } = block;
  let index = 0;
  let kept = 0;
  for (let document = 0; document < ends.length; document++) {
    for (const end = ends[document]; index < end; index++) {
      const word = table[tokens[index] & NUMBER];
      tokens[kept] = word;
      kept += ~word >>> 31;
    }
    ends[document] = kept;
  }
  const isMuchSmaller = 5 * kept < tokens.buffer.byteLength / 2;
  block.tokens = isMuchSmaller ? tokens.slice(0, kept) : tokens.subarray(0, kept);
}

/** A 52-bit hash of a document's tokens, whatever their order. It is 0 for no tokens. */
export function fingerprintOf(tokens: Uint32Array, start = 0, end = tokens.length): number {
  let high = 0;
  let low = 0;
  for (let index = start; index < end; index++) {
    const bits = mix(tokens[index] + 1);
    low = (low + bits) | 0;
    high = (high + mix(bits)) | 0;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** A longer copy of an array. Node 20, in which models run too, cannot `transfer` a buffer. */
export function grown<T extends Uint8Array | Uint16Array | Uint32Array | Float64Array>(
  array: T,
  length: number,
): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}
