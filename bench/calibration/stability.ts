// Trains corpora again with other seeds, to see how often stability, verdicts and warnings are right.
//
// The manual's figures are from these corpora, with so many topics: Chinese headlines (15), 300 airline
// reviews (10), Japanese company reports (20), CLINC150 (50), Google News (150), 78 UN speeches (20),
// 2,249 airline reviews (20), search snippets (20), KOS blog posts (30) and 20 Newsgroups (20).

import { mean } from "../../internal/mean.ts";
import { type Corpus, readCorpus, type ReadOptions, recordRun, train } from "../../mod.ts";
import { bestOverlaps } from "../../model/overlap.ts";
import { trainOnce } from "../../training/train.ts";
import { printHeader, printRow } from "../harness.ts";

/** What a run said of a topic, and what other seeds made of it. */
export interface TopicCheck {
  readonly stability: number;
  /** Its verdict, and the kinds of the warnings that name it. */
  readonly labels: readonly string[];
  /** Its overlap with its best match under each other seed. */
  readonly overlaps: readonly number[];
}

/** Trains with seed 0 as a user would, and then with so many other seeds. Dead topics are left out. */
export async function checkTopics(
  corpus: Corpus,
  topics: number,
  seeds: number,
): Promise<TopicCheck[]> {
  const result = await train(corpus, { topics });
  const { topicSummaries, warnings } = await recordRun(corpus, result);
  const bySeed: number[][] = [];
  for (let seed = 1; seed <= seeds; seed++) {
    bySeed.push(bestOverlaps(result.model, (await trainOnce(corpus, { topics, seed })).model));
  }
  return topicSummaries.filter(({ dead }) => !dead).map(({ topic, stability, verdict }) => ({
    stability: stability!,
    labels: [
      verdict!,
      ...warnings.filter(({ topics }) => topics.includes(topic)).map(({ kind }) => kind),
    ],
    overlaps: bySeed.map((overlaps) => overlaps[topic]),
  }));
}

/** Each value's rank about the middle one. Equal values share theirs. */
function ranksOf(values: readonly number[]): number[] {
  return values.map((value) => mean(values.map((other) => Math.sign(value - other))));
}

/** The mean error of the reported stability, and its rank correlation with the measured overlap. */
export function scoreStability(
  checks: readonly TopicCheck[],
): { error: number; correlation: number } {
  const reported = checks.map(({ stability }) => stability);
  const measured = checks.map(({ overlaps }) => mean(overlaps));
  const [first, second] = [reported, measured].map(ranksOf);
  return {
    error: mean(reported.map((value, index) => Math.abs(value - measured[index]))),
    correlation: first.reduce((sum, rank, index) => sum + rank * second[index], 0) /
      (Math.hypot(...first) * Math.hypot(...second)),
  };
}

/** How often some topics overlap their best match under another seed by at least so much. */
export function comeBackRate(checks: readonly TopicCheck[], least: number): number {
  return mean(checks.flatMap(({ overlaps }) => overlaps.map((value) => Number(value >= least))));
}

/** Prints each corpus's reported and measured stability, then how each verdict and warning fared. */
export async function printStability(
  paths: readonly string[],
  reading: ReadOptions = {},
  sizes: readonly number[] = [20],
  seeds = 5,
): Promise<void> {
  const all: TopicCheck[] = [];
  printHeader("Corpus", "Tokens", "Topics", "Reported", "Measured", "Error", "Rank correlation");
  for (const path of paths.length > 0 ? paths : [undefined]) {
    const corpus = await readCorpus(path, reading);
    for (const topics of sizes) {
      const checks = await checkTopics(corpus, topics, seeds);
      const { error, correlation } = scoreStability(checks);
      const reported = mean(checks.map(({ stability }) => stability));
      const measured = mean(checks.flatMap(({ overlaps }) => overlaps));
      printRow(path ?? "Brown", corpus.tokenCount, topics, reported, measured, error, correlation);
      all.push(...checks);
    }
  }
  console.log();
  printHeader("Verdict or warning", "Topics", "Come back by 0.5", "By 0.6", "By 0.7");
  for (const label of new Set(all.flatMap(({ labels }) => labels).sort())) {
    const some = all.filter(({ labels }) => labels.includes(label));
    printRow(label, some.length, ...[0.5, 0.6, 0.7].map((least) => comeBackRate(some, least)));
  }
}
