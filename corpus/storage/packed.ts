import { sumCounts } from "../../cluster/collectives.ts";
import type { Ranks } from "../../cluster/ranks.ts";
import type { Corpus, Phrase } from "../corpus.ts";
import type { InputBlock } from "./block.ts";
import { type PackedRows, rowAt } from "./rows.ts";

/** Some documents' tokens and rows. */
export interface RowBlock extends InputBlock {
  readonly rows: PackedRows;
}

/** This rank's documents on their way to a corpus, and the ranks that hold the others. */
export interface DocumentBlocks {
  readonly blocks: readonly RowBlock[];
  readonly ranks: Ranks;
}

/** Adds up a whole number for each block of all ranks. */
export function sumOverBlocks(
  { blocks, ranks }: DocumentBlocks,
  measure: (block: RowBlock) => number | undefined,
): number {
  const own = blocks.reduce((sum, block) => sum + (measure(block) ?? 0), 0);
  return sumCounts(ranks, Float64Array.of(own))[0];
}

/** Adds up a whole number for each document of all ranks, given its length. */
export function sumOverLengths(
  documents: DocumentBlocks,
  measure: (length: number) => number,
): number {
  return sumOverBlocks(documents, ({ ends }) => {
    let sum = 0;
    for (let at = 0; at < ends.length; at++) sum += measure(ends[at] - (at && ends[at - 1]));
    return sum;
  });
}

/** The number of a vocabulary's words that are phrases. */
export function countPhrases(vocabulary: readonly string[], phrases: readonly Phrase[]): number {
  return new Set(phrases.map((phrase) => phrase[2])).intersection(new Set(vocabulary)).size;
}

/** Throws unless `document` is the index of one of `count` documents. */
export function checkDocument(document: number, count: number): void {
  if (document >>> 0 === document && document < count) return;
  throw new RangeError(
    `Cannot find document ${document} as the corpus has ${count}: use a whole number below that`,
  );
}

const packed = new WeakMap<Corpus["tokensOf"], Pick<Corpus, "rowOf"> & DocumentBlocks>();

/** A corpus's documents as plain data for workers, unless it was derived from another. */
export function packedBlocksOf({ tokensOf, rowOf }: Corpus): readonly RowBlock[] | undefined {
  const found = packed.get(tokensOf);
  return found?.rowOf === rowOf ? found.blocks : undefined;
}

/** Each document's tokens that were dropped as rare or unknown, in a corpus that was read for codes. */
export function unknownTokensOf({ tokensOf }: Pick<Corpus, "tokensOf">): Uint32Array | undefined {
  const blocks = packed.get(tokensOf)?.blocks;
  return blocks?.[0]?.unknown && Uint32Array.from(blocks.flatMap(({ unknown }) => [...unknown!]));
}

/** Makes a corpus over finished blocks, without copying their tokens. */
export function packCorpus(
  { blocks, ranks }: DocumentBlocks,
  description: Pick<Corpus, "vocabulary" | "columns" | "preprocessing" | "summary" | "settings">,
): Corpus {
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
  const corpus: Corpus = {
    ...description,
    ranks,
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
      return rowAt(blocks[block].rows, document - firsts[block], description.columns);
    },
  };
  packed.set(corpus.tokensOf, { blocks, ranks, rowOf: corpus.rowOf });
  return corpus;
}
