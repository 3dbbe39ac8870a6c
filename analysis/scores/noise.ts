// Whether documents hold topics at all. Any words can be fitted with topics, so this asks the data
// and not a model: do the same pairs of words recur in different documents more often than they do
// when the words are dealt out at random? It is a permutation test on a sample of bounded size.

import { gatherData } from "../../cluster/collectives.ts";
import { positionOf } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { cutPassages, passageCount } from "../../corpus/passages.ts";
import { findOriginals } from "../../corpus/split.ts";
import { fingerprintOf } from "../../corpus/storage/block.ts";
import type { WorkOptions } from "../../internal/options/work.ts";
import { mix } from "../../internal/random.ts";
import { runTasks } from "../../workers/tasks.ts";
import { type Passage, testSample } from "./permutation.ts";

/**
 * Documents are cut into pieces, as the work grows with the square of their length. A small sample
 * of short pieces settles most corpora, and a large one of long pieces finds faint topics.
 */
const SAMPLES = [{ tokens: 10_000, piece: 24 }, { tokens: 60_000, piece: 200 }];

/**
 * Tells whether words occur together no more than by chance, in enough text for topics to have
 * shown. Every rank calls it, and gets one answer.
 */
export async function isNoise(
  corpus: Corpus,
  { signal }: WorkOptions = {},
): Promise<boolean> {
  const allTokens = gatherData(corpus.ranks, corpus.tokenCount).reduce((sum, tokens) =>
    sum + tokens
  );
  let outcome;
  for (const { tokens, piece } of SAMPLES) {
    const sample = samplePassages(corpus, tokens / allTokens, piece);
    const milliseconds = Math.min(tokens, allTokens) / 250;
    [outcome] = await runTasks(testSample, [sample], { signal, milliseconds });
    if (outcome === "topics") break;
  }
  return outcome === "chance";
}

/** The passages that hold about a share of the pieces, in input order and without copies. */
function samplePassages(corpus: Corpus, share: number, length: number): Passage[] {
  const own: Passage[] = [];
  const { chunk } = corpus.preprocessing;
  for (let document = 0; document < corpus.documentCount; document++) {
    const whole = corpus.tokensOf(document);
    const position = positionOf(document, corpus.ranks);
    let key = mix(position + 1);
    // Most documents have no piece in the sample, which shows from their length.
    let last = key + Math.floor(whole.length / length) +
      passageCount(whole.length, chunk);
    while (last > key && mix(last - 1) >= share * 2 ** 32) last--;
    if (last === key) continue;
    for (const tokens of cutPassages(whole, chunk)) {
      const pieces = [];
      // A piece takes every so many tokens, as a bag of words comes sorted.
      const step = Math.ceil(tokens.length / length);
      for (let piece = 0; piece < step; piece++) {
        if (mix(key++) >= share * 2 ** 32) continue;
        const words = new Set<number>();
        for (let index = piece; index < tokens.length; index += step) words.add(tokens[index]);
        pieces.push([...words]);
      }
      if (pieces.length > 0) own.push({ position, words: [...new Set(tokens)], pieces });
    }
  }
  const all = gatherData(corpus.ranks, own).flat().sort((a, b) => a.position - b.position);
  const originals = findOriginals(all.map(({ words }) => fingerprintOf(Uint32Array.from(words))));
  return all.filter((_, index) => originals[index] === index);
}
