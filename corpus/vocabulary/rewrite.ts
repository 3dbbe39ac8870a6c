// The passes that turn forms into the indices of a vocabulary, in place.

import type { RunHashes } from "../corpus.ts";
import { type Block, fingerprintOf, keepWords, NUMBER, renumber } from "../storage/block.ts";
import { type Part, withBlocks } from "./passes.ts";
import { joinPhrases, type PhraseTable } from "./phrase_table.ts";
import { extendHash, MAX_GAP, runMasker } from "./runs.ts";

/** Shorter documents are often the same by chance. */
const MIN_COPY_TOKENS = 5;
/** Documents of one length that start with this many of the same tokens are taken for copies. */
const COMPARED_TOKENS = 200;

/** Replaces boilerplate by the last form, and lists each run's forms and number of documents. */
export function maskRuns(
  { blocks }: Part,
  { runs, hashes }: { runs: RunHashes; hashes: Uint32Array },
): { blocks: Block[]; found: { run: number[]; documents: number }[] } {
  const found = new Map<number, { run: number[]; documents: number; lastEnd: number }>();
  /** The forms of the run that is being masked. Places count the tokens of earlier blocks too. */
  let run: number[] = [];
  let offset = 0;
  let lastPlace = 0;
  let lastEnd = 0;
  const record = (): void => {
    if (run.length === 0) return;
    const key = run.reduce((hash, form) => extendHash(hash, hashes[form]), 0) +
      run.length * 2 ** 32;
    const entry = found.get(key) ?? { run, documents: 0, lastEnd: 0 };
    found.set(key, entry);
    entry.documents += Number(entry.lastEnd !== lastEnd);
    entry.lastEnd = lastEnd;
    run = [];
  };
  const mask = runMasker(runs, hashes, hashes.length - 1, (form, index, end) => {
    if (offset + end !== lastEnd || offset + index > lastPlace + MAX_GAP + 1) record();
    run.push(form);
    lastPlace = offset + index;
    lastEnd = offset + end;
  });
  for (const block of blocks) {
    mask(block);
    offset += block.tokens.length;
  }
  record();
  return withBlocks({ blocks, found: [...found.values()] });
}

/** How forms become words. Passages have `chunk` tokens, unless that is 0. */
interface Joining {
  readonly wordOfForm: Uint32Array;
  readonly phrases: PhraseTable;
  readonly wordCount: number;
  readonly chunk: number;
}

/** Turns forms into words and phrases. Counts each one's tokens and passages, and all passages. */
export function joinAndCount(
  { blocks }: Part,
  { wordOfForm, phrases, wordCount, chunk }: Joining,
): { blocks: Block[]; counts: Uint32Array; passages: Uint32Array; passageCount: number } {
  const counts = new Uint32Array(wordCount);
  const passages = counts.slice();
  const lastPassage = counts.slice();
  let passageCount = 0;
  function addPassage(tokens: Uint32Array, start: number, end: number): void {
    const own = ++passageCount;
    for (let index = start; index < end; index++) {
      const word = tokens[index] & NUMBER;
      counts[word]++;
      passages[word] += Number(lastPassage[word] !== own);
      lastPassage[word] = own;
    }
  }
  for (const block of blocks) {
    renumber(block, wordOfForm);
    joinPhrases(block, phrases);
    let start = 0;
    for (const end of block.ends) {
      while (start < end) {
        const stop = chunk ? Math.min(start + chunk, end) : end;
        addPassage(block.tokens, start, stop);
        start = stop;
      }
    }
  }
  return withBlocks({ blocks, counts, passages, passageCount }, counts, passages);
}

/** Leaves the words that have an index, and gives the fingerprints by which copies are told. */
export function keepIndexed(
  { blocks }: Part,
  indices: Int32Array,
): { blocks: Block[]; fingerprints: Float64Array } {
  const found: number[] = [];
  for (const block of blocks) {
    keepWords(block, indices);
    let start = 0;
    for (const end of block.ends) {
      const length = end - start;
      const stop = Math.min(end, start + COMPARED_TOKENS);
      if (length >= MIN_COPY_TOKENS) found.push(fingerprintOf(block.tokens, start, stop) + length);
      start = end;
    }
  }
  const fingerprints = new Float64Array(found);
  return withBlocks({ blocks, fingerprints }, fingerprints);
}
