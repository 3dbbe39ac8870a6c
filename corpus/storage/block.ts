/** Some whole documents' tokens, packed. Every step from forms to words works on it in place. */
export interface Block {
  tokens: Uint32Array<ArrayBuffer>;
  /** Where each document's tokens end. */
  readonly ends: Uint32Array<ArrayBuffer>;
}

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

/** The number of a block's documents that have no token. */
export function countEmpty({ ends }: Block): number {
  return ends.reduce((count, end, index) => count + Number(end === (ends[index - 1] ?? 0)), 0);
}

/** Each document's tokens, as views into some blocks. */
export function* documentsOf(blocks: readonly Block[]): Generator<Uint32Array> {
  for (const { tokens, ends } of blocks) {
    let start = 0;
    for (const end of ends) yield tokens.subarray(start, start = end);
  }
}
