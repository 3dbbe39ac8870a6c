// All that a run keeps of a group of documents, made on any thread.

import { type Candidate, Shortlist, type ShortlistRules } from "../analysis/excerpts/shortlist.ts";
import type { Corpus } from "../corpus/corpus.ts";
import type { InputRecord } from "../corpus/readers/record.ts";
import { type PackedRows, packRows, rowAt } from "../corpus/storage/rows.ts";
import { moving } from "../internal/worker.ts";
import { type FixedTopics, inferSlice } from "../model/inferrer.ts";
import type { Slice } from "../model/slice.ts";
import type { PlacedSlice } from "../model/slicing.ts";
import {
  addToChecksum,
  documentsFormat,
  type NamedTopics,
  roundShares,
  type RunDocument,
} from "./documents_csv.ts";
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
  /** Each one's leading topic, or -1 if it is empty. */
  readonly leaders: Int32Array;
  readonly table?: TablePart;
  /** For each topic, those that may be among its most typical. */
  readonly candidates?: Candidate[][];
}

/** A slice with its documents' cells and texts. */
interface RowSlice extends Slice {
  readonly columns: readonly string[];
  readonly rows: { readonly packed: PackedRows; readonly first: number };
  readonly texts: readonly string[] | ReturnType<TextSpool["range"]>;
}

interface RowsJob {
  readonly topics: FixedTopics;
  readonly wanted: RowsWanted;
  readonly excerpts?: ShortlistRules;
}

/** Finishes documents whose shares are rounded. */
export function rowsOf(documents: readonly RunDocument[], wanted: RowsWanted): Rows {
  const topicCount = wanted.names.length;
  const { line } = documentsFormat(wanted, { columns: [], hasText: wanted.hasText });
  return {
    bytes: new TextEncoder().encode(wanted.lines ? documents.map(line).join("") : ""),
    checksum: documents.reduce(addToChecksum, 0),
    numbers: documents.reduce((sum, { shares }) => sum + 1 + (shares?.length ?? 0), 0),
    leaders: new Int32Array(documents.map(({ topic }) => topic ?? -1)),
    table: wanted.table ? tablePartOf(documents, topicCount) : undefined,
  };
}

/** Makes the input of {@linkcode inferRows}. */
export function withRows(
  [slice, stored]: PlacedSlice,
  corpus: Corpus,
  texts: RowSlice["texts"],
): RowSlice {
  const rows = stored ??
    {
      packed: packRows(
        Array.from(slice.ends, (_, index) => corpus.rowOf(slice.first + index) as InputRecord),
        0,
      ),
      first: 0,
    };
  return moving(
    { ...slice, columns: corpus.columns, rows, texts },
    slice.tokens,
    ..."bytes" in texts ? [texts.bytes] : [],
  );
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A thread's shortlist outlasts a slice, so that ever fewer documents get on it. */
const shortlists = new WeakMap<RowsJob, Shortlist>();

/** Infers a slice's documents, and finishes them. */
export function inferRows(slice: RowSlice, job: RowsJob): Rows {
  if (job.excerpts && !shortlists.has(job)) shortlists.set(job, new Shortlist(job.excerpts));
  const shortlist = shortlists.get(job);
  const { first, columns, texts } = slice;
  const documents = inferSlice(slice, job.topics).map(({ tokens, topic, shares }, index) => {
    const { id, values } = rowAt(slice.rows.packed, slice.rows.first + index, columns);
    const text = "bytes" in texts
      ? decoder.decode(texts.bytes.subarray(index && texts.ends[index - 1], texts.ends[index]))
      : texts[index];
    if (shares) roundShares(shares);
    shortlist?.add(first + index, first + index, { tokens, shares }, () => text);
    return { id, tokens, topic, shares, values, text };
  });
  const candidates = shortlist?.lists.map((list) =>
    list.filter(({ document }) => document >= first)
  );
  const rows = rowsOf(documents, job.wanted);
  return moving({ ...rows, candidates }, rows.bytes);
}
