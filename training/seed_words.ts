// Topics that the user starts from a few words. Seeded topics take the first numbers.

import type { Lexicon } from "../corpus/corpus.ts";
import { createEncoder } from "../corpus/encoder.ts";
import type { SeedWords } from "../engine/sampler.ts";
import { OptionError, optionName, quote, quoteSome } from "../internal/errors.ts";
import { leadingWords } from "../model/top_words.ts";
import { type Anchors, MAX_ANCHOR_TOKENS } from "./anchors.ts";
import { SEED_ALPHA_DIVISOR, SEED_STRENGTH } from "./constants.ts";
import type { SeededTopic } from "./options.ts";

/**
 * A topic keeps its name if its seeds are among the words that people read: the sum of one over
 * their ranks must reach that of one seed in fifth place, or of two in tenth.
 */
const LEAD = { words: 30, least: 1 / 5 };

/** What seed words do to training. */
export interface Seeds {
  /** The number of seeded topics. */
  readonly count: number;
  readonly topicsOfWords: SeedWords;
  readonly anchors: readonly Anchors[];
  /** The seed words that the vocabulary lacks. */
  readonly missing: string[];
  /** Lowers the seeded topics' priors, in place. */
  lowerAlpha(alpha: number[]): number[];
  /** The trained topics' names, with null for those that their seeds do not lead; and those names. */
  nameTopics(
    wordTopic: Float32Array,
    topicCount: number,
  ): { names: (string | null)[]; dropped: string[] };
}

/** Gives a function that finds the words which a seed stands for. */
function seedMatcher(lexicon: Lexicon): (seed: string) => number[] {
  const { vocabulary } = lexicon;
  const encoder = createEncoder(lexicon);
  const fold = (text: string): string =>
    text.normalize("NFKC").toLowerCase().replace(/[\s_]+/g, "_");
  return (seed) => {
    const exact = [seed, seed.replace(/\s+/g, "_")].map((word) => vocabulary.indexOf(word)).find((
      word,
    ) => word >= 0);
    if (exact !== undefined) return [exact];
    if (!/.\*$/.test(seed)) return [...encoder.encode(seed)];
    const start = fold(seed.slice(0, -1));
    return [...vocabulary.keys()].filter((word) => fold(vocabulary[word]).startsWith(start));
  };
}

/** Finds the seed words among the words that have tokens. */
export function findSeeds(
  seeded: readonly SeededTopic[],
  lexicon: Lexicon,
  frequencies: Float64Array,
): Seeds {
  const words: number[] = [];
  const topics: number[] = [];
  const tokens: number[] = [];
  const missing: string[] = [];
  const topicsOfWords = new Map<number, number[]>();
  const match = seeded.length > 0 ? seedMatcher(lexicon) : undefined;
  seeded.forEach(({ name, words: seeds }, topic) => {
    const found = new Set(seeds.flatMap((seed) => {
      const known = match!(seed).filter((word) => frequencies[word] > 0);
      if (known.length === 0) missing.push(seed);
      return known;
    }));
    if (found.size === 0) {
      throw new OptionError(
        `Cannot start the topic ${quote(name)} as the vocabulary lacks all its seed words ` +
          `(${quoteSome(seeds, 5)}): use words that the documents have, or a lower ${
            optionName("minDf")
          }`,
      );
    }
    for (const word of found) {
      words.push(word);
      topics.push(topic);
      tokens.push(
        Math.min(SEED_STRENGTH * frequencies[word], Math.floor(MAX_ANCHOR_TOKENS / seeded.length)),
      );
      topicsOfWords.set(word, [...topicsOfWords.get(word) ?? [], topic]);
    }
  });
  return {
    count: seeded.length,
    topicsOfWords,
    missing,
    anchors: words.length > 0 ? [{ words, topics, tokens, isPull: true }] : [],
    lowerAlpha: (alpha) => alpha.fill(alpha[0] / SEED_ALPHA_DIVISOR, 0, seeded.length),
    nameTopics(wordTopic, topicCount) {
      const leading = leadingWords({ wordTopic, topicCount }, LEAD.words, [...seeded.keys()]);
      const isLed = (topic: number): boolean =>
        leading[topic].reduce(
          (sum, word, place) =>
            topicsOfWords.get(word)?.includes(topic) ? sum + 1 / (place + 1) : sum,
          0,
        ) >= LEAD.least;
      return {
        names: seeded.map(({ name }, topic) => isLed(topic) ? name : null),
        dropped: seeded.filter((_, topic) => !isLed(topic)).map(({ name }) => name),
      };
    },
  };
}
