import { sumCounts } from "../../cluster/collectives.ts";
import { optionName } from "../../internal/errors.ts";
import type { CorpusSummary } from "../corpus.ts";
import type { ReadOptions } from "../options.ts";
import { sumOverBlocks, sumOverLengths } from "../storage/packed.ts";
import type { Forms } from "./forms.ts";
import { STOPWORD } from "./inflections.ts";
import { type Learning, passOverBlocks } from "./passes.ts";
import type { PhraseTable } from "./phrase_table.ts";
import { joinAndCount } from "./rewrite.ts";
import { BOILERPLATE } from "./runs.ts";

/** How often each word comes, and in how many passages. A document is one unless it is cut. */
interface WordCounts {
  readonly tokens: Float64Array;
  readonly passages: Float64Array;
  /** The number of passages that have tokens. */
  readonly filledPassages: number;
  /** The number of those, and of documents without tokens. */
  readonly allPassages: number;
  readonly filledDocuments: number;
}

/** Turns the forms of all ranks' documents into words and phrases, and counts those. */
export function* countWords(
  forms: Forms,
  phrases: PhraseTable,
  chunk: number,
): Learning<WordCounts> {
  const wordCount = forms.words.strings.length;
  const joining = { wordOfForm: forms.wordOfForm, phrases, wordCount, chunk };
  const counts = new Float64Array(wordCount);
  const passages = counts.slice();
  let passage = 0;
  for (const part of yield* passOverBlocks(joinAndCount, forms.blocks, joining)) {
    addTo(counts, part.counts);
    addTo(passages, part.passages);
    passage += part.passageCount;
  }
  const [filledPassages] = sumCounts(forms.ranks, Float64Array.of(passage));
  return {
    tokens: sumCounts(forms.ranks, counts),
    passages: sumCounts(forms.ranks, passages),
    filledPassages,
    allPassages: filledPassages + sumOverLengths(forms, (length) => Number(length === 0)),
    filledDocuments: sumOverLengths(forms, Math.sign),
  };
}

function addTo(totals: Float64Array, counts: Uint32Array): void {
  for (let word = 0; word < totals.length; word++) totals[word] += counts[word];
}

/** The words that stay, and why the others go. */
interface Pruning extends Pick<CorpusSummary, "droppedTokens" | "droppedWords"> {
  /** The numbers of the words kept, the most frequent first and ties by code units. */
  readonly kept: number[];
  /** The numbers of the words dropped as too common, in the same order. */
  readonly common: number[];
  readonly minDf: number;
  readonly maxDf: number;
}

/**
 * Applies the limits on document frequency, and throws if no word is left.
 *
 * @param stopPhrases The phrases that a stop list names.
 * @param hasDefaults Without it, a limit that is not given is none.
 */
export function prune(
  forms: Forms,
  counts: WordCounts,
  stopPhrases: ReadonlySet<string>,
  hasDefaults: boolean,
  options: ReadOptions,
): Pruning {
  const words = forms.words.strings;
  const { tokens, passages } = counts;
  const stopwords = sumOverBlocks(forms, ({ stopped }) => stopped);
  const droppedTokens = { stopwords, boilerplate: 0, rare: 0, common: 0, unknown: 0 };
  const droppedWords = { rare: 0, common: 0 };
  const candidates: number[] = [];
  words.forEach((spelling, word) => {
    if (spelling === STOPWORD || stopPhrases.has(spelling)) droppedTokens.stopwords += tokens[word];
    else if (spelling === BOILERPLATE) droppedTokens.boilerplate += tokens[word];
    else if (tokens[word] > 0) candidates.push(word);
  });
  const minDf = options.minDf ?? (hasDefaults ? defaultMinDf(candidates, counts) : 1);
  const maxDf = options.maxDf ??
    (hasDefaults ? defaultMaxDf(candidates, counts, minDf) : 1);
  const known = new Set(options.from?.vocabulary);
  const wasCommon = new Set(options.from?.preprocessing.commonWords);
  const common: number[] = [];
  const kept = candidates.filter((word) => {
    if (known.has(words[word])) return true;
    const isCommon = passages[word] / counts.allPassages > maxDf || wasCommon.has(words[word]);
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
  const pruning = { kept, common, minDf, maxDf, droppedTokens, droppedWords };
  if (kept.length === 0) throw counts.allPassages === 0 ? noDocuments() : nothingLeft(pruning);
  return pruning;
}

/** Grows with the corpus, but never takes more than a third of the tokens. */
function defaultMinDf(
  words: readonly number[],
  { tokens, passages, filledDocuments: size }: WordCounts,
): number {
  const tokensBelow = (limit: number): number =>
    words.reduce((total, word) => passages[word] < limit ? total + tokens[word] : total, 0);
  let minDf = size < 20 ? 1 : size < 1000 ? 2 : size < 5000 ? 3 : 5;
  const total = tokensBelow(Infinity);
  while (minDf > 1 && 3 * tokensBelow(minDf) > total) minDf--;
  return minDf;
}

/** Half, unless the corpus is so small or so uniform that common words are what it is made of. */
function defaultMaxDf(words: readonly number[], counts: WordCounts, minDf: number): number {
  const { passages, filledPassages, allPassages } = counts;
  const left = words.filter((word) => passages[word] >= minDf);
  if (filledPassages < 20 || left.length < 500) return 1;
  const takesFew = (share: number): boolean =>
    20 * left.filter((word) => passages[word] / allPassages > share).length <= left.length;
  return [0.5, 0.7, 0.9].find(takesFew) ?? 1;
}

/** The error for an empty input. */
export function noDocuments(): Error {
  return new Error("Cannot make a corpus as there are no documents: check the input");
}

/** The error for a corpus without a word, which names what removed them. */
function nothingLeft({ droppedTokens, droppedWords, minDf, maxDf }: Pruning): Error {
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
  const reason = causes.length > 0
    ? `no word is left after ${causes.join(" and ")}: ${remedies.join(" or ")}`
    : droppedTokens.stopwords > 0
    ? `every word is a stop word: pass ${optionName("stopwords", "none")}, or a shorter list`
    : `no document has a word: check ${optionName("text")}, ` +
      `or pass ${optionName("format", "tokens")} to keep numbers`;
  return new Error(`Cannot make a corpus as ${reason}`);
}
