// From a slice of a corpus to its lines of documents.csv, on any thread: `withCells` gathers the
// input, `inferDocuments` makes the documents, and `rowsOf` finishes them.

import { type Candidate, Shortlist, type ShortlistRules } from "../analysis/excerpts/shortlist.ts";
import { positionOf } from "../cluster/ranks.ts";
import type { Corpus, Row } from "../corpus/corpus.ts";
import type { InputRecord } from "../corpus/readers/record.ts";
import { packedBlocksOf } from "../corpus/storage/packed.ts";
import { copyRows, type PackedRows, packRows, rowAt } from "../corpus/storage/rows.ts";
import { moving } from "../internal/worker.ts";
import { type FixedTopics, inferSlice } from "../model/inferrer.ts";
import type { Inference } from "../model/shares.ts";
import type { Slice } from "../model/slice.ts";
import {
  addToChecksum,
  type AnyDocument,
  documentsFormat,
  type NamedTopics,
  roundShares,
} from "./documents_csv.ts";
import { type Codebook, handCoder, type NewCode } from "./hand_coder.ts";
import { type TablePart, tablePartOf } from "./memory_table.ts";
import type { TextSpool } from "./text_spool.ts";

/** What to make of documents. */
export interface RowsWanted extends NamedTopics {
  readonly hasText: boolean;
  readonly lines: boolean;
  readonly table: boolean;
}

/** A group of documents, finished. */
export interface Rows {
  /** Their lines of documents.csv, if those are wanted. */
  readonly bytes: Uint8Array;
  readonly checksum: number;
  /** How many numbers that covers. */
  readonly numbers: number;
  /** Each one's leading topic, or -1 if it has none. */
  readonly leaders: Int32Array;
  /** The hand codes among them that the model lacks, one for each such document. */
  readonly newCodes: string[];
  readonly table?: TablePart;
}

/** A slice with its documents' cells and texts. */
export interface RowSlice extends Slice {
  /** Each document's place in the input of all ranks. */
  readonly positions: Uint32Array;
  readonly columns: readonly string[];
  readonly cells: PackedRows;
  /** The place in `cells` of the first document. */
  readonly offset: number;
  readonly texts: readonly string[] | ReturnType<TextSpool["range"]>;
}

/** What all slices have in common. */
export interface RowsJob extends FixedTopics {
  readonly wanted?: RowsWanted;
  readonly excerpts?: ShortlistRules;
  readonly codebook?: Codebook;
  /** Whether shares keep all their digits, where a table would round them. */
  readonly isExact?: boolean;
}

/** A document as inference gives it. */
export type InferredDocument = Row & (Inference | NewCode) & { readonly text?: string };

/** What is made of a slice and, for each topic, those of its documents that may be most typical. */
type WithCandidates<Made> = { made: Made; candidates?: Candidate[][] };

/** {@linkcode inferDocuments} or {@linkcode inferRows}. */
export type RowsTask<Made> = (slice: RowSlice, job: RowsJob) => WithCandidates<Made>;

/** Finishes documents whose shares are rounded. */
export function rowsOf(documents: readonly AnyDocument[], wanted: RowsWanted): Rows {
  const topicCount = wanted.names.length;
  const { line } = documentsFormat(wanted, { columns: [], hasText: wanted.hasText });
  return {
    bytes: new TextEncoder().encode(wanted.lines ? documents.map(line).join("") : ""),
    checksum: documents.reduce(addToChecksum, 0),
    numbers: documents.reduce((sum, { shares }) => sum + 1 + (shares?.length ?? 0), 0),
    leaders: new Int32Array(documents.map(({ topic }) => topic ?? -1)),
    newCodes: wanted.coding ? documents.flatMap(({ code }) => code ?? []) : [],
    table: wanted.table ? tablePartOf(documents, topicCount) : undefined,
  };
}

/** Adds cells and texts to a slice. */
export function withCells(slice: Slice, corpus: Corpus, texts: RowSlice["texts"]): RowSlice {
  const positions = slice.ends.map((_, index) => positionOf(slice.first + index, corpus.ranks));
  return moving(
    { ...slice, ...cellsOf(slice, corpus), positions, columns: corpus.columns, texts },
    slice.tokens,
    ..."bytes" in texts ? [texts.bytes] : [],
  );
}

/** Cells that the corpus has packed are passed on unread. */
function cellsOf({ first, ends }: Slice, corpus: Corpus): Pick<RowSlice, "cells" | "offset"> {
  let offset = first;
  for (const block of packedBlocksOf(corpus) ?? []) {
    if (offset < block.ends.length) return copyRows(block.rows, offset, ends.length);
    offset -= block.ends.length;
  }
  const rows = Array.from(ends, (_, index) => corpus.rowOf(first + index) as InputRecord);
  return { cells: packRows(rows, 0), offset: 0 };
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A thread's shortlist outlasts a slice, so that ever fewer documents get on it. */
const shortlists = new WeakMap<RowsJob, Shortlist>();

/** Infers a slice's documents, and puts each one's shares beside its id, cells and text. */
export function inferDocuments(slice: RowSlice, job: RowsJob): WithCandidates<InferredDocument[]> {
  const { excerpts } = job;
  if (excerpts && !shortlists.has(job)) shortlists.set(job, new Shortlist(excerpts));
  const shortlist = shortlists.get(job);
  const { first, columns, texts } = slice;
  const withHandCodes = handCoder(job.codebook, columns);
  const made = inferSlice(slice, job).map((inferred, index) => {
    const { id, values } = rowAt(slice.cells, slice.offset + index, columns);
    const found = withHandCodes(inferred, values);
    const { status, tokens, topic, shares } = found;
    const text = "bytes" in texts
      ? decoder.decode(texts.bytes.subarray(index && texts.ends[index - 1], texts.ends[index]))
      : texts[index];
    if (shares && !job.isExact) roundShares(shares);
    shortlist?.add(first + index, slice.positions[index], { tokens, shares }, () => text);
    return job.coding
      ? { id, ...found, values, text }
      : { id, status, tokens, topic, shares, values, text } as InferredDocument;
  });
  const candidates = shortlist?.lists.map((list) =>
    list.filter(({ document }) => document >= first)
  );
  return { made, candidates };
}

/** The same, finished as the job wants. */
export function inferRows(slice: RowSlice, job: RowsJob): WithCandidates<Rows> {
  const { made: documents, candidates } = inferDocuments(slice, job);
  const made = rowsOf(documents, job.wanted!);
  return moving({ made, candidates }, made.bytes);
}
