// How new documents differ from those of the model that training went on from.

import { sum } from "../../internal/mean.ts";
import type { TopicModel } from "../../model/topic_model.ts";

/** A theme that the earlier documents lacked, or a topic whose share rose by more than chance. */
export type Change = "new" | "grew";

/** What going on from a model found. Its lists have the topics as they were before any edit. */
export interface Changes {
  /** The number of new documents that were trained on. */
  readonly documents: number;
  /** Each topic's tokens in the new documents. */
  readonly tokens: readonly number[];
  /** Each topic's tokens in the earlier model. */
  readonly earlierTokens: readonly number[];
  /** How each topic changed, or null. */
  readonly kinds: readonly (Change | null)[];
  /** The number of new themes for which `topics` left no room. */
  readonly themesLeftOut: number;
}

/** Sums a number of each trained topic into the topics that are left after a model's edits. */
export function afterEdits({ targets }: TopicModel, numbers: readonly number[]): number[] {
  const sums = targets.map(() => 0);
  targets.forEach((target, part) => {
    if (target !== null) sums[target] += numbers[part] ?? 0;
  });
  return sums;
}

/** Each number's share of their sum. */
export function sharesOf(numbers: readonly number[]): number[] {
  const total = sum(numbers);
  return numbers.map((number) => total > 0 ? number / total : 0);
}

/** Each topic's size in the new documents, its earlier share, and a change that all its parts had. */
export function describeChanges(
  model: TopicModel,
  changes: Changes,
): { share: number; tokens: number; earlierShare: number; change: Change | null }[] {
  const tokens = afterEdits(model, changes.tokens);
  const earlierShares = sharesOf(afterEdits(model, changes.earlierTokens));
  return sharesOf(tokens).map((share, topic) => {
    const kinds = new Set(changes.kinds.filter((_, part) => model.targets[part] === topic));
    return {
      share,
      tokens: Math.round(tokens[topic]),
      earlierShare: earlierShares[topic],
      change: kinds.size === 1 ? changes.kinds[topic] : null,
    };
  });
}
