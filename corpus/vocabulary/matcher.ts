import type { Lexicon } from "../corpus.ts";
import { type Block, keepWords, NUMBER } from "../storage/block.ts";
import { parseForm } from "../tokenize/tags.ts";
import { STOPWORD, WordFinder } from "./inflections.ts";
import { joinPhrases, type PhraseTable, phraseTable } from "./phrases.ts";
import { BOILERPLATE, runMasker, wordHash } from "./runs.ts";

/** Turns forms into a trained model's words, by the steps that training took. */
export class Matcher {
  /** Numbers of the vocabulary, then of the other words that phrases have. */
  readonly #numbers: Map<string, number>;
  readonly #finder: WordFinder;
  readonly #hasTags: boolean;
  readonly #phrases: PhraseTable;
  readonly #maskRuns?: (block: Block) => void;
  readonly #stopNumber: number;
  readonly #maskNumber: number;
  readonly #unknownNumber: number;
  /** Each number's index in the vocabulary, or -1. */
  readonly indices: Int32Array;
  /** The number of phrases in the vocabulary. */
  readonly phraseCount: number;

  /** With `areWords`, the forms are taken to be finished words, as `tokens` prints them. */
  constructor({ vocabulary, preprocessing }: Lexicon, areWords: boolean) {
    const numbers = this.#numbers = new Map(vocabulary.map((word, index) => [word, index]));
    const joined = new Set(preprocessing.phrases.map((phrase) => phrase[2]));
    this.phraseCount = [...joined].filter((word) => numbers.has(word)).length;
    let count = vocabulary.length;
    const register = (word: string): number => {
      if (!numbers.has(word)) numbers.set(word, count++);
      return numbers.get(word)!;
    };
    this.#stopNumber = register(STOPWORD);
    this.#maskNumber = register(BOILERPLATE);
    const { phrases, boilerplate } = preprocessing;
    // In a file of several languages, one's stop word may be another's word.
    const stopwords = preprocessing.stopwords.filter((word) => !areWords || !numbers.has(word));
    this.#finder = new WordFinder(
      areWords ? { language: null, stopwords, lemmas: false } : preprocessing,
    );
    this.#hasTags = !areWords && preprocessing.language !== null;
    const isStopword = new Set(stopwords);
    this.#phrases = phraseTable(
      areWords ? [] : phrases,
      (word) => joined.has(word) && isStopword.has(word) ? this.#stopNumber : register(word),
    );
    this.#unknownNumber = count;
    if (boilerplate && !areWords) {
      const hashes = new Uint32Array(count);
      for (const [word, number] of numbers) hashes[number] = wordHash(word);
      this.#maskRuns = runMasker(boilerplate, hashes, this.#maskNumber);
    }
    this.indices = new Int32Array(count + 1).map((_, number) =>
      number < vocabulary.length ? number : -1
    );
  }

  /** The number that {@linkcode Matcher.finish} knows a form by. */
  readonly numberOf = (tagged: string): number => {
    const finder = this.#finder;
    const form = this.#hasTags ? parseForm(tagged) : { spelling: tagged };
    const word = finder.wordOf(form);
    return this.#numbers.get(word) ??
      // A name that is typed without its capital.
      (finder.isName(form.spelling) ? this.#numbers.get(form.spelling) : undefined) ??
      // Until boilerplate is masked, an unknown word carries its hash.
      this.#unknownNumber + (this.#maskRuns ? wordHash(word) : 0);
  };

  /** Masks a block's boilerplate, and joins its phrases. */
  join(block: Block, offsets?: number[]): void {
    if (this.#maskRuns) {
      this.#maskRuns(block);
      const { tokens } = block;
      for (let index = 0; index < tokens.length; index++) {
        if ((tokens[index] & NUMBER) > this.#unknownNumber) tokens[index] = this.#unknownNumber;
      }
    }
    joinPhrases(block, this.#phrases, offsets);
  }

  /** Leaves only indices into the vocabulary in a block, and counts the tokens that went. */
  finish(block: Block): { stopwords: number; boilerplate: number; unknown: number } {
    this.join(block);
    const { tokens } = block;
    let stopwords = 0;
    let boilerplate = 0;
    for (let index = 0; index < tokens.length; index++) {
      const number = tokens[index] & NUMBER;
      if (number === this.#stopNumber) stopwords++;
      else if (number === this.#maskNumber) boilerplate++;
    }
    keepWords(block, this.indices);
    const unknown = tokens.length - block.tokens.length - stopwords - boilerplate;
    return { stopwords, boilerplate, unknown };
  }
}
