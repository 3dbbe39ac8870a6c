import { optionName } from "../../internal/errors.ts";
import type { PruneOptions } from "../word_options.ts";
import type { CorpusSummary, Lexicon } from "../corpus.ts";
import { type Block, NUMBER } from "../storage/block.ts";
import { STOPWORD } from "./inflections.ts";
import { BOILERPLATE } from "./runs.ts";

/** How often each word comes, and in how many passages. A document is one unless it is cut. */
export class WordCounts {
  readonly tokens: Float64Array;
  readonly passages: Float64Array;
  /** The numbers of passages that have tokens, of all passages, and of documents with tokens. */
  readonly totals: Float64Array = new Float64Array(3);
  readonly #lastPassage: Float64Array;

  constructor(wordCount: number) {
    this.tokens = new Float64Array(wordCount);
    this.passages = new Float64Array(wordCount);
    this.#lastPassage = new Float64Array(wordCount);
  }

  /** Counts a block's documents, cut into passages of `chunk` tokens unless that is 0. */
  add({ tokens, ends }: Block, chunk: number): void {
    const counts = this.tokens;
    const passages = this.passages;
    const lastPassage = this.#lastPassage;
    let index = 0;
    for (const end of ends) {
      this.totals[index === end ? 1 : 2]++;
      while (index < end) {
        const passage = ++this.totals[1];
        this.totals[0]++;
        for (const stop = chunk ? Math.min(index + chunk, end) : end; index < stop; index++) {
          const word = tokens[index] & NUMBER;
          counts[word]++;
          passages[word] += Number(lastPassage[word] !== passage);
          lastPassage[word] = passage;
        }
      }
    }
  }
}

/** The words that stay, and why the others go. */
export interface Pruning extends Pick<CorpusSummary, "droppedTokens" | "droppedWords"> {
  /** The numbers of the words kept, the most frequent first and ties by code units. */
  readonly kept: number[];
  /** The numbers of the words dropped as too common, in the same order. */
  readonly common: number[];
  readonly minDf: number;
  readonly maxDf: number;
}

/** Applies the limits on document frequency. Without `hasDefaults`, one not given is no limit. */
export function prune(
  words: readonly string[],
  counts: WordCounts,
  options: PruneOptions & {
    /** The phrases that a stop list names. */
    readonly stopPhrases: ReadonlySet<string>;
    readonly hasDefaults: boolean;
    readonly from?: Lexicon;
  },
): Pruning {
  const { tokens, passages } = counts;
  const droppedTokens = { stopwords: 0, boilerplate: 0, rare: 0, common: 0, unknown: 0 };
  const droppedWords = { rare: 0, common: 0 };
  const candidates = [...words.keys()].filter((word) => {
    const isStopword = words[word] === STOPWORD || options.stopPhrases.has(words[word]);
    if (isStopword) droppedTokens.stopwords += tokens[word];
    else if (words[word] === BOILERPLATE) droppedTokens.boilerplate += tokens[word];
    else return tokens[word] > 0;
    return false;
  });
  const minDf = options.minDf ?? (options.hasDefaults ? defaultMinDf(candidates, counts) : 1);
  const maxDf = options.maxDf ??
    (options.hasDefaults ? defaultMaxDf(candidates, counts, minDf) : 1);
  const known = new Set(options.from?.vocabulary);
  const wasCommon = new Set(options.from?.preprocessing.commonWords);
  const common: number[] = [];
  const kept = candidates.filter((word) => {
    if (known.has(words[word])) return true;
    const isCommon = passages[word] / counts.totals[1] > maxDf || wasCommon.has(words[word]);
    const cause = passages[word] < minDf ? "rare" : isCommon ? "common" : null;
    if (cause === null) return true;
    droppedTokens[cause] += tokens[word];
    droppedWords[cause]++;
    if (cause === "common") common.push(word);
    return false;
  });
  for (const list of [kept, common]) {
    list.sort((a, b) => tokens[b] - tokens[a] || (words[a] < words[b] ? -1 : 1));
  }
  return { kept, common, minDf, maxDf, droppedTokens, droppedWords };
}

/** Grows with the corpus, but never takes more than a third of the tokens. */
function defaultMinDf(words: readonly number[], { tokens, passages, totals }: WordCounts): number {
  const tokensBelow = (limit: number): number =>
    words.reduce((total, word) => passages[word] < limit ? total + tokens[word] : total, 0);
  let minDf = totals[2] < 20 ? 1 : totals[2] < 1000 ? 2 : totals[2] < 5000 ? 3 : 5;
  const total = tokensBelow(Infinity);
  while (minDf > 1 && 3 * tokensBelow(minDf) > total) minDf--;
  return minDf;
}

/** Half, unless the corpus is so small or so uniform that common words are what it is made of. */
function defaultMaxDf(words: readonly number[], counts: WordCounts, minDf: number): number {
  const { passages, totals } = counts;
  const left = words.filter((word) => passages[word] >= minDf);
  if (totals[0] < 20 || left.length < 500) return 1;
  const takesFew = (share: number): boolean =>
    20 * left.filter((word) => passages[word] / totals[1] > share).length <= left.length;
  return [0.5, 0.7, 0.9].find(takesFew) ?? 1;
}

/** The error for a corpus without a word, which names what removed them. */
export function nothingLeft(documents: number, pruning: Pruning): Error {
  const { droppedTokens, droppedWords, minDf, maxDf } = pruning;
  const start = "Cannot make a corpus as";
  if (documents === 0) return new Error(`${start} there are no documents: check the input`);
  const causes: string[] = [];
  const remedies: string[] = [];
  if (droppedWords.rare > 0) {
    causes.push(`${optionName("minDf", minDf)} removed ${droppedWords.rare}`);
    remedies.push(`lower ${optionName("minDf")}`);
  }
  if (droppedWords.common > 0) {
    causes.push(`${optionName("maxDf", maxDf)} removed ${droppedWords.common}`);
    remedies.push(`raise ${optionName("maxDf")}`);
  }
  if (causes.length > 0) {
    return new Error(
      `${start} no word is left after ${causes.join(" and ")}: ${remedies.join(" or ")}`,
    );
  }
  return new Error(
    droppedTokens.stopwords > 0
      ? `${start} every word is a stop word: ` +
        `pass ${optionName("stopwords", "none")}, or a shorter list`
      : `${start} no document has a word: check ${optionName("text")}, or pass ` +
        `${optionName("format", "tokens")} to keep numbers`,
  );
}
