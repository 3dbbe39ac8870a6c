// The forms of all ranks' documents, and the words that they stand for.

import { gatherData, sumCounts } from "../../cluster/collectives.ts";
import type { CorpusSummary, Preprocessing, RunHashes } from "../corpus.ts";
import { hasVariants } from "../languages/variants.ts";
import type { Rules } from "../rules.ts";
import { NUMBER, renumber } from "../storage/block.ts";
import type { DocumentBlocks } from "../storage/packed.ts";
import { parseForm, type TaggedForm } from "../tokenize/tags.ts";
import { languagesOf } from "../tokenize/tokenizer.ts";
import { findNames, stemsOfStopwords, STOPWORD, WordFinder } from "./inflections.ts";
import { Numberer } from "./numberer.ts";
import { type Learning, passOverBlocks } from "./passes.ts";
import { maskRuns } from "./rewrite.ts";
import { BOILERPLATE, wordHash } from "./runs.ts";

/** Documents with their forms and words, whose numbers and counts are the same on all ranks. */
export interface Forms extends DocumentBlocks {
  /** Every form by its number. The last stands for boilerplate. */
  readonly list: readonly TaggedForm[];
  /** Each form's tokens. */
  readonly counts: Float64Array;
  readonly words: Numberer;
  readonly wordOfForm: Uint32Array;
  readonly names: readonly string[];
  readonly finder: WordFinder;
}

/** Gives the blocks' forms the numbers that all ranks share, and finds each form's word. */
export function* findForms(
  documents: DocumentBlocks,
  ownForms: readonly string[],
  { steps, ownLists }: Rules,
  from?: Preprocessing,
): Generator<void, Forms> {
  const list = [...yield* shareNumbers(documents, ownForms), BOILERPLATE]
    .map((form) => steps.language === null ? { spelling: form } : parseForm(form));
  const counts = new Float64Array(list.length);
  yield* count(documents, counts);

  const languages = steps.lemmas ? languagesOf(steps) : [];
  const names = from ? from.names ?? [] : languages.includes("en") ? findNames(list, counts) : [];
  // A list in place of the language's holds function words, whose stems other words share.
  const stems = from?.stems ?? stemsOfStopwords(ownLists.extraStopwords ?? [], languages);
  const finder = new WordFinder({ ...steps, names, stems });
  // A word that always has a capital leaves a form without tokens.
  const order = [...list.keys()].filter((form) =>
    counts[form] > 0 || finder.isStopword(list[form])
  );
  if (languages.some((language) => language !== "en") || languagesOf(steps).some(hasVariants)) {
    // A stem is shown as the first of its forms: the most frequent, or else the shortest.
    order.sort((a, b) => {
      const first = list[a].spelling;
      const second = list[b].spelling;
      return counts[b] - counts[a] || first.length - second.length ||
        Number(first > second) - Number(first < second);
    });
  }
  const words = new Numberer();
  const wordOfForm = new Uint32Array(list.length);
  words.numberOf(STOPWORD);
  wordOfForm[list.length - 1] = words.numberOf(BOILERPLATE);
  for (let index = 0; index < order.length; index++) {
    wordOfForm[order[index]] = words.numberOf(finder.wordOf(list[order[index]], true));
    if (index % 1024 === 0) yield;
  }
  return { ...documents, list, counts, words, wordOfForm, names, finder };
}

/** Masks some runs of words in the blocks, counts the forms again, and lists what went. */
export function* maskBoilerplate(
  forms: Forms,
  runs: RunHashes,
): Learning<CorpusSummary["boilerplate"]> {
  const { blocks, ranks, counts, words, wordOfForm } = forms;
  const hashes = wordOfForm.map((word) => wordHash(words.strings[word]));
  const parts = yield* passOverBlocks(maskRuns, blocks, { runs, hashes });
  yield* count(forms, counts.fill(0));

  const own = parts.flatMap(({ found }) => found).map(({ run, documents }) => ({
    text: run.map((form) => words.strings[wordOfForm[form]])
      .filter((word) => word !== STOPWORD).join(" "),
    documents,
  }));
  const byText = Map.groupBy(gatherData(ranks, own).flat(), ({ text }) => text);
  return [...byText].map(([text, parts]) => ({
    text,
    documents: parts.reduce((total, { documents }) => total + documents, 0),
  })).sort((a, b) => b.documents - a.documents || (a.text < b.text ? -1 : 1));
}

/** Each of the known words that was written in other ways too, followed by those. */
export function writtenForms(
  { list, counts, words, wordOfForm }: Forms,
  known: ReadonlySet<string>,
  earlier: Preprocessing["forms"] = [],
): string[][] {
  const byWord = new Map(earlier.map(([word, ...others]) => [word, new Set(others)]));
  list.forEach(({ spelling }, form) => {
    const word = words.strings[wordOfForm[form]];
    if (spelling === word || counts[form] === 0 || !known.has(word)) return;
    byWord.set(word, (byWord.get(word) ?? new Set<string>()).add(spelling));
  });
  return [...byWord.keys()].sort().map((word) => [word, ...[...byWord.get(word)!].sort()]);
}

function* shareNumbers(
  { blocks, ranks }: DocumentBlocks,
  ownForms: readonly string[],
): Generator<void, readonly string[]> {
  if (ranks.size === 1) return ownForms;
  const forms = new Numberer();
  const formsByRank = gatherData(ranks, ownForms).map((list) => list.map(forms.numberOf));
  for (const block of blocks) yield renumber(block, formsByRank[ranks.rank]);
  return forms.strings;
}

function* count({ blocks, ranks }: DocumentBlocks, counts: Float64Array): Generator<void, void> {
  for (const { tokens } of blocks) yield addCounts(tokens, counts);
  sumCounts(ranks, counts);
}

function addCounts(tokens: Uint32Array, counts: Float64Array): void {
  for (let index = 0; index < tokens.length; index++) counts[tokens[index] & NUMBER]++;
}
