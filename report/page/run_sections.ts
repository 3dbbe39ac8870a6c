import { countOf, formatCount, formatNumber, formatShort } from "../../internal/format.ts";
import type { Stage } from "../../training/schedule.ts";
import { PERPLEXITY_LABEL } from "../perplexity_chart.ts";
import type { ReportData } from "../report_data.ts";
import { html } from "./dom.ts";
import { card, hint, section } from "./parts.ts";
import { d3, lineChart, Plot } from "./plot.ts";
import { countCell, table } from "./table.ts";

type Run = ReportData["run"];

const STAGE_NAMES: Record<string, string> = {
  cgs: "CGS",
  cvb0: "CVB0",
  average: "averaging",
  mixture: "the mixture model",
};

const GLOSSARY = {
  Token:
    "One occurrence of a word. A topic's size is its share of the tokens in the run's documents.",
  Coherence:
    "How often a topic's top words appear in the same documents. NPMI runs from −1 to 1, with 0 for chance. UMass is better nearer 0.",
  Stability:
    "How far a topic comes back when training is repeated with another seed: its estimated overlap with its best match there, from 0 to 1.",
  Verdict:
    "Solid topics come back over nine times in ten, and weak ones may be chance. One document means that a single document supplies much of the topic, and repeated text that documents in nearly the same words do.",
  Diversity: "The share of all topics' top words that are distinct.",
  Perplexity:
    "How surprised the model is by the words. Compare it only between models with one vocabulary. Training perplexity flatters a model; held-out perplexity does not.",
};

const TERMS_FOR_CODES = ["Token", "Coherence"];

/** How the model was made. */
export function runSections(
  { run, methods, settings, commonWords, codes }: ReportData,
): HTMLElement[] {
  // With codes, the sweeps were those of a model that only helped to learn them.
  const curve = !codes && trainingCurve(run);
  const terms = Object.entries(GLOSSARY).filter(([term]) =>
    !codes || TERMS_FOR_CODES.includes(term)
  );
  return [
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
        html(
          "div.overview",
          card(
            "Terms",
            html(
              "dl.glossary",
              terms.map((
                [term, meaning],
              ) => [html("dt", term), html("dd", meaning)]),
            ),
          ),
          card(
            "Settings",
            table("Settings", ["Setting", "Value"], settings, "text"),
          ),
        ),
      ),
    ),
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
  const tip = (point: Run["history"][number]) =>
    `Sweep ${point.iteration}\nTraining perplexity ${formatNumber(point.trainingPerplexity, 1)}`;
  const recipe = stages.filter(({ iterations }) => iterations > 0).map(describeStage)
    .join(", then ");
  return card(
    PERPLEXITY_LABEL,
    history.length < 2
      ? html("p", `${formatNumber(trainingPerplexity, 1)}, measured only at the end.`)
      : lineChart(
        { title: () => `${PERPLEXITY_LABEL} by sweep`, caption: `${recipe}.` },
        240,
        {
          points: history,
          x: "iteration",
          y: "trainingPerplexity",
          tip,
          r: history.length < 10 ? 3 : 0,
        },
        (width) => ({
          x: {
            label: "Sweep",
            domain: [firstSweep, iterations],
            ticks: Math.min(iterations - firstSweep, width / 80),
            tickFormat: ",d",
          },
          y: { label: "Perplexity", ticks: 5 },
          marks: [
            Plot.ruleX(handovers.filter((sweep) => sweep > firstSweep), {
              strokeDasharray: "3 3",
              strokeOpacity: 0.5,
            }),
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
