import type { Command } from "./command.ts";

/** Every command's job, and its code, which is loaded only when it is needed. */
export const COMMANDS: Readonly<
  Record<string, { job: string; load(): Promise<{ default: Command }> }>
> = {
  train: {
    job: "Fit a model, print its topics, and write a run folder with a report",
    load: () => import("./commands/train.ts"),
  },
  tokens: {
    job: "Print what training would see: a line of tokens for each document",
    load: () => import("./commands/tokens.ts"),
  },
  select: {
    job: "Try several numbers of topics with several seeds, and recommend one",
    load: () => import("./commands/select.ts"),
  },
  topics: { job: "Print a saved model's topics", load: () => import("./commands/topics.ts") },
  sample: {
    job: "Print the rows that are most worth coding by hand, as CSV",
    load: () => import("./commands/sample.ts"),
  },
  report: {
    job: "Write a run's report again, with other names, groups or times",
    load: () => import("./commands/report.ts"),
  },
  effects: {
    job: "Test how each topic's share differs between groups",
    load: () => import("./commands/effects.ts"),
  },
  edit: {
    job: "Merge and drop topics, into a new run folder",
    load: () => import("./commands/edit.ts"),
  },
  export: {
    job: "Print a run for pyLDAvis, or as other tables",
    load: () => import("./commands/export.ts"),
  },
  infer: {
    job: "Give the topic shares of new documents, as CSV",
    load: () => import("./commands/infer.ts"),
  },
  evaluate: {
    job: "Score a model on held-out documents, and check its topics",
    load: () => import("./commands/evaluate.ts"),
  },
  diff: { job: "Match two runs' topics one to one", load: () => import("./commands/diff.ts") },
  compare: {
    job: "Train CGS and CVB0, each from a random and a smart start",
    load: () => import("./commands/compare.ts"),
  },
};
