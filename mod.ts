/**
 * Topic models by Latent Dirichlet Allocation, trained in WebAssembly SIMD on Web Workers. Run as
 * the main module, this is also the command line.
 *
 * @example From text to topics
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, train } from "@polya/lda";
 *
 * const texts = ["tide harbor sail tide", "oven flour yeast", "sail tide mast", "flour oven crust"];
 * const corpus = buildCorpus(texts.map((text) => text.split(" ")));
 * const { model } = await train(corpus, { topics: 2, seed: 1 });
 *
 * assert.notEqual(model.infer("tide and sail").topic, model.infer("a hot oven").topic);
 * ```
 *
 * @module
 */

export {
  buildCorpus,
  buildCorpusFor,
  type BuildOptions,
  type Corpus,
  type CorpusSettings,
  type CorpusSummary,
  createEncoder,
  type Encoder,
  type Exchange,
  type Format,
  type InputOptions,
  type Lexicon,
  OptionError,
  type Phrase,
  prepareLanguage,
  type Preprocessing,
  type PruneOptions,
  readCorpus,
  readCorpusFor,
  type ReadOptions,
  type Row,
  type Span,
  type Split,
  splitCorpus,
  type SplitOptions,
} from "./corpus/mod.ts";

export { joinMpi, type MpiRanks } from "./workers/mpi.ts";
export type { Ranks } from "./workers/ranks.ts";

export type { ModelData } from "./model/format.ts";
export { infer, type InferredRow } from "./model/infer.ts";
export type {
  Progress,
  SeededTopic,
  SeriesOptions,
  TrainOptions,
  TrainSettings,
  WorkOptions,
} from "./model/options.ts";
export type { HistoryPoint, Stage } from "./model/run.ts";
export type { Inference } from "./model/shares.ts";
export { TopicModel, type TopWord } from "./model/topic_model.ts";
export { train, type TrainResult } from "./model/train.ts";

export type { Coherence } from "./analysis/coherence.ts";
export {
  compare,
  type ComparedRun,
  type CompareOptions,
  type Comparison,
} from "./analysis/compare.ts";
export type { Warning } from "./analysis/diagnostics.ts";
export {
  evaluate,
  type Evaluation,
  type Judgement,
  listTopics,
  type TopicOutline,
  type TopicSummary,
} from "./analysis/evaluate.ts";
export {
  type Excerpt,
  ExcerptFinder,
  type ExcerptSource,
  type Passage,
  type Standing,
} from "./analysis/excerpts.ts";
export {
  type Breakdown,
  type BreakdownGroup,
  type DateOrder,
  GroupShares,
  type Period,
  TimeShares,
  type TimeSharesOptions,
} from "./analysis/groups.ts";
export { type ExportedDocument, exportLdavis } from "./analysis/ldavis.ts";
export { recordRun, type RunRecord, type Setting } from "./analysis/run_record.ts";
export {
  type Candidate,
  type Recurrence,
  select,
  type Selection,
  type SelectOptions,
} from "./analysis/select.ts";

export {
  comparisonChart,
  renderComparison,
  renderReport,
  renderSelection,
  type ReportInput,
} from "./report/mod.ts";

if (import.meta.main) {
  const { main } = await import("./cli/main.ts");
  Deno.exit(await main(Deno.args));
}
