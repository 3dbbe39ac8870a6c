// Finds runs of words that many different documents share, such as footers and licences.

import { gatherData } from "../../cluster/collectives.ts";
import { positionOf } from "../../cluster/ranks.ts";
import { mix } from "../../internal/random.ts";
import { NUMBER, OPENS } from "../storage/block.ts";
import { sumOverLengths } from "../storage/packed.ts";
import { documentFrequencies, footerTest } from "./footers.ts";
import type { Forms } from "./forms.ts";
import { MAX_GAP, MIN_RUN, WINDOW } from "./runs.ts";

/** The share of different documents that must have a run: a whole window, or less at an edge. */
const MIN_SHARE = { window: 0.02, edge: 0.1 };
/** However small that share, this many must have it, or a fifth of a small corpus. */
const MANY_DOCUMENTS = 10;
/** A footer is a sentence by itself in this share of its uses. The name of a treaty is not. */
const MIN_APART = 2 / 3;
/** Few footers have more tokens than this. */
const LONG_RUN = 200;
const SAMPLE = { documents: 2000, tokens: 200_000 };
/** The sample has this many tokens from each end of a long document. */
const END_TOKENS = 2000;

/** A frequent run, and how the sample uses it. */
interface Candidate {
  readonly words: number[];
  readonly carriers: number[];
  /** The number of those in which it is in a sentence of its own. */
  apart: number;
}

/**
 * Finds boilerplate in a sample of all ranks' documents, as runs of up to {@linkcode WINDOW} words.
 * Copies count once, so an answer that many people give is none.
 */
export function findBoilerplate(forms: Forms): number[][] {
  const sample = sampleDocuments(forms);
  const least = (share: number): number =>
    Math.max(3, Math.min(sample.length / 5, MANY_DOCUMENTS), share * sample.length);
  const whole = sample.map((tokens) => tokens.map((token) => token & NUMBER));
  const places = withoutGaps(whole, least(MIN_SHARE.window));
  const documents = places.map((own, document) => own.map((place) => whole[document][place]));
  const candidates = [
    ...frequentWindows(documents, least(MIN_SHARE.window)),
    ...frequentEdges(documents, least(MIN_SHARE.edge)),
  ].map((words): Candidate => ({ words, carriers: [], apart: 0 }));
  if (candidates.length === 0) return [];

  const byFirstWord = Map.groupBy(candidates, ({ words }) => words[0]);
  const rests = documents.map((words, document) => {
    const tokens = sample[document];
    const repeated = new Set<number>();
    for (const { start, end, members } of stretchesOf(words, byFirstWord)) {
      const own = places[document].slice(start, end);
      const after = own.at(-1)! + 1;
      const isApart = tokens.length - after <= MAX_GAP ||
        (tokens[own[0]] & tokens[after] & OPENS) !== 0;
      for (let place = own[0]; place < after; place++) repeated.add(place);
      for (const candidate of members) {
        if (candidate.carriers.at(-1) === document) continue;
        candidate.carriers.push(document);
        candidate.apart += Number(isApart);
      }
    }
    return whole[document].filter((_, place) => !repeated.has(place));
  });

  const isFooter = footerTest(rests);
  const isDraft = (document: number): boolean =>
    whole[document].length - rests[document].length > Math.max(LONG_RUN, rests[document].length);
  const areDrafts = (carriers: number[]): boolean =>
    carriers.length < MANY_DOCUMENTS && 2 * carriers.filter(isDraft).length > carriers.length;
  const apart = candidates.filter(({ apart, carriers }) => apart >= MIN_APART * carriers.length);
  return [...Map.groupBy(apart, ({ carriers }) => carriers.join()).values()]
    .filter(([{ carriers }]) => !areDrafts(carriers) && isFooter(carriers))
    .flat().map(({ words }) => words);
}

/** The parts of a document that candidates cover without a break, each with its candidates. */
function stretchesOf(
  words: readonly number[],
  byFirstWord: ReadonlyMap<number, Candidate[]>,
): { start: number; end: number; members: Candidate[] }[] {
  const stretches: ReturnType<typeof stretchesOf> = [];
  words.forEach((first, start) => {
    for (const candidate of byFirstWord.get(first) ?? []) {
      if (candidate.words.some((word, index) => word !== words[start + index])) continue;
      if (start > (stretches.at(-1)?.end ?? -1)) stretches.push({ start, end: start, members: [] });
      const stretch = stretches.at(-1)!;
      stretch.end = Math.max(stretch.end, start + candidate.words.length);
      stretch.members.push(candidate);
    }
  });
  return stretches;
}

/** The words of some documents, without copies, and the same however many ranks hold them. */
function sampleDocuments(forms: Forms): number[][] {
  const { blocks, ranks, wordOfForm } = forms;
  const limit = 2 ** 32 * Math.min(
    SAMPLE.documents / sumOverLengths(forms, () => 1),
    SAMPLE.tokens / sumOverLengths(forms, (length) => Math.min(length, 2 * END_TOKENS)),
  );
  const own: [position: number, words: number[]][] = [];
  let document = 0;
  for (const { tokens, ends } of blocks) {
    ends.forEach((end, at) => {
      const start = at && ends[at - 1];
      const position = positionOf(document++, ranks);
      if (end === start || mix(position + 1) >= limit) return;
      const words: number[] = [];
      for (let index = start; index < end; index++) {
        if (index === start + END_TOKENS) index = Math.max(index, end - END_TOKENS);
        words.push(wordOfForm[tokens[index] & NUMBER] | tokens[index] & OPENS);
      }
      own.push([position, words]);
    });
  }
  const all = gatherData(ranks, own).flat().sort(([a], [b]) => a - b);
  return [
    ...new Map(all.map(([, words]) => [words.map((word) => word & NUMBER).join(), words])).values(),
  ];
}

/** The places of each document's words, but for rare ones that stand alone among frequent ones. */
function withoutGaps(documents: readonly number[][], least: number): number[][] {
  const counts = documentFrequencies(documents);
  return documents.map((words) => {
    const kept: number[] = [];
    let rare = 0;
    for (const [place, word] of words.entries()) {
      const isRare = counts[word] < least;
      if (!isRare && rare <= MAX_GAP) kept.length -= rare;
      rare = isRare ? rare + 1 : 0;
      kept.push(place);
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
    let hash = 0;
    for (let end = 0; end < words.length; end++) {
      hash = hash << 32 / WINDOW ^ mix(words[end]);
      if (end >= WINDOW - 1) own[end - WINDOW + 1] = mix(hash) % buckets.length;
    }
    for (const bucket of own) buckets[bucket]++;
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
    for (let length = MIN_RUN; length < WINDOW; length++) {
      const edges = documents.map((words) => words.length >= length ? [edge(words, length)] : []);
      const counts = countRuns(edges, least);
      for (const [key, count] of counts) {
        const run = key.split(",").map(Number);
        const before = length === MIN_RUN ? 0 : shorter.get(edge(run, length - 1).join());
        if (3 * count > 2 * (before ?? Infinity)) runs.push(run);
        else counts.delete(key);
      }
      if (counts.size === 0) break;
      shorter = counts;
    }
  }
  return runs;
}
