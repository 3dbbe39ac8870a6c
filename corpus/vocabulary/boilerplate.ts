// Finds and masks runs of words that many different documents share, such as footers and licences.

import { gatherData, sumCounts } from "../../cluster/collectives.ts";
import { type Exchange, positionOf } from "../../cluster/ranks.ts";
import { mix } from "../../internal/random.ts";
import { type Block, documentsOf, NUMBER } from "../storage/block.ts";

/** Stands for any masked token among words. */
export const BOILERPLATE = "\0boilerplate";

/** Runs of this many tokens count anywhere. The names of treaties and laws are seldom so long. */
const WINDOW = 8;
/** Runs from this length count at a document's start or end. */
const MIN_EDGE_RUN = 4;
/** A name, a date or a ticket number within a run has up to this many tokens. */
const MAX_GAP = 2;
/** The share of different documents that must have a run: of full length, or a shorter one. */
const MIN_SHARE = { window: 0.02, edge: 0.1 };
/** However small that share, this many must have it, or a fifth of a small corpus. */
const MANY_DOCUMENTS = 10;
/** Few footers have more tokens than this. */
const LONG_RUN = 200;
const SAMPLE = { documents: 2000, tokens: 200_000 };
/** The sample has this many tokens from each end of a long document. */
const END_TOKENS = 2000;

/** Runs of words by their first word. */
export type RunTable = (number[][] | undefined)[];

/** Indexes the windows of some runs, so that a part of one is found as well as the whole. */
export function runTable(runs: readonly (readonly number[])[]): RunTable {
  const table: RunTable = [];
  for (const window of new Map(runs.flatMap(windowsOf).map((it) => [it.join(), it])).values()) {
    while (table.length <= window[0]) table.push(undefined);
    (table[window[0]] ??= []).push(window);
  }
  return table;
}

function windowsOf(run: readonly number[]): number[][] {
  const length = Math.max(run.length - WINDOW + 1, 1);
  return Array.from({ length }, (_, start) => run.slice(start, start + WINDOW));
}

/**
 * Replaces each token of a run by `mask`. `wordOf` gives a token's word, if it is a form. Up to
 * `maxGap` other tokens may come between two of the run's, and stay.
 */
export function maskRuns(
  { tokens, ends }: Block,
  table: RunTable,
  mask: number,
  { wordOf, maxGap = MAX_GAP }: { wordOf?: ArrayLike<number>; maxGap?: number } = {},
): void {
  if (table.length === 0) return;
  const wordAt = (index: number): number =>
    wordOf?.[tokens[index] & NUMBER] ?? tokens[index] & NUMBER;
  /** A bit for each token from `start` on that belongs to the run, or 0 if it is not there. */
  const match = (run: readonly number[], start: number, end: number): number => {
    let bits = 1;
    for (let at = start + 1, length = 1, gap = 0; length < run.length; at++) {
      if (at === end) return 0;
      if (wordAt(at) === run[length]) {
        bits |= 1 << at - start;
        length++;
        gap = 0;
      } else if (++gap > maxGap) return 0;
    }
    return bits;
  };
  let index = 0, ahead = 0;
  for (const end of ends) {
    for (; index < end; index++, ahead >>= 1) {
      const word = wordAt(index), runs = word < table.length ? table[word] : undefined;
      if (runs !== undefined) {
        for (const run of runs) ahead |= match(run, index, end);
      }
      if (ahead & 1) tokens[index] = mask;
    }
  }
}

/**
 * Finds boilerplate in a sample of all ranks' documents, as runs of words, the most frequent first.
 * Copies count once, so an answer that many people give is none.
 */
export function findBoilerplate(
  blocks: readonly Block[],
  wordOfForm: ArrayLike<number>,
  exchange: Exchange,
): number[][] {
  const sample = sampleDocuments(blocks, wordOfForm, exchange);
  const least = (share: number): number =>
    Math.max(3, Math.min(sample.length / 5, MANY_DOCUMENTS), share * sample.length);
  const documents = withoutGaps(sample, least(MIN_SHARE.window));
  const table = runTable([
    ...frequentWindows(documents, least(MIN_SHARE.window)),
    ...frequentEdges(documents, least(MIN_SHARE.edge)),
  ]);
  if (table.length === 0) return [];

  const counts = new Map<string, number>();
  let carriers = 0, emptied = 0, halved = 0;
  for (const [document, words] of documents.entries()) {
    const { length } = sample[document], tokens = Uint32Array.from(words);
    maskRuns({ tokens, ends: Uint32Array.of(words.length) }, table, NUMBER, { maxGap: 0 });
    const masked = tokens.filter((token) => token === NUMBER).length;
    if (masked > 0) carriers++;
    if (masked === length) emptied++;
    if (2 * masked > length && masked > LONG_RUN) halved++;
    for (let start = tokens.indexOf(NUMBER), end; start >= 0; start = tokens.indexOf(NUMBER, end)) {
      for (end = start; tokens[end] === NUMBER;) end++;
      const key = words.slice(start, end).join();
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  // Where documents are put together from stock sentences, those are what there is to model.
  if (3 * emptied > carriers) return [];
  // So are a few drafts or editions of one text.
  if (carriers < MANY_DOCUMENTS && 2 * halved > carriers) return [];

  const seen = new Set<string>();
  return [...counts].sort(([, a], [, b]) => b - a).map(([key]) => key.split(",").map(Number))
    .filter((run) => {
      const { size } = seen;
      for (const window of windowsOf(run)) seen.add(window.join());
      return seen.size > size;
    });
}

/** The words of some documents, without copies, and the same however many ranks hold them. */
function sampleDocuments(
  blocks: readonly Block[],
  wordOfForm: ArrayLike<number>,
  exchange: Exchange,
): number[][] {
  const totals = new Float64Array(2);
  for (const { ends } of blocks) {
    totals[0] += ends.length;
    ends.forEach((end, at) => totals[1] += Math.min(end - (ends[at - 1] ?? 0), 2 * END_TOKENS));
  }
  sumCounts(exchange, totals);
  const limit = Math.min(SAMPLE.documents / totals[0], SAMPLE.tokens / totals[1]) * 2 ** 32;
  const own: [position: number, words: number[]][] = [];
  let document = 0;
  for (const tokens of documentsOf(blocks)) {
    const position = positionOf(document++, exchange);
    if (tokens.length < MIN_EDGE_RUN || mix(position + 1) >= limit) continue;
    const words: number[] = [];
    for (let index = 0; index < tokens.length; index++) {
      if (index === END_TOKENS) index = Math.max(index, tokens.length - END_TOKENS);
      words.push(wordOfForm[tokens[index] & NUMBER]);
    }
    own.push([position, words]);
  }
  const all = gatherData(exchange, own).flat().sort(([a], [b]) => a - b);
  return [...new Map(all.map(([, words]) => [words.join(), words])).values()];
}

/** Takes out the words that few documents have, where they stand alone among frequent ones. */
function withoutGaps(documents: readonly number[][], least: number): number[][] {
  const size = documents.reduce((most, words) => Math.max(most, ...words), 0) + 1;
  const counts = new Uint32Array(size), lastDocument = new Int32Array(size).fill(-1);
  documents.forEach((words, document) => {
    for (const word of words) {
      if (lastDocument[word] !== document) counts[word]++;
      lastDocument[word] = document;
    }
  });
  return documents.map((words) => {
    const kept: number[] = [];
    let rare = 0;
    for (const word of words) {
      const isRare = counts[word] < least;
      if (!isRare && rare <= MAX_GAP) kept.length -= rare;
      rare = isRare ? rare + 1 : 0;
      kept.push(word);
    }
    return kept;
  });
}

/** Counts the documents that have each run, and gives the runs that enough have. */
function countRuns(runsByDocument: readonly number[][][], least: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (const runs of runsByDocument) {
    // A few words over and over come together by chance.
    const varied = runs.filter((run) => 4 * new Set(run).size >= 3 * run.length);
    for (const key of new Set(varied.map((run) => run.join()))) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return new Map([...counts].filter(([, count]) => count >= least));
}

function frequentWindows(documents: readonly number[][], least: number): number[][] {
  // Counting hashes first leaves few windows to be counted exactly.
  const buckets = new Uint32Array(1 << 19);
  const hashes = documents.map((words) => {
    const own = new Uint32Array(Math.max(words.length - WINDOW + 1, 0));
    // A word is shifted out of the hash once WINDOW more have come.
    for (let end = 0, hash = 0; end < words.length; end++) {
      hash = hash << 32 / WINDOW ^ mix(words[end]);
      if (end >= WINDOW - 1) buckets[own[end - WINDOW + 1] = mix(hash) % buckets.length]++;
    }
    return own;
  });
  const counts = countRuns(
    documents.map((words, document) => {
      const windows: number[][] = [];
      hashes[document].forEach((hash, start) => {
        if (buckets[hash] >= least) windows.push(words.slice(start, start + WINDOW));
      });
      return windows;
    }),
    least,
  );
  // A word that often happens to stand beside boilerplate is no part of it.
  const overlapsOf = (key: string) => [key.replace(/,\d+$/, ""), key.replace(/^\d+,/, "")];
  const strongest = new Map<string, number>();
  for (const [key, count] of counts) {
    for (const part of overlapsOf(key)) {
      strongest.set(part, Math.max(strongest.get(part) ?? 0, count));
    }
  }
  return [...counts]
    .filter(([key, count]) => overlapsOf(key).every((part) => 3 * count > 2 * strongest.get(part)!))
    .map(([key]) => key.split(",").map(Number));
}

function frequentEdges(documents: readonly number[][], least: number): number[][] {
  const runs: number[][] = [];
  for (const atEnd of [false, true]) {
    const edge = (words: number[], length: number): number[] =>
      atEnd ? words.slice(-length) : words.slice(0, length);
    let shorter = new Map<string, number>();
    for (let length = MIN_EDGE_RUN; length < WINDOW; length++) {
      const edges = documents.map((words) => words.length >= length ? [edge(words, length)] : []);
      const counts = countRuns(edges, least);
      for (const [key, count] of counts) {
        const run = key.split(",").map(Number);
        const before = length === MIN_EDGE_RUN ? 0 : shorter.get(edge(run, length - 1).join());
        if (3 * count > 2 * (before ?? Infinity)) runs.push(run);
        else counts.delete(key);
      }
      if (counts.size === 0) break;
      shorter = counts;
    }
  }
  return runs;
}
