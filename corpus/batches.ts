import { ALONE } from "../cluster/ranks.ts";
import { quoteSome } from "../internal/errors.ts";
import { INPUT, type InputOptions } from "./input_options.ts";
import { check } from "../internal/options/option.ts";
import type { Corpus, Lexicon } from "./corpus.ts";
import { checkTokenCount } from "./limits.ts";
import { arrayBlocks, bagBlocks, textBlocks } from "./blocks.ts";
import { readInput } from "./readers/input.ts";
import { planInput } from "./readers/plan.ts";
import { Schema } from "./readers/record.ts";
import { rulesOfModel } from "./rules.ts";
import { countEmpty } from "./storage/block.ts";
import { packCorpus, type RowBlock } from "./storage/packed.ts";
import { Matcher } from "./vocabulary/matcher.ts";

const BATCH = { documents: 4096, tokens: 1 << 20 };

/**
 * Streams new documents as a trained model sees them, in bounded memory. A table's columns default
 * to those of training. The model's own steps take the place of any options on words.
 *
 * @param input Files, folders or `"-"`, as for {@linkcode readCorpus}.
 * @param lexicon A corpus, or a model's vocabulary and preprocessing.
 * @param options The format and the columns.
 * @returns Corpora of a few thousand documents each, in order, all with the same columns. An input
 * without documents gives none.
 */
export function readBatches(
  input: string | readonly string[],
  lexicon: Lexicon,
  options: InputOptions = {},
): AsyncIterable<Corpus> {
  return readMatched(input, lexicon, options, false);
}

/**
 * Reads new documents as a trained model sees them, all into one corpus.
 *
 * @param input Files, folders or `"-"`, as for {@linkcode readCorpus}.
 * @param lexicon A corpus, or a model's vocabulary and preprocessing.
 * @param options The format and the columns.
 * @returns A corpus with the lexicon's vocabulary, whose summary counts the unknown tokens.
 *
 * @example Read a new file with a corpus's words
 * ```ts
 * import assert from "node:assert/strict";
 * import { corpusFromTexts, readCorpusFor } from "@polya/lda";
 *
 * const path = await Deno.makeTempFile();
 * await Deno.writeTextFile(path, "Tides and moons");
 * const corpus = await readCorpusFor(path, await corpusFromTexts(["The tide"]));
 * await Deno.remove(path);
 *
 * assert.deepEqual([corpus.tokenCount, corpus.summary.droppedTokens.unknown], [1, 1]);
 * ```
 */
export async function readCorpusFor(
  input: string | readonly string[],
  lexicon: Lexicon,
  options: InputOptions = {},
): Promise<Corpus> {
  const [corpus] = await Array.fromAsync(readMatched(input, lexicon, options, true));
  if (!corpus) throw new Error("Cannot make a corpus as there are no documents: check the input");
  return corpus;
}

/**
 * Makes a corpus with a trained model's vocabulary from documents that are already split.
 *
 * @param tokenArrays Each document's tokens, spelled as in the vocabulary.
 * @param lexicon A corpus, or a model's vocabulary and preprocessing.
 * @returns A corpus with the lexicon's vocabulary, whose summary counts the unknown tokens.
 *
 * @example Count unknown tokens
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, buildCorpusFor } from "@polya/lda";
 *
 * const corpus = buildCorpusFor([["tide", "zzzz"]], buildCorpus([["tide", "harbor"]]));
 *
 * assert.equal(corpus.summary.droppedTokens.unknown, 1);
 * ```
 */
export function buildCorpusFor(tokenArrays: Iterable<readonly string[]>, lexicon: Lexicon): Corpus {
  const matcher = new Matcher(lexicon, lexicon.preprocessing.language !== null);
  const blocks = arrayBlocks(tokenArrays, matcher.numberOf);
  return matchCorpus(blocks, { lexicon, matcher, columns: [], ordered: true });
}

async function* readMatched(
  input: string | readonly string[],
  lexicon: Lexicon,
  options: InputOptions,
  holdsAll: boolean,
): AsyncGenerator<Corpus> {
  if (input === undefined) {
    throw new TypeError("Cannot read the input as it is undefined: pass a path or a list of paths");
  }
  check(options, INPUT, "read the input");
  options.signal?.throwIfAborted();
  const { language, textColumns, idColumn } = lexicon.preprocessing;
  const plan = await planInput(input, options, language === null ? "tokens" : undefined);
  const isSplit = plan.content !== "text";
  const matcher = new Matcher(lexicon, isSplit && language !== null);
  const schema = new Schema();
  const tableOptions = { ...options, trainedText: textColumns, trainedId: idColumn };
  const records = readInput(plan, schema, tableOptions);
  const blockOptions = { ...options, exchange: ALONE, numbering: matcher.numberOf, holdsAll };
  const { steps } = rulesOfModel(lexicon.preprocessing, plan.content, {});
  const { ordered } = steps;
  const stream = ordered
    ? textBlocks(records, steps, blockOptions)
    : bagBlocks(records, schema, blockOptions);

  let columns: string[] | undefined;
  let blocks: RowBlock[] = [];
  let documents = 0;
  let tokens = 0;
  const take = (): Corpus => {
    // How far the reader has run ahead depends on the workers, so the rows decide the columns.
    const width = blocks.reduce((most, { rows }) => Math.max(most, rows.width), 0);
    columns ??= schema.columns.slice(0, width);
    const corpus = matchCorpus(blocks, { lexicon, matcher, columns, ordered });
    blocks = [];
    documents = tokens = 0;
    return corpus;
  };
  for await (const block of stream) {
    blocks.push(block);
    documents += block.ends.length;
    checkTokenCount(tokens += block.tokens.length);
    if (!holdsAll && (documents >= BATCH.documents || tokens >= BATCH.tokens)) yield take();
  }
  if (blocks.length > 0) yield take();
  const late = columns ? schema.columns.slice(columns.length) : [];
  if (late.length > 0) {
    options.onNotice?.(`Leaving out columns that the first documents lack: ${quoteSome(late, 5)}`);
  }
}

function matchCorpus(
  blocks: readonly RowBlock[],
  context: { lexicon: Lexicon; matcher: Matcher; columns: readonly string[]; ordered: boolean },
): Corpus {
  const { lexicon: { vocabulary, preprocessing }, matcher, columns, ordered } = context;
  const droppedTokens = { stopwords: 0, boilerplate: 0, rare: 0, common: 0, unknown: 0 };
  let documents = 0;
  let emptyDocuments = 0;
  let tokens = 0;
  for (const block of blocks) {
    const { stopwords, boilerplate, unknown } = matcher.finish(block);
    droppedTokens.stopwords += block.stopped + stopwords;
    droppedTokens.boilerplate += boilerplate;
    droppedTokens.unknown += unknown;
    documents += block.ends.length;
    emptyDocuments += countEmpty(block);
    tokens += block.tokens.length;
  }
  const { lemmas, phrases } = preprocessing;
  return packCorpus(blocks, {
    ranks: ALONE,
    vocabulary,
    columns,
    preprocessing: { ...preprocessing, ordered },
    summary: {
      documents,
      emptyDocuments,
      tokens,
      words: vocabulary.length,
      droppedTokens,
      droppedWords: { rare: 0, common: 0 },
      phrases: matcher.phraseCount,
    },
    settings: { lemmas, phrases: phrases.length > 0, minDf: 1, maxDf: 1 },
  });
}
