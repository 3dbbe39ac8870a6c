import type { Corpus } from "../../corpus/corpus.ts";
import { type Split, splitCorpus } from "../../corpus/split.ts";
import { optionName } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { mean } from "../../internal/mean.ts";
import { SELECT } from "../option_table.ts";
import { check } from "../../internal/options/option.ts";
import { describe } from "../../internal/options/rules.ts";
import { bestOverlaps } from "../../model/overlap.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import type { SeriesOptions, TrainOptions } from "../../training/options.ts";
import { WEAK } from "../../training/stability.ts";
import { trainOnce } from "../../training/train.ts";
import { keepWorkers } from "../../workers/spare_workers.ts";
import { noise } from "../scores/diagnostics.ts";
import { type Judgement, listTopics, scoreTopics, type TopicOutline } from "../scores/evaluate.ts";
import { completeDocuments, type Completion } from "../../model/held_out.ts";
import { isNoise } from "../scores/noise.ts";

/** Options of {@linkcode select}. */
export interface SelectOptions extends SeriesOptions, Pick<TrainOptions, "algorithm" | "init"> {
  /** The numbers of topics to try. By default it tries 5, 10, 20 and 40, and then others as needed. */
  readonly topics?: readonly number[];
  /** How many seeds to train each size with, counting up from `seed`. The default is 3. */
  readonly seeds?: number;
  /** The share of documents to score on. The default is 0.1, or 0.2 below 1,000 documents. */
  readonly heldOut?: number;
}

/** One number of topics. Each figure is the mean over the seeds. */
export interface Candidate {
  /** The number of topics. */
  readonly topics: number;
  /** Lower is better. */
  readonly heldOutPerplexity: number;
  /** The number of tokens that the perplexity is measured on. */
  readonly scoredTokens: number;
  /** Coherence, from -1 to 1. Higher is better. */
  readonly npmi: number;
  /** The share of distinct words among the top tens. */
  readonly diversity: number;
  /** The mean overlap, from 0 to 1, of a topic with its best match under another seed. */
  readonly stability: number;
  /** The number of dead topics. */
  readonly deadTopics: number;
  /** The number of topics that are neither dead nor made mostly of larger topics' top words. */
  readonly distinctTopics: number;
}

/** Whether a topic of the recommended size's first seed comes back under the others. */
export interface Recurrence {
  /** The topic's number. */
  readonly topic: number;
  /** Its top words. */
  readonly words: string[];
  /** The other seeds in which its match overlaps it by 0.6 or more. */
  readonly seeds: number;
  /** Its stability: its mean overlap with its best matches. */
  readonly similarity: number;
}

/** A choice of the number of topics. */
export interface Selection {
  /** The number of topics to use, or null when the documents hold none that can be trusted. */
  readonly recommended: number | null;
  /** Why, in plain words. */
  readonly reason: string;
  /** The number of seeds for each size. */
  readonly seeds: number;
  /** The share of documents that were held out. */
  readonly heldOut: number;
  /** Every size, the smallest first. */
  readonly candidates: Candidate[];
  /** The recommended model's topics, or none if nothing is recommended. */
  readonly recurrence: Recurrence[];
}

const FIRST_SIZES = [5, 10, 20, 40];
const LARGER_SIZES = [60, 80];
/** The least margin within which a size's held-out perplexity is as good as the best. */
const AS_GOOD = 0.01;
/** A wider margin than this hides the gain from several times as many topics. */
const MAX_MARGIN = 0.07;
const PLAINLY_STABLE = 0.9;

/** Counts the topics of which half the top words or more are in no larger topic's. */
function countDistinct(topics: readonly TopicOutline[]): number {
  const seen = new Set<string>();
  return topics.toSorted((a, b) => b.tokens - a.tokens).filter(({ words, dead }) => {
    const isDistinct = !dead && 2 * words.filter((word) => seen.has(word)).length <= words.length;
    if (isDistinct) words.forEach((word) => seen.add(word));
    return isDistinct;
  }).length;
}

/** Leaves out each size that only adds dead or repeated topics to a smaller, stable one. */
function withoutRepeats(candidates: readonly Candidate[]): Candidate[] {
  const whole = candidates.filter((size) => isStable(size) && isAllDistinct(size));
  return candidates.filter(({ topics, distinctTopics }) =>
    !whole.some((smaller) =>
      smaller.topics < topics && smaller.topics >= Math.round(distinctTopics)
    )
  );
}

function isAllDistinct({ topics, distinctTopics }: Candidate): boolean {
  return Math.round(distinctTopics) === topics;
}

/** Whether a size's topics are all distinct, and all come back. */
function isPlain(size: Candidate): boolean {
  return isAllDistinct(size) && size.stability >= PLAINLY_STABLE;
}

/** A plain size to which larger ones add nothing. The documents then have just that many themes. */
function wholeSize(candidates: readonly Candidate[]): Candidate | undefined {
  return candidates.slice(0, -1).find((size) =>
    isPlain(size) && candidates.every((other) => Math.round(other.distinctTopics) <= size.topics)
  );
}

/** The smallest size that predicts as well as any, and the margin within which that holds. */
function fewestAsGood(
  candidates: readonly Candidate[],
): { fewest: Candidate; larger: Candidate[]; margin: number } {
  const best = candidates.reduce((best, size) =>
    size.heldOutPerplexity < best.heldOutPerplexity ? size : best
  );
  // Two models' log-probabilities of a token differ by about 1, so a small held-out set tells them
  // apart only so far. Topics that are all distinct and all come back need no such proof.
  const margin = Math.max(AS_GOOD, isPlain(best) ? 0 : 1 / Math.sqrt(best.scoredTokens));
  const limit = best.heldOutPerplexity * (1 + margin);
  const [fewest, ...larger] = candidates.filter((size) => size.heldOutPerplexity <= limit);
  return { fewest, larger, margin };
}

function isStable({ stability }: Pick<Candidate, "stability">): boolean {
  return stability >= WEAK;
}

/**
 * The size to try after some, which come smallest first: a larger one while more topics help, and
 * once they stop helping, one that halves the gap in which that happened.
 */
export function nextSize(candidates: readonly Candidate[]): number | undefined {
  if (!candidates.some(isStable) || wholeSize(candidates)) return undefined;
  // A stable size with repeats points to its number of distinct topics.
  const counts = candidates.map(({ distinctTopics }) => Math.round(distinctTopics));
  const most = Math.max(...counts);
  const isTried = candidates.some(({ topics }) => topics === most);
  if (!isTried && most > 1 && isStable(candidates[counts.indexOf(most)])) return most;
  const { fewest } = fewestAsGood(withoutRepeats(candidates));
  const index = candidates.indexOf(fewest);
  if (index === candidates.length - 1) {
    return isStable(fewest) ? LARGER_SIZES.find((size) => size > fewest.topics) : undefined;
  }
  const tooFew = candidates[index - 1] ?? { topics: 1, stability: 1 };
  // Between two unstable sizes there is nothing to recommend.
  const isWorthTrying = fewest.topics - tooFew.topics > 1 && (isStable(fewest) || isStable(tooFew));
  return isWorthTrying ? Math.floor((tooFew.topics + fewest.topics) / 2) : undefined;
}

const REPEATS = "the added topics are dead or repeat others.";
const UNSTABLE = `topics differ too much between seeds (stability below ${WEAK}).`;
const ADD_TEXT = "Add documents, or use longer texts.";

/** A sentence on some sizes, if there are any. */
function at(sizes: readonly Candidate[], finding: string): string {
  return sizes.length > 0 ? `At ${sizes.map(({ topics }) => topics).join(", ")}, ${finding}` : "";
}

/** Picks the smallest size that predicts as well as any, among those whose topics are stable. */
export function recommend(
  candidates: readonly Candidate[],
): Pick<Selection, "recommended" | "reason"> {
  const stable = candidates.filter(isStable);
  if (stable.length === 0) {
    const reason = "The documents are too few, or their themes too faint, for topics that can be " +
      `trusted: at every size, ${UNSTABLE} ${ADD_TEXT}`;
    return { recommended: null, reason };
  }
  const whole = wholeSize(candidates)?.topics;
  if (whole) {
    const reason = `At ${whole}, all topics are distinct and come back under every seed. ` +
      at(candidates.filter(({ topics }) => topics > whole), REPEATS);
    return { recommended: whole, reason };
  }
  const eligible = withoutRepeats(stable);
  const { fewest: { topics }, larger, margin } = fewestAsGood(eligible);
  const percent = Math.round(100 * margin);
  if (margin > MAX_MARGIN) {
    const tokens = countOf(stable[0].scoredTokens, "held-out token");
    const reason = "The documents are too few to tell how many topics they hold: with " +
      `${tokens} to score, sizes within ${percent}% of each other cannot be told apart. ` +
      ADD_TEXT;
    return { recommended: null, reason };
  }
  const reason = [
    `${topics} is the fewest topics whose held-out perplexity is within ${percent}% of the ` +
    `best${eligible.length < candidates.length ? " among the sizes that are not ruled out" : ""}.`,
    at(
      larger,
      "finer topics predict as well, so choose by reading them. " +
        `Training without ${optionName("topics")} prefers finer topics, and may use more.`,
    ),
    at(stable.filter((size) => !eligible.includes(size)), REPEATS),
    at(candidates.filter((size) => !isStable(size)), UNSTABLE),
    candidates.length > 1 && topics === candidates.at(-1)!.topics &&
    "It is the largest size tried, so more topics may do better still.",
  ];
  return { recommended: topics, reason: reason.filter(Boolean).join(" ") };
}

/**
 * Trains several numbers of topics with several seeds each, scores them on held-out documents, and
 * recommends one, or none if the documents hold no topics that can be trusted.
 *
 * @param corpus The documents.
 * @param options The sizes to try, and how to train them.
 * @returns The recommendation, its reason, and every size's figures.
 *
 * @example Find that there are two topics
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, select } from "@polya/lda";
 *
 * const corpus = buildCorpus([
 *   ...Array(30).fill(["tide", "harbor", "sail", "mast"]),
 *   ...Array(30).fill(["oven", "flour", "yeast", "crust"]),
 * ]);
 *
 * assert.equal((await select(corpus, { topics: [1, 2, 4] })).recommended, 2);
 * ```
 */
export async function select(corpus: Corpus, options: SelectOptions = {}): Promise<Selection> {
  if (typeof corpus?.tokensOf !== "function") {
    throw new TypeError(
      `Cannot select as the corpus is ${describe(corpus)}: pass one from readCorpus or buildCorpus`,
    );
  }
  check(options, SELECT, "select");
  const { topics: given, seeds = SELECT.seeds.default, seed = SELECT.seed.default } = options;
  const { heldOut = corpus.documentCount < 1000 ? 0.2 : 0.1 } = options;
  const split = splitCorpus(corpus, { heldOut, seed });
  const isChance = await isNoise(corpus, options);

  using _ = keepWorkers();
  const candidates: Candidate[] = [];
  const recurrences = new Map<number | null, Recurrence[]>();
  const waiting = [...new Set(given ?? FIRST_SIZES)].sort((a, b) => a - b);
  const next = (): number | undefined =>
    waiting.shift() ?? (given || isChance ? undefined : nextSize(candidates));
  for (let topics = next(); topics !== undefined; topics = next()) {
    const { candidate, recurrence } = await trySize(corpus, split, {
      ...options,
      topics,
      seeds,
      seed,
    });
    candidates.push(candidate);
    candidates.sort((a, b) => a.topics - b.topics);
    recurrences.set(topics, recurrence);
  }
  const choice = isChance ? { recommended: null, reason: noise().message } : recommend(candidates);
  return {
    ...choice,
    seeds,
    heldOut,
    candidates,
    recurrence: recurrences.get(choice.recommended) ?? [],
  };
}

/** Trains and scores one number of topics with each seed. */
async function trySize(
  corpus: Corpus,
  split: Split,
  options: Omit<SelectOptions, "topics"> & Record<"topics" | "seeds" | "seed", number>,
): Promise<{ candidate: Candidate; recurrence: Recurrence[] }> {
  const { seeds, seed, onProgress, ...training } = options;
  const { topics } = training;
  const models: TopicModel[] = [];
  const scores: (Completion & Judgement)[] = [];
  for (let index = 0; index < seeds; index++) {
    const { model } = await trainOnce(split.training, {
      ...training,
      seed: seed + index,
      heldOut: 0,
      onProgress: (progress) => onProgress?.(progress, `${topics} topics, seed ${seed + index}`),
    });
    const completion = await completeDocuments(model, split.heldOut, options);
    if (completion.scoredTokens === 0) {
      throw new RangeError(
        `Cannot select as no held-out document has two known words: raise ${optionName("heldOut")}`,
      );
    }
    models.push(model);
    scores.push({
      ...completion,
      ...await scoreTopics(model, corpus, options),
    });
  }
  // For each seed and each other, every topic's overlap with its best match.
  const overlaps = models.map((model) =>
    models.filter((other) => other !== model).map((other) => bestOverlaps(model, other))
  );
  return {
    candidate: {
      topics,
      heldOutPerplexity: mean(scores.map((score) => score.heldOutPerplexity!)),
      scoredTokens: scores[0].scoredTokens,
      npmi: mean(scores.map((score) => score.npmi)),
      diversity: mean(scores.map((score) => score.diversity)),
      stability: mean(overlaps.flat(2)),
      deadTopics: mean(scores.map((score) => score.deadTopics.length)),
      distinctTopics: mean(scores.map((score) => countDistinct(score.topicSummaries))),
    },
    recurrence: listTopics(models[0], 10).map(({ topic, words, dead }) => {
      const own = overlaps[0].map((pair) => dead ? 0 : pair[topic]);
      const seeds = own.filter((overlap) => overlap >= WEAK).length;
      return { topic, words, seeds, similarity: mean(own) };
    }),
  };
}
