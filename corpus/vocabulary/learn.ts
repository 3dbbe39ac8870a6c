import { gatherNumbers } from "../../cluster/collectives.ts";
import { sum } from "../../internal/mean.ts";
import { omit } from "../../internal/options/option.ts";
import type { Corpus, Phrase } from "../corpus.ts";
import { noticesOf } from "../notices.ts";
import type { ReadOptions } from "../options.ts";
import type { Schema } from "../readers/record.ts";
import type { OwnLists, Rules } from "../rules.ts";
import { countUnknown } from "../storage/block.ts";
import {
  countPhrases,
  type DocumentBlocks,
  packCorpus,
  sumOverLengths,
} from "../storage/packed.ts";
import { lemmaOf } from "../tokenize/lemmas.ts";
import { negated } from "../tokenize/negation.ts";
import { findBoilerplate } from "./boilerplate.ts";
import { findForms, type Forms, maskBoilerplate, writtenForms } from "./forms.ts";
import { STOPWORD } from "./inflections.ts";
import { concatenate } from "./pairs.ts";
import { type Learning, passOverBlocks } from "./passes.ts";
import { phraseTable } from "./phrase_table.ts";
import { findPhrases } from "./phrases.ts";
import { countWords, prune } from "./prune.ts";
import { keepIndexed } from "./rewrite.ts";
import { BOILERPLATE, hashRuns } from "./runs.ts";

/** Below these, repeated sentences pass for phrases, and every word counts. */
const PHRASES_FROM = { tokens: 20_000, wordsSeenFiveTimes: 500 };

/** A document is long from this many tokens without stop words, some 1,500 words of English. */
const LONG_DOCUMENT = 750;
/** About a paragraph or two, which mostly keep to one subject. */
const DEFAULT_CHUNK = 100;

/**
 * Takes lemmas, masks boilerplate, joins phrases and prunes, and turns the blocks' forms into words
 * in place. The result is the same however the forms are numbered and the documents are spread over
 * ranks.
 */
export function* learnCorpus(
  documents: DocumentBlocks,
  ownForms: readonly string[],
  rules: Rules,
  options: ReadOptions,
  { columns = [], textColumns = [], idColumn = null, hasSentences }: Partial<Schema> = {},
): Learning<Corpus> {
  const { blocks } = documents;
  const { steps } = rules;
  const from = options.from?.preprocessing;
  // Tokens for a model of raw text are finished words.
  const areWords = from !== undefined && from.language !== steps.language;
  // Parts of speech that the caller chose take the place of every default filter.
  const hasDefaults = steps.language !== null && steps.pos === null;
  const documentCount = sumOverLengths(documents, () => 1);
  const chunk = from?.chunk ?? (options.chunk === "none" ? 0 : options.chunk) ??
    (steps.language === null ? 0 : defaultChunk(documents));

  const forms = yield* findForms(documents, ownForms, rules, from);
  const { words } = forms;
  const spell = (word: number): string => words.strings[word];
  const runs = !from && hasDefaults && !options.keepBoilerplate
    ? findBoilerplate(forms).map((run) => run.map(spell))
    : [];
  const boilerplate = from?.boilerplate ?? hashRuns(runs);
  const dropped = boilerplate && !areWords ? yield* maskBoilerplate(forms, boilerplate) : [];

  const wordCounts = countPhraseWords(forms);
  const seeksPhrases = !from && (options.phrases ?? (hasDefaults && isLargeEnough(wordCounts)));
  const minDocuments = documentCount < 20 || chunk > 0 ? 1 : 3;
  const found = seeksPhrases
    ? yield* findPhrases(forms, wordCounts, minDocuments, steps.language !== null)
    : [];
  const phrases = from?.phrases ?? withVariants(found, rules, forms);

  const table = phraseTable(areWords ? [] : phrases, words.numberOf);
  const counts = yield* countWords(forms, table, chunk);

  const stopPhrases = new Set(phrases.map((phrase) => phrase[2])).intersection(
    new Set(steps.stopwords),
  );
  const { kept, common, minDf, maxDf, ...drops } = prune(
    forms,
    counts,
    stopPhrases,
    hasDefaults,
    options,
  );
  const indices = new Int32Array(words.strings.length).fill(-1);
  for (const [index, word] of kept.entries()) indices[word] = index;
  if (options.codes !== undefined) {
    const isRare = Uint8Array.from(
      words.strings,
      (word, number) => Number(indices[number] < 0 && !stopPhrases.has(word)),
    );
    for (const word of [...common, words.find(STOPWORD)!, words.find(BOILERPLATE)!]) {
      isRare[word] = 0;
    }
    for (const block of blocks) countUnknown(block, isRare);
  }
  const parts = yield* passOverBlocks(keepIndexed, blocks, indices);
  const fingerprints = concatenate(parts.map((part) => part.fingerprints));

  const vocabulary = kept.map(spell);
  const commonWords = [...new Set([...from?.commonWords ?? [], ...common.map(spell)])];
  const known = new Set([...vocabulary, ...options.from?.vocabulary ?? [], ...commonWords]);
  const needed = new Set([...known, ...runs.flat(), ...phrases.flat()]);
  // Without its stem, a form of a dropped word would pass for another language's word.
  forms.list.forEach(({ spelling }, form) => {
    if (steps.otherLanguages?.length && needed.has(spelling)) {
      needed.add(spell(forms.wordOfForm[form]));
    }
  });
  const needsStem = new Set([
    ...[...needed].flatMap((word) => [word, forms.finder.deniedBy(word)]),
    ...steps.stopwords,
    ...from?.stems?.map((stem) => stem[2]) ?? [],
  ]);
  // The overlapping pairs of a repeated sentence would spell it out, though half are never joined.
  const isUsed = ([, , word]: Phrase): boolean =>
    counts.tokens[words.find(word)!] > 0 || stopPhrases.has(word);
  const preprocessing = areWords ? { ...from, ordered: steps.ordered, commonWords } : {
    ...steps,
    chunk,
    names: forms.names,
    stems: forms.finder.stems(needsStem),
    ...boilerplate && { boilerplate },
    phrases: from?.phrases ?? phrases.filter(isUsed),
    commonWords,
    forms: writtenForms(forms, known, from?.forms),
  };
  const corpus = packCorpus(documents, {
    vocabulary,
    columns,
    preprocessing: {
      ...omit(preprocessing, "sentences"),
      textColumns,
      idColumn,
      ...hasSentences && { sentences: true },
    },
    summary: {
      documents: documentCount,
      emptyDocuments: sumOverLengths(documents, (length) => Number(length === 0)),
      copies: countCopies(gatherNumbers(documents.ranks, fingerprints)),
      boilerplate: dropped,
      tokens: kept.reduce((total, word) => total + counts.tokens[word], 0),
      words: vocabulary.length,
      ...drops,
      phrases: countPhrases(vocabulary, phrases),
    },
    settings: {
      lemmas: steps.lemmas,
      phrases: seeksPhrases || phrases.length > 0 && from !== undefined,
      minDf,
      maxDf,
      chunk,
    },
  });
  const unused = unusedLists(rules.ownLists, forms, counts.tokens);
  for (const notice of noticesOf(corpus, unused, options)) options.onNotice?.(notice);
  return corpus;
}

/** The length of passages where long documents hold most of the tokens, and 0 elsewhere. */
function defaultChunk(documents: DocumentBlocks): number {
  const lead = sumOverLengths(documents, (length) => length >= LONG_DOCUMENT ? length : -length);
  return lead > 0 ? DEFAULT_CHUNK : 0;
}

/** Each word's tokens, or 0 for what no phrase may have. */
function countPhraseWords({ counts, words, wordOfForm, finder }: Forms): Float64Array {
  const wordCounts = new Float64Array(words.strings.length);
  for (let form = 0; form < counts.length; form++) wordCounts[wordOfForm[form]] += counts[form];
  words.strings.forEach((word, number) => {
    if (word === STOPWORD || word === BOILERPLATE || finder.deniedBy(word)) wordCounts[number] = 0;
  });
  return wordCounts;
}

function isLargeEnough(wordCounts: Float64Array): boolean {
  return sum(wordCounts) >= PHRASES_FROM.tokens &&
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
  const stopped = new Set(rules.steps.stopwords);
  for (const negation of Object.values(rules.steps.negation ?? {})) {
    for (const [first, second, joined] of phrases.slice()) {
      const whole = stopped.has(joined) ? joined : negated(joined, negation);
      const notFirst = negated(first, negation);
      const notSecond = negated(second, negation);
      if (words.find(notFirst)) phrases.push([notFirst, second, whole]);
      if (words.find(notSecond)) phrases.push([first, notSecond, whole]);
    }
  }
  const plain = (word: string): string => finder.isName(word) ? lemmaOf(word) : word;
  const variants = phrases.filter(([a, b]) => finder.isName(a) || finder.isName(b))
    .map(([a, b, joined]): Phrase => [plain(a), plain(b), joined]).sort();
  // Of two phrases for one pair, the later stands.
  const byPair = new Map([...variants, ...phrases].map((it) => [`${it[0]} ${it[1]}`, it]));
  return [...byPair.keys()].sort().map((pair) => byPair.get(pair)!);
}

/** The number of documents whose words an earlier one has too. */
function countCopies(fingerprints: Float64Array): number {
  // Open addressing is several times quicker than a sort or a Set. No fingerprint is 0.
  const seen = new Float64Array(2 * fingerprints.length);
  let count = 0;
  fingerprints.forEach((value) => {
    let slot = (value >>> 1) % seen.length;
    while (seen[slot] !== 0 && seen[slot] !== value) slot = (slot + 1) % seen.length;
    count += Number(seen[slot] === value);
    seen[slot] = value;
  });
  return count;
}

/** The options whose word lists have no word of the input. */
function unusedLists(lists: OwnLists, { finder, words }: Forms, tokens: Float64Array): string[] {
  const isMet = (entry: string): boolean =>
    finder.metStopwords.has(entry) || tokens[words.find(entry) ?? -1] > 0;
  return Object.entries(lists).filter(([, list]) => list.length > 0 && !list.some(isMet))
    .map(([option]) => option);
}
