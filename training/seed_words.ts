// Topics that the user starts from a few words. Seeded topics take the first numbers.

import type { Lexicon } from "../corpus/corpus.ts";
import { createEncoder } from "../corpus/encoder.ts";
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

/** Gives a function that finds the words which a seed stands for. */
function seedMatcher(lexicon: Lexicon): (seed: string) => number[] {
  const { vocabulary } = lexicon;
  const encoder = createEncoder(lexicon);
  const fold = (text: string): string =>
    text.normalize("NFKC").toLowerCase().replace(/[\s_]+/g, "_");
  return (seed) => {
    for (const spelling of [seed, seed.replace(/\s+/g, "_")]) {
      if (vocabulary.includes(spelling)) return [vocabulary.indexOf(spelling)];
    }
    if (!/.\*$/.test(seed)) return [...encoder.encode(seed)];
    const start = fold(seed.slice(0, -1));
    return [...vocabulary.keys()].filter((word) => fold(vocabulary[word]).startsWith(start));
  };
}

/** What seed words do to training. */
export class Seeds {
  readonly topicsOfWords = new Map<number, number[]>();
  readonly anchors: Anchors[] = [];
  /** The seed words that the vocabulary lacks. */
  readonly missing: string[] = [];

  /** Finds the seed words among the words that have tokens. */
  constructor(
    readonly topics: readonly SeededTopic[],
    lexicon: Lexicon,
    frequencies: Float64Array,
  ) {
    if (topics.length === 0) return;
    const match = seedMatcher(lexicon);
    const most = Math.floor(MAX_ANCHOR_TOKENS / topics.length);
    topics.forEach(({ name, words: seeds }, topic) => {
      const found = seeds.map((seed) => match(seed).filter((word) => frequencies[word] > 0));
      this.missing.push(...seeds.filter((_, index) => found[index].length === 0));
      const words = [...new Set(found.flat())];
      if (words.length === 0) {
        throw new OptionError(
          `Cannot start the topic ${quote(name)} as the vocabulary lacks all its seed words ` +
            `(${quoteSome(seeds, 5)}): use words that the documents have, or a lower ${
              optionName("minDf")
            }`,
        );
      }
      const tokens = words.map((word) => Math.min(SEED_STRENGTH * frequencies[word], most));
      this.anchors.push({ words, topics: words.map(() => topic), tokens, isPull: true });
      for (const word of words) {
        this.topicsOfWords.set(word, [...this.topicsOfWords.get(word) ?? [], topic]);
      }
    });
  }

  /** Lowers the seeded topics' priors, in place. */
  lowerAlpha(alpha: number[]): number[] {
    return alpha.fill(alpha[0] / SEED_ALPHA_DIVISOR, 0, this.topics.length);
  }

  /** For each seeded topic, whether its seeds lead it after training. */
  findLed(wordTopic: Float32Array, topicCount: number): boolean[] {
    return leadingWords({ wordTopic, topicCount }, LEAD.words, [...this.topics.keys()]).map((
      words,
      topic,
    ) =>
      words.reduce(
        (sum, word, place) =>
          this.topicsOfWords.get(word)?.includes(topic) ? sum + 1 / (place + 1) : sum,
        0,
      ) >= LEAD.least
    );
  }
}
