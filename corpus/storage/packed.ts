import type { Corpus } from "../corpus.ts";
import type { Block } from "./block.ts";
import type { PackedRows } from "./rows.ts";

/** Some documents' tokens and rows. */
export interface RowBlock extends Block {
  readonly rows: PackedRows;
  /** The number of stop words that the tokenizer dropped. */
  readonly stopped: number;
  /** The number of documents that lost markup. */
  readonly withMarkup?: number;
}

/** All of a corpus but its documents. */
export type Description = Omit<Corpus, "documentCount" | "tokenCount" | "tokensOf" | "rowOf">;

/** Throws unless `document` is the index of one of `count` documents. */
export function checkDocument(document: number, count: number): void {
  if (document >>> 0 === document && document < count) return;
  throw new RangeError(
    `Cannot find document ${document} as the corpus has ${count}: use a whole number below that`,
  );
}

/** Makes a corpus over finished blocks, without copying their tokens. */
export function packCorpus(blocks: readonly RowBlock[], description: Description): Corpus {
  const firsts: number[] = [];
  let documentCount = 0;
  let tokenCount = 0;
  for (const { tokens, ends } of blocks) {
    firsts.push(documentCount);
    documentCount += ends.length;
    tokenCount += tokens.length;
  }
  const blockOf = new Uint32Array(documentCount);
  firsts.forEach((first, block) => blockOf.fill(block, first, firsts[block + 1]));
  return {
    ...description,
    documentCount,
    tokenCount,
    tokensOf(document) {
      checkDocument(document, documentCount);
      const { tokens, ends } = blocks[blockOf[document]];
      const index = document - firsts[blockOf[document]];
      return tokens.subarray(index === 0 ? 0 : ends[index - 1], ends[index]);
    },
    rowOf(document) {
      checkDocument(document, documentCount);
      const block = blockOf[document];
      return blocks[block].rows.at(document - firsts[block], description.columns.length);
    },
  };
}
