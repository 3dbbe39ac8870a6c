import { gatherNumbers, sumCounts } from "../../cluster/collectives.ts";
import type { Exchange } from "../../cluster/ranks.ts";
import type { WordOptions } from "../word_options.ts";
import type { CorpusSettings, CorpusSummary, Lexicon, Phrase, Preprocessing } from "../corpus.ts";
import { defaultChunk } from "../passages.ts";
import type { OwnLists, Rules } from "../rules.ts";
import { fingerprintOf } from "../split.ts";
import { type Block, countEmpty, documentsOf, keepWords, renumber } from "../storage/block.ts";
import type { RowBlock } from "../storage/packed.ts";
import { lemmaOf } from "../tokenize/lemmas.ts";
import { negated } from "../tokenize/negation.ts";
import { findBoilerplate } from "./boilerplate.ts";
import { findForms, type Forms, maskBoilerplate, writtenForms } from "./forms.ts";
import { STOPWORD } from "./inflections.ts";
import { findPhrases, joinPhrases, phraseTable } from "./phrases.ts";
import { nothingLeft, prune, WordCounts } from "./prune.ts";
import { BOILERPLATE, hashRuns } from "./runs.ts";

/** Below these, repeated sentences pass for phrases, and every word counts. */
const PHRASES_FROM = { tokens: 20_000, wordsSeenFiveTimes: 500 };
/** Shorter documents are often the same by chance. */
const MIN_COPY_TOKENS = 5;
/** Documents of one length that start with this many of the same tokens are taken for copies. */
const COMPARED_TOKENS = 200;

/** What the counts of all ranks decide. */
export interface Learned {
  readonly vocabulary: string[];
  readonly preprocessing: Omit<Preprocessing, "textColumns" | "idColumn">;
  readonly summary: CorpusSummary;
  readonly settings: CorpusSettings;
  /** The options whose word lists have no word of the input. */
  readonly unusedLists: (keyof OwnLists)[];
}

/** What {@linkcode learnVocabulary} follows. */
export interface LearnOptions extends WordOptions {
  readonly exchange: Exchange;
  readonly from?: Lexicon;
}

/**
 * Takes lemmas, masks boilerplate, joins phrases and prunes, and turns the blocks' forms into words
 * in place. The result is the same however the forms are numbered and the documents are spread over
 * ranks.
 */
export function* learnVocabulary(
  blocks: readonly RowBlock[],
  ownForms: readonly string[],
  rules: Rules,
  options: LearnOptions,
): Generator<void, Learned> {
  const { exchange } = options;
  const { steps } = rules;
  const from = options.from?.preprocessing;
  // Tokens for a model of raw text are finished words.
  const areWords = from !== undefined && from.language !== steps.language;
  // Parts of speech that the caller chose take the place of every default filter.
  const hasDefaults = steps.language !== null && steps.pos === null;
  const sumOf = (measure: (block: RowBlock) => number): number =>
    sumCounts(exchange, Float64Array.of(blocks.reduce((sum, block) => sum + measure(block), 0)))[0];
  const documents = sumOf(({ ends }) => ends.length);
  const chunk = from?.chunk ?? (options.chunk === "none" ? 0 : options.chunk) ??
    (steps.language === null ? 0 : defaultChunk(blocks, exchange));

  const forms = yield* findForms(blocks, ownForms, rules, exchange, from);
  const { words, wordOfForm } = forms;
  const spell = (word: number): string => words.strings[word];
  const runs = !from && hasDefaults && !options.keepBoilerplate
    ? findBoilerplate(blocks, wordOfForm, exchange).map((run) => run.map(spell))
    : [];
  const boilerplate = from?.boilerplate ?? hashRuns(runs);
  const dropped = boilerplate && !areWords
    ? yield* maskBoilerplate(blocks, boilerplate, forms, exchange)
    : [];

  const wordCounts = countWords(forms);
  const seeksPhrases = !from && (options.phrases ?? (hasDefaults && isLargeEnough(wordCounts)));
  const found = !seeksPhrases ? [] : yield* findPhrases({
    blocks,
    spellings: forms.list.map(({ spelling }) => spelling),
    wordOfForm,
    words: words.strings,
    wordCounts,
    minDocuments: documents < 20 || chunk > 0 ? 1 : 3,
    joinsUnspaced: steps.language !== null,
  }, exchange);
  const phrases = from?.phrases ?? withVariants(found, rules, forms);
  const joined = new Set(phrases.map((phrase) => phrase[2]));

  const table = phraseTable(areWords ? [] : phrases, words.numberOf);
  const counts = new WordCounts(words.strings.length);
  for (const block of blocks) {
    renumber(block, wordOfForm);
    joinPhrases(block, table);
    yield counts.add(block, chunk);
  }
  for (const numbers of [counts.tokens, counts.passages, counts.totals]) {
    sumCounts(exchange, numbers);
  }

  const stopPhrases = new Set(steps.stopwords).intersection(joined);
  const pruning = prune(words.strings, counts, { ...options, stopPhrases, hasDefaults });
  const { kept, minDf, maxDf, droppedWords } = pruning;
  const droppedTokens = { ...pruning.droppedTokens };
  droppedTokens.stopwords += sumOf(({ stopped }) => stopped);
  if (kept.length === 0) throw nothingLeft(documents, { ...pruning, droppedTokens });
  const indices = new Int32Array(words.strings.length).fill(-1);
  kept.forEach((word, index) => indices[word] = index);
  for (const block of blocks) yield keepWords(block, indices);

  const vocabulary = kept.map(spell);
  const commonWords = [...new Set([...from?.commonWords ?? [], ...pruning.common.map(spell)])];
  const known = new Set([...vocabulary, ...options.from?.vocabulary ?? [], ...commonWords]);
  const alsoNeeded = new Set([...phrases.flat(), ...runs.flat(), ...steps.stopwords]);
  for (const [, , word] of from?.stems ?? []) alsoNeeded.add(word);
  for (const word of runs.flat()) alsoNeeded.add(forms.finder.deniedBy(word) ?? word);
  for (const word of known) alsoNeeded.add(forms.finder.deniedBy(word) ?? word);
  // The overlapping pairs of a repeated sentence would spell it out, though half are never joined.
  const isUsed = ([, , word]: Phrase): boolean =>
    counts.tokens[words.find(word)!] > 0 || stopPhrases.has(word);
  return {
    vocabulary,
    preprocessing: areWords ? { ...from, ordered: steps.ordered, commonWords } : {
      ...steps,
      chunk,
      names: forms.names,
      stems: forms.finder.stems((word) => known.has(word) || alsoNeeded.has(word)),
      ...boilerplate && { boilerplate },
      phrases: from?.phrases ?? phrases.filter(isUsed),
      commonWords,
      forms: writtenForms(forms, known, from?.forms),
    },
    summary: {
      documents,
      emptyDocuments: sumOf(countEmpty),
      copies: countCopies(blocks, exchange),
      boilerplate: dropped,
      tokens: kept.reduce((total, word) => total + counts.tokens[word], 0),
      words: vocabulary.length,
      droppedTokens,
      droppedWords,
      phrases: vocabulary.filter((word) => joined.has(word)).length,
    },
    settings: {
      lemmas: steps.lemmas,
      phrases: seeksPhrases || phrases.length > 0 && from !== undefined,
      minDf,
      maxDf,
      chunk,
    },
    unusedLists: unusedLists(rules.ownLists, forms, counts),
  };
}

/** Each word's tokens, or 0 for what no phrase may have. */
function countWords({ counts, words, wordOfForm, finder }: Forms): Float64Array {
  const wordCounts = new Float64Array(words.strings.length);
  counts.forEach((count, form) => wordCounts[wordOfForm[form]] += count);
  wordCounts[words.numberOf(STOPWORD)] = wordCounts[words.numberOf(BOILERPLATE)] = 0;
  words.strings.forEach((word, number) => {
    if (finder.deniedBy(word)) wordCounts[number] = 0;
  });
  return wordCounts;
}

function isLargeEnough(wordCounts: Float64Array): boolean {
  return wordCounts.reduce((total, count) => total + count, 0) >= PHRASES_FROM.tokens &&
    wordCounts.filter((count) => count >= 5).length >= PHRASES_FROM.wordsSeenFiveTimes;
}

/** Adds the pairs that stop lists name, negated pairs, and names' pairs without their capitals. */
function withVariants(found: readonly Phrase[], rules: Rules, { finder, words }: Forms): Phrase[] {
  const { stopwords = [], extraStopwords = [] } = rules.steps.language ? rules.ownLists : {};
  const phrases = [...found];
  for (const entry of [...stopwords, ...extraStopwords]) {
    const pair = entry.split("_");
    if (pair.length !== 2) continue;
    const [first, second] = pair.map((spelling) => finder.wordOf({ spelling, capital: "name" }));
    if (first !== STOPWORD && second !== STOPWORD) phrases.push([first, second, entry]);
  }
  for (const negation of Object.values(rules.steps.negation ?? {})) {
    for (const [first, second, joined] of phrases.slice()) {
      const whole = rules.steps.stopwords.includes(joined) ? joined : negated(joined, negation);
      const notFirst = negated(first, negation);
      const notSecond = negated(second, negation);
      if (words.find(notFirst)) phrases.push([notFirst, second, whole]);
      if (words.find(notSecond)) phrases.push([first, notSecond, whole]);
    }
  }
  const plain = (word: string): string => finder.isName(word) ? lemmaOf(word) : word;
  const variants = phrases.map(([a, b, joined]): Phrase => [plain(a), plain(b), joined]).sort();
  // Of two phrases for one pair, the later stands.
  const byPair = new Map([...variants, ...phrases].map((it) => [`${it[0]} ${it[1]}`, it]));
  return [...byPair.keys()].sort().map((pair) => byPair.get(pair)!);
}

/** The number of documents whose words an earlier one has too. */
function countCopies(blocks: readonly Block[], exchange: Exchange): number {
  const own: number[] = [];
  for (const tokens of documentsOf(blocks)) {
    if (tokens.length < MIN_COPY_TOKENS) continue;
    own.push(fingerprintOf(tokens.subarray(0, COMPARED_TOKENS)) + tokens.length);
  }
  const all = gatherNumbers(exchange, Float64Array.from(own)).sort();
  return all.reduce((count, value, index) => count + Number(value === all[index - 1]), 0);
}

function unusedLists(lists: OwnLists, forms: Forms, counts: WordCounts): (keyof OwnLists)[] {
  const isMet = (entry: string): boolean =>
    forms.finder.metStopwords.has(entry) || counts.tokens[forms.words.find(entry) ?? -1] > 0;
  return (Object.keys(lists) as (keyof OwnLists)[])
    .filter((option) => lists[option]!.length > 0 && !lists[option]!.some(isMet));
}
