import { countOf, formatCount, formatNumber, formatShort } from "../../internal/format.ts";
import { NEW_DOCUMENT_SCORES } from "../../internal/verdicts.ts";
import type { Stage } from "../../training/schedule.ts";
import { PERPLEXITY_LABEL } from "../perplexity_chart.ts";
import type { ReportData } from "../report_data.ts";
import { type Child, html } from "./dom.ts";
import { glossary, term } from "./glossary.ts";
import { GREY, type KeyEntry } from "./key.ts";
import { card, facts, hint, section } from "./parts.ts";
import { axesChart, d3, lineMarks, Plot } from "./plot.ts";
import { countCell, table } from "./table.ts";

type Run = ReportData["run"];

const STAGE_NAMES: Record<string, string> = {
  cgs: "CGS",
  cvb0: "CVB0",
  average: "averaging",
  mixture: "the mixture model",
};

/** The scores, and how the model was made. */
export function runSections(
  { run, methods, settings, commonWords, codes }: ReportData,
): HTMLElement[] {
  // With codes, the sweeps were those of a model that only helped to learn them.
  const curve = !codes && trainingCurve(run);
  return [
    section("scores", "Scores", card(null, scores(run, !!codes), glossary())),
    section(
      "training",
      "Training",
      html("div.pair", curve, preprocessing(run, commonWords)),
    ),
    section(
      "methods",
      "Methods",
      html(
        "div.pair",
        card(
          "A paragraph to cite",
          html("p.methods", methods.paragraph),
          html("ul.references", methods.references.map((paper) => html("li", paper))),
        ),
        card("Settings", table("Settings", ["Setting", "Value"], settings, "text")),
      ),
    ),
  ];
}

/** A model that learned codes is judged by them, and not by its fit. */
function scores(run: Run, hasCodes: boolean): Child {
  const heldOut = run.heldOutPerplexity;
  return [
    facts([
      ["Documents", formatCount(run.documents)],
      [term("Token", "Tokens"), formatCount(run.tokens)],
      ["Vocabulary", formatCount(run.vocabulary), "words"],
      !hasCodes && [
        term("Perplexity", "Training perplexity"),
        formatNumber(run.trainingPerplexity, 1),
        "lower is better",
      ],
      typeof heldOut === "number" &&
      [term("Perplexity", "Held-out perplexity"), formatNumber(heldOut, 1), "lower is better"],
      !hasCodes &&
      [term("Coherence", "Coherence (NPMI)"), formatNumber(run.npmi, 3), "higher is better"],
      !hasCodes && [term("Diversity"), formatNumber(run.diversity, 2), "higher is better"],
    ]),
    run.changes && hint(NEW_DOCUMENT_SCORES),
  ];
}

function describeStage(
  { algorithm, iterations, chains, anchored, learnedPriors }: Stage,
): string {
  const name = STAGE_NAMES[algorithm];
  if (chains) return `${countOf(chains.count, "short chain")} of ${name}`;
  const sweeps = countOf(iterations, anchored ? "anchored sweep" : "sweep");
  return `${sweeps} of ${name}${learnedPriors ? " that learned the priors" : ""}`;
}

function trainingCurve({ history, stages, iterations, trainSeconds, trainingPerplexity }: Run) {
  const handovers = d3.cumsum(stages.slice(0, -1), (stage) => stage.iterations);
  // Perplexity is not measured within the short chains, so the axis starts after them.
  const firstSweep = Math.min(
    history[0]?.iteration ?? 0,
    handovers[stages.findLastIndex((stage) => "chains" in stage)] ?? 0,
  );
  const starts = handovers.filter((sweep) => sweep > firstSweep);
  const key: KeyEntry[] = starts.length > 0
    ? [{ mark: "line", dashes: "3 3", color: GREY, label: "The next stage starts" }]
    : [];
  const position = { x: "iteration", y: "trainingPerplexity" };
  const tip = (point: Run["history"][number]) =>
    `Sweep ${point.iteration}\nTraining perplexity ${formatNumber(point.trainingPerplexity, 1)}`;
  const recipe = stages.filter(({ iterations }) => iterations > 0).map(describeStage)
    .join(", then ");
  return card(
    PERPLEXITY_LABEL,
    history.length < 2
      ? html("p", `${formatNumber(trainingPerplexity, 1)}, measured only at the end.`)
      : axesChart(
        { title: () => `${PERPLEXITY_LABEL} by sweep`, caption: `${recipe}.`, key },
        240,
        (width) => ({
          x: {
            label: "Sweep",
            domain: [firstSweep, iterations],
            ticks: Math.min(iterations - firstSweep, width / 80),
            tickFormat: ",d",
          },
          y: { label: "Perplexity", ticks: 5 },
          marks: [
            Plot.ruleX(starts, { strokeDasharray: "3 3", strokeOpacity: 0.5 }),
            lineMarks(history, position, history.length < 10 ? 3 : 0, tip),
          ],
        }),
      ),
    hint(`${recipe || countOf(iterations, "sweep")}, in ${formatShort(trainSeconds)} s.`),
  );
}

function preprocessing({ preprocessing }: Run, commonWords: readonly string[]): HTMLElement {
  const { documents, emptyDocuments, tokens, words, phrases, copies = 0 } = preprocessing;
  const { droppedTokens, droppedWords } = preprocessing;
  const row = (label: string, ...counts: number[]) => [label, ...counts.map(countCell)];
  return card(
    "What preprocessing kept and dropped",
    table("Preprocessing", ["Outcome", "Tokens", "Words"], [
      row("Kept", tokens, words),
      row("Dropped as stop words", droppedTokens.stopwords, NaN),
      row("Dropped as rare", droppedTokens.rare, droppedWords.rare),
      row("Dropped as common", droppedTokens.common, droppedWords.common),
      ...(["boilerplate", "unknown"] as const).filter((cause) => droppedTokens[cause])
        .map((cause) => row(`Dropped as ${cause}`, droppedTokens[cause]!, NaN)),
    ]),
    hint(
      `Of ${countOf(documents, "document")} read, ${formatCount(emptyDocuments)} had no word left.`,
      copies > 0 && ` ${formatCount(copies)} repeated an earlier one.`,
      phrases > 0 && ` The vocabulary holds ${countOf(phrases, "phrase")}.`,
    ),
    commonWords.length > 0 &&
      hint(
        `Dropped as common: ${commonWords.join(", ")}`,
        droppedWords.common > commonWords.length ? " and others." : ".",
      ),
  );
}
