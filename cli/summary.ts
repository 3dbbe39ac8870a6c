// Topics and scores as a terminal shows them.

import { CODE_SCORE_MEANINGS, describeTrust } from "../internal/code_trust.ts";
import {
  countOf,
  formatCount,
  formatNumber,
  formatShare,
  formatShort,
} from "../internal/format.ts";
import { NEW_DOCUMENT_SCORES } from "../internal/verdicts.ts";
import type { Judgement, Run, TopicModel, TopicOutline, TopicSummary } from "../mod.ts";
import { printable, table, wrap } from "./terminal.ts";

/** A topic's name in brackets, if it has one, and then its words. */
export function topicLabel(name: string | null, words: readonly string[]): string {
  return (name ? `[${name}] ` : "") + (words.join(" ") || "(dead)");
}

/** A table of topics. A run's has the documents that each leads, and others have any scores. */
export function topicTable(
  topics: readonly (TopicOutline & Partial<TopicSummary>)[],
  { names }: TopicModel,
  wordCount = 8,
  documentsLed?: readonly number[],
): string[] {
  const scores = ([["NPMI", "npmi"], ["Stability", "stability"]] as const)
    .filter(([, score]) => !documentsLed && topics.some((topic) => Number.isFinite(topic[score])));
  const verdict = topics.some(({ verdict }) => verdict) ? ["Verdict"] : [];
  const figures = [...documentsLed ? ["Documents"] : [], "Size", ...scores.map(([title]) => title)];
  const header = ["Topic", ...figures, ...verdict, "Top words"];
  const rows = topics.map((topic) => [
    topic.topic,
    ...documentsLed ? [formatCount(documentsLed[topic.topic])] : [],
    formatShare(topic.share),
    ...scores.map(([, score]) => topic.dead ? "" : formatNumber(topic[score] ?? NaN, 2)),
    ...verdict.map(() => topic.verdict ?? ""),
    topicLabel(names[topic.topic], topic.words.slice(0, wordCount)),
  ]);
  return table(header, rows, [1 + figures.length, header.length - 1]);
}

/** The priors, in a line. */
export function priorsLine({ alpha, beta, topics }: TopicModel): string {
  const kept = topics.map((topic) => alpha[topic]);
  const [least, most] = [Math.min(...kept), Math.max(...kept)].map(formatShort);
  const range = least === most ? least : `${least} to ${most}`;
  return `Priors: alpha ${range}, beta ${formatShort(beta)}`;
}

/** A perplexity, with its kind and which way is better. */
export function perplexityLine(kind: "Training" | "Held-out", perplexity: number): string {
  return `${kind} perplexity: ${formatNumber(perplexity, 1)} (lower is better)`;
}

function coherenceLine({ npmi, umass, diversity }: Judgement): string {
  return `Coherence: NPMI ${formatNumber(npmi, 3)}, UMass ${formatNumber(umass, 2)}; ` +
    `diversity ${formatNumber(diversity, 2)} (higher is better)`;
}

function warningLines({ warnings }: Judgement): string[] {
  return warnings.map(({ message }) => `Warning: ${printable(message)}`);
}

/** Coherence, diversity and warnings. */
export function judgementLines(judgement: Judgement): string[] {
  return [coherenceLine(judgement), ...warningLines(judgement)];
}

/** How far to trust a run with codes, as a whole and code by code. */
function codeLines({ record: run, model }: Run): string[] {
  const percent = (share?: number | null): string =>
    typeof share === "number" ? `${formatNumber(100 * share, 0)}%` : "–";
  const rows = run.topicSummaries.map(({ topic, words }) => {
    const code = run.codes!.perCode.find((score) => score.topic === topic);
    return [
      topic,
      formatCount(run.documentsLed?.[topic] ?? NaN),
      formatCount(code?.examples ?? NaN),
      percent(code?.precision),
      percent(code?.recall),
      topicLabel(model.names[topic], words.slice(0, 6)),
    ];
  });
  return [
    ...describeTrust(run.codes!, !!run.edits),
    "",
    ...table(["Topic", "Rows", "Examples", "Precision", "Recall", "Code and top words"], rows, [5]),
    "",
    ...CODE_SCORE_MEANINGS.map((meaning) => `  ${meaning}`),
  ];
}

/** What `train` and `edit` print: the topics, then findings and warnings, and the scores last. */
export function runLines(finished: Run): string[] {
  const { record: run, model, findings = [] } = finished;
  const { heldOutPerplexity, unknownTokens = 0 } = run;
  const isFitted = !run.codes && !run.edits;
  const paragraphs = [
    run.codes ? codeLines(finished) : [
      ...topicTable(run.topicSummaries, model, 8, run.documentsLed),
      "",
      `Documents: how many of the ${formatCount(run.documents)} have it as their main topic. ` +
      "Size: its share of the words.",
    ],
    // Each question, with the indented lines under it, is a paragraph.
    findings.flatMap((line) => [...line.startsWith(" ") ? [] : [""], ...wrap(printable(line))])
      .slice(1),
    warningLines(run),
    [
      isFitted && perplexityLine("Training", run.trainingPerplexity),
      heldOutPerplexity !== undefined && !run.edits &&
      `${perplexityLine("Held-out", heldOutPerplexity)}, ` +
        `without ${countOf(unknownTokens, "unknown token")}`,
      !run.codes && coherenceLine(run),
      run.changes && NEW_DOCUMENT_SCORES,
      isFitted &&
      `${countOf(run.iterations, "sweep")} in ${formatNumber(run.trainSeconds, 1)} s, ` +
        `${formatNumber(run.tokensPerSecond / 1e6, 1)} million tokens a second`,
    ].filter((line) => typeof line === "string"),
  ];
  return paragraphs.filter(({ length }) => length > 0).flatMap((lines) => ["", ...lines]).slice(1);
}
