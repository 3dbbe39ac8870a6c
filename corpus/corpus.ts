/** Documents as word indices into one vocabulary, with the input rows that they came from. */
export interface Corpus {
  /** All words kept, the most frequent first. */
  readonly vocabulary: readonly string[];
  /** The number of documents, those with no word left included. */
  readonly documentCount: number;
  /** The number of tokens in all documents. */
  readonly tokenCount: number;
  /** The names of the input's other columns, which {@linkcode Row.values} follows. */
  readonly columns: readonly string[];
  /** What turned text into tokens. A model keeps it, so that new text is treated alike. */
  readonly preprocessing: Preprocessing;
  /** What preprocessing kept and dropped. */
  readonly summary: CorpusSummary;
  /** A document's word indices in the order of its text. Do not write to the view. */
  tokensOf(document: number): Uint32Array;
  /** A document's id and other columns. */
  rowOf(document: number): Row;
}

/** What the input said of a document, apart from its text. */
export interface Row {
  /** The id column's value, a file's path within its folder, or the row's number from 1. */
  readonly id: string;
  /** One value for each of the corpus's columns. */
  readonly values: readonly string[];
}

/** The steps from text to tokens, as plain data that a model file holds. */
export interface Preprocessing {
  /** The language of raw text, or null when the input came as tokens or counts. */
  readonly language: string | null;
  /** The length in tokens of the passages that long documents are cut into, or 0 for none. */
  readonly chunk: number;
}

/** Counts of what preprocessing kept and dropped. */
export interface CorpusSummary {
  /** Documents read. */
  readonly documents: number;
  /** Documents with no word left. */
  readonly emptyDocuments: number;
  /** Tokens kept. */
  readonly tokens: number;
  /** Words kept. */
  readonly words: number;
  /** Tokens dropped, by cause. `unknown` counts those outside a given model's vocabulary. */
  readonly droppedTokens: Readonly<Record<"stopwords" | "rare" | "common" | "unknown", number>>;
  /** Words dropped, by cause. */
  readonly droppedWords: Readonly<Record<"rare" | "common", number>>;
  /** Phrases in the vocabulary. */
  readonly phrases: number;
}

/**
 * The processes that share one job. Of `size` ranks, rank r holds documents r, r + size, and so on.
 * Every rank makes the same calls in the same order.
 */
export interface Exchange {
  /** This process's number, from 0. */
  readonly rank: number;
  /** The number of processes. */
  readonly size: number;
  /** Gives every rank the bytes of all ranks, in rank order. */
  allGather(bytes: Uint8Array): Uint8Array[];
}
