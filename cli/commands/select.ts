import { formatNumber } from "../../internal/format.ts";
import { SELECT_RUN } from "../../run/option_table.ts";
import { type Selection, type SelectOptions, selectRun } from "../../mod.ts";
import type { Command } from "../command.ts";
import { withProgress } from "../progress.ts";
import { bold, table } from "../terminal.ts";

function lines({ candidates, recommended, reason, recurrence, seeds }: Selection): string[] {
  const sizes = candidates.map((size) => [
    size.topics,
    formatNumber(size.heldOutPerplexity, 1),
    formatNumber(size.npmi, 3),
    formatNumber(size.diversity, 2),
    formatNumber(size.stability, 2),
    formatNumber(size.deadTopics, 1),
  ]);
  const topics = recurrence.map(({ topic, seeds: found, similarity, words }) => [
    topic,
    `${found} of ${seeds - 1}`,
    formatNumber(similarity, 2),
    words.slice(0, 8).join(" ") || "(dead)",
  ]);
  return [
    ...table(["Topics", "Held-out perplexity", "NPMI", "Diversity", "Stability", "Dead"], sizes),
    "Lower is better for held-out perplexity; higher for NPMI, diversity and stability.",
    "",
    bold(`Recommended: ${recommended === null ? "none" : `--topics ${recommended}`}`),
    reason,
    ...topics.length === 0
      ? []
      : ["", ...table(["Topic", "Back in other seeds", "Stability", "Top words"], topics, [3])],
  ];
}

export default {
  usage: "[INPUT…]",
  examples: ["reviews.csv -k 2,3,5"],
  ignored: ["--id", "--no-sentences"],
  options: SELECT_RUN,
  async run(paths, options, context) {
    const { path, record } = await withProgress(paths, options, context, selectRun);
    return { path, json: record, lines: lines(record) };
  },
} satisfies Command<SelectOptions>;
