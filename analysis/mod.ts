export { type Excerpt, ExcerptFinder, type ExcerptSource } from "./excerpts/finder.ts";
export type { ExcerptCount, Typicality } from "./excerpts/ranking.ts";
export type { MarkedText } from "./excerpts/window.ts";
export type { Breakdown, BreakdownGroup, Period } from "./groups/breakdown.ts";
export { type BreakdownOptions, breakdowns } from "./groups/breakdowns.ts";
export type { DateOrder } from "../corpus/rows/dates.ts";
export type { ShareRow, ShareTable } from "./groups/table.ts";
export { type ExportedDocument, exportLdavis } from "./ldavis.ts";
export type { Coherence } from "./scores/coherence.ts";
export type { Verdict, Warning } from "./scores/diagnostics.ts";
export {
  evaluate,
  type Evaluation,
  type Judgement,
  listTopics,
  type TopicOutline,
  type TopicSummary,
} from "./scores/evaluate.ts";
export { recordRun, type RunRecord, type Setting } from "./scores/run_record.ts";
export {
  compare,
  type ComparedRun,
  type CompareOptions,
  type Comparison,
} from "./selection/compare.ts";
export {
  type Candidate,
  type Recurrence,
  select,
  type Selection,
  type SelectOptions,
} from "./selection/select.ts";
export { diffModels, type ModelDiff, type TopicMatch } from "./selection/diff.ts";
export { type EffectsOptions, estimateEffects } from "./effects/effects.ts";
export type { Effect, Effects, EffectTest, Slope } from "./effects/result.ts";
export type { GroupWording, Wording, WordUse } from "./wording/result.ts";
export { compareWording, type WordingInput, type WordingOptions } from "./wording/wording.ts";
