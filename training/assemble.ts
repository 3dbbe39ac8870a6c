// From a sampler's last counts to a model's. All of this changes the counts in place.

import type { Lexicon } from "../corpus/corpus.ts";
import { mean } from "../internal/mean.ts";
import type { ModelData } from "../model/format.ts";
import { TopicModel } from "../model/topic_model.ts";
import { trustIn } from "./consensus/share.ts";
import { CONSENSUS_PRIORS, TRUSTED_TOKENS } from "./constants.ts";
import { continueModel } from "./earlier_model.ts";
import type { RecipeRun } from "./schedule.ts";

/** The most that rounding can leave a word's counts off: a share of its tokens, or this many. */
const MAX_ROUNDING = { share: 0.1, tokens: 0.5 };

function sumOfRow(counts: Float32Array, start: number, end: number): number {
  let sum = 0;
  for (let cell = start; cell < end; cell++) sum += counts[cell];
  return sum;
}

/** Makes each word's counts sum to its frequency. More than rounding's error is a fault, and throws. */
export function correctRounding(wordTopic: Float32Array, frequencies: Float64Array): void {
  const topicCount = wordTopic.length / frequencies.length;
  frequencies.forEach((frequency, word) => {
    const start = word * topicCount;
    const end = start + topicCount;
    const sum = sumOfRow(wordTopic, start, end);
    if (
      !(Math.abs(sum - frequency) <= Math.max(MAX_ROUNDING.share * frequency, MAX_ROUNDING.tokens))
    ) {
      throw new Error(
        `Cannot make the model as a word with ${frequency} tokens has counts of ${sum}: please report this fault`,
      );
    }
    for (let cell = start; sum !== frequency && cell < end; cell++) {
      wordTopic[cell] *= frequency / sum;
    }
  });
}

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

/** Makes a model with its topics numbered by size. `nameOf` is given their numbers in `data`. */
export function sortTopics(data: ModelData, nameOf: (topic: number) => string | null): TopicModel {
  const { wordTopic } = data;
  const topicCount = data.alpha.length;
  const sizes = new Float64Array(topicCount);
  const row = new Float32Array(topicCount);
  for (let start = 0; start < wordTopic.length; start += topicCount) {
    for (let topic = 0; topic < topicCount; topic++) sizes[topic] += wordTopic[start + topic];
  }
  const order = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]);
  for (let start = 0; start < wordTopic.length; start += topicCount) {
    for (let topic = 0; topic < topicCount; topic++) row[topic] = wordTopic[start + order[topic]];
    wordTopic.set(row, start);
  }
  const alpha = order.map((topic) => data.alpha[topic]);
  return new TopicModel({ ...data, alpha, names: order.map(nameOf) });
}

/** Makes the model, and names its seeded topics, which come first in `data`. */
function largestFirst(data: ModelData, { seeds }: RecipeRun): Assembled {
  const isLed = seeds.findLed(data.wordTopic, data.alpha.length);
  const dropped = seeds.topics.filter((_, topic) => !isLed[topic]).map(({ name }) => name);
  return {
    model: sortTopics(data, (topic) => isLed[topic] ? seeds.topics[topic].name : null),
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
  const wordTopic = await run.session.takeCounts();
  // Its workers are then free for the tasks that follow.
  run.session[Symbol.dispose]();
  correctRounding(wordTopic, frequencies);
  const data = { vocabulary, preprocessing, ...priors, wordTopic };
  if (earlier) return continueModel(earlier, data);
  if (!consensus) return largestFirst(data, run);

  // The consensus may come from a sample, so it is scaled to the words' frequencies. A word that the
  // sample saw seldom leans on the chain's counts.
  frequencies.forEach((frequency, word) => {
    const start = word * settings.topics;
    const end = start + settings.topics;
    const seen = sumOfRow(consensus, start, end);
    const doubt = frequency > 0 ? TRUSTED_TOKENS * Math.max(1 - seen / frequency, 0) : 1;
    for (let cell = start; cell < end; cell++) {
      consensus[cell] = (consensus[cell] * frequency + wordTopic[cell] * doubt) / (seen + doubt);
    }
  });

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
