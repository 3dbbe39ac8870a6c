import { findDuplicates } from "../../analysis/scores/diagnostics.ts";
import type { ComparedRun } from "../../analysis/selection/compare.ts";
import { formatCount, formatShort } from "../../internal/format.ts";
import { drawComparison, labelOf, PERPLEXITY_LABEL } from "../perplexity_chart.ts";
import type { ComparisonData } from "../page_data.ts";
import { fill, html } from "./dom.ts";
import { card, facts, hint, masthead, menu, section, tag } from "./parts.ts";
import { chartBox, d3, PAGE_FONT, Plot } from "./plot.ts";
import { type Cell, countCell, decimalCell, table } from "./table.ts";

export function comparisonPage(data: ComparisonData): HTMLElement[] {
  const { comparison } = data;
  const { runs } = comparison;
  const draw = (width: number) => drawComparison(Plot, runs, width, PAGE_FONT);
  const curves = chartBox({ title: () => `${PERPLEXITY_LABEL} by sweep`, draw }, 350);
  const results = table(
    "Runs",
    [
      "Run",
      ["Turn", "sweep"],
      ["Training perplexity at the turn", "lower is better"],
      ["Training perplexity at the end", "lower is better"],
      ["Duplicated topics", "lower is better"],
      ["Most topics with one first word", "lower is better"],
      "Seconds",
    ],
    runs.map((run) => [
      labelOf(run),
      run.turn ? countCell(run.turn.iteration) : { value: null, shown: "none" },
      decimalCell(run.turn?.trainingPerplexity, 1),
      decimalCell(run.trainingPerplexity, 1),
      countCell(run.duplicatedTopics),
      countCell(run.sharedTopWord),
      decimalCell(run.trainSeconds, 2),
    ]),
  );
  return [
    masthead(
      "Comparison",
      data,
      facts([
        ["Documents", formatCount(comparison.documents)],
        ["Tokens", formatCount(comparison.tokens)],
        ["Vocabulary", formatCount(comparison.vocabulary), "words"],
        ["Topics", formatCount(comparison.topics)],
        ["Sweeps", formatCount(comparison.iterations)],
        ["Alpha", formatShort(comparison.alpha)],
        ["Beta", formatShort(comparison.beta)],
      ]),
    ),
    html(
      "main",
      card(
        null,
        results,
        hint(
          "The turn is the sweep at which training perplexity stops falling. The lowest " +
            "perplexity can come with the worst topics, so read the duplicates and the words too.",
        ),
      ),
      section("curves", PERPLEXITY_LABEL, card(null, curves)),
      section("words", "Each topic's top words", wordLists(runs)),
    ),
  ];
}

function wordLists(runs: readonly ComparedRun[]): HTMLElement {
  const lists = html("div");
  // The run with the most duplicates shows best what the table counts.
  const choice = menu(runs.map(labelOf), runs.map((run) => run.duplicatedTopics), draw);

  function draw(): void {
    const run = runs[choice.selectedIndex];
    const titles = ["Topic", "At the end"];
    if (run.wordsAtTurn) titles.splice(1, 0, `At the turn (sweep ${run.turn?.iteration})`);
    const rows = d3.transpose<Cell>([
      run.wordsAtEnd.map((_, topic) => countCell(topic)),
      ...[run.wordsAtTurn, run.wordsAtEnd].filter((words) => words !== null).map(wordCells),
    ]);
    fill(lists, table(`Top words of ${labelOf(run)}`, titles, rows, "text"));
  }
  draw();
  return card(
    null,
    html("label", "Run ", choice),
    hint("Each column lists the largest topic first, so one row may hold two different topics."),
    lists,
  );
}

function wordCells(topics: ComparedRun["wordsAtEnd"]): Cell[] {
  const duplicates = findDuplicates(topics);
  return topics.map(([first, ...rest], topic) => {
    if (first === undefined) return { value: null, shown: tag("dead") };
    const sharing = topics.filter((words) => words[0] === first).length;
    const [twin, ...others] = duplicates.find((group) =>
      group.includes(topic)
    )?.filter((other) => other !== topic) ?? [];
    return {
      value: topics[topic].join(" "),
      shown: [
        twin !== undefined &&
        tag(`duplicate of ${twin}${others.length > 0 ? ` and ${others.length} more` : ""}`),
        sharing > 1 && tag(`first in ${sharing} topics`),
        html("b", first),
        rest.map((word) => `, ${word}`),
      ],
    };
  });
}
