// Going on from a model. Its counts stay in training as anchors, as if its documents were still there
// and held still, and the new model is the sum of both.

import type { Priors } from "../engine/priors.ts";
import { mean, sum } from "../internal/mean.ts";
import { editedTopics } from "../model/edit.ts";
import type { ModelData } from "../model/format.ts";
import { overlapTable } from "../model/overlap.ts";
import { TopicModel } from "../model/topic_model.ts";
import { sharedArray } from "./ranges.ts";

/** A model, laid over a corpus's words and a number of topics that may be larger. */
export interface EarlierModel {
  readonly model: TopicModel;
  /** The corpus's words, and then the model's others. */
  readonly vocabulary: readonly string[];
  /** A row of topics for each of those. */
  readonly wordTopic: Float32Array;
  readonly priors: Priors;
  /** Rows like those, by which tokens get their first topics, if not by the counts themselves. */
  readonly start?: Float32Array;
}

/** A model's priors, for a number of topics that may be larger. */
function priorsFor({ trained: { alpha }, beta }: TopicModel, topicCount: number): Priors {
  const added = Array<number>(topicCount - alpha.length).fill(mean(alpha));
  return { alpha: [...alpha, ...added], beta };
}

export function alignModel(
  model: TopicModel,
  corpusWords: readonly string[],
  topicCount: number,
): EarlierModel {
  const vocabulary = [...new Set([...corpusWords, ...model.vocabulary])];
  const indices = new Map(vocabulary.map((word, index) => [word, index]));
  // An edited model goes on with the topics that were trained, and is edited again afterwards.
  const { alpha, wordTopic: counts } = model.trained;
  const wordTopic = sharedArray(Float32Array, vocabulary.length * topicCount);
  model.vocabulary.forEach((word, index) =>
    wordTopic.set(
      counts.subarray(index * alpha.length, (index + 1) * alpha.length),
      indices.get(word)! * topicCount,
    )
  );
  return { model, vocabulary, wordTopic, priors: priorsFor(model, topicCount) };
}

/** Adds new counts to the earlier model's, and says how far each of its topics is still what it was. */
export function continueModel(
  { model: earlier, vocabulary, wordTopic }: EarlierModel,
  data: ModelData,
): { model: TopicModel; drift: number[] } {
  const { alpha } = data;
  for (let cell = 0; cell < wordTopic.length; cell++) data.wordTopic[cell] += wordTopic[cell];
  const targets = alpha.map((_, topic) =>
    topic < earlier.topicCount ? earlier.targets[topic] : topic
  );
  const model = new TopicModel({
    ...data,
    vocabulary,
    names: alpha.map((_, topic) => earlier.names[topic] ?? null),
    coding: earlier.coding,
    ...editedTopics({ ...data, targets }),
  });
  return {
    model,
    drift: overlapTable(earlier, model).map((row, topic) => Math.min(row[topic], 1)),
  };
}

/**
 * Training learns priors from the new documents alone, but the model stands for all documents. So
 * each prior becomes a mean of the earlier one and the learned one, weighted by their tokens. An
 * added topic's earlier alpha is the mean one, which keeps it within reach of later documents.
 */
export function poolPriors(model: TopicModel, earlier: TopicModel): Partial<ModelData> {
  const { trained, targets } = model;
  const earlierPart = sum(earlier.trained.topicTokens) / sum(trained.topicTokens);
  const pool = (old: number, learned: number): number =>
    earlierPart * old + (1 - earlierPart) * learned;
  const old = priorsFor(earlier, trained.topicCount);
  const alpha = trained.alpha.map((learned, topic) => pool(old.alpha[topic], learned));
  const edited = editedTopics({ alpha, wordTopic: trained.wordTopic, targets });
  return { alpha, beta: pool(old.beta, model.beta), ...edited };
}
