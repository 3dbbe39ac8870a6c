// What every part of one training run works from.

import type { Ranks } from "../cluster/ranks.ts";
import { mix } from "../internal/random.ts";
import type { Anchors } from "./anchors.ts";
import type { EarlierModel } from "./earlier_model.ts";
import type { TrainOptions, TrainSettings } from "./options.ts";
import type { Passages } from "./passages.ts";
import type { Recipe } from "./recipe.ts";
import type { Seeds } from "./seed_words.ts";

export interface Training {
  readonly options: TrainOptions;
  readonly settings: TrainSettings;
  readonly passages: Passages;
  readonly seeds: Seeds;
  readonly ranks: Ranks;
  readonly recipe: Recipe;
  /** The anchors that hold throughout, and must be put back whenever the counts are rebuilt. */
  readonly anchors: readonly Anchors[];
  /** The model that the run goes on from. */
  readonly earlier?: EarlierModel;
}

/** The key of a sweep's random streams. Sweep 0 is the start, and chain 0 is the one that is kept. */
export function streamKey(seed: number, sweep: number, chain = 0): number {
  return mix(mix(mix(mix(Math.floor(seed / 2 ** 32)) ^ seed) + chain) + sweep);
}
