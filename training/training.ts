// What every part of one training run works from.

import type { Corpus } from "../corpus/corpus.ts";
import type { Step } from "../engine/sampler.ts";
import { mix } from "../internal/random.ts";
import type { Anchors } from "./anchors.ts";
import type { EarlierModel } from "./earlier_model.ts";
import type { TrainOptions, TrainSettings } from "./options.ts";
import type { Passages } from "./passages.ts";
import type { Seeds } from "./seed_words.ts";
import type { SessionOptions } from "./session.ts";

export interface Training {
  readonly corpus: Corpus;
  readonly options: TrainOptions;
  readonly settings: TrainSettings;
  readonly passages: Passages;
  readonly seeds: Seeds;
  /** The anchors that hold throughout, and must be put back whenever the counts are rebuilt. */
  readonly anchors: readonly Anchors[];
  /** The model that the run goes on from. */
  readonly earlier?: EarlierModel;
}

/** The key of a sweep's random streams. Sweep 0 is the start, and chain 0 is the one that is kept. */
export function streamKey(seed: number, sweep: number, chain = 0): number {
  return mix(mix(mix(mix(Math.floor(seed / 2 ** 32)) ^ seed) + chain) + sweep);
}

/** The step that gives a chain's tokens their first topics. */
export function startStep(
  kind: "smart" | "random",
  topicCount: number,
  seeds: Seeds,
): Step {
  return kind === "smart" ? { kind } : { kind, topicCount, seedWords: seeds.topicsOfWords };
}

/** What the sessions of all chains have in common. */
export function sessionOptions(
  { settings: { rounds, init }, options: { signal, memoryLimit }, corpus: { ranks } }: Training,
): Pick<SessionOptions, "rounds" | "isSmart" | "signal" | "memoryLimit" | "ranks"> {
  return { rounds, isSmart: init === "smart", signal, memoryLimit, ranks };
}
