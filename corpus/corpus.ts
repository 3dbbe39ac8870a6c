import type { Ranks } from "../cluster/ranks.ts";
import type { InputOptions } from "./input_options.ts";
import type { WordOptions } from "./word_options.ts";
import type { WorkOptions } from "../internal/options/work.ts";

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
  /** The options that give this corpus again from the same input, with defaults filled in. */
  readonly settings: CorpusSettings;
  /** The processes that share the documents. This one holds only its own, and counts only those. */
  readonly ranks: Ranks;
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

/**
 * The steps from text to tokens, as plain data that a model file holds. Models of release 0.1.0
 * lack the optional fields.
 */
export interface Preprocessing {
  /**
   * The rules of spelling. From 2, broken words are joined, optional marks are dropped, and English
   * keeps its names and acronyms. From 3, only what is surely markup is removed as such, the variants
   * of a spelling meet, and a mixed input may change language with each sentence.
   */
  readonly revision?: number;
  /** The main language of raw text, or null when the input came as tokens or counts. */
  readonly language: string | null;
  /** The other languages that documents are in, each with all its stop words. */
  readonly otherLanguages?: readonly {
    readonly language: string;
    readonly stopwords: readonly string[];
  }[];
  /** The length in tokens of the passages that long documents are cut into, or 0 for none. */
  readonly chunk: number;
  /** Whether the documents were sentences, so that new texts are split too. */
  readonly sentences?: boolean;
  /** False when the input came as counts, so that the order of a document's tokens means nothing. */
  readonly ordered: boolean;
  /** The columns or fields that held the text, or none when the input was not a table. */
  readonly textColumns: readonly string[];
  /** The column or field that held the ids, or null. */
  readonly idColumn: string | null;
  /** The Japanese parts of speech to keep, or null for the default filters. */
  readonly pos: readonly string[] | null;
  /** Japanese words that are never split. */
  readonly userWords: readonly string[];
  /** Every stop word of the main language, from all lists. */
  readonly stopwords: readonly string[];
  /** Whether the inflected forms of a word become one word. */
  readonly lemmas: boolean;
  /** Whether markup was kept as text. */
  readonly keepMarkup?: boolean;
  /** How each language negates, where negations stay with their words. */
  readonly negation?: Readonly<Record<string, Negation>>;
  /** English words that keep their ending when they have a capital, such as `gates`. */
  readonly names?: readonly string[];
  /** The word that is shown for each stem, or for each key that variant spellings share. */
  readonly stems?: readonly Stem[];
  /** Runs of words that are dropped wherever they come. */
  readonly boilerplate?: RunHashes;
  /** Pairs of neighbouring words that become one word. */
  readonly phrases: readonly Phrase[];
  /** The words that were dropped for being in too many documents, the most frequent first. */
  readonly commonWords?: readonly string[];
  /** Each kept or common word that training met in other forms, followed by those forms. */
  readonly forms?: readonly (readonly string[])[];
}

/** The steps of preprocessing that are settled before any word is counted. */
export type Steps = Omit<Preprocessing, "chunk" | "phrases" | "textColumns" | "idColumn">;

/** How a language negates. Lists have spaces between their words, and `*` stands for any ending. */
export interface Negation {
  /** What a negated word starts with, such as `not_`, or ends with, such as `_ない`. */
  readonly mark: string;
  /** Negators that come before their word. */
  readonly before?: string;
  /** Negators that come after their word. */
  readonly after?: string;
  /** Negators of the word that soon follows, or else of the one before, as German `nicht` is. */
  readonly either?: string;
  /** Words that count as a part of the negator before them, as in "no longer". */
  readonly skips?: string;
  /** Words that a negation does not reach past, such as "but". */
  readonly ends?: string;
  /** Pairs that negate nothing, such as `not_only`. */
  readonly idioms?: string;
}

/** Hashes by which runs of words are recognised. docs/model-format.md says how they are made. */
export interface RunHashes {
  /** The hash of each run, or of each eight words in a row of a longer one. */
  readonly windows: readonly number[];
  /** The remainders, by `slots`, of the hashes of the windows' first word, first two, and so on. */
  readonly prefixes: readonly number[];
  /** What those hashes are divided by. */
  readonly slots: number;
}

/** A stem, and the most frequent of its forms, which stands for all of them. */
export type Stem = readonly [language: string, stem: string, word: string];

/** Two words, and the word that stands for them where they are neighbours. */
export type Phrase = readonly [first: string, second: string, joined: string];

/** What new text needs of a trained model. A corpus is one too. */
export interface Lexicon {
  /** The words that the model knows. */
  readonly vocabulary: readonly string[];
  /** The steps that made its tokens. */
  readonly preprocessing: Preprocessing;
}

/**
 * Options of `readCorpus` as they were given or resolved. One that did not apply is left out, as is
 * `format` for the Brown corpus and when the inputs differ.
 */
export interface CorpusSettings
  extends Omit<InputOptions & WordOptions, keyof WorkOptions | "onText" | "onNotice"> {
  /** The text columns. */
  readonly text?: readonly string[];
  /** Whether lemmas were taken. */
  readonly lemmas: boolean;
  /** Whether phrases were looked for. */
  readonly phrases: boolean;
  /** The fewest documents that a kept word is in. */
  readonly minDf: number;
  /** The largest share of documents that a kept word is in. */
  readonly maxDf: number;
}

/** Counts of what preprocessing kept and dropped. */
export interface CorpusSummary {
  /** Documents read. */
  readonly documents: number;
  /** Documents with no word left. */
  readonly emptyDocuments: number;
  /** Documents of five tokens or more that have the same words as an earlier one. */
  readonly copies?: number;
  /** A warning, if the text does not look like its language, or that has no stop list. */
  readonly languageWarning?: string;
  /** The PDF and Word files whose text, or part of it, could not be read. */
  readonly unreadFiles?: readonly string[];
  /** What the readers left out, by cause, such as title rows or files. */
  readonly skipped?: Readonly<Record<string, number>>;
  /**
   * Each run of words that was dropped as boilerplate, with the number of documents that had it,
   * the most frequent first. A run folder without excerpts leaves out `text`.
   */
  readonly boilerplate?: readonly { readonly text?: string; readonly documents: number }[];
  /** Tokens kept. */
  readonly tokens: number;
  /** Words kept. */
  readonly words: number;
  /** Tokens dropped, by cause. `unknown` counts those outside a given model's vocabulary. */
  readonly droppedTokens: Readonly<
    Record<"stopwords" | "rare" | "common" | "unknown", number> & { boilerplate?: number }
  >;
  /** Words dropped, by cause. */
  readonly droppedWords: Readonly<Record<"rare" | "common", number>>;
  /** Phrases in the vocabulary. */
  readonly phrases: number;
}
