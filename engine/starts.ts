// The ways to give a document's tokens their first topics.

import { randomStream, shuffle } from "../internal/random.ts";
import { abortCheck, type KernelContext, rowView } from "./context.ts";
import type { DocumentCursor } from "./documents.ts";
import { drawNewToken, weighNewToken } from "./kernels/one_token.ts";
import type { SeedWords, Step } from "./sampler.ts";

/** Writes the assignments of a document's tokens to an array from an index on. */
export type Start = (document: DocumentCursor, assignments: Uint16Array, first: number) => void;

/** A seed word's token draws this many of its document's tokens into its topic. */
const SEED_PULL = 10;

/** How far to either side a smart start counts a document's other tokens of a word. */
const NEIGHBORS = 64;

/** The topic of a token that has none yet. */
const UNASSIGNED = 0xffff;

/**
 * Uniform topics, but a seeded topic begins only where its words are. Begun everywhere, it would be
 * taken by whichever large theme forms first.
 */
function randomStart(
  key: number,
  topicCount: number,
  isWhole: boolean,
  seedWords: SeedWords = new Map(),
): Start {
  const seeded = 1 +
    [...seedWords.values()].flat().reduce((last, topic) => Math.max(last, topic), -1);
  const firstFree = seeded < topicCount ? seeded : 0;
  return (document, assignments, first) => {
    const { tokens } = document;
    const random = randomStream(key, document.key);
    const pulls: number[] = [];
    for (let token = 0; seeded > 0 && token < tokens; token++) {
      pulls.push(...seedWords.get(document.wordAt(token)) ?? []);
    }
    const pulled = SEED_PULL * pulls.length / tokens;
    let topic = 0;
    for (let token = 0; token < tokens; token++) {
      if (token === 0 || !isWhole) {
        topic = pulled > 0 && random() < pulled
          ? pulls[Math.floor(random() * pulls.length)]
          : firstFree + Math.floor(random() * (topicCount - firstFree));
      }
      assignments[first + token] = topic;
    }
  };
}

/** The order in which a smart start takes a document's tokens. */
export function shuffledTokens({ tokens }: DocumentCursor, random: () => number): Uint32Array {
  return shuffle(new Uint32Array(tokens).map((_, token) => token), Math.floor(random() * 2 ** 32));
}

/** Takes the tokens in a shuffle, and draws each by the counts so far. */
function smartStart(
  key: number,
  context: KernelContext,
): Start {
  const counts = rowView(context, context.counts);
  const weights = rowView(context, context.weights);
  const weigh = context.kernel(weighNewToken);
  const draw = context.kernel(drawNewToken);
  const stopIfAborted = abortCheck(context);
  return (document, assignments, first) => {
    const { tokens } = document;
    const random = randomStream(key, document.key);
    assignments.fill(UNASSIGNED, first, first + tokens);
    counts.fill(0);
    for (const token of shuffledTokens(document, random)) {
      stopIfAborted();
      const word = document.wordAt(token);
      weights.fill(0);
      for (let side = -1; side <= 1; side += 2) {
        for (let other = token + side; Math.abs(other - token) <= NEIGHBORS; other += side) {
          if (other < 0 || other >= tokens || document.wordAt(other) !== word) break;
          if (assignments[first + other] !== UNASSIGNED) weights[assignments[first + other]]++;
        }
      }
      weigh(word);
      const topic = draw(random());
      assignments[first + token] = topic;
      counts[topic]++;
    }
  };
}

/** The start that a step asks for, if it draws one. `isWhole` gives all of a document one random topic. */
export function startFor(
  step: Step,
  key: number,
  context: KernelContext,
  isWhole = false,
): Start | undefined {
  if (step.kind === "smart") return smartStart(key, context);
  if (step.kind === "random") return randomStart(key, step.topicCount, isWhole, step.seedWords);
}
