// What is new when training goes on from a model. A trial run has spare topics, which start from the
// words that surprise the earlier model. A spare is a new theme if such words lead it, and if it
// leads several documents. The run that is kept has those themes, and starts where the trial ended.
// bench/calibration/novelty.ts measures how often that is right.

import { sumCounts } from "../cluster/collectives.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { heldOutTest } from "../corpus/split.ts";
import { omit } from "../internal/options/option.ts";
import { leadingWords } from "../model/top_words.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { keepWorkers } from "../workers/spare_workers.ts";
import type { Change } from "./novelty/changes.ts";
import { findGrown } from "./novelty/growth.ts";
import { evidenceOf, measureSurprise, measureUsage, type Surprise } from "./novelty/surprise.ts";
import type { TrainOptions } from "./options.ts";
import { sharedArray } from "./ranges.ts";
import type { TrainResult } from "./train.ts";
import type { Training } from "./training.ts";

/** The spare topics of each trial. Another trial follows only if all were themes. */
const SPARES = [3, 8, 20];

/** A theme has so many surprising words among its top words, with so much evidence in all. */
const THEME = { topWords: 15, words: 3, evidence: 8, documents: 3 };

/** The share of a word's start that follows the earlier model, whatever a trial made of it. */
const EARLIER_START = 1e-4;

/** The two halves of a training run. */
interface Trainer {
  prepare(corpus: Corpus, options: TrainOptions): Promise<Training>;
  fit(training: Training): Promise<TrainResult>;
}

/** Whether some words say enough to be a theme's. */
function isTheme(evidence: readonly number[]): boolean {
  const surprising = evidence.filter((value) => value > 0);
  return surprising.length >= THEME.words &&
    surprising.reduce((sum, value) => sum + value, 0) >= THEME.evidence;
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
  const start = sharedArray(Float32Array, earlier!.wordTopic.length);
  start.set(earlier!.wordTopic);
  for (const word of corpus.vocabulary.keys()) {
    change(start.subarray(word * topics, (word + 1) * topics), word);
  }
  return { ...training, earlier: { ...earlier!, start } };
}

/** Goes on from a model, with a topic for each new theme unless `topics` is given. */
export async function trainOn(given: Training, { prepare, fit }: Trainer): Promise<TrainResult> {
  using _ = keepWorkers();
  const { corpus, options, settings } = given;
  const from = options.from!;
  const oldCount = from.topicCount;
  const work = { workers: options.workers, signal: options.signal };
  const room = options.topics === undefined ? Infinity : settings.topics - oldCount;
  const evidence = evidenceOf(given);
  const surprise = await measureSurprise(from, evidence, work);
  const withAdded = (count: number, options: TrainOptions): Promise<Training> =>
    prepare(corpus, { ...options, topics: from.topics.length + count });

  let trial: TopicModel | undefined;
  let themes: number[] = [];
  for (const spares of isTheme([...surprise.evidence]) ? SPARES : []) {
    const quiet = omit(options, "checkpoint", "resume", "onProgress", "onNotice");
    const training = withStart(await withAdded(spares, quiet), (row, word) => {
      const excess = surprise.excess[word];
      const sum = row.reduce((total, tokens) => total + tokens) || 1;
      row.set(row.map((tokens) => (1 - excess) * tokens / sum));
      row.fill(excess / spares, oldCount);
    });
    trial = (await fit(training)).model.trained;
    const { led } = await measureUsage(trial, evidence, work);
    themes = themesOf(trial, oldCount, led, surprise);
    if (themes.length < spares) break;
  }

  const themesLeftOut = themes.splice(room).length;
  let training = given;
  if (themes.length > 0) {
    const sources = [...from.alpha.keys(), ...themes];
    const sized = room === Infinity ? await withAdded(themes.length, options) : given;
    training = withStart(sized, (row, word) =>
      sources.forEach((source, topic) => {
        const tokens = trial!.wordTopic[word * trial!.topicCount + source];
        row[topic] = Math.max(tokens - row[topic], 0) + EARLIER_START * row[topic];
      }));
  }
  const result = await fit(training);

  const { trained, targets } = result.model;
  const { led } = await measureUsage(trained, evidence, work);
  const newTopics = [
    ...themes.map((_, index) => oldCount + index),
    ...themesOf(trained, oldCount, led, surprise),
  ];
  const earlierTokens = Array.from(targets, (_, topic) => from.trained.topicTokens[topic] ?? 0);
  const tokens = earlierTokens.map((earlier, topic) =>
    Math.max(trained.topicTokens[topic] - earlier, 0)
  );
  const grown = findGrown(result.model, { tokens, earlierTokens }, surprise.usage);
  const kinds = targets.map((target): Change | null =>
    newTopics.includes(target!) ? "new" : grown.includes(target!) ? "grew" : null
  );
  const documents = countTrained(given);
  return { ...result, changes: { documents, tokens, earlierTokens, kinds, themesLeftOut } };
}

/** The number of documents that have words, and are not held out. */
function countTrained({ corpus, settings }: Training): number {
  const isHeldOut = heldOutTest(corpus, settings);
  const own = Array(corpus.documentCount).keys()
    .filter((document) => corpus.tokensOf(document).length > 0 && !isHeldOut(document));
  return sumCounts(corpus.ranks, Float64Array.of([...own].length))[0];
}
