// Topics and scores as a terminal shows them.

import { changeLines } from "../internal/changes.ts";
import { CODE_SCORE_MEANINGS, describeTrust } from "../internal/code_trust.ts";
import {
  countOf,
  formatCount,
  formatNumber,
  formatShare,
  formatShort,
} from "../internal/format.ts";
import { VERDICT_MEANINGS } from "../internal/verdicts.ts";
import type { Judgement, Run, RunRecord, TopicModel, TopicOutline, TopicSummary } from "../mod.ts";
import { printable, table } from "./terminal.ts";

/** A topic's name in brackets, if it has one, and then its words. */
export function topicLabel(name: string | null, words: readonly string[]): string {
  return (name ? `[${name}] ` : "") + (words.join(" ") || "(dead)");
}

/** A table of topics, with each score that any of them has. */
export function topicTable(
  topics: readonly (TopicOutline & Partial<TopicSummary>)[],
  { names }: TopicModel,
  wordCount = 8,
): string[] {
  const scores = ([["NPMI", "npmi"], ["Stability", "stability"]] as const)
    .filter(([, score]) => topics.some((topic) => Number.isFinite(topic[score])));
  const verdict = topics.some(({ verdict }) => verdict) ? ["Verdict"] : [];
  const header = ["Topic", "Size", ...scores.map(([title]) => title), ...verdict, "Top words"];
  const rows = topics.map((topic) => [
    topic.topic,
    formatShare(topic.share),
    ...scores.map(([, score]) => topic.dead ? "" : formatNumber(topic[score] ?? NaN, 2)),
    ...verdict.map(() => topic.verdict ?? ""),
    topicLabel(names[topic.topic], topic.words.slice(0, wordCount)),
  ]);
  return table(header, rows, [2 + scores.length, header.length - 1]);
}

/** The priors, in a line. */
export function priorsLine({ alpha, beta, topics }: TopicModel, label = "Priors"): string {
  const kept = topics.map((topic) => alpha[topic]);
  const [least, most] = [Math.min(...kept), Math.max(...kept)].map(formatShort);
  const range = least === most ? least : `${least} to ${most}`;
  return `${label}: alpha ${range}, beta ${formatShort(beta)}`;
}

/** A perplexity, with its kind and which way is better. */
export function perplexityLine(kind: "Training" | "Held-out", perplexity: number): string {
  return `${kind} perplexity: ${formatNumber(perplexity, 1)} (lower is better)`;
}

/** Coherence, diversity and warnings. */
export function judgementLines({ npmi, umass, diversity, warnings }: Judgement): string[] {
  return [
    `Coherence: NPMI ${formatNumber(npmi, 3)}, UMass ${formatNumber(umass, 2)}; ` +
    `diversity ${formatNumber(diversity, 2)} (higher is better)`,
    ...warnings.map(({ message }) => `Warning: ${printable(message)}`),
  ];
}

/** Which topics have drifted from those of the model that training went on from. */
function driftLines({ drift, driftedTopics = [] }: RunRecord): string[] {
  if (!drift || driftedTopics.length === 0) return [];
  const each = driftedTopics.map((topic) => `${topic} (${formatNumber(drift[topic], 2)})`);
  return [
    `Drifted topics, with their overlap with what they were: ${each.join(", ")}. Check their names`,
  ];
}

/** How far to trust a run with codes, as a whole and code by code. */
export function codeLines({ record: run, model }: Run): string[] {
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
    ...run.heldOutPerplexity ? [perplexityLine("Held-out", run.heldOutPerplexity)] : [],
    ...run.warnings.map(({ message }) => `Warning: ${printable(message)}`),
  ];
}

/** All that `train` prints. */
export function runLines(finished: Run): string[] {
  const { record: run, model } = finished;
  if (run.codes) return codeLines(finished);
  const { heldOutPerplexity, unknownTokens = 0 } = run;
  const verdicts = Object.entries(VERDICT_MEANINGS)
    .filter(([name]) => run.topicSummaries.some(({ verdict }) => verdict === name))
    .map(([name, meaning]) => `  ${name}: ${meaning}`);
  return [
    ...topicTable(run.topicSummaries, model),
    "",
    ...run.changes ? [...changeLines(run).map(printable), ""] : [],
    ...verdicts.length > 0 ? [...verdicts, ""] : [],
    `${countOf(run.iterations, "sweep")} in ${formatNumber(run.trainSeconds, 1)} s, ` +
    `${formatNumber(run.tokensPerSecond / 1e6, 1)} million tokens a second`,
    priorsLine(model, run.settings.priors === "fixed" ? "Fixed priors" : "Learned priors"),
    perplexityLine("Training", run.trainingPerplexity),
    ...heldOutPerplexity === undefined ? [] : [
      `${perplexityLine("Held-out", heldOutPerplexity)}, ` +
      `without ${countOf(unknownTokens, "unknown token")}`,
    ],
    ...judgementLines(run),
    ...driftLines(run),
  ];
}
