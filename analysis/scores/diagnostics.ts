// What perplexity does not show: topics that are dead or duplicated.

import { optionName } from "../../internal/errors.ts";
import { sum } from "../../internal/mean.ts";
import { DEAD_SHARE } from "../../internal/verdicts.ts";
import { isCode } from "../../model/code_cells.ts";
import { hundredLeadingWords, leadingWords } from "../../model/top_words.ts";
import type { TopicModel } from "../../model/topic_model.ts";

/** Something about a model that its user should know. */
export interface Warning {
  /** What is wrong. */
  readonly kind: "dead" | "duplicate" | "language" | "noise" | "unconverged" | "unread";
  /** The topics that it concerns. */
  readonly topics: number[];
  /** What is wrong and what to do, in plain words. */
  readonly message: string;
}

/** How far a topic can be relied on. */
export type Verdict = "solid" | "uncertain" | "weak" | "one document" | "repeated text";

/** The number of top words by which topics are compared and listed. */
export const LISTED_WORDS = 20;

/** Each topic's top words, as indices. */
export type WordLists = readonly (readonly number[])[];

/**
 * Each topic's top words. A dead topic has none: it holds next to no tokens, or of no one word. A
 * code, or a theme that was new in some batch, can be a tiny part of the model and still be real.
 */
export function livingWords(model: TopicModel, count = LISTED_WORDS): number[][] {
  const { topicTokens, topics, targets, themes = [] } = model;
  const least = DEAD_SHARE * sum(topicTokens) / topics.length;
  const isReal = (topic: number): boolean =>
    isCode(model, topic) || themes.some((theme) => targets[theme] === topic);
  const lists = count > LISTED_WORDS ? leadingWords(model, count) : hundredLeadingWords(model);
  return lists.map((words, topic) =>
    topicTokens[topic] < least && !isReal(topic) ? [] : words.slice(0, count)
  );
}

/** Groups of topics in which each shares most of its top words with another. */
export function findDuplicates<Word>(topWords: readonly (readonly Word[])[]): number[][] {
  const holders = new Map<Word, number[]>();
  const groupOf = topWords.map((_, topic) => topic);
  const rootOf = (topic: number): number => {
    while (groupOf[topic] !== topic) {
      groupOf[topic] = groupOf[groupOf[topic]];
      topic = groupOf[topic];
    }
    return topic;
  };
  const shared = new Uint8Array(topWords.length);
  topWords.forEach((words, topic) => {
    shared.fill(0, 0, topic);
    for (const word of words) {
      if (!holders.has(word)) holders.set(word, []);
      for (const other of holders.get(word)!) {
        const isMost = 2 * ++shared[other] > Math.max(words.length, topWords[other].length);
        if (isMost) groupOf[rootOf(topic)] = rootOf(other);
      }
      holders.get(word)!.push(topic);
    }
  });
  return [...Map.groupBy(topWords.keys(), rootOf).values()].filter(({ length }) => length > 1);
}

function topicsPhrase(topics: readonly number[]): string {
  if (topics.length === 1) return `Topic ${topics[0]}`;
  const shown = topics.slice(0, topics.length > 12 ? 10 : -1).join(", ");
  return `Topics ${shown} and ${topics.length > 12 ? `${topics.length - 10} more` : topics.at(-1)}`;
}

/** Says what is wrong with a model's topics. */
export function diagnose(model: TopicModel, topWords: WordLists, wordless: number[]): Warning[] {
  const dead = wordless.filter((topic) => !isCode(model, topic));
  const free = topWords.map((words, topic) => isCode(model, topic) ? [] : words);
  const warnings = findDuplicates(free).map((topics): Warning => ({
    kind: "duplicate",
    topics,
    message: `${topicsPhrase(topics)} share most of their top ${LISTED_WORDS} words. Merge them, ` +
      `ask for fewer topics, or drop the shared words with ${optionName("extraStopwords")} or ` +
      `${optionName("maxDf")}.`,
  }));
  if (dead.length === 0) return warnings;
  const fewer = optionName("topics", Math.max(model.topics.length - dead.length, 1));
  const message = `${topicsPhrase(dead)} ${dead.length > 1 ? "are" : "is"} dead, with next to no ` +
    `tokens. Ask for fewer topics, such as ${fewer}, and leave the priors to be learned.`;
  return [{ kind: "dead", topics: dead, message }, ...warnings];
}

/** The warning for documents whose words occur together no more than by chance. */
export function noise(): Warning {
  const message = "The documents show no topics: their words occur together no more than by " +
    "chance, so the topics found may be noise. Check that the right text was read, or add documents.";
  return { kind: "noise", topics: [], message };
}

/** The warning for a run that ended, after so many sweeps, while its fit was still changing. */
export function unconverged(iterations: number): Warning {
  const message = "Training has not converged, or was too short to tell. Give it more sweeps, " +
    `such as ${optionName("iterations", Math.max(2 * iterations, 400))}.`;
  return { kind: "unconverged", topics: [], message };
}
