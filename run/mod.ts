export type { RunDocument } from "./documents_csv.ts";
export { editRun, type EditRunOptions } from "./edit.ts";
export { type ExportOptions, exportRun } from "./export.ts";
export type { NewCode } from "./hand_coder.ts";
export {
  infer,
  inferCsv,
  type InferCsvOptions,
  type InferOptions,
  type InferredRow,
} from "./infer.ts";
export type { Input, InputOrigin } from "./inputs.ts";
export { openModel, openRun, type Run } from "./open.ts";
export type { CorpusOptions, FolderOptions, NameOptions, View } from "./options.ts";
export { type ReportOptions, writeEffects, writeReport } from "./report.ts";
export { type ResumeOptions, resumeRun } from "./resume.ts";
export { type Sample, type SampledRow, type SampleOptions, sampleRun } from "./sample.ts";
export { compareRun, selectRun, type SeriesRun } from "./series.ts";
export { trainRun, type TrainRunOptions } from "./train.ts";
