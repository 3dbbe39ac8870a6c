import type { Effects } from "../analysis/effects/effects.ts";
import type { Excerpt } from "../analysis/excerpts/finder.ts";
import type { Breakdown } from "../analysis/groups/breakdown.ts";
import { groupFinder } from "../analysis/groups/breakdowns.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import { checksumOf } from "../internal/checksum.ts";
import { checkNames } from "../internal/options/option.ts";
import { countOf } from "../internal/format.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { renderPage } from "./html.ts";
import { createPathShortener, inputsOf, listSettings, titled } from "./inputs.ts";
import { describeMethods } from "./methods.ts";
import { findNeighbors } from "./neighbors.ts";
import type { DocumentData, ReportData, TopicData } from "./page_data.ts";
import { fitBreakdown, fitEffects, roundShare } from "./page_limits.ts";
import { rankWords } from "./relevance.ts";
import { indexWords } from "./search_index.ts";

/** What a report shows. */
export interface ReportInput {
  /** The trained model. */
  readonly model: TopicModel;
  /** The record of its training. */
  readonly run: RunRecord;
  /** Each topic's typical documents. Without them the page holds no text or id of any document. */
  readonly excerpts?: readonly (readonly Excerpt[])[];
  /** The topics' names. Where one is null, the model's own is used. */
  readonly names?: readonly (string | null)[];
  /** Topic shares by group, for any number of columns. */
  readonly groups?: readonly Breakdown[];
  /** Topic shares over time. */
  readonly time?: Breakdown;
  /** Differences between groups, for any number of columns. */
  readonly effects?: readonly Effects[];
  /**
   * The other columns of the document at an excerpt's position, by name. The page takes only those
   * of `groups` and `time`, to head and filter the excerpts.
   */
  columnsOf?(position: number): Readonly<Record<string, string>> | undefined;
}

const INPUTS = ["model", "run", "excerpts", "names", "groups", "time", "effects", "columnsOf"];

const NAMED_COMMON_WORDS = 40;

/**
 * Writes a model's report: one HTML file that works offline and names no folder.
 * It needs permission to read the chart library from Deno's npm cache.
 *
 * @param input The model, its record, and what else to show.
 * @returns The page. Unless it holds every document, its size does not depend on their number.
 *
 * @example Write a report with a named topic
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, recordRun, renderReport, train } from "@polya/lda";
 *
 * const corpus = buildCorpus([["tide", "sail", "tide"], ["oven", "flour"]]);
 * const result = await train(corpus, { topics: 2 });
 * const run = await recordRun(corpus, result);
 * const page = await renderReport({ model: result.model, run, names: ["The sea"] });
 *
 * assert.match(page, /Topic 0, The sea/);
 * ```
 */
export async function renderReport(input: ReportInput): Promise<string> {
  const { model, run, excerpts = [], groups = [], time, effects = [] } = input;
  checkNames(input, INPUTS, "write the report");
  const topicCount = model.topicCount - model.removed.length;
  if (run.topicSummaries.length !== topicCount) {
    throw new RangeError(
      `Cannot write the report as the model has ${countOf(topicCount, "topic")} and the ` +
        `run's record ${run.topicSummaries.length}: pass a model and a record from one run`,
    );
  }
  const paths = inputsOf(run.settings);
  const shorten = createPathShortener(paths);
  const breakdowns = [...groups, ...time ? [time] : []];
  const documents = describeDocuments(input, breakdowns, shorten);
  const topics = describeTopics(input, documents);
  const shownWords = new Set(topics.flatMap(({ bars }) => bars.map(([word]) => word)));
  const holdsAll = excerpts.length > model.topicCount && excerpts.flat().length === run.documents;
  return await renderPage({
    kind: "report",
    title: titled(countOf(topicCount, "topic"), "in", paths),
    source: run.source,
    id: await checksumOf(JSON.stringify(topics.map(({ topic, bars }) => [topic, bars]))),
    language: model.preprocessing.language ?? "",
    run: figuresOf(run),
    commonWords: model.preprocessing.commonWords?.slice(0, NAMED_COMMON_WORDS) ?? [],
    settings: listSettings(run.settings),
    methods: describeMethods(run, model, effects),
    topics,
    emptyDocuments: holdsAll ? documents[model.topicCount] : null,
    search: await indexWords(model, excerpts.flat(), shownWords),
    breakdowns: breakdowns.map((breakdown) => {
      const { groups, ...rest } = fitBreakdown(breakdown, model.topicCount);
      return {
        ...rest,
        groups: groups.map((group) => ({ ...group, label: shorten(group.label) })),
      };
    }),
    effects: effects.map((table) => fitEffects(table, topicCount, shorten)),
  });
}

function figuresOf(run: RunRecord): ReportData["run"] {
  const { documents, tokens, vocabulary, trainingPerplexity, heldOutPerplexity, npmi } = run;
  const { diversity, history, stages, iterations, trainSeconds, preprocessing, warnings } = run;
  return {
    documents,
    tokens,
    vocabulary,
    trainingPerplexity,
    heldOutPerplexity,
    npmi,
    diversity,
    history,
    stages,
    iterations,
    trainSeconds,
    preprocessing,
    warnings,
  };
}

function describeTopics(
  { model, run, names }: ReportInput,
  excerpts: readonly DocumentData[][],
): TopicData[] {
  const rankings = rankWords(model);
  const neighbors = findNeighbors(model, run.deadTopics);
  return run.topicSummaries.map((summary) => {
    const { topic, share, tokens, dead } = summary;
    return {
      topic,
      share,
      tokens,
      dead,
      name: names?.[topic] ?? model.names[topic] ?? "",
      documents: run.documentsLed?.[topic] ?? null,
      npmi: dead ? null : summary.npmi,
      umass: dead ? null : summary.umass,
      stability: dead ? null : summary.stability ?? null,
      verdict: summary.verdict ?? null,
      drift: run.drift?.[topic] ?? null,
      hasDrifted: run.driftedTopics?.includes(topic) ?? false,
      words: dead ? [] : summary.words.slice(0, 10),
      ...dead ? { bars: [], rankings: [] } : rankings[topic],
      neighbors: neighbors[topic].map(({ topic, similarity }) => ({
        topic,
        similarity: roundShare(similarity),
      })),
      excerpts: excerpts[topic] ?? [],
    };
  });
}

/** The excerpts, with only what the page shows of their documents. */
function describeDocuments(
  { excerpts = [], time, columnsOf }: ReportInput,
  breakdowns: readonly Breakdown[],
  shorten: (text: string) => string,
): DocumentData[][] {
  const finders = breakdowns.map((breakdown) => groupFinder(breakdown));
  return excerpts.map((list) =>
    list.map(({ position, id, share, tokens, text, marks, cutBefore, cutAfter }) => {
      const columns = columnsOf?.(position);
      return {
        id: shorten(id),
        share: roundShare(share),
        tokens,
        text,
        marks,
        cutBefore,
        cutAfter,
        groups: breakdowns.map(({ column, groups }, index) =>
          columns ? shorten(groups[finders[index](columns[column] ?? "")]?.label ?? "") : ""
        ),
        date: time && columns?.[time.column],
      };
    })
  );
}
