// Makes a model whose topics are people's codes, and measures how far to trust it.

import type { Corpus } from "../../corpus/corpus.ts";
import { selectDocuments } from "../../corpus/split.ts";
import { OptionError, quote } from "../../internal/errors.ts";
import { sum } from "../../internal/mean.ts";
import type { WorkOptions } from "../../internal/options/work.ts";
import { shuffle } from "../../internal/random.ts";
import { inferBlocks } from "../../model/infer.ts";
import type { Inference } from "../../model/shares.ts";
import { TopicModel } from "../../model/topic_model.ts";
import { streamTasks } from "../../workers/tasks.ts";
import { sortTopics } from "../assemble.ts";
import { clamp, PROFILE } from "../constants.ts";
import { sharedArray } from "../ranges.ts";
import type { Training } from "../training.ts";
import { runProfileChains } from "./chains.ts";
import type { Example } from "./classifier.ts";
import { type CodeCounts, countCodes, type Material } from "./counts.ts";
import { INTERCEPT, joinParts, type Part, tfIdf } from "./features.ts";
import type { HandCodes } from "./hand_codes.ts";
import { calibrate, type CodeScores, scoreTrials, type Trial, weighTrials } from "./scores.ts";
import { gatherStudy } from "./study.ts";

/** The length of a document's profile in the trained topics. */
const TOPICS_LENGTH = 0.7;

/** The length of its TF-IDF vector. Texts of a few words seldom share one, and lean on their profiles. */
const wordsLength = ({ tokenCount, documentCount }: Corpus): number =>
  clamp(Math.sqrt(tokenCount / documentCount / 3), 1.1, 2);

const BETA = 0.03;
const FOLDS = 5;

/**
 * Alpha's sum, and the powers of the codes' sizes that it may follow. With a power of 1, large codes
 * take the texts of a few words from small ones, but a large code such as "other" needs it. So it is
 * taken where its kappa is higher by a margin, which chance seldom gives.
 */
const ALPHA = { sum: 3, powers: [0.35, 1], margin: 0.04 };

/** The uncoded documents that say how hard such documents are. */
const PROBE_DOCUMENTS = 1000;

type Known = Extract<Inference, { status: "ok" }>;

/** Ordinary inference, for a study's documents. */
async function* inferEach(
  model: TopicModel,
  corpus: Corpus,
  work: WorkOptions,
): AsyncGenerator<Known> {
  for await (const { result } of inferBlocks(model, [corpus], work)) yield* result as Known[];
}

/** Each document's leading topic, and its profile: the square roots of its larger shares. */
async function inferThemes(
  model: TopicModel,
  corpus: Corpus,
  work: WorkOptions,
): Promise<Part & { themes: Uint16Array }> {
  const themes = sharedArray(Uint16Array, corpus.documentCount);
  const profiles: [topic: number, value: number][][] = [];
  for await (const { topic, shares } of inferEach(model, corpus, work)) {
    themes[profiles.length] = topic;
    const large = [...shares.keys()].filter((at) => shares[at] >= PROFILE.minPart * shares[topic]);
    profiles.push(large.map((at) => [at, Math.sqrt(shares[at])]));
  }
  return {
    themes,
    width: model.topicCount,
    length: TOPICS_LENGTH,
    list: (document, add) => profiles[document].forEach(([topic, value]) => add(topic, value)),
  };
}

/** The model of some counts, for each of alpha's powers. */
function modelsOf(
  { wordTopic, documents }: CodeCounts,
  { vocabulary, preprocessing }: TopicModel,
): TopicModel[] {
  return ALPHA.powers.map((power) => {
    const priors = Array.from(documents, (count) => (count + 1) ** power);
    const scale = ALPHA.sum / sum(priors);
    const alpha = priors.map((prior) => scale * prior);
    return new TopicModel({ vocabulary, preprocessing, beta: BETA, wordTopic, alpha });
  });
}

/** Tries a model on some documents. Only the two largest shares are kept, as codes may be many. */
async function tryModel(
  model: TopicModel,
  corpus: Corpus,
  examples: readonly Example[],
  work: WorkOptions,
): Promise<Trial[]> {
  const chosen = selectDocuments(corpus, examples.map(({ document }) => document));
  return await Array.fromAsync(
    inferEach(model, chosen, work),
    ({ topic, tokens, shares }, index) => ({
      topic,
      tokens,
      shares: [shares[topic], Math.max(...shares.with(topic, 0))],
      codes: examples[index].codes,
    }),
  );
}

/**
 * Learns the hand codes. All that depends on them is done once with all, and once without each fold.
 *
 * @param found The topics that training found without the codes, as many as the model will have.
 */
export async function learnCodes(
  training: Training,
  handCodes: HandCodes,
  found: TopicModel,
): Promise<{ model: TopicModel; codes: CodeScores }> {
  const { options: { workers, signal }, settings: { seed } } = training;
  const work = { workers, signal };
  const { column, names } = handCodes;
  const { corpus, codes, rows, words, firstTokens } = gatherStudy(training, handCodes);
  const shuffled = shuffle([...codes.keys()], seed)
    .map((document): Example => ({ document, codes: codes[document] }));
  const examples = shuffled.filter(({ codes }) => codes.length > 0)
    .sort((a, b) => a.codes[0] - b.codes[0]);
  // Dealing rows in the order of their codes gives each fold its part of each code.
  const byRow = [...Map.groupBy(examples, ({ document }) => rows[document]).values()];
  if (new Set(examples.flatMap(({ codes }) => codes)).size < 2 || byRow.length < 2) {
    throw new OptionError(
      `Cannot learn codes from the column ${quote(column)} as fewer than two are in rows that ` +
        "have words and are not held out: code more rows",
    );
  }
  const profiles = await runProfileChains(corpus, training);
  const trained = await inferThemes(found, corpus, work);
  const parts = [tfIdf(corpus, wordsLength(corpus)), ...profiles, trained, INTERCEPT];
  const material: Material = {
    features: joinParts(parts, corpus.documentCount),
    words,
    firstTokens,
    themes: trained.themes,
    frequencies: training.passages.frequencies,
    codeCount: names.length,
    topicCount: found.topicCount,
  };

  const foldCount = Math.min(FOLDS, byRow.length);
  // The last has no fold of its own, and so learns from every example.
  const lessons = Array.from(
    { length: foldCount + 1 },
    (_, fold) => byRow.filter((_, index) => index % foldCount !== fold).flat(),
  );
  const milliseconds = lessons.length * material.features.values.length * (names.length + 8) / 1e6;
  const learning = { ...work, milliseconds, common: material };
  const trialsByPower = ALPHA.powers.map((): Trial[] => []);
  let models: TopicModel[] = [];
  let fold = 0;
  for await (const counts of streamTasks(countCodes, lessons, learning, 1)) {
    models = modelsOf(counts, found);
    if (fold === foldCount) break;
    const unseen = byRow.filter((_, index) => index % foldCount === fold).flat();
    for (const [power, model] of models.entries()) {
      trialsByPower[power].push(...await tryModel(model, corpus, unseen, work));
    }
    fold++;
  }
  const [usual, other] = trialsByPower.map((trials) => scoreTrials(trials, names.length).kappa);
  const choice = other > usual + ALPHA.margin ? 1 : 0;
  const model = models[choice];
  const trials = trialsByPower[choice];

  const probe = shuffled.filter(({ codes }) => codes.length === 0).slice(0, PROBE_DOCUMENTS);
  const uncoded = await tryModel(model, corpus, probe, work);
  const { kappa, perCode } = scoreTrials(trials, names.length, weighTrials(trials, uncoded));
  const coding = { column, weights: calibrate(trials) };
  const sorted = sortTopics({ ...model, coding }, (topic) => names[topic] ?? null);
  const scores = perCode.map((score, code) => ({
    topic: sorted.names.indexOf(names[code]),
    name: names[code],
    examples: examples.filter(({ codes }) => codes.includes(code)).length,
    ...score,
  })).sort((a, b) => a.topic - b.topic);
  return {
    model: sorted,
    codes: { column, codedDocuments: examples.length, kappa, perCode: scores },
  };
}
