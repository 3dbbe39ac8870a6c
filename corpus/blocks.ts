import { type Exchange, holderOf } from "../cluster/ranks.ts";
import { unlessAborted } from "../internal/event_loop.ts";
import { type InputOptions, parseRange } from "./input_options.ts";
import { describe } from "../internal/options/rules.ts";
import { checkTokenCount } from "./limits.ts";
import type { InputRecord, Records, Schema } from "./readers/record.ts";
import type { Block } from "./storage/block.ts";
import type { RowBlock } from "./storage/packed.ts";
import { PackedRows } from "./storage/rows.ts";
import { TokenizerPool } from "./tokenize/pool.ts";
import { type Numbering, translator } from "./tokenize/translator.ts";
import { Tokenizer, type TokenizerSettings } from "./tokenize/tokenizer.ts";

const BLOCK_DOCUMENTS = 4096;
const BLOCK_TOKENS = 1 << 18;

/** What turns records into blocks. */
export interface BlockOptions extends InputOptions {
  readonly exchange: Exchange;
  readonly numbering: Numbering;
}

interface RecordBatch {
  readonly records: readonly InputRecord[];
  readonly rows: PackedRows;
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
  const { rank, size } = options.exchange;
  let firstNumber = parseRange(options.range)[0] + rank + 1;
  let records: InputRecord[] = [];
  let document = 0;
  let filled = 0;
  const take = (): RecordBatch => {
    const batch = { records, rows: new PackedRows(records, firstNumber, size) };
    firstNumber += size * records.length;
    records = [];
    filled = 0;
    return batch;
  };
  for await (const group of input) {
    for (const record of group) {
      if (holderOf(document++, options.exchange) !== rank) continue;
      if (!record.bag) options.onText?.(record.text);
      records.push(record);
      filled += record.bag ? bagLength(record.bag) : record.text.length;
      if (filled >= length || records.length === BLOCK_DOCUMENTS) yield take();
    }
  }
  if (records.length > 0) yield take();
}

/** Tokenizes records, several batches at a time, and gives the blocks in order. */
export async function* textBlocks(
  input: Records,
  settings: TokenizerSettings,
  options: BlockOptions,
): AsyncGenerator<RowBlock> {
  using pool = new TokenizerPool(settings, options.numbering, options.workers);
  const pending: Promise<RowBlock>[] = [];
  for await (const { records, rows } of batchesOf(input, pool.batchLength, options)) {
    const block = pool.tokenize(records.map(({ text }) => text))
      .then((tokenized) => ({ ...tokenized, rows }));
    // A failure is thrown when its block's turn comes.
    block.catch(() => {});
    pending.push(block);
    if (pending.length >= pool.depth) yield await unlessAborted(pending.shift()!, options.signal);
  }
  for (const block of pending) yield await unlessAborted(block, options.signal);
}

/**
 * Expands bags of words into tokens. A few digits can stand for gigabytes of them, so where all
 * blocks will be held, their total is checked before the first is expanded.
 */
export async function* bagBlocks(
  input: Records,
  schema: Schema,
  options: BlockOptions & { readonly holdsAll: boolean },
): AsyncGenerator<RowBlock> {
  const numbers: number[] = [];
  const expand = ({ records, rows }: RecordBatch): RowBlock => {
    let length = 0;
    const ends = Uint32Array.from(records, ({ bag }) => length += bagLength(bag!));
    const block: Block = { tokens: new Uint32Array(length), ends };
    let end = 0;
    for (const record of records) {
      const bag = record.bag!;
      for (let index = 0; index < bag.length; index += 2) {
        const number = numbers[bag[index]] ??= options.numbering(schema.bagWords[bag[index]]);
        for (let count = bag[index + 1]; count > 0; count--) block.tokens[end++] = number;
      }
    }
    return { ...block, rows, stopped: 0 };
  };
  const held: RecordBatch[] = [];
  let total = 0;
  for await (const batch of batchesOf(input, BLOCK_TOKENS, options)) {
    if (!options.holdsAll) yield expand(batch);
    else {
      for (const { bag } of batch.records) total += bagLength(bag!);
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
  const tokenizer = new Tokenizer({
    language: null,
    pos: null,
    userWords: [],
    stopwords: [],
    lemmas: false,
  });
  const translate = translator(numbering);
  const blocks: RowBlock[] = [];
  let group: string[][] = [];
  let count = 0;
  let total = 0;
  let filled = 0;
  const flush = (): void => {
    const first = count - group.length;
    const rows = new PackedRows(group.map((_, index) => ({ id: ids?.[first + index] })), first + 1);
    blocks.push({ ...translate(tokenizer.tokenize(group)), rows });
    group = [];
    filled = 0;
  };
  for (const tokens of documents) {
    if (!Array.isArray(tokens)) throw refuse(`document ${count}`, tokens);
    checkTokenCount(total += tokens.length);
    const wrong = tokens.findIndex((token) => typeof token !== "string");
    if (wrong >= 0) throw refuse(`token ${wrong} of document ${count}`, tokens[wrong]);
    // A generator may fill one array again and again.
    group.push(tokens.slice());
    count++;
    filled += tokens.length;
    if (filled >= BLOCK_TOKENS || group.length === BLOCK_DOCUMENTS) flush();
  }
  if (group.length > 0) flush();
  return blocks;
}
