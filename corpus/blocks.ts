// Turns records, or arrays of tokens, into blocks of numbered forms.

import { ALONE } from "../cluster/ranks.ts";
import { parseRange } from "./input_options.ts";
import { describe } from "../internal/options/rules.ts";
import type { Steps } from "./corpus.ts";
import { checkTokenCount } from "./limits.ts";
import type { ReadOptions } from "./options.ts";
import type { InputRecord, Records, Schema } from "./readers/record.ts";
import { FOLLOWS, type Numbering } from "./storage/block.ts";
import type { RowBlock } from "./storage/packed.ts";
import { type PackedRows, packRows } from "./storage/rows.ts";
import { paceOf, tokenizeBatches } from "./tokenize/parallel.ts";

const BLOCK_DOCUMENTS = 4096;
const BLOCK_TOKENS = 1 << 18;

/** What turns records into blocks. */
interface BlockOptions extends ReadOptions {
  readonly steps: Steps;
  readonly schema: Schema;
  readonly numbering: Numbering;
  /** Whether the caller lets go of blocks as it reads on, so that no limit on tokens applies. */
  readonly streams?: boolean;
}

/** Gives this rank's records as blocks, in order. */
export async function* blocksOf(input: Records, options: BlockOptions): AsyncGenerator<RowBlock> {
  let total = 0;
  for await (const block of (options.steps.ordered ? textBlocks : bagBlocks)(input, options)) {
    total += block.tokens.length;
    checkTokenCount(options.streams ? block.tokens.length : total);
    yield block;
  }
}

interface RecordBatch {
  readonly records: readonly InputRecord[];
  readonly rows: PackedRows;
  /** Its characters, or its tokens if it holds bags. */
  readonly length: number;
}

function bagLength(bag: Uint32Array): number {
  let length = 0;
  for (let index = 1; index < bag.length; index += 2) length += bag[index];
  return length;
}

/** Groups this rank's records into batches of about `length` characters, or tokens of bags. */
async function* batchesOf(
  input: Records,
  length: number,
  options: BlockOptions,
): AsyncGenerator<RecordBatch> {
  const { rank, size } = options.ranks ?? ALONE;
  let firstNumber = parseRange(options.range)[0] + rank + 1;
  let records: InputRecord[] = [];
  let document = 0;
  let filled = 0;
  const take = (): RecordBatch => {
    const batch = { records, rows: packRows(records, firstNumber, size), length: filled };
    firstNumber += size * records.length;
    records = [];
    filled = 0;
    return batch;
  };
  for await (const group of input) {
    for (const record of group) {
      if (document++ % size !== rank) continue;
      if (!record.bag) options.onText?.(record.text);
      records.push(record);
      filled += record.bag ? bagLength(record.bag) : record.text.length;
      if (filled >= length || records.length === BLOCK_DOCUMENTS) yield take();
    }
  }
  if (records.length > 0) yield take();
}

/** Tokenizes records, several batches at a time, and gives the blocks in order. */
async function* textBlocks(input: Records, options: BlockOptions): AsyncGenerator<RowBlock> {
  const { steps, numbering } = options;
  const waiting: PackedRows[] = [];
  async function* texts(): AsyncGenerator<string[]> {
    for await (const { records, rows } of batchesOf(input, paceOf(steps).batch, options)) {
      waiting.push(rows);
      yield records.map(({ text }) => text);
    }
  }
  for await (const block of tokenizeBatches(texts(), steps, numbering, options)) {
    yield { ...block, rows: waiting.shift()! };
  }
}

/**
 * Expands bags of words into tokens. A few digits can stand for gigabytes of them, so where all
 * blocks will be held, their total is checked before the first is expanded.
 */
async function* bagBlocks(input: Records, options: BlockOptions): AsyncGenerator<RowBlock> {
  const numbers: number[] = [];
  const expand = ({ records, rows, length }: RecordBatch): RowBlock => {
    const tokens = new Uint32Array(length);
    let end = 0;
    const ends = Uint32Array.from(records, (record) => {
      const bag = record.bag!;
      for (let index = 0; index < bag.length; index += 2) {
        const word = bag[index];
        numbers[word] ??= options.numbering(options.schema.bagWords[word]);
        for (let count = bag[index + 1]; count > 0; count--) tokens[end++] = numbers[word];
      }
      return end;
    });
    return { tokens, ends, rows };
  };
  const held: RecordBatch[] = [];
  let total = 0;
  for await (const batch of batchesOf(input, BLOCK_TOKENS, options)) {
    if (options.streams) yield expand(batch);
    else {
      total += batch.length;
      checkTokenCount(total);
      held.push(batch);
    }
  }
  while (held.length > 0) yield expand(held.shift()!);
}

/** Packs documents that are already arrays of tokens. */
export function arrayBlocks(
  documents: Iterable<readonly string[]>,
  numbering: Numbering,
  ids?: readonly string[],
): RowBlock[] {
  const refuse = (subject: string, value: unknown): TypeError =>
    new TypeError(
      `Cannot build the corpus as ${subject} is ${describe(value)}: ` +
        "pass an array of strings for each document",
    );
  if (typeof documents !== "object" || !documents?.[Symbol.iterator]) {
    throw refuse("the input", documents);
  }
  const blocks: RowBlock[] = [];
  const numbers: number[] = [];
  const ends: number[] = [];
  let count = 0;
  let total = 0;
  const flush = (): void => {
    const first = count - ends.length;
    const rows = packRows(ends.map((_, index) => ({ id: ids?.[first + index] })), first + 1);
    blocks.push({ tokens: new Uint32Array(numbers), ends: new Uint32Array(ends), rows });
    numbers.length = 0;
    ends.length = 0;
  };
  for (const tokens of documents) {
    if (!Array.isArray(tokens)) throw refuse(`document ${count}`, tokens);
    total += tokens.length;
    checkTokenCount(total);
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index];
      if (typeof token !== "string") throw refuse(`token ${index} of document ${count}`, token);
      numbers.push(numbering(token) | (index && FOLLOWS));
    }
    ends.push(numbers.length);
    count++;
    if (numbers.length >= BLOCK_TOKENS || ends.length === BLOCK_DOCUMENTS) flush();
  }
  if (ends.length > 0) flush();
  return blocks;
}
