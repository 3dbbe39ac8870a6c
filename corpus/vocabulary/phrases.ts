import { gatherNumbers } from "../../cluster/collectives.ts";
import { moving } from "../../internal/worker.ts";
import type { Phrase } from "../corpus.ts";
import { type Block, FOLLOWS, NUMBER } from "../storage/block.ts";
import type { Forms } from "./forms.ts";
import { concatenate, samplePairs, strongPairs } from "./pairs.ts";
import { type Learning, PARTS, pass, passOverBlocks } from "./passes.ts";

/** Pairs are counted in about this many tokens, so that their table stays small. */
const SAMPLE_TOKENS = 2_000_000;

/** A hash table, in which each slot has a first word plus one, a second word and their phrase. */
export type PhraseTable = Int32Array;

/**
 * Finds pairs of words that are neighbours far more often than chance has it. A phrase is spelled
 * as it most often is in the text: `united_nations`, though its second word is `nation`.
 *
 * @param wordCounts Each word's tokens, or 0 for a word that no phrase may have.
 * @param joinsUnspaced Whether phrases of Chinese or Japanese words are written as one word.
 */
export function* findPhrases(
  forms: Forms,
  wordCounts: Float64Array,
  minDocuments: number,
  joinsUnspaced: boolean,
): Learning<Phrase[]> {
  const { blocks, ranks, list, wordOfForm, words: { strings: words } } = forms;
  const { rank, size } = ranks;
  const tokenCount = wordCounts.reduce((total, count) => total + count, 0);
  const share = Math.min(SAMPLE_TOKENS / tokenCount, 1);
  const search = { wordOfForm, wordCounts, tokenCount, share, minDocuments, rank, size };
  const parts = yield* passOverBlocks(samplePairs, blocks, search);
  const inputs = Array.from({ length: PARTS }, (_, at) => {
    const own = parts.map(({ lists }) => lists[at]);
    const pieces = size === 1 ? own : [gatherNumbers(ranks, concatenate(own))];
    return moving(pieces, ...pieces);
  });
  const found = yield* pass(strongPairs, inputs, search, Math.min(tokenCount, SAMPLE_TOKENS));
  return found.flat().map((spellings) => {
    const [first, second] = spellings[0].map((form) => words[wordOfForm[form]]);
    const names = spellings.map(([a, b]) =>
      join(list[a].spelling, list[b].spelling, joinsUnspaced)
    );
    return [first, second, names.sort()[0]];
  });
}

function join(first: string, second: string, joinsUnspaced: boolean): string {
  const isUnspaced = joinsUnspaced && /[\u3041-\u9fff]/.test(first + second);
  return isUnspaced ? first + second : `${first}_${second}`;
}

/** Indexes phrases by their words' numbers. */
export function phraseTable(
  phrases: readonly Phrase[],
  numberOf: (word: string) => number,
): PhraseTable {
  if (phrases.length === 0) return new Int32Array();
  const table = new Int32Array(4 << 34 - Math.clz32(phrases.length));
  for (const phrase of phrases) {
    const [first, second, joined] = phrase.map((word) => numberOf(word));
    table.set([first + 1, second, joined], slotOf(table, first, second));
  }
  return table;
}

/** The slot that has a pair, or else the free one where it belongs. */
function slotOf(table: PhraseTable, first: number, second: number): number {
  const hash = Math.imul(Math.imul(first, 0x85ebca6b) ^ second, 0x9e3779b1);
  let slot = hash >>> Math.clz32(table.length - 1) & ~3;
  while (table[slot] !== 0 && (table[slot] !== first + 1 || table[slot + 1] !== second)) {
    slot = slot + 4 & table.length - 1;
  }
  return slot;
}

/** Joins phrases from left to right. `offsets`, a start and an end for each token, keep in step. */
export function joinPhrases(block: Block, table: PhraseTable, offsets?: number[]): void {
  if (table.length === 0) return;
  const { tokens, ends } = block;
  let index = 0;
  let kept = 0;
  for (let document = 0; document < ends.length; document++) {
    for (const end = ends[document]; index < end; index++) {
      const word = tokens[index] & NUMBER;
      const slot = index + 1 < end && tokens[index + 1] & FOLLOWS
        ? slotOf(table, word, tokens[index + 1] & NUMBER)
        : -1;
      const isPhrase = slot >= 0 && table[slot] !== 0;
      if (offsets) offsets[2 * kept] = offsets[2 * index];
      if (isPhrase) index++;
      if (offsets) offsets[2 * kept + 1] = offsets[2 * index + 1];
      tokens[kept++] = isPhrase ? table[slot + 2] : word;
    }
    ends[document] = kept;
  }
  block.tokens = tokens.subarray(0, kept);
}
