import type { Command } from "./command.ts";

/** Every command's job, and its code, which is loaded only when it is needed. The most used lead. */
export const COMMANDS: Readonly<
  Record<string, { job: string; load(): Promise<{ default: Command }> }>
> = {
  train: {
    job: "Find the topics, and write a folder with a report and each document's topics",
    load: () => import("./commands/train.ts"),
  },
  report: {
    job: "Write a run's report again, with names for the topics, or by group or date",
    load: () => import("./commands/report.ts"),
  },
  effects: {
    job: "Test which topics differ between groups, rise or fall, or go with a rating",
    load: () => import("./commands/effects.ts"),
  },
  infer: {
    job: "Give new documents a run's topics, as CSV",
    load: () => import("./commands/infer.ts"),
  },
  select: {
    job: "Try several numbers of topics, and recommend one",
    load: () => import("./commands/select.ts"),
  },
  edit: {
    job: "Merge and drop topics, into a new folder",
    load: () => import("./commands/edit.ts"),
  },
  topics: { job: "Print each topic's words", load: () => import("./commands/topics.ts") },
  tokens: {
    job: "Print the words that training would see, a line for each document",
    load: () => import("./commands/tokens.ts"),
  },
  sample: {
    job: "Print the rows that are most worth coding by hand, as CSV",
    load: () => import("./commands/sample.ts"),
  },
  diff: {
    job: "Match the topics of two runs, one to one",
    load: () => import("./commands/diff.ts"),
  },
  evaluate: {
    job: "Score the topics on documents that training did not see",
    load: () => import("./commands/evaluate.ts"),
  },
  export: {
    job: "Print the results for other programs, such as pyLDAvis",
    load: () => import("./commands/export.ts"),
  },
  compare: {
    job: "For research: train with both algorithms, CGS and CVB0, from two kinds of start",
    load: () => import("./commands/compare.ts"),
  },
};
