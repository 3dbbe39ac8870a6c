// Merging and dropping topics. An edited model keeps the topics that were trained, and infers with
// those before it adds their shares up, so new documents agree with tables that were edited alike.

import { OptionError } from "../internal/errors.ts";
import { sum } from "../internal/mean.ts";
import { check, flag } from "../internal/options/option.ts";
import type { ModelData } from "./format.ts";

const isNumbers = (value: unknown): boolean =>
  Array.isArray(value) && value.every(Number.isInteger);

/** Topics to merge and to drop. */
export const EDIT = {
  merge: {
    rule: {
      type: "an array of arrays of topic numbers",
      hasType: (value: unknown) => Array.isArray(value) && value.every(isNumbers),
    },
    flag: flag("numberLists", "LIST", "Topics to make into one, such as 3,7; may repeat"),
  },
  drop: {
    rule: { type: "an array of topic numbers", hasType: isNumbers },
    flag: flag("numbers", "LIST", "Topics to leave out; may repeat"),
  },
};

/** Topics to merge and to drop, by their numbers. */
export interface TopicEdit {
  /** Groups of topics that each become one, under the lowest of their numbers. */
  readonly merge?: readonly (readonly number[])[];
  /** Topics to leave out. The other topics' shares grow to sum to 1. */
  readonly drop?: readonly number[];
}

/** The topics of an edited model as they were trained. */
export interface UneditedTopics {
  /** Each topic's prior. */
  readonly alpha: readonly number[];
  /** A row of topics for each word. */
  readonly wordTopic: Float32Array;
  /** The number that each topic now has, or null if it was dropped. */
  readonly targets: readonly (number | null)[];
}

type Targets = UneditedTopics["targets"];

/** Where each trained topic goes after one more edit. Merges that share a topic join up. */
export function extendEdit(targets: Targets, edit: TopicEdit): Targets {
  check(edit, EDIT, "edit the model");
  const { merge = [], drop = [] } = edit;
  const refusal = (cause: string): Error => new OptionError(`Cannot edit the model as ${cause}`);
  for (const topic of [...merge.flat(), ...drop]) {
    if (targets[topic] !== topic) {
      throw refusal(`it has no topic ${topic}: use the numbers that its table shows`);
    }
  }
  const both = drop.find((topic) => merge.flat().includes(topic));
  if (both !== undefined) throw refusal(`topic ${both} is both merged and dropped: choose one`);
  for (const group of merge) {
    if (new Set(group).size < 2) {
      throw refusal(`a merge has fewer than two topics: name two or more`);
    }
    const joined = group.map((topic) => targets[topic]!);
    const lowest = Math.min(...joined);
    targets = targets.map((target) => joined.includes(target!) ? lowest : target);
  }
  targets = targets.map((target) => drop.includes(target!) ? null : target);
  if (targets.every((target) => target === null)) {
    throw refusal("no topic would be left: drop fewer");
  }
  return targets;
}

/** Adds each topic's number to its target's, in place, in any number of rows. */
function gatherTopics<Rows extends Float32Array | Float64Array | number[]>(
  rows: Rows,
  targets: Targets,
): Rows {
  const moved = [...targets.entries()].filter(([topic, target]) => topic !== target);
  for (let row = 0; row < rows.length; row += targets.length) {
    for (const [topic, target] of moved) {
      if (target !== null) rows[row + target] += rows[row + topic];
      rows[row + topic] = 0;
    }
  }
  return rows;
}

/** The part of a document's shares that is in topics which are not dropped. */
export function shareLeft(shares: readonly number[], targets: Targets): number {
  return shares.reduce((sum, share, topic) => targets[topic] === null ? sum : sum + share, 0);
}

/** Edits one document's shares in place, so that they again sum to 1. */
export function editShares(shares: number[], targets: Targets): number[] {
  const total = sum(gatherTopics(shares, targets));
  for (let topic = 0; topic < shares.length; topic++) shares[topic] /= total;
  return shares;
}

/** The fields of a model that follow from its trained topics and their targets, if any moved. */
export function editedTopics({ alpha, wordTopic, targets }: UneditedTopics): Partial<ModelData> {
  if (targets.every((target, topic) => target === topic)) return {};
  return {
    alpha: gatherTopics([...alpha], targets),
    wordTopic: gatherTopics(wordTopic.slice(), targets),
    unedited: { alpha, wordTopic, targets },
  };
}
