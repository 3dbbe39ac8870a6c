import { describe } from "../internal/options/rules.ts";
import type { Lexicon } from "./corpus.ts";
import { type Block, FOLLOWS, NUMBER } from "./storage/block.ts";
import { createTokenizer, translator } from "./tokenize/tokenizer.ts";
import { createMatcher, type Matcher } from "./vocabulary/matcher.ts";

/** Where a token is in its text. */
export interface Span {
  /** The offset of its first code unit. */
  readonly start: number;
  /** The offset after its last code unit. A phrase's span covers both of its words. */
  readonly end: number;
  /** Its index in the vocabulary. */
  readonly word: number;
}

/** Turns texts into a vocabulary's words, one text at a time. */
export interface Encoder {
  /** The indices of a text's words, in order. Stop words and unknown words are left out. */
  encode(text: string): Uint32Array;
  /** A text, or tokens that are spelled as in the vocabulary, as a block of one document. */
  blockOf(document: string | readonly string[]): Block;
  /** The same tokens as {@linkcode Encoder.encode} gives, each with its place in the text. */
  spans(text: string): Span[];
}

/**
 * Makes an encoder that gives the tokens which training saw for the same text. A language other
 * than English needs `prepareLanguage` first.
 */
export function createEncoder(lexicon: Lexicon): Encoder {
  const matcher = createMatcher(lexicon, false);
  let wordMatcher: Matcher | undefined;
  const tokenizer = createTokenizer(lexicon.preprocessing);
  const translate = translator(matcher.numberOf);
  const tokenize = (text: string, offsets?: number[]): Block => {
    if (typeof text !== "string") {
      throw new TypeError(`Cannot encode the text as it is ${describe(text)}: pass a string`);
    }
    return translate(tokenizer([text], offsets));
  };
  function blockOf(document: string | readonly string[]): Block {
    if (!Array.isArray(document)) return matcher.finish(tokenize(document as string));
    const wrong = document.findIndex((token) => typeof token !== "string");
    if (wrong >= 0) {
      throw new TypeError(
        `Cannot encode the tokens as token ${wrong} is ${describe(document[wrong])}: pass strings`,
      );
    }
    wordMatcher ??= createMatcher(lexicon, true);
    const { numberOf } = wordMatcher;
    const tokens = new Uint32Array(document.map((token) => numberOf(token) | FOLLOWS));
    return wordMatcher.finish({ tokens, ends: Uint32Array.of(tokens.length) });
  }
  return {
    encode: (text) => blockOf(text).tokens,
    blockOf,
    spans(text) {
      const offsets: number[] = [];
      const block = tokenize(text, offsets);
      matcher.join(block, offsets);
      return Array.from(
        block.tokens,
        (token, index) => ({
          start: offsets[2 * index],
          end: offsets[2 * index + 1],
          word: token & NUMBER,
        }),
      )
        .filter(({ word }) => word < lexicon.vocabulary.length);
    },
  };
}
