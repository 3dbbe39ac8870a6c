// From a sampler's last counts to a model's.

import type { Lexicon } from "../corpus/corpus.ts";
import { mean } from "../internal/mean.ts";
import type { ModelData } from "../model/format.ts";
import { TopicModel } from "../model/topic_model.ts";
import { trustIn } from "./consensus/share.ts";
import { CONSENSUS_PRIORS } from "./constants.ts";
import { continueModel } from "./earlier_model.ts";
import { shareOut } from "./ranges.ts";
import type { RecipeRun } from "./schedule.ts";
import { finishRows } from "./word_rows.ts";

/** A model, and what came to light in making it. */
export interface Assembled {
  /** The topics. */
  readonly model: TopicModel;
  /** For short texts, how much of the model is the chains' consensus itself, from 0 to 1. */
  readonly consensusShare?: number;
  /** With `from`, how far each of its topics still overlaps what it was, from 0 to 1. */
  readonly drift?: number[];
  /** The seeded topics' names that were not kept, as other words came to lead those topics. */
  readonly droppedSeedNames?: string[];
}

/** Makes the model, with its topics numbered by size. Seeded topics come first in `data`. */
function largestFirst(data: ModelData, { seeds }: RecipeRun): Assembled {
  const { wordTopic } = data;
  const topicCount = data.alpha.length;
  const isLed = seeds.findLed(wordTopic, topicCount);
  const dropped = seeds.topics.filter((_, topic) => !isLed[topic]).map(({ name }) => name);
  const sizes = new Float64Array(topicCount);
  for (let start = 0; start < wordTopic.length; start += topicCount) {
    for (let topic = 0; topic < topicCount; topic++) sizes[topic] += wordTopic[start + topic];
  }
  const order = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]);
  const sorted = new Float32Array(wordTopic.length);
  for (let start = 0; start < wordTopic.length; start += topicCount) {
    for (let topic = 0; topic < topicCount; topic++) {
      sorted[start + topic] = wordTopic[start + order[topic]];
    }
  }
  return {
    model: new TopicModel({
      ...data,
      wordTopic: sorted,
      alpha: order.map((topic) => data.alpha[topic]),
      names: order.map((topic) => isLed[topic] ? seeds.topics[topic].name : null),
    }),
    ...dropped.length > 0 && { droppedSeedNames: dropped },
  };
}

/** Makes the model from the kept chain's counts, with any consensus and any earlier model. */
export async function assembleModel(
  run: RecipeRun,
  { vocabulary, preprocessing }: Lexicon,
  shortness: number,
): Promise<Assembled> {
  const { settings, passages: { frequencies }, state: { priors }, earlier, consensus } = run;
  const wordTopic = await run.session.takeCounts(true);
  const loop = { count: frequencies.length, nanoseconds: 4 * wordTopic.length };
  await shareOut(finishRows, { wordTopic, frequencies, consensus }, loop, run.session.work);
  const data = { vocabulary, preprocessing, ...priors, wordTopic };
  // A model's counts are never left in shared memory, which many of the platform's functions refuse.
  if (earlier) return continueModel(earlier, { ...data, wordTopic: wordTopic.slice() });
  if (!consensus) return largestFirst(data, run);

  const consensusShare = shortness * await trustIn(run, data);
  const mix = (own: number, other: number): number =>
    (1 - consensusShare) * own + consensusShare * other;
  for (let cell = 0; cell < wordTopic.length; cell++) {
    wordTopic[cell] = mix(wordTopic[cell], consensus[cell]);
  }
  if (settings.priors !== "fixed") {
    // The kept chain's topics may have grown or shrunk, so the consensus takes the mean of their priors.
    const alpha = CONSENSUS_PRIORS.alpha * mean(priors.alpha);
    data.alpha = priors.alpha.map((prior) => mix(prior, alpha));
    data.beta = mix(priors.beta, CONSENSUS_PRIORS.beta * priors.beta);
  }
  return { ...largestFirst(data, run), consensusShare };
}
