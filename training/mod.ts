export type {
  Progress,
  SeededTopic,
  SeriesOptions,
  TrainOptions,
  TrainSettings,
} from "./options.ts";
export type { Assembled } from "./assemble.ts";
export type { CodeScore, CodeScores } from "./codes/scores.ts";
export type { Change, Changes } from "./novelty/changes.ts";
export type { HistoryPoint, Stage } from "./schedule.ts";
export { train, type TrainResult } from "./train.ts";
