import type { Lexicon, Preprocessing } from "../corpus.ts";
import { type Block, countUnknown, keepWords, NUMBER, type Numbering } from "../storage/block.ts";
import { parseForm } from "../tokenize/tags.ts";
import { STOPWORD, WordFinder } from "./inflections.ts";
import { Numberer } from "./numberer.ts";
import { joinPhrases, phraseTable } from "./phrase_table.ts";
import { BOILERPLATE, runMasker, wordHash } from "./runs.ts";

/** Turns forms into a trained model's words, by the steps that training took. */
export interface Matcher {
  /** A form's number. Those below the vocabulary's length are its indices. */
  readonly numberOf: Numbering;
  /** Masks a block's boilerplate, and joins its phrases. */
  join(block: Block, offsets?: number[]): void;
  /** Joins, and leaves only indices into the vocabulary. `dropped` counts the others. */
  finish(
    block: Block,
    dropped?: Record<"stopwords" | "boilerplate" | "unknown", number>,
  ): Block;
}

/**
 * Makes a matcher for the forms of a text or, with `isSplit`, for tokens that came ready. For a model
 * with codes, whose confidence needs them, it also counts the unknown tokens of each document.
 */
export function createMatcher(
  { vocabulary, preprocessing, coding }: Lexicon & { readonly coding?: object },
  isSplit: boolean,
): Matcher {
  const words = new Numberer();
  vocabulary.forEach(words.numberOf);
  const stop = words.numberOf(STOPWORD);
  const mask = words.numberOf(BOILERPLATE);
  for (const word of coding ? preprocessing.commonWords ?? [] : []) words.numberOf(word);
  const familiar = words.strings.length;
  // Tokens for a model of raw text are finished words, as the command `tokens` prints them.
  const rules: Preprocessing = !isSplit || preprocessing.language === null ? preprocessing : {
    ...preprocessing,
    language: null,
    // In a file of several languages, one's stop word may be another's word.
    stopwords: preprocessing.stopwords.filter((word) => words.find(word) === undefined),
    lemmas: false,
    names: [],
    phrases: [],
    boilerplate: undefined,
  };
  const finder = new WordFinder(rules);
  const joined = new Set(rules.phrases.map((phrase) => phrase[2]));
  const phrases = phraseTable(
    rules.phrases,
    (word) =>
      joined.has(word) && finder.isStopword({ spelling: word }) ? stop : words.numberOf(word),
  );
  const unknown = words.strings.length;
  const maskRuns = rules.boilerplate &&
    runMasker(rules.boilerplate, Uint32Array.from(words.strings, wordHash), mask);
  const indices = new Int32Array(unknown + 1).map((_, word) =>
    word < vocabulary.length ? word : -1
  );
  const isUnknown = coding && new Uint8Array(unknown + 1).fill(1, familiar);

  function join(block: Block, offsets?: number[]): void {
    if (maskRuns) {
      maskRuns(block);
      const { tokens } = block;
      for (let index = 0; index < tokens.length; index++) {
        if ((tokens[index] & NUMBER) > unknown) tokens[index] = unknown;
      }
    }
    joinPhrases(block, phrases, offsets);
  }

  return {
    numberOf(tagged) {
      const form = rules.language === null ? { spelling: tagged } : parseForm(tagged);
      const word = finder.wordOf(form);
      return words.find(word) ??
        // A name that is typed without its capital.
        (finder.isName(form.spelling) ? words.find(form.spelling) : undefined) ??
        // Until boilerplate is masked, an unknown word carries its hash.
        unknown + (maskRuns ? wordHash(word) : 0);
    },
    join,
    finish(block, dropped) {
      join(block);
      const { tokens } = block;
      for (let index = 0; dropped && index < tokens.length; index++) {
        const word = tokens[index] & NUMBER;
        if (word < stop) continue;
        dropped[word === stop ? "stopwords" : word === mask ? "boilerplate" : "unknown"]++;
      }
      if (isUnknown) countUnknown(block, isUnknown);
      keepWords(block, indices);
      return block;
    },
  };
}
