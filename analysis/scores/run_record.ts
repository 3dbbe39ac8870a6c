import type { Ranks } from "../../cluster/ranks.ts";
import type { Corpus, CorpusSummary } from "../../corpus/corpus.ts";
import { heldOutTest, selectDocuments } from "../../corpus/split.ts";
import { check, omit } from "../../internal/options/option.ts";
import { WORK, type WorkOptions } from "../../internal/options/work.ts";
import { VERSION } from "../../internal/version.ts";
import { isCode } from "../../model/code_cells.ts";
import type { TopicEdit } from "../../model/edit.ts";
import { completeDocuments } from "../../model/held_out.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import type { CodeScores } from "../../training/codes/scores.ts";
import type { SeededTopic } from "../../training/options.ts";
import type { TrainResult } from "../../training/train.ts";
import { verdictAt } from "../../training/stability.ts";
import { workersFor } from "../../workers/pool.ts";
import { keepWorkers } from "../../workers/spare_workers.ts";
import { livingWords, noise, unconverged, type Verdict } from "./diagnostics.ts";
import { judge, type Judgement, scoreTopics, type TopicSummary } from "./evaluate.ts";
import { isNoise } from "./noise.ts";
import { findSingleTexts } from "./single_texts.ts";

/** The value of an option. */
export type Setting = string | number | boolean | readonly string[] | readonly SeededTopic[] | null;

/** All that is known of a training run, as plain data: what `run.json` holds. */
export interface RunRecord extends Judgement, Omit<TrainResult, "model" | "settings"> {
  /** Polya's version. */
  readonly version: string;
  /** The number of input documents, empty and held-out ones included. */
  readonly documents: number;
  /** The number of words. */
  readonly vocabulary: number;
  /** The number of topics. */
  readonly topics: number;
  /** The prior on a document's topics, for each topic. */
  readonly alpha: readonly number[];
  /** The prior on a topic's words, for each word. */
  readonly beta: number;
  /** With `heldOut`, the perplexity of the held-out documents. Lower is better. */
  readonly heldOutPerplexity?: number;
  /** With `heldOut`, the held-out tokens of words that training never saw, which are left out. */
  readonly unknownTokens?: number;
  /** With `from`, the topics whose `drift` is below 0.75, and whose names may no longer fit. */
  readonly driftedTopics?: readonly number[];
  /** The merges and drops since training, in order. A merged topic's coherence is unknown: null. */
  readonly edits?: readonly TopicEdit[];
  /** Where the documents come from, when they were not the user's. */
  readonly source?: string;
  /** In a run folder, the number of documents in which each topic has the largest share. */
  readonly documentsLed?: readonly number[];
  /** In a run folder, the hashes by which `model.lda` and `documents.csv` are known to be its own. */
  readonly checksums?: { readonly model: string; readonly documents: number };
  /** The input's columns that a folder without excerpts leaves out, as they may hold text. */
  readonly columnsLeftOut?: readonly string[];
  /** What preprocessing kept and dropped. */
  readonly preprocessing: CorpusSummary;
  /** The options that give this run again. */
  readonly settings: Readonly<Record<string, Setting>>;
}

/** A topic has drifted when it overlaps what it was by less than this. */
const MIN_OVERLAP = 0.75;

/**
 * Scores and checks a freshly trained model.
 *
 * @param corpus The corpus that was given to {@linkcode train}.
 * @param result What it returned.
 * @param options The workers, and a signal. `ranks` is allowed, but the corpus has its own.
 * @returns The record, from which {@linkcode renderReport} makes a page.
 */
export async function recordRun(
  corpus: Corpus,
  result: TrainResult,
  options: WorkOptions & { readonly ranks?: Ranks } = {},
): Promise<RunRecord> {
  check(omit(options, "ranks"), WORK, "record the run");
  const { model, settings, ...figures } = result;
  const { drift, stability } = result;
  const work = { workers: options.workers, signal: options.signal };
  using _ = keepWorkers();
  // The noise test is one worker's job, so it runs beside the scores. Ranks must keep in step.
  const chance = !model.coding && isNoise(corpus, work);
  if (corpus.ranks.size > 1 || workersFor(work, Infinity) === 1) await chance;
  const [isChance, judgement] = await Promise.all([
    chance,
    scoreTopics(model, corpus, work, result.changes),
  ]);
  const living = model.topics.filter((topic) => !judgement.deadTopics.includes(topic));
  // Where there is only one document, or one topic, that is no news.
  const single = corpus.summary.documents > 1 && living.length > 1 && !model.coding
    ? await findSingleTexts(model, living, corpus, work)
    : undefined;
  const verdictOf = ({ topic, dead }: TopicSummary): Verdict | null => {
    // Codes are judged by their agreement with people.
    if (dead || isCode(model, topic)) return null;
    const documents = single?.get(topic);
    if (documents) return documents === 1 ? "one document" : "repeated text";
    // Topics of noise are all like the corpus as a whole, and so overlap under any seed.
    if (isChance) return "weak";
    return stability ? verdictAt(stability[topic]) : null;
  };
  if (isChance) judgement.warnings.unshift(noise());
  if (!model.coding && (result.hurried || result.converged === false)) {
    judgement.warnings.push(unconverged(result.iterations));
  }
  const heldOut = Array(corpus.documentCount).keys().filter(heldOutTest(corpus, settings));
  const completion = settings.heldOut > 0 &&
    await completeDocuments(model, selectDocuments(corpus, heldOut), work);
  const given = Object.entries({ ...corpus.settings, ...settings });
  return {
    version: VERSION,
    documents: corpus.summary.documents,
    vocabulary: model.vocabulary.length,
    topics: model.topicCount,
    ...figures,
    ...drift && {
      driftedTopics: model.topics.filter((topic) => drift[topic] < MIN_OVERLAP),
    },
    ...completion &&
      {
        heldOutPerplexity: completion.heldOutPerplexity ?? undefined,
        unknownTokens: completion.unseenTokens,
      },
    alpha: model.alpha,
    beta: model.beta,
    ...judgement,
    topicSummaries: judgement.topicSummaries.map((summary) => ({
      ...summary,
      stability: stability?.[summary.topic] ?? null,
      verdict: verdictOf(summary),
    })),
    preprocessing: corpus.summary,
    settings: Object.fromEntries(given.filter(([, value]) => value !== undefined)),
  };
}

/** Merged codes have the examples of all their parts, and a precision and recall that are unknown. */
function editCodeScores(
  scores: CodeScores,
  { topics, targets, names }: TopicModel,
  merged: ReadonlySet<number>,
): CodeScores {
  const perCode = topics.flatMap((topic) => {
    const parts = scores.perCode.filter((part) => targets[part.topic] === topic);
    if (parts.length === 0 || !merged.has(topic)) return parts;
    const examples = parts.reduce((sum, part) => sum + part.examples, 0);
    return { topic, name: names[topic] ?? parts[0].name, examples, precision: null, recall: null };
  });
  return { ...scores, perCode };
}

/** The record of a run after one more edit, given the edited model. It needs no documents. */
export function recordEdit(record: RunRecord, model: TopicModel, edit: TopicEdit): RunRecord {
  const merged = new Set(edit.merge?.flat());
  const judgement = judge(model, livingWords(model), (topic) => {
    const before = record.topicSummaries.find((one) => one.topic === topic && !merged.has(topic));
    const { npmi = NaN, umass = NaN, stability = null, verdict = null } = before ?? {};
    return { npmi, umass, stability, verdict };
  }, record.changes);
  // Warnings on the run as a whole name no topic, and still hold.
  judgement.warnings.push(...record.warnings.filter(({ topics }) => topics.length === 0));
  return {
    ...record,
    ...judgement,
    stability: record.stability?.map((value, topic) => merged.has(topic) ? NaN : value) ?? null,
    alpha: model.alpha,
    driftedTopics: record.driftedTopics?.filter((topic) => model.topics.includes(topic)),
    codes: record.codes && editCodeScores(record.codes, model, merged),
    edits: [...record.edits ?? [], edit],
  };
}
