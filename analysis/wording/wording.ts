import { isSignificant } from "../../internal/differences.ts";
import { check } from "../../internal/options/option.ts";
import { WORK, type WorkOptions } from "../../internal/options/work.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { sharedCounts } from "../../model/slicing.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import { sharedArray } from "../../training/ranges.ts";
import { runTasks } from "../../workers/tasks.ts";
import { slopeAxis } from "../effects/axis.ts";
import type { Breakdown } from "../groups/breakdown.ts";
import type { BreakdownOptions } from "../groups/breakdowns.ts";
import { scanWithClusters } from "../groups/clusters.ts";
import { groupByValue, withoutBlanks } from "../groups/groups.ts";
import { countParts, cross, rangesOf } from "../groups/partition.ts";
import { groupByPeriod } from "../groups/periods.ts";
import { checkTable, type Column, findColumn, type ShareTable } from "../groups/table.ts";
import { BREAKDOWNS } from "../option_table.ts";
import { adjustPValues } from "../regression/correction.ts";
import {
  type Counts,
  LISTED_WORDS,
  type Tested,
  testTopic,
  type Units,
  weighTokens,
} from "./counts.ts";
import type { GroupWording, Wording, WordUse } from "./result.ts";

/** What {@linkcode compareWording} counts. */
export interface WordingInput {
  /** The topics. */
  readonly model: TopicModel;
  /** The documents, in the model's vocabulary. */
  readonly corpus: Pick<Corpus, "documentCount" | "tokenCount" | "tokensOf">;
  /** The same documents' shares and columns, in the same order. */
  readonly table: ShareTable;
}

/** Options of {@linkcode compareWording}. */
export interface WordingOptions extends WorkOptions, Pick<BreakdownOptions, "cluster"> {}

/** Single periods are too thin to show much, and more spans than this are too many to read. */
const MAX_SPANS = 8;
/** A document is left out of a topic of which it has fewer tokens than this. */
const MIN_TOKENS = 0.25;
const DOCUMENTS_PER_TASK = 256;

/**
 * Finds, within each topic, the words that each group or period uses more than the others do, and
 * the topic's top words that it lacks. The tests allow for the breakdown's clusters, for words
 * coming in bursts, and for their own number. Periods and numbers are gathered into at most eight
 * spans, or into two halves for a topic in which halves show more.
 *
 * @param input The model, and the documents' tokens, shares and columns.
 * @param groups What {@linkcode breakdowns} made of the same table.
 * @param options The workers, a signal, and the `cluster` that the breakdowns were given.
 * @returns A result for each breakdown.
 *
 * @example Find that two coasts name their boats differently
 * ```ts
 * import assert from "node:assert/strict";
 * import { breakdowns, buildCorpus, compareWording, train } from "@polya/lda";
 *
 * const coasts = Array.from({ length: 80 }, (_, row) => row % 2 ? "East" : "West");
 * const corpus = buildCorpus(coasts.map((coast) => ["tide", coast === "East" ? "dory" : "skiff"]));
 * const { model } = await train(corpus, { topics: 1 });
 * const rows = coasts.map((coast) => ({ values: [coast], shares: [1] }));
 * const table = { columns: ["coast"], topicCount: 1, rows: () => rows };
 * const groups = await breakdowns(table, { by: "coast" });
 * const [{ differences }] = await compareWording({ model, corpus, table }, groups);
 *
 * assert.deepEqual(differences.map(({ more }) => more[0].word), ["dory", "skiff"]);
 * ```
 */
export async function compareWording(
  input: WordingInput,
  groups: readonly Breakdown[],
  options: WordingOptions = {},
): Promise<Wording[]> {
  const { model, corpus, table } = input;
  checkTable(table, "compare wording");
  check(options, { ...WORK, cluster: BREAKDOWNS.cluster }, "compare wording");
  const counts = await shareCounts(input);
  const work = { ...options, milliseconds: corpus.tokenCount * model.topicCount / 1e6 };
  const documents = counts.lengths.length;
  const ranges = [];
  for (let first = 0; first < documents; first += DOCUMENTS_PER_TASK) {
    ranges.push([first, Math.min(first + DOCUMENTS_PER_TASK, documents)]);
  }
  await runTasks(weighTokens, ranges, { ...work, common: counts });

  const results = [];
  for (const breakdown of groups) {
    const best: GroupWording[][] = [];
    let cluster = null;
    for (const { labels, clusters, ...units } of await unitsOf(table, breakdown, options)) {
      const topics = model.topics.filter((topic) => countWords(best[topic]) < LISTED_WORDS);
      const common = { ...counts, ...units };
      const tested = await runTasks(testTopic, topics, { ...work, common });
      const more = discoveries(tested, "more", model);
      const less = discoveries(tested, "less", model);
      const found = tested.flatMap(({ groups }) => groups).map((
        { topic, group, tokens, frequent },
        at,
      ) => ({
        topic,
        group: labels[group],
        tokens,
        frequent: frequent.map((word) => model.vocabulary[word]),
        more: more[at].slice(0, LISTED_WORDS),
        less: less[at],
      })).filter(({ more, less }) => more.length + less.length > 0);
      for (const [topic, own] of Map.groupBy(found, ({ topic }) => topic)) {
        if (countWords(own) > countWords(best[topic])) best[topic] = own;
      }
      cluster ??= clusters;
    }
    const { column, period } = breakdown;
    results.push({ column, period, cluster, differences: best.flat() });
  }
  return results;
}

/** The number of different words that some groups list. */
function countWords(groups: readonly GroupWording[] = []): number {
  return new Set(groups.flatMap(({ more, less }) => [...more, ...less]).map(({ word }) => word))
    .size;
}

async function shareCounts({ model, corpus, table }: WordingInput): Promise<Counts> {
  const { topicCount, beta, wordTokens } = model;
  const tokens = sharedArray(Uint32Array, corpus.tokenCount);
  const shares = sharedArray(Float32Array, corpus.documentCount * topicCount);
  const starts = sharedArray(Float64Array, corpus.documentCount + 1);
  const lengths = sharedArray(Uint32Array, corpus.documentCount);
  let rows = 0;
  let document = 0;
  for await (const row of table.rows()) {
    if (rows++ >= corpus.documentCount || row.shares === null) continue;
    const own = corpus.tokensOf(rows - 1);
    for (let topic = 0; topic < topicCount; topic++) {
      const share = row.shares[topic];
      if (share * own.length >= MIN_TOKENS) shares[document * topicCount + topic] = share;
    }
    tokens.set(own, starts[document]);
    starts[document + 1] = starts[document] + own.length;
    lengths[document++] = own.length;
  }
  if (rows !== corpus.documentCount || table.topicCount !== topicCount) {
    throw new RangeError(
      "Cannot compare wording as the table is not that of the corpus and the model: " +
        "give a row for each document, and a share for each topic",
    );
  }
  return {
    topicCount,
    beta,
    wordTopic: sharedCounts(model.wordTopic),
    scales: model.topicTokens.map((total) => 1 / (total + wordTokens.length * beta)),
    kept: model.trained.wordTokens.map((all, word) => (wordTokens[word] + beta) / (all + beta)),
    starts,
    lengths: lengths.subarray(0, document),
    tokens,
    weights: sharedArray(Float32Array, tokens.length),
    shares,
  };
}

/** A column's groups, labelled, and whether they are in an order that lets neighbours be gathered. */
function partsOf(column: Column, { period, dateOrder }: Breakdown) {
  const axis = !period && slopeAxis(column);
  if (axis) {
    const { members } = countParts(axis);
    const labels = Array.from(members, (document) => column.values[column.codes[document]].trim());
    return { parts: axis, labels, isOrdered: true };
  }
  const { parts, groups } = period
    ? groupByPeriod(column, { period, dateOrder })
    : groupByValue(withoutBlanks(column));
  return { parts, labels: groups.map(({ label }) => label), isOrdered: !!period };
}

/** The ways to compare a column's documents, from the finest. */
async function unitsOf(
  table: ShareTable,
  breakdown: Breakdown,
  options: WordingOptions,
): Promise<(Units & { labels: string[]; clusters: string | null })[]> {
  const index = findColumn(table, breakdown.column);
  // A country that speaks once a year is no cluster within a year, but is one within a span.
  const cluster = breakdown.cluster ?? options.cluster;
  const scan = await scanWithClusters(table, [index], { ...options, cluster });
  const { parts, labels, isOrdered } = partsOf(scan.columns[index]!, breakdown);
  const { members } = countParts(parts);
  const documents = parts.codes.map((_, document) => document);
  const ways = [isOrdered && parts.size > MAX_SPANS ? rangesOf(parts, MAX_SPANS) : parts];
  // A lasting change is shared by several spans, so no one of them stands out from the rest.
  if (isOrdered && parts.size > 2) ways.push(rangesOf(parts, 2));
  return ways.map((groups) => {
    const spans = Map.groupBy(labels, (_, part) => groups.codes[members[part]]).values();
    const clusters = scan.clustersFor(groups, index, isOrdered);
    const units = clusters ? cross(groups, clusters).codes : documents;
    return {
      clusters: clusters?.column ?? null,
      labels: Array.from(spans, (span) => [...new Set([span[0], span.at(-1)])].join(" to ")),
      groupCount: groups.size,
      groups: groups.codes,
      units,
      order: documents.filter((document) => groups.codes[document] >= 0)
        .sort((a, b) => units[a] - units[b] || a - b),
    };
  });
}

/** Each group's words of one kind that pass Benjamini and Hochberg's rule, over the whole table. */
function discoveries(tested: Tested[], kind: "more" | "less", model: TopicModel): WordUse[][] {
  const tests = tested.reduce((sum, { tests }) => sum + tests[kind], 0);
  // A close upper bound on one tail of the normal distribution, as each kind tests one direction.
  const pOf = (z: number): number => Math.exp(-z * z / 2) / Math.abs(z) / Math.sqrt(2 * Math.PI);
  const lists = tested.flatMap(({ groups }) => groups)
    .map((group) => group[kind].map((use) => ({ use, p: pOf(use.z), adjustedP: null })));
  adjustPValues(lists.flat(), tests);
  return lists.map((list) =>
    list.filter(isSignificant)
      .map(({ use: { score: _, ...use } }) => ({ ...use, word: model.vocabulary[use.word] }))
  );
}
