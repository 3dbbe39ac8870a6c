import { ALONE } from "../cluster/ranks.ts";
import { OptionError, optionName, quote } from "../internal/errors.ts";
import { parseRange } from "./input_options.ts";
import { check, settingsOf } from "../internal/options/option.ts";
import { keepWorkers } from "../workers/spare_workers.ts";
import { agreeOnInput } from "./agreement.ts";
import { blocksOf } from "./blocks.ts";
import type { Corpus } from "./corpus.ts";
import { separateSheets } from "./find_sheets.ts";
import { languagesOfSample } from "./languages/detect.ts";
import { TextSample } from "./languages/sample.ts";
import { FROM_TEXTS, type FromTextsOptions, READ, type ReadOptions } from "./options.ts";
import { readInput } from "./readers/input.ts";
import { planInput } from "./readers/plan.ts";
import { type Records, Schema, type TableOptions } from "./readers/record.ts";
import { Replay } from "./readers/replay.ts";
import { readTexts, type Texts } from "./readers/texts.ts";
import { asInTraining, documentsOf } from "./rows/documents.ts";
import { chooseRules, type Content, type Rules } from "./rules.ts";
import { withSheetCodes } from "./sheets.ts";
import { type DocumentBlocks, sumOverBlocks } from "./storage/packed.ts";
import { lookAhead } from "./streams.ts";
import { languagesOf, prepareLanguage } from "./tokenize/tokenizer.ts";
import { learnCorpus } from "./vocabulary/learn.ts";
import { Numberer } from "./vocabulary/numberer.ts";
import { learnOnWorkers } from "./vocabulary/passes.ts";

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
  check(options, READ, "read the input");
  options.signal?.throwIfAborted();
  const plain = options.from?.preprocessing.language === null ? "tokens" : undefined;
  const { data, sheets } = await separateSheets(input, options, plain);
  const plan = await planInput(data, options, plain);
  const read: Reader = (schema, tableOptions) => {
    const records = documentsOf(readInput(plan, schema, tableOptions), schema, tableOptions);
    return sheets.length > 0 ? withSheetCodes(records, schema, sheets, tableOptions) : records;
  };
  const corpus = await makeCorpus(plan.content, read, options);
  const [format, other] = new Set(plan.files.map(({ format }) => format));
  return format && !other ? { ...corpus, settings: { ...corpus.settings, format } } : corpus;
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
  check(options, FROM_TEXTS, "read the texts");
  options.signal?.throwIfAborted();
  return await makeCorpus("text", (schema, tableOptions) => {
    const read = (): Records => readTexts(texts, schema, tableOptions);
    return Array.isArray(texts) ? read() : tableOptions.pipes?.records(read) ?? read();
  }, options);
}

/** Streams an input's records, from its start at each call. */
type Reader = (schema: Schema, options: TableOptions) => Records;

/**
 * Tokenizes an input in the languages of all its documents. Those of its start are nearly always the
 * same, so it is read a second time only where they prove not to be.
 */
async function tokenizeInput(
  content: Content,
  read: Reader,
  schema: Schema,
  given: ReadOptions,
): Promise<DocumentBlocks & { forms: Numberer; rules: Rules }> {
  const { from, language, pos, userWords } = given;
  const isText = content === "text";
  const detects = isText && !from && language === undefined && !pos && !userWords;
  const ranks = given.ranks ?? given.exchange ?? ALONE;
  using pipes = detects ? new Replay() : undefined;
  const options = asInTraining({ ...given, ranks, pipes }, content, from?.preprocessing);
  const sample = new TextSample();
  let forms!: Numberer;
  let rules!: Rules;

  const hasHead = (): boolean => !isText || sample.head !== undefined;
  const chooseRulesAndTokenize = (records: Records, options: ReadOptions) =>
    Array.fromAsync(lookAhead(records, hasHead, async function* (head, all) {
      if (head.length === 0 && ranks.size === 1) checkRange(options.range);
      forms = new Numberer();
      rules = await chooseRules(content, sample.head ?? sample.texts(), options);
      const { steps } = rules;
      await prepareLanguage(steps);
      const { minDf, maxDf, phrases, chunk, keepBoilerplate } = options;
      const shared = [rules, minDf, maxDf, phrases, chunk, keepBoilerplate, schema];
      const agreed = agreeOnInput(all, ranks, shared);
      yield* blocksOf(agreed, { ...options, steps, schema, numbering: forms.numberOf });
    }));

  const input = read(schema, options);
  let blocks = await chooseRulesAndTokenize(isText ? sample.from(input) : input, options);
  if (detects && sample.head) {
    sample.head = sample.texts();
    if (`${await languagesOfSample(sample.head)}` !== `${languagesOf(rules.steps)}`) {
      blocks.length = 0;
      options.onNotice?.("Reading the input again, as its languages are not those of its start");
      const records = read(new Schema(), { ...options, onNotice: undefined });
      blocks = await chooseRulesAndTokenize(records, { ...options, onText: undefined });
    }
  }
  return { blocks, ranks, forms, rules };
}

async function makeCorpus(
  content: Content,
  read: Reader,
  options: ReadOptions,
): Promise<Corpus> {
  using _ = keepWorkers();
  const schema = new Schema();
  const { forms, rules, ...documents } = await tokenizeInput(content, read, schema, options);
  schema.count("documentsWithMarkup", sumOverBlocks(documents, ({ withMarkup }) => withMarkup));
  const learning = learnCorpus(documents, forms.strings, rules, options, schema);
  const corpus = await learnOnWorkers(learning, options);
  const { from: _from, text: _text, codes: _codes, ...settings } = settingsOf(options, READ);
  const { textColumns, idColumn, skipped, unreadFiles } = schema;
  const { languageWarning } = rules;
  const languages = languagesOf(rules.steps);
  return {
    ...corpus,
    summary: {
      ...corpus.summary,
      skipped,
      ...unreadFiles.length > 0 && { unreadFiles },
      ...languageWarning && { languageWarning },
    },
    settings: {
      ...settings,
      ...textColumns.length > 0 && { text: textColumns },
      ...idColumn !== null && { id: idColumn },
      ...languages.length > 0 && { language: languages.join() },
      ...corpus.settings,
    },
  };
}

/** Explains an input without documents, where the range is the cause. */
function checkRange(range?: string): void {
  if (parseRange(range)[0] === 0) return;
  throw new OptionError(
    `Cannot read the input as ${optionName("range")} ${quote(range!)} starts after its last ` +
      "document: documents are counted from 0",
  );
}
