export type { Format, InputOptions } from "./input_options.ts";
export type { PruneOptions, WordOptions } from "./word_options.ts";
export { buildCorpusFor, readCorpusFor } from "./batches.ts";
export { buildCorpus } from "./build.ts";
export type {
  Corpus,
  CorpusSettings,
  CorpusSummary,
  Lexicon,
  Negation,
  Phrase,
  Preprocessing,
  Row,
  RunHashes,
  Stem,
} from "./corpus.ts";
export type { Span } from "./encoder.ts";
export type { BuildOptions, FromTextsOptions, ReadOptions } from "./options.ts";
export { corpusFromTexts, readCorpus } from "./read.ts";
export type { Texts } from "./readers/texts.ts";
export { type Split, splitCorpus, type SplitOptions } from "./split.ts";
