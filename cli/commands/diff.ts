import { quote } from "../../internal/errors.ts";
import { formatNumber } from "../../internal/format.ts";
import { diffModels, openModel } from "../../mod.ts";
import type { Command } from "../command.ts";
import { topicLabel } from "../summary.ts";
import { table } from "../terminal.ts";

const SHOWN_WORDS = 6;

export default {
  usage: "RUN RUN",
  examples: ["lda-run by-shop"],
  options: {},
  async run(paths, { onNotice }) {
    const [first, second] = await Promise.all(paths.map((path) => openModel(path, { onNotice })));
    const diff = diffModels(first, second);
    const rows = diff.matches.flatMap(({ a, b, overlap, wordsA, wordsB }) => [
      [
        a,
        b,
        formatNumber(overlap, 2),
        `A: ${topicLabel(first.names[a], wordsA.slice(0, SHOWN_WORDS))}`,
      ],
      ["", "", "", `B: ${topicLabel(second.names[b], wordsB.slice(0, SHOWN_WORDS))}`],
    ]);
    const lines = [
      ...table(["A", "B", "Overlap", "Top words"], rows, [3]),
      "",
      `A is ${quote(paths[0])} and B is ${quote(paths[1])}. ` +
      "Overlap runs from 0 to 1, the same topic.",
      ...diff.onlyA.length > 0 ? [`Only in A: ${diff.onlyA.join(", ")}`] : [],
      ...diff.onlyB.length > 0 ? [`Only in B: ${diff.onlyB.join(", ")}`] : [],
    ];
    return { json: diff, lines };
  },
} satisfies Command<object>;
