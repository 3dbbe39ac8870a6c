import { describe } from "../../internal/options/rules.ts";
import { matchRows } from "../../model/matching.ts";
import { overlapTable } from "../../model/overlap.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import { listTopics } from "../scores/evaluate.ts";

/** A topic of one model, and its counterpart in another. */
export interface TopicMatch {
  /** The topic's number in the first model. */
  readonly a: number;
  /** Its number in the second. */
  readonly b: number;
  /** The probability that the two give to the same words: 0 for none, and 1 for the same topic. */
  readonly overlap: number;
  /** The first's top ten words. */
  readonly wordsA: string[];
  /** The second's top ten words. */
  readonly wordsB: string[];
}

/** Two models' topics, matched one to one. */
export interface ModelDiff {
  /** The pairs, in the order of the first model's topics. */
  readonly matches: TopicMatch[];
  /** The first model's topics that are left over, as the second has fewer. */
  readonly onlyA: number[];
  /** The second model's topics that are left over. */
  readonly onlyB: number[];
}

/**
 * Matches two models' topics one to one, for the largest total overlap. The models may differ in
 * their words and in their numbers of topics. Topics that an edit removed are left out.
 *
 * @param a The first model.
 * @param b The second.
 * @returns The pairs, and the topics that are left over. Below an overlap of about 0.5, a pair's
 * topics are not the same one.
 *
 * @example Find a topic again under another number
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, diffModels, train } from "@polya/lda";
 *
 * const modelOf = async (sea: number, bread: number) => {
 *   const texts = [...Array(sea).fill(["tide", "sail"]), ...Array(bread).fill(["oven", "flour"])];
 *   return (await train(buildCorpus(texts), { topics: 2 })).model;
 * };
 * const { matches } = diffModels(await modelOf(40, 20), await modelOf(20, 40));
 *
 * assert.deepEqual(matches.map(({ a, b }) => [a, b]), [[0, 1], [1, 0]]);
 * ```
 */
export function diffModels(a: TopicModel, b: TopicModel): ModelDiff {
  for (const model of [a, b]) {
    if (model?.wordTopic instanceof Float32Array) continue;
    throw new TypeError(`Cannot match topics as a model is ${describe(model)}: pass a TopicModel`);
  }
  const first = listTopics(a, 10);
  const second = listTopics(b, 10);
  const overlaps = overlapTable(a, b);
  const table = a.topics.map((row) =>
    Float32Array.from(b.topics, (column) => overlaps[row][column])
  );
  const matches = matchRows(table).map(([row, column]) => ({
    a: first[row].topic,
    b: second[column].topic,
    overlap: Number(table[row][column].toFixed(6)),
    wordsA: first[row].words,
    wordsB: second[column].words,
  }));
  return {
    matches,
    onlyA: a.topics.filter((topic) => !matches.some((match) => match.a === topic)),
    onlyB: b.topics.filter((topic) => !matches.some((match) => match.b === topic)),
  };
}
