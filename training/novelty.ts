// What is new when training goes on from a model. A trial run has spare topics, which start from the
// words that surprise the earlier model. A spare is a new theme if such words lead it, and if it
// leads several documents. A run with just those themes starts where the trial ended, and must
// pass the same test. bench/calibration/novelty.ts measures how often that is right.

import type { Corpus } from "../corpus/corpus.ts";
import { sum } from "../internal/mean.ts";
import { omit } from "../internal/options/option.ts";
import { DEAD_SHARE } from "../internal/verdicts.ts";
import { leadingWords } from "../model/top_words.ts";
import { TopicModel } from "../model/topic_model.ts";
import { keepWorkers } from "../workers/spare_workers.ts";
import { poolPriors } from "./earlier_model.ts";
import { type Change, sharesOf } from "./novelty/changes.ts";
import { findGrown } from "./novelty/growth.ts";
import { batchOf, measureSurprise, measureUsage, type Surprise } from "./novelty/surprise.ts";
import type { TrainOptions } from "./options.ts";
import { sharedCopy } from "./ranges.ts";
import type { TrainResult } from "./train.ts";
import type { Training } from "./training.ts";

/** The spare topics of each trial. Another trial follows only if all were themes. */
const SPARES = [3, 8, 20];

/**
 * A theme has so many surprising words among its top words, with so much evidence in all, and so much
 * in one: a few long documents in one style have many words that are each a little surprising.
 */
const THEME = { topWords: 15, words: 3, evidence: 8, strongest: 4, documents: 3 };

/** The share of a word's start that follows the earlier model, whatever a trial made of it. */
const EARLIER_START = 1e-4;

/** The two halves of a training run. */
interface Trainer {
  prepare(corpus: Corpus, options: TrainOptions): Promise<Training>;
  fit(training: Training): Promise<TrainResult>;
}

/** A trial's model, before any edit, and those of its topics that are new themes. */
interface Trial {
  readonly model: TopicModel;
  readonly themes: readonly number[];
}

/** Whether some words say enough to be a theme's. */
function isTheme(evidence: readonly number[]): boolean {
  const surprising = evidence.filter((value) => value > 0);
  return surprising.length >= THEME.words && surprising.some((value) => value >= THEME.strongest) &&
    sum(surprising) >= THEME.evidence;
}

/** Those of a model's added topics that are new themes, the largest first. */
function themesOf(
  model: TopicModel,
  oldCount: number,
  led: number[],
  surprise: Surprise,
): number[] {
  const { wordTopic, topicCount, topicTokens } = model;
  const added = [...led.keys()].slice(oldCount);
  const topWords = leadingWords(model, THEME.topWords, added, 0);
  // A word speaks only for the added topic that has most of it.
  const evidenceFor = (topic: number, word: number): number => {
    const tokensIn = (topic: number): number => wordTopic[word * topicCount + topic];
    const isOwn = added.every((other) => tokensIn(other) <= tokensIn(topic));
    return isOwn ? surprise.evidence[word] ?? 0 : 0;
  };
  return added
    .filter((topic, index) =>
      led[topic] >= THEME.documents &&
      isTheme(topWords[index].map((word) => evidenceFor(topic, word)))
    )
    .sort((a, b) => topicTokens[b] - topicTokens[a]);
}

/** A run that starts otherwise: `change` gets each word's row of topics, with the earlier counts. */
function withStart(
  training: Training,
  change: (row: Float32Array, word: number) => void,
): Training {
  const { earlier, settings: { topics }, corpus } = training;
  const start = sharedCopy(Float32Array, earlier!.wordTopic);
  for (const word of corpus.vocabulary.keys()) {
    change(start.subarray(word * topics, (word + 1) * topics), word);
  }
  return { ...training, earlier: { ...earlier!, start } };
}

/** A run whose added topics start from the words that surprise the earlier model. */
function withSpares(training: Training, { excess }: Surprise): Training {
  const oldCount = training.earlier!.model.topicCount;
  return withStart(training, (row, word) => {
    const total = sum(row) || 1;
    row.set(row.map((tokens) => (1 - excess[word]) * tokens / total));
    row.fill(excess[word] / (row.length - oldCount), oldCount);
  });
}

/** A run that starts where a trial ended, with some of its added topics. */
function withThemes(training: Training, { model, themes }: Trial): Training {
  if (themes.length === 0) return training;
  const sources = [...training.earlier!.model.alpha.keys(), ...themes];
  return withStart(
    training,
    (row, word) =>
      sources.slice(0, row.length).forEach((source, topic) => {
        const tokens = model.wordTopic[word * model.topicCount + source];
        row[topic] = Math.max(tokens - row[topic], 0) + EARLIER_START * row[topic];
      }),
  );
}

/**
 * Goes on from a model, with a topic for each new theme unless `topics` is given. The trials do not
 * depend on `topics`, so giving the number that was chosen gives the same model.
 */
export async function trainOn(given: Training, { prepare, fit }: Trainer): Promise<TrainResult> {
  using _ = keepWorkers();
  const { corpus, options, settings } = given;
  const from = options.from!;
  const work = { workers: options.workers, signal: options.signal };
  const quiet = omit(options, "checkpoint", "resume", "onProgress", "onNotice");
  const batch = batchOf(given);
  const surprise = await measureSurprise(from, batch, work);
  const withAdded = (count: number, options: TrainOptions): Promise<Training> =>
    prepare(corpus, { ...options, topics: from.topics.length + count });
  const judge = async ({ model: { trained: model } }: TrainResult): Promise<Trial> => {
    if (model.topicCount === from.topicCount) return { model, themes: [] };
    const { led } = await measureUsage(model, batch.corpus, work);
    return { model, themes: themesOf(model, from.topicCount, led, surprise) };
  };

  let trial: Trial = { model: from, themes: [] };
  for (const spares of isTheme([...surprise.evidence]) ? SPARES : []) {
    trial = await judge(await fit(withSpares(await withAdded(spares, quiet), surprise)));
    if (trial.themes.length < spares) break;
  }
  // A theme can dissolve once the other spares are gone.
  while (trial.themes.length > 0) {
    const next = await judge(
      await fit(withThemes(await withAdded(trial.themes.length, quiet), trial)),
    );
    if (next.themes.length === trial.themes.length) break;
    trial = next;
  }

  const found = trial.themes.length;
  const isGiven = options.topics !== undefined;
  const added = isGiven ? settings.topics - from.topicCount : found;
  const sized = isGiven || found === 0 ? given : await withAdded(found, options);
  const result = await fit(added > 0 ? withThemes(sized, trial) : sized);

  const { model: { topicTokens }, themes } = await judge(result);
  const earlierTokens = Array.from(topicTokens, (_, topic) => from.trained.topicTokens[topic] ?? 0);
  const tokens = earlierTokens.map((earlier, topic) => Math.max(topicTokens[topic] - earlier, 0));
  const grown = findGrown(result.model, { tokens, earlierTokens }, surprise.usage);
  const kinds = result.model.targets.map((target): Change | null =>
    themes.includes(target!) ? "new" : grown.includes(target!) ? "grew" : null
  );
  const { documents } = batch;
  const themesLeftOut = Math.max(found - added, 0);
  // An added topic is dead or alive by its share of this batch, however large the model is or gets.
  const shares = sharesOf(tokens);
  const alive = [...shares.keys()].slice(from.topicCount)
    .filter((topic) => shares[topic] >= DEAD_SHARE / shares.length);
  const model = new TopicModel({
    ...result.model,
    ...settings.priors !== "fixed" && poolPriors(result.model, from),
    themes: [...from.themes ?? [], ...alive],
  });
  return { ...result, model, changes: { documents, tokens, earlierTokens, kinds, themesLeftOut } };
}
