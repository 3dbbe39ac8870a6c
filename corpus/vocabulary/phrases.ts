import { gatherNumbers } from "../../cluster/collectives.ts";
import { sum } from "../../internal/mean.ts";
import { moving } from "../../internal/worker.ts";
import type { Phrase } from "../corpus.ts";
import type { Forms } from "./forms.ts";
import { concatenate, samplePairs, strongPairs } from "./pairs.ts";
import { type Learning, PARTS, pass, passOverBlocks } from "./passes.ts";

/** Pairs are counted in about this many tokens, so that their table stays small. */
const SAMPLE_TOKENS = 2_000_000;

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
  const tokenCount = sum(wordCounts);
  const share = Math.min(SAMPLE_TOKENS / tokenCount, 1);
  const search = { wordOfForm, wordCounts, tokenCount, share, minDocuments, rank, size };
  const parts = yield* passOverBlocks(samplePairs, blocks, search);
  const inputs = Array.from({ length: PARTS }, (_, at) => {
    const own = parts.map(({ lists }) => lists[at]);
    const pieces = size === 1 ? own : [gatherNumbers(ranks, concatenate(own))];
    return moving(pieces, ...pieces);
  });
  const found = yield* pass(strongPairs, inputs, search, Math.min(tokenCount, SAMPLE_TOKENS));
  return found.flat().map((spellings): Phrase => {
    const [first, second] = spellings[0].map((form) => words[wordOfForm[form]]);
    const names = spellings.map(([a, b]) =>
      join(list[a].spelling, list[b].spelling, joinsUnspaced)
    );
    return [first, second, names.sort()[0]];
    // The order so far follows the words' numbers, which depend on the ranks.
  }).sort((a, b) => a[2] < b[2] ? -1 : 1);
}

function join(first: string, second: string, joinsUnspaced: boolean): string {
  const isUnspaced = joinsUnspaced && /[\u3041-\u9fff]/.test(first + second);
  return isUnspaced ? first + second : `${first}_${second}`;
}
