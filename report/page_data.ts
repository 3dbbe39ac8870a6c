// What the renderers write into a page, and the scripts in page/ read back.

import type { Effects } from "../analysis/effects/effects.ts";
import type { Excerpt } from "../analysis/excerpts/finder.ts";
import type { Breakdown } from "../analysis/groups/breakdown.ts";
import type { Verdict } from "../analysis/scores/diagnostics.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import type { Comparison } from "../analysis/selection/compare.ts";
import type { Selection } from "../analysis/selection/select.ts";
import type { Methods } from "./methods.ts";
import type { Neighbor } from "./neighbors.ts";

export type PageData = ReportData | ComparisonData | SelectionData;

export interface ReportData {
  readonly kind: "report";
  readonly title: string;
  /** The credit for a corpus that was not the user's own. */
  readonly source?: string;
  /** A hash of the topics, which tells this run's names from another's in the browser's storage. */
  readonly id: string;
  /** The language of the words and excerpts, or "" when it is unknown. */
  readonly language: string;
  /** The figures that the page shows. The rest of the record stays out of the file. */
  readonly run: Pick<
    RunRecord,
    | "documents"
    | "tokens"
    | "vocabulary"
    | "trainingPerplexity"
    | "heldOutPerplexity"
    | "npmi"
    | "diversity"
    | "history"
    | "stages"
    | "iterations"
    | "trainSeconds"
    | "preprocessing"
    | "warnings"
  >;
  /** The most frequent of the words that were dropped as too common. */
  readonly commonWords: readonly string[];
  /** Each setting's name and value, with files named but not their folders. */
  readonly settings: readonly (readonly [name: string, value: string])[];
  readonly methods: Methods;
  /** In the order of their numbers. An edit leaves gaps, so a topic's place is not its number. */
  readonly topics: readonly TopicData[];
  /** The documents with no topic if the page holds every document, or else null. */
  readonly emptyDocuments: readonly DocumentData[] | null;
  readonly search: SearchIndex;
  readonly breakdowns: readonly Breakdown[];
  readonly effects: readonly Effects[];
}

export interface TopicData extends Rankings {
  readonly topic: number;
  /** Its name, or "". */
  readonly name: string;
  readonly share: number;
  readonly tokens: number;
  /** The number of documents that it leads, if the run counted them. */
  readonly documents: number | null;
  readonly npmi: number | null;
  readonly umass: number | null;
  readonly stability: number | null;
  readonly verdict: Verdict | null;
  /** How far it still overlaps the earlier model's topic that it went on from. */
  readonly drift: number | null;
  readonly hasDrifted: boolean;
  readonly dead: boolean;
  readonly words: readonly string[];
  readonly neighbors: readonly Neighbor[];
  readonly excerpts: readonly DocumentData[];
}

export interface DocumentData
  extends Pick<Excerpt, "id" | "share" | "tokens" | "text" | "marks" | "cutBefore" | "cutAfter"> {
  /** For each of the page's breakdowns, the label of the document's group or period, or "". */
  readonly groups: readonly string[];
  /** Its date, as the input has it. */
  readonly date?: string;
}

export interface Rankings {
  /** Every word that some position of the relevance slider shows. */
  readonly bars: readonly (readonly [word: string, inTopic: number, inCorpus: number])[];
  /** Indices into `bars`, for relevance weights of 0, 0.1, … 1. */
  readonly rankings: readonly (readonly number[])[];
}

export interface SearchIndex {
  /** The most frequent words, in that order, and all others that the page shows. */
  readonly words: readonly string[];
  /** For each word, a topic and its percentage of the word's tokens, then the next topic, …. */
  readonly topics: readonly (readonly number[])[];
  /** For each word, the other ways in which it is written, such as "women", with spaces between. */
  readonly forms: readonly string[];
  /** Hashes of the stop words. A user's list may hold names, which the page must not spell out. */
  readonly stopwords: readonly number[];
  /** Hashes of the words that were dropped as too common. */
  readonly commonWords: readonly number[];
}

export interface ComparisonData {
  readonly kind: "comparison";
  readonly title: string;
  readonly source?: string;
  readonly comparison: Comparison;
  /** For each run, the groups of topics that share most of their top words. */
  readonly duplicates: readonly { readonly atTurn: number[][]; readonly atEnd: number[][] }[];
}

export interface SelectionData {
  readonly kind: "selection";
  readonly title: string;
  readonly source?: string;
  readonly selection: Selection;
}
