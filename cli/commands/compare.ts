import { formatNumber } from "../../internal/format.ts";
import { COMPARE_RUN } from "../../run/option_table.ts";
import { type CompareOptions, compareRun, type Comparison } from "../../mod.ts";
import type { Command } from "../command.ts";
import { withProgress } from "../progress.ts";
import { table } from "../terminal.ts";

function lines({ runs }: Comparison): string[] {
  const header = [
    "Algorithm",
    "Start",
    "Turn",
    "At turn",
    "At end",
    "Seconds",
    "Same first word",
    "Duplicated",
  ];
  const rows = runs.map((run) => [
    run.algorithm.toUpperCase(),
    run.init,
    run.turn?.iteration ?? "none",
    run.turn ? formatNumber(run.turn.trainingPerplexity, 1) : "",
    formatNumber(run.trainingPerplexity, 1),
    formatNumber(run.trainSeconds, 1),
    run.sharedTopWord,
    run.duplicatedTopics,
  ]);
  return [
    ...table(header, rows, [0, 1]),
    "",
    "The turn is the sweep at which training perplexity (lower is better) stops falling.",
    "The last two columns count topics. The lowest perplexity can come with the worst topics.",
    ...runs.some(({ approximate }) => approximate)
      ? ["To save memory, CVB0 kept only the likeliest topics of each document."]
      : [],
  ];
}

export default {
  usage: "[INPUT…]",
  examples: ["reviews.csv -k 3 -i 50"],
  ignored: ["--id", "--no-sentences"],
  options: COMPARE_RUN,
  async run(paths, options, context) {
    const { path, record } = await withProgress(paths, options, context, compareRun);
    return { path, json: record, lines: lines(record) };
  },
} satisfies Command<CompareOptions>;
