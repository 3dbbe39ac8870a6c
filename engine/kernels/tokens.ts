// Generates the reading of packed documents, which ../documents.ts describes.

import {
  HEADER,
  MAX_FOLLOWING,
  packedBytes,
  REPEATED_BIT,
  WORD_BITS,
  WORD_MASK,
} from "../documents.ts";
import { elementOf, intAt } from "../wasm/memory.ts";
import { addTo, doWhile, variable } from "../wasm/statements.ts";
import { type I32, i32, type I32x4 } from "../wasm/values.ts";

export const keyOf = (document: I32): I32 => intAt(document, HEADER.key);
export const tokenCountOf = (document: I32): I32 => intAt(document, HEADER.tokens);
export const firstTokenOf = (document: I32): I32 => document.add(packedBytes(0));
/** The end of a document's tokens, where the next document starts. */
export const endOf = (document: I32): I32 =>
  elementOf(firstTokenOf(document), tokenCountOf(document), 4);

export const wordOf = (token: I32): I32 => token.and(WORD_MASK);
export const isRepeated = (token: I32): I32 => token.shr(REPEATED_BIT);
/** How many more tokens of its word follow, up to MAX_FOLLOWING. */
export const followingOf = <T extends I32 | I32x4>(token: T): T =>
  token.shr(WORD_BITS).and(MAX_FOLLOWING) as T;
/** Whether the next token has the same word. */
export const runGoesOn = (token: I32): I32 => token.and(MAX_FOLLOWING << WORD_BITS);

/** Runs a block for each word of a document, with its number of tokens. */
export function forEachPair(document: I32, write: (word: I32, count: I32) => void): void {
  const at = variable(firstTokenOf(document));
  const end = variable(endOf(document));
  doWhile(() => {
    const word = variable(wordOf(intAt(at)));
    const count = variable(i32(1));
    doWhile(() => {
      const following = variable(followingOf<I32>(intAt(at)));
      addTo(count, following);
      at.set(elementOf(at, following, 4));
      return following.eq(MAX_FOLLOWING);
    });
    addTo(at, 4);
    write(word, count);
    return at.lt(end);
  });
}
