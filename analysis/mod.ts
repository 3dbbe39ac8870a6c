export * from "./excerpts/mod.ts";
export * from "./groups/mod.ts";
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
export {
  type Effect,
  type Effects,
  type EffectsOptions,
  type EffectTest,
  estimateEffects,
} from "./effects/effects.ts";
