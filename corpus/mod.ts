/**
 * Text in, packed word indices out: readers, tokenizers and the vocabulary.
 *
 * @module
 */

export { buildCorpusFor, readBatches, readCorpusFor } from "./batches.ts";
export { buildCorpus } from "./build.ts";
export type * from "./corpus.ts";
export { createEncoder, type Encoder, type Span } from "./encoder.ts";
export { OptionError } from "./errors.ts";
export type { BuildOptions, InputOptions, PruneOptions, ReadOptions } from "./options.ts";
export { readCorpus } from "./read.ts";
export { readCsvRecords } from "./readers/csv.ts";
export { type FileOptions, readLines } from "./readers/file.ts";
export { shuffle } from "./shuffle.ts";
export {
  heldOutMask,
  selectDocuments,
  type Split,
  splitCorpus,
  type SplitOptions,
} from "./split.ts";
export { prepareLanguage } from "./words/tokenizer.ts";
