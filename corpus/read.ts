import { sumCounts } from "../cluster/collectives.ts";
import { ALONE } from "../cluster/ranks.ts";
import { OptionError, optionName, quote } from "../internal/errors.ts";
import { runStepsAsync } from "../internal/event_loop.ts";
import { parseRange } from "./input_options.ts";
import { settingsOf } from "../internal/options/option.ts";
import { agreeOnInput } from "./agreement.ts";
import { bagBlocks, textBlocks } from "./blocks.ts";
import type { Corpus } from "./corpus.ts";
import { detectLanguages } from "./languages/detect.ts";
import { TextSample } from "./languages/sample.ts";
import { checkTokenCount } from "./limits.ts";
import { noticesOf } from "./notices.ts";
import {
  checkFromTextsOptions,
  checkReadOptions,
  type FromTextsOptions,
  READ,
  type ReadOptions,
} from "./options.ts";
import { readInput } from "./readers/input.ts";
import { type InputFiles, planInput } from "./readers/plan.ts";
import { type InputRecord, type Records, Schema } from "./readers/record.ts";
import { Replay } from "./readers/replay.ts";
import type { TableOptions } from "./readers/table.ts";
import { readTexts, type Texts } from "./readers/texts.ts";
import { chooseRules, type Rules } from "./rules.ts";
import { packCorpus, type RowBlock } from "./storage/packed.ts";
import { lookAhead, totalLength } from "./streams.ts";
import { languagesOf, prepareLanguage } from "./tokenize/tokenizer.ts";
import { learnVocabulary } from "./vocabulary/learn.ts";
import { Numberer } from "./vocabulary/numberer.ts";

/** A first guess at the languages takes this many characters, and at least `perDocument` of each. */
const HEAD = { length: 8_000_000, perDocument: 400 };

/**
 * Reads documents, splits them into words, and prunes the vocabulary. Every document of the input
 * is in the corpus, in order, even when no word of it is left.
 *
 * @param input Files, gzipped or not, folders, or `"-"` for standard input. With none, the Brown
 * corpus is downloaded and read.
 * @param options The format, the columns, and the steps from text to words.
 * @returns The corpus, which is the same for any number of workers.
 *
 * @example Read a table
 * ```ts
 * import assert from "node:assert/strict";
 * import { readCorpus } from "@polya/lda";
 *
 * const path = await Deno.makeTempFile({ suffix: ".csv" });
 * await Deno.writeTextFile(path, "id,stars,body\n007,2,The batteries died\n");
 * const corpus = await readCorpus(path, { text: "body" });
 * await Deno.remove(path);
 *
 * assert.deepEqual(corpus.vocabulary, ["battery", "die"]);
 * assert.deepEqual(corpus.rowOf(0), { id: "007", values: ["2"] });
 * ```
 */
export async function readCorpus(
  input?: string | readonly string[],
  options: ReadOptions = {},
): Promise<Corpus> {
  checkReadOptions(options);
  options.signal?.throwIfAborted();
  const plain = options.from?.preprocessing.language === null ? "tokens" : undefined;
  const plan = await planInput(input, options, plain);
  const corpus = await makeCorpus(plan.content, (...to) => readInput(plan, ...to), options);
  const formats = new Set(plan.files.map(({ format }) => format));
  if (formats.size !== 1) return corpus;
  return { ...corpus, settings: { ...corpus.settings, format: plan.files[0].format } };
}

/**
 * Makes a corpus from texts in memory, by the same steps as {@linkcode readCorpus}. English needs
 * no permission.
 *
 * @param texts Strings, or records that have the text in a field, as an array or any iterable,
 * asynchronous or not. A record's other fields become columns.
 * @param options The fields with the text and the id, and the steps from text to words.
 * @returns The corpus, with a document for each text.
 *
 * @example Strings and records
 * ```ts
 * import assert from "node:assert/strict";
 * import { corpusFromTexts } from "@polya/lda";
 *
 * const corpus = await corpusFromTexts(["The batteries died"]);
 * assert.deepEqual(corpus.vocabulary, ["battery", "die"]);
 *
 * const reviews = await corpusFromTexts([{ id: "a", stars: 2, body: "Slow" }], { text: "body" });
 * assert.deepEqual(reviews.rowOf(0), { id: "a", values: ["2"] });
 * ```
 */
export async function corpusFromTexts(
  texts: Texts,
  options: FromTextsOptions = {},
): Promise<Corpus> {
  checkFromTextsOptions(options);
  options.signal?.throwIfAborted();
  return await makeCorpus("text", (schema, tableOptions) => {
    const read = (): Records => readTexts(texts, schema, tableOptions);
    return Array.isArray(texts) ? read() : tableOptions.pipes?.records(read) ?? read();
  }, options);
}

/** Streams an input's records, from its start at each call. */
type Reader = (schema: Schema, options: TableOptions) => Records;

/** An input's documents as forms, and the rules that made them. */
interface Tokenized {
  readonly blocks: RowBlock[];
  readonly forms: Numberer;
  readonly rules: Rules;
}

/** Tokenizes all records in the languages of `sample`, or else in those of the first ones. */
async function tokenize(
  content: InputFiles["content"],
  records: Records,
  schema: Schema,
  options: ReadOptions,
  sample?: readonly string[],
): Promise<Tokenized> {
  const exchange = options.ranks ?? options.exchange ?? ALONE;
  const forms = new Numberer();
  const blockOptions = { ...options, exchange, numbering: forms.numberOf, holdsAll: true };
  let rules!: Rules;
  const isEnough = totalLength(content === "text" && !sample ? HEAD.length : 1);
  const hasHead = (group: InputRecord[]): boolean =>
    isEnough({ length: group.reduce((total, record) => total + weightOf(record), 0) });
  const stream = lookAhead(records, hasHead, async function* (head, all) {
    if (head.length === 0 && exchange.size === 1) checkRange(options.range);
    rules = await chooseRules(content, sample ?? sampleOf(head.flat()), options);
    await prepareLanguage(rules.steps);
    const { minDf, maxDf, phrases, chunk, keepBoilerplate } = options;
    const shared = [rules, minDf, maxDf, phrases, chunk, keepBoilerplate, schema];
    const agreed = agreeOnInput(all, exchange, shared);
    if (content === "bags") yield* bagBlocks(agreed, schema, blockOptions);
    else yield* textBlocks(agreed, rules.steps, blockOptions);
  });
  const blocks: RowBlock[] = [];
  let tokenCount = 0;
  for await (const block of stream) {
    tokenCount += block.tokens.length;
    checkTokenCount(tokenCount);
    blocks.push(block);
  }
  return { blocks, forms, rules };
}

/**
 * Tokenizes an input in the languages of all its documents. Those of its start are nearly always the
 * same, so it is read a second time only where they prove not to be.
 */
async function tokenizeInput(
  content: InputFiles["content"],
  read: Reader,
  schema: Schema,
  given: ReadOptions,
): Promise<Tokenized> {
  const { from, language, pos, userWords } = given;
  const { textColumns: trainedText, idColumn: trainedId } = from?.preprocessing ?? {};
  if (content !== "text" || from || language !== undefined || pos || userWords) {
    return await tokenize(
      content,
      read(schema, { ...given, trainedText, trainedId }),
      schema,
      given,
    );
  }
  using pipes = new Replay();
  const options = { ...given, pipes };
  const sample = new TextSample();
  let weight = 0;
  async function* sampled(): Records {
    for await (const records of read(schema, options)) {
      for (const record of records) {
        sample.add(record.text);
        weight += weightOf(record);
      }
      yield records;
    }
  }
  const first = await tokenize(content, sampled(), schema, options);
  if (weight <= HEAD.length) return first;
  const texts = sample.texts();
  if (`${await detectLanguages(texts)}` === `${languagesOf(first.rules.steps)}`) return first;

  first.blocks.length = 0;
  options.onNotice?.("Reading the input again, as its languages are not those of its start");
  const records = read(new Schema(), { ...options, onNotice: undefined });
  return await tokenize(content, records, schema, { ...options, onText: undefined }, texts);
}

async function makeCorpus(
  content: InputFiles["content"],
  read: Reader,
  options: ReadOptions,
): Promise<Corpus> {
  const exchange = options.ranks ?? options.exchange ?? ALONE;
  const { from: _from, text: _text, ...given } = settingsOf(options, READ);
  const schema = new Schema();
  const { blocks, forms, rules } = await tokenizeInput(content, read, schema, options);
  const withMarkup = blocks.reduce((total, block) => total + (block.withMarkup ?? 0), 0);
  schema.count("documentsWithMarkup", sumCounts(exchange, Float64Array.of(withMarkup))[0]);
  const steps = learnVocabulary(blocks, forms.strings, rules, { ...options, exchange });
  const learned = await runStepsAsync(steps, options.signal);
  for (const notice of noticesOf(learned, options)) options.onNotice?.(notice);
  const { columns, textColumns, idColumn } = schema;
  const languages = languagesOf(rules.steps);
  return packCorpus(blocks, {
    ranks: exchange,
    vocabulary: learned.vocabulary,
    columns,
    preprocessing: { ...learned.preprocessing, textColumns, idColumn },
    summary: { ...learned.summary, skipped: schema.skipped },
    settings: {
      ...given,
      ...textColumns.length > 0 && { text: textColumns },
      ...idColumn !== null && { id: idColumn },
      ...languages.length > 0 && { language: languages.join() },
      ...learned.settings,
    },
  });
}

function weightOf({ text }: InputRecord): number {
  return Math.max(text.length, HEAD.perDocument);
}

/** Some texts of the head, the same however far the reader has run ahead. */
function sampleOf(records: readonly InputRecord[]): string[] {
  const sample = new TextSample();
  let left = HEAD.length;
  for (const record of records) {
    if (left > 0) sample.add(record.text);
    left -= weightOf(record);
  }
  return sample.texts();
}

/** Explains an input without documents, where the range is the cause. */
function checkRange(range?: string): void {
  if (parseRange(range)[0] === 0) return;
  throw new OptionError(
    `Cannot read the input as ${optionName("range")} ${quote(range!)} starts after its last ` +
      "document: documents are counted from 0",
  );
}
