// What a report's page holds. Each field is chosen here, so the rest of a run stays out of the file.

import type { Effects } from "../analysis/effects/effects.ts";
import type { Excerpt } from "../analysis/excerpts/finder.ts";
import { type Breakdown, roundShare } from "../analysis/groups/breakdown.ts";
import { groupFinder } from "../analysis/groups/breakdowns.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import type { Wording } from "../analysis/wording/result.ts";
import { checksumOf } from "../internal/checksum.ts";
import { describeTrust } from "../internal/code_trust.ts";
import { countOf } from "../internal/format.ts";
import { omit } from "../internal/options/option.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { findingsOf } from "./findings.ts";
import { createPathShortener, inputsOf, listSettings, titled } from "./inputs.ts";
import { describeMethods } from "./methods.ts";
import { findNeighbors } from "./neighbors.ts";
import { fitBreakdown, fitEffects, fitWording } from "./page_limits.ts";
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
  /** How often each name has changed, so that the page drops a downloaded name that was undone. */
  readonly renames?: readonly number[];
  /** Topic shares by group, for any number of columns. */
  readonly groups?: readonly Breakdown[];
  /** Topic shares over time. */
  readonly time?: Breakdown;
  /** Differences between groups, for any number of columns. */
  readonly effects?: readonly Effects[];
  /** How the groups or periods word each topic, for any number of columns. */
  readonly wording?: readonly Wording[];
  /**
   * The other columns of the document at an excerpt's position, by name. The page takes only those
   * of `groups` and `time`, to head and filter the excerpts.
   */
  columnsOf?(position: number): Readonly<Record<string, string>> | undefined;
}

export type ReportData = Awaited<ReturnType<typeof reportData>>;
export type TopicData = ReturnType<typeof describeTopics>[number];
export type DocumentData = ReturnType<typeof describeDocuments>[number][number];

const SHOWN_FIGURES = [
  "documents",
  "tokens",
  "vocabulary",
  "trainingPerplexity",
  "heldOutPerplexity",
  "npmi",
  "diversity",
  "history",
  "stages",
  "iterations",
  "trainSeconds",
  "preprocessing",
  "warnings",
  "changes",
] as const;
const NAMED_COMMON_WORDS = 40;

export async function reportData(input: ReportInput) {
  const { model, run, excerpts = [], groups = [], time, effects = [] } = input;
  const paths = inputsOf(run.settings);
  const shorten = createPathShortener(paths);
  const breakdowns = groups.concat(time ?? []);
  const documents = describeDocuments(input, breakdowns, shorten);
  const topics = describeTopics(input, documents);
  const shownWords = new Set(topics.flatMap(({ bars }) => bars.map(([word]) => word)));
  const holdsAll = excerpts.length > model.topicCount && excerpts.flat().length === run.documents;
  const figures = Object.fromEntries(SHOWN_FIGURES.map((name) => [name, run[name]]));
  figures.preprocessing = omit(run.preprocessing, "unreadFiles");
  return {
    kind: "report" as const,
    title: titled(countOf(topics.length, "topic"), "in", paths),
    /** The credit for a corpus that was not the user's own. */
    source: run.source,
    /** A hash of the topics, which tells this run's names from another's in the browser's storage. */
    id: await checksumOf(JSON.stringify(topics.map(({ topic, bars }) => [topic, bars]))),
    /** The language of the words and excerpts, or "" when it is unknown. */
    language: model.preprocessing.language ?? "",
    run: figures as Pick<RunRecord, typeof SHOWN_FIGURES[number]>,
    findings: findingsOf(input),
    codes: run.codes && { ...run.codes, trust: describeTrust(run.codes, !!run.edits).join(" ") },
    /** The most frequent of the words that were dropped as too common. */
    commonWords: model.preprocessing.commonWords?.slice(0, NAMED_COMMON_WORDS) ?? [],
    settings: listSettings(run.settings),
    methods: describeMethods(run, model, effects, input.wording),
    /** In the order of their numbers. An edit leaves gaps, so a topic's place is not its number. */
    topics,
    /** The documents with no topic if the page holds every document, or else null. */
    emptyDocuments: holdsAll ? documents[model.topicCount] : null,
    search: await indexWords(model, excerpts.flat(), shownWords),
    breakdowns: breakdowns.map((table) => fitBreakdown(table, model.topicCount, shorten)),
    effects: effects.map((table) => fitEffects(table, topics.length, shorten)),
    wording: (input.wording ?? []).map((each) => fitWording(each, shorten)),
  };
}

function describeTopics(input: ReportInput, excerpts: readonly DocumentData[][]) {
  const { model, run, names, renames } = input;
  const rankings = rankWords(model);
  const neighbors = findNeighbors(model, run.deadTopics);
  return run.topicSummaries.map((summary) => {
    const { topic, share, tokens, dead, verdict } = summary;
    const scoreOf = (key: "npmi" | "umass" | "stability") => dead ? null : summary[key] ?? null;
    return {
      topic,
      share,
      tokens,
      dead,
      verdict,
      name: names?.[topic] ?? model.names[topic] ?? "",
      renames: renames?.[topic] ?? 0,
      /** The number of documents that it leads, if the run counted them. */
      documents: run.documentsLed?.[topic] ?? null,
      npmi: scoreOf("npmi"),
      umass: scoreOf("umass"),
      stability: scoreOf("stability"),
      /** How far it still overlaps the earlier model's topic that it went on from. */
      drift: run.drift?.[topic] ?? null,
      change: summary.change,
      earlierShare: summary.earlierShare,
      hasDrifted: run.driftedTopics?.includes(topic),
      words: dead ? [] : summary.words.slice(0, 10),
      ...dead ? { bars: [], rankings: [] } : rankings[topic],
      neighbors: neighbors[topic].map((it) => ({ ...it, similarity: roundShare(it.similarity) })),
      excerpts: excerpts[topic] ?? [],
    };
  });
}

/** The excerpts, with only what the page shows of their documents. */
function describeDocuments(
  { excerpts = [], time, columnsOf }: ReportInput,
  breakdowns: readonly Breakdown[],
  shorten: (text: string) => string,
) {
  const finders = breakdowns.map(groupFinder);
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
        /** For each breakdown, the label of the document's group or period, or "". */
        groups: breakdowns.map(({ column, groups }, index) =>
          columns ? shorten(groups[finders[index](columns[column] ?? "")]?.label ?? "") : ""
        ),
        date: time && columns?.[time.column],
      };
    })
  );
}
