import { readBatches } from "../corpus/batches.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { quoteSome } from "../internal/errors.ts";
import { countOf, formatCount } from "../internal/format.ts";
import type { InputOptions } from "../corpus/input_options.ts";
import { check } from "../internal/options/option.ts";
import { INFER_CSV } from "./option_table.ts";
import { checkInput, checkVocabulary, mapSlices } from "../model/infer.ts";
import type { Inference } from "../model/shares.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { documentsFormat } from "./documents_csv.ts";
import { codebookOf, type NewCode, newCodesIn } from "./hand_coder.ts";
import {
  inferDocuments,
  type InferredDocument,
  inferRows,
  type Rows,
  type RowsJob,
  rowsOf,
  type RowsTask,
  withCells,
} from "./rows.ts";
import { announce, TextColumnFinder } from "./text_columns.ts";
import { TextSpool } from "./text_spool.ts";

/** Options of {@linkcode infer}. */
export interface InferOptions extends InputOptions {
  /** With false, the rows hold no text, in any column. They then come once all input is read. */
  readonly excerpts?: boolean;
}

/** Options of {@linkcode inferCsv}. */
export type InferCsvOptions = Omit<InferOptions, "onText">;

/** An input row with its topics. */
export type InferredRow = (Inference | NewCode) & {
  /** The row's id. */
  readonly id: string;
  /** The input's other columns, by name. */
  readonly columns: ReadonlyMap<string, string>;
};

/** What was made of a slice of the input, and the names of its columns. */
type Blocks<Made> = AsyncGenerator<[columns: readonly string[], made: Made]>;

/** Reads the input, and has a task of rows.ts do each slice. `textsOf` gives so many more texts. */
async function* blocksOf<Made>(
  model: TopicModel,
  input: string | readonly string[] | Corpus,
  { excerpts: _, ...options }: InferOptions,
  task: RowsTask<Made>,
  job: Partial<RowsJob>,
  textsOf = (_count: number): string[] => [],
): Blocks<Made> {
  const isCorpus = checkInput(input, options, "infer");
  if (isCorpus) checkVocabulary(model, input);
  const slices = mapSlices(
    model,
    isCorpus ? [input] : readBatches(input, model, options),
    task,
    (slice, corpus) => withCells(slice, corpus, textsOf(slice.ends.length)),
    { ...job, codebook: codebookOf(model) },
    options,
  );
  for await (const { corpus, result } of slices) yield [corpus.columns, result.made];
}

/** The last row can show that a column holds text, so the rows wait on disk until then. */
async function* withoutText(
  blocks: Blocks<InferredDocument[]>,
  model: TopicModel,
  { onNotice, signal, sentences = model.preprocessing.sentences }: InputOptions,
): Blocks<InferredDocument[]> {
  const codebook = codebookOf(model);
  using waiting = new TextSpool();
  let finder: TextColumnFinder | undefined;
  const isName = (cell: string): boolean => newCodesIn(cell, codebook!).length === 0;
  const facts = { sentences, codes: codebook?.column, isName };
  for await (const [columns, rows] of blocks) {
    finder ??= new TextColumnFinder(columns, facts);
    for (const row of rows) finder.add(row);
    waiting.add(JSON.stringify(rows));
  }
  if (!finder) return;
  const filter = finder.finish();
  announce(filter, [], onNotice);
  let position = 0;
  for (let block = 0; block < waiting.length; block++) {
    signal?.throwIfAborted();
    const rows: InferredDocument[] = JSON.parse(waiting.get(block));
    yield [filter.columns, rows.map((row) => filter.apply(row, position++))];
  }
}

/**
 * Streams the topics of many documents, using every core. Each gets the numbers that
 * {@linkcode TopicModel.infer} gives it, unless it has a hand code in the model's column of codes.
 *
 * @param model The trained model.
 * @param input Files, folders or `"-"`, which are read as training's input was; or a corpus with the
 * model's vocabulary.
 * @param options The workers and a signal and, for files, their format and columns.
 * @returns A row for every document, in input order.
 *
 * @example Give every row its topic
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, infer, train } from "@polya/lda";
 *
 * const corpus = buildCorpus([["tide", "sail"], [], ["oven", "flour"]], { ids: ["a", "b", "c"] });
 * const { model } = await train(corpus, { topics: 2 });
 * const rows = await Array.fromAsync(infer(model, corpus));
 *
 * assert.deepEqual(rows.map(({ id, status }) => `${id} ${status}`), ["a ok", "b empty", "c ok"]);
 * ```
 */
export async function* infer(
  model: TopicModel,
  input: string | readonly string[] | Corpus,
  options: InferOptions = {},
): AsyncIterable<InferredRow> {
  const { excerpts } = options;
  check({ excerpts }, INFER_CSV, "infer");
  let blocks = blocksOf(model, input, options, inferDocuments, { isExact: true });
  if (excerpts === false) blocks = withoutText(blocks, model, options);
  for await (const [names, rows] of blocks) {
    for (const { values, text: _, ...row } of rows) {
      const columns = new Map(names.map((name, column) => [name, values[column]]));
      yield { ...row, columns };
    }
  }
}

/**
 * Streams the topics of new documents as CSV, in the layout of a run's `documents.csv`.
 *
 * @param model The trained model.
 * @param input Files, folders or `"-"`, which are read as training's input was.
 * @param options The input's format and columns, the workers, and a signal.
 * @returns Pieces of text, which together are the file.
 *
 * @example Tag a file's lines
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, inferCsv, train } from "@polya/lda";
 *
 * const { model } = await train(buildCorpus([["tide", "sail"], ["oven"]]), { topics: 1 });
 * const path = await Deno.makeTempFile();
 * await Deno.writeTextFile(path, "tide\n");
 * const csv = (await Array.fromAsync(inferCsv(model, path))).join("");
 *
 * assert.equal(csv.split("\r\n")[1], "1,ok,1,0,1.000000,,tide");
 * await Deno.remove(path);
 * ```
 */
export async function* inferCsv(
  model: TopicModel,
  input: string | readonly string[],
  options: InferCsvOptions = {},
): AsyncIterable<string> {
  check(options, INFER_CSV, "infer");
  const hasText = options.excerpts !== false;
  const { topics, names, coding } = model;
  const wanted = { topics, names, coding, hasText, lines: true, table: false };
  function withText(): Blocks<Rows> {
    const texts: string[] = [];
    const reading = { ...options, onText: (text: string) => texts.push(text) };
    return blocksOf(model, input, reading, inferRows, { wanted }, (count) => {
      // Bags of words come with no text, which shows before the first slice is inferred.
      wanted.hasText &&= texts.length > 0;
      return texts.splice(0, count);
    });
  }
  async function* withNoText(): Blocks<Rows> {
    const blocks = withoutText(blocksOf(model, input, options, inferDocuments, {}), model, options);
    for await (const [columns, rows] of blocks) yield [columns, rowsOf(rows, wanted)];
  }
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let documents = 0;
  let empty = 0;
  const lacking = new Set<string>();
  for await (const [columns, rows] of hasText ? withText() : withNoText()) {
    const { bytes, leaders, newCodes } = rows;
    if (documents === 0) yield documentsFormat(model, { ...wanted, columns }).header;
    documents += leaders.length;
    empty += leaders.filter((topic) => topic < 0).length - newCodes.length;
    for (const code of newCodes) lacking.add(code);
    yield decoder.decode(bytes);
  }
  if (documents === 0) yield documentsFormat(model, { columns: [], hasText }).header;
  if (lacking.size > 0) {
    const named = lacking.has("") ? "" : `: ${quoteSome([...lacking], 10)}`;
    options.onNotice?.(
      `Some rows have a hand code that the model lacks, and so no topic${named}. ` +
        "Train again to learn those.",
    );
  }
  if (empty > 0) {
    options.onNotice?.(
      `Of ${countOf(documents, "document")}, ${formatCount(empty)} had no word ` +
        "that the model knows.",
    );
  }
}
