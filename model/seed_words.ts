// Seed words become anchors: tokens that their topic is made to hold throughout training. That is a
// larger beta for those words in that topic, and it needs nothing of the kernels.

import { createEncoder, type Lexicon, OptionError } from "../corpus/mod.ts";
import { quote, quoteSome } from "../corpus/errors.ts";
import type { SeededTopic } from "./options.ts";
import type { Anchor } from "./session.ts";

/** A word's anchor is this many times its frequency, so that the corpus cannot outvote it. */
const STRENGTH = 2;

/** Finds the seed words in the vocabulary. Seeded topics take the first numbers. */
export function findAnchors(
  topics: readonly SeededTopic[],
  lexicon: Lexicon,
  frequencies: Float64Array,
): { anchors: Anchor[]; missing: string[] } {
  const anchors: Anchor[] = [], missing: string[] = [];
  if (topics.length === 0) return { anchors, missing };
  const encoder = createEncoder(lexicon);
  topics.forEach(({ name, words }, topic) => {
    const found = new Set(words.flatMap((written) => {
      const exact = lexicon.vocabulary.indexOf(written);
      const known = (exact >= 0 ? [exact] : [...encoder.encode(written)])
        .filter((word) => frequencies[word] > 0);
      if (known.length === 0) missing.push(written);
      return known;
    }));
    if (found.size === 0) {
      throw new OptionError(
        `Cannot start the topic ${quote(name)} as the vocabulary lacks all its seed words ` +
          `(${quoteSome(words, 5)}): use words that the documents have, or a lower --min-df`,
      );
    }
    for (const word of found) anchors.push({ word, topic, tokens: STRENGTH * frequencies[word] });
  });
  return { anchors, missing };
}
