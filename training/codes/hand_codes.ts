// The codes that people gave to some of a corpus's rows.

import { gatherData } from "../../cluster/collectives.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { countWords } from "../../corpus/readers/text_column.ts";
import { OptionError, optionName, quote, quoteSome } from "../../internal/errors.ts";
import { countOf, formatCount } from "../../internal/format.ts";
import { findCodesColumn, foldCode, splitCodes } from "../../model/code_cells.ts";
import type { TrainOptions } from "../options.ts";

/** A column of codes that has been read. */
export interface HandCodes {
  /** The column, as the input spells it. */
  readonly column: string;
  /** Each code in its commonest spelling, the commonest code first. All ranks have the same. */
  readonly names: string[];
  /** The places in `names` of the codes of one of this rank's documents, in its cell's order. */
  codesOf(document: number): readonly number[];
}

/** A code, and the number of times that it was given. */
interface Code {
  readonly name: string;
  readonly examples: number;
}

const MAX_CODES = 1000;
/** A value that only one row has reads as prose when it has more words than this. */
const MAX_LABEL_WORDS = 5;
/** Among this many examples or more, nine in ten that never come again are ids or remarks. */
const MIN_JUDGED_EXAMPLES = 20;

/** What R, pandas, databases and spreadsheets write for a missing value. */
const MISSING = /^(NA|NaN|NULL|null|#N\/A)$/;

const countExamples = (codes: readonly Code[]): number =>
  codes.reduce((sum, { examples }) => sum + examples, 0);

/** Makes one code of the spellings that `keyOf` does not tell apart. The commonest comes first. */
function joinSpellings(spellings: readonly Code[], keyOf: (name: string) => string): Code[] {
  return [...Map.groupBy(spellings, ({ name }) => keyOf(name)).values()]
    .map((group) => ({ name: group[0].name, examples: countExamples(group) }))
    .sort((a, b) => b.examples - a.examples || (a.name < b.name ? -1 : 1));
}

/** Why some codes cannot be learned, and what to do, if they cannot. */
function problemOf(
  codes: readonly Code[],
  documents: number,
  topics = Infinity,
): string | undefined {
  if (codes.length === 0) return "it is empty: type a code into some of its rows";
  if (codes.length === 1) {
    return `its only code is ${quote(codes[0].name, 60)}: ` +
      'give some rows another, such as "other", since a blank row counts as not yet coded';
  }
  if (MISSING.test(codes[0].name) && 2 * codes[0].examples > documents) {
    return `most rows have ${quote(codes[0].name)}: leave them blank if they are not yet coded, ` +
      "or else give that code another name";
  }
  const examples = countExamples(codes);
  const lone = codes.filter((code) => code.examples === 1);
  const remedy = "choose a column of short labels that rows share";
  if (2 * lone.filter(({ name }) => countWords(name) > MAX_LABEL_WORDS).length > examples) {
    return `it reads as prose: ${remedy}`;
  }
  if (examples >= MIN_JUDGED_EXAMPLES && lone.length > 0.9 * examples) {
    return `nearly every row has a value of its own, as in prose or ids: ${remedy}`;
  }
  const count = countOf(codes.length, "code");
  if (codes.length > MAX_CODES) {
    return `it has ${count} and the limit is ${formatCount(MAX_CODES)}: ${remedy}`;
  }
  if (topics >= codes.length) return undefined;
  return `it has ${count} and ${
    optionName("topics")
  } is ${topics}: leave that out, or ask for more`;
}

/** What may be slips of the hand, or is too little to learn from. */
function noticesOf(codes: readonly Code[]): (string | false)[] {
  const known = new Set(codes.map(({ name }) => foldCode(name)));
  const lone = codes.filter(({ examples }) => examples === 1).map(({ name }) => name);
  const lists = codes.map(({ name }) => name).filter((name) => {
    const parts = foldCode(name).split(/[,;、]/);
    return parts.length > 1 && parts.every((part) => known.has(part));
  });
  return [
    lone.length > 0 &&
    `Only one example, which is too few to learn a code well, of ${quoteSome(lone, 20)}. ` +
      "Check the spelling, or code more rows.",
    lists.length > 0 &&
    `Taking as one code each: ${quoteSome(lists, 5)}. To give a row several, put | between them.`,
  ];
}

/** In a run's own table, `topic_name` is the model's answer, which is easily taken for the codes. */
function noticeOnRunTable(corpus: Corpus, place: number): string | undefined {
  const { columns, ranks } = corpus;
  const [topicPlace, namePlace] = ["topic", "topic_name"].map((name) => columns.indexOf(name));
  if (topicPlace < 0 || namePlace < 0) return undefined;
  if (place === namePlace) {
    return 'Every "topic_name" counts as a hand code. Unless you have checked them all, kappa ' +
      "will be too high, as it measures agreement with the earlier model.";
  }
  const own = new Set<string>();
  for (let document = 0; document < corpus.documentCount; document++) {
    const { values } = corpus.rowOf(document);
    if (values[topicPlace]) own.add(`${values[topicPlace]} ${values[namePlace]}`);
  }
  const pairs = [...new Set(gatherData(ranks, [...own]).flat())];
  if (new Set(pairs.map((pair) => pair.split(" ")[0])).size === pairs.length) return undefined;
  return `Changes to "topic_name" are not read: type corrections into ${quote(columns[place])}.`;
}

/** Reads a column of codes, and refuses one that cannot be learned. Every rank calls it. */
export function readHandCodes(
  corpus: Corpus,
  column: string,
  { topics, onNotice }: Pick<TrainOptions, "topics" | "onNotice"> = {},
): HandCodes {
  const { columns, preprocessing: { textColumns, idColumn } } = corpus;
  const refusal = (problem: string): Error =>
    new OptionError(`Cannot learn codes from the column ${quote(column)} as ${problem}`);
  const place = findCodesColumn(columns, column);
  if (place < 0) {
    const isTaken = findCodesColumn([...textColumns, idColumn ?? ""], column) >= 0;
    const remedy = columns.length > 0
      ? `give ${optionName("codes")} one of ${quoteSome(columns, 30)}`
      : "use a table that has the codes in a column beside the text";
    throw refusal(`${isTaken ? "it holds the text or the ids" : "there is none"}: ${remedy}`);
  }

  const cells = new Map<number, string[]>();
  for (let document = 0; document < corpus.documentCount; document++) {
    const written = splitCodes(corpus.rowOf(document).values[place]);
    if (written.length > 0) cells.set(document, written);
  }
  const own = [...cells.values()].flat().map((name) => ({ name, examples: 1 }));
  const all = gatherData(corpus.ranks, joinSpellings(own, String)).flat();
  const codes = joinSpellings(joinSpellings(all, String), foldCode);
  const problem = problemOf(codes, corpus.summary.documents, topics);
  if (problem) throw refusal(problem);
  for (const notice of [...noticesOf(codes), noticeOnRunTable(corpus, place)]) {
    if (notice) onNotice?.(notice);
  }

  const numbers = new Map(codes.map(({ name }, code) => [foldCode(name), code]));
  const numberOf = (name: string): number => numbers.get(foldCode(name))!;
  return {
    column: columns[place],
    names: codes.map(({ name }) => name),
    codesOf: (document) => [...new Set(cells.get(document)?.map(numberOf))],
  };
}
