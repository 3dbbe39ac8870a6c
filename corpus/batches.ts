// Reads new documents as a trained model sees them.

import { ALONE } from "../cluster/ranks.ts";
import { quoteSome } from "../internal/errors.ts";
import { INPUT, type InputOptions } from "./input_options.ts";
import { check } from "../internal/options/option.ts";
import type { Corpus, Lexicon } from "./corpus.ts";
import { arrayBlocks, blocksOf } from "./blocks.ts";
import { doubtLanguages } from "./languages/doubt.ts";
import { TextSample } from "./languages/sample.ts";
import { readInput } from "./readers/input.ts";
import { planInput } from "./readers/plan.ts";
import { Schema } from "./readers/record.ts";
import { asInTraining, documentsOf } from "./rows/documents.ts";
import { stepsOfModel } from "./rules.ts";
import {
  countPhrases,
  packCorpus,
  type RowBlock,
  sumOverBlocks,
  sumOverLengths,
} from "./storage/packed.ts";
import { createMatcher, type Matcher } from "./vocabulary/matcher.ts";
import { noDocuments } from "./vocabulary/prune.ts";

const BATCH = { documents: 4096, tokens: 1 << 20 };

/**
 * Streams new documents as a trained model sees them, in bounded memory. A table's columns default
 * to those of training. The model's own steps take the place of any options on words.
 *
 * @param input Files, folders or `"-"`, as for {@linkcode readCorpus}.
 * @param lexicon A corpus, or a model's vocabulary and preprocessing.
 * @param options The format and the columns.
 * @param streams Set to false, it gives all documents as one corpus.
 * @returns Corpora of a few thousand documents each, in order, all with the same columns. An input
 * without documents gives none.
 */
export async function* readBatches(
  input: string | readonly string[],
  lexicon: Lexicon,
  options: InputOptions = {},
  streams = true,
): AsyncGenerator<Corpus> {
  if (input === undefined) {
    throw new TypeError("Cannot read the input as it is undefined: pass a path or a list of paths");
  }
  check(options, INPUT, "read the input");
  options.signal?.throwIfAborted();
  const { preprocessing } = lexicon;
  const plan = await planInput(
    input,
    options,
    preprocessing.language === null ? "tokens" : undefined,
  );
  const matcher = createMatcher(lexicon, plan.content !== "text");
  const schema = new Schema();
  const tableOptions = asInTraining(options, plan.content, preprocessing);
  const sample = new TextSample();
  const records = sample.from(
    documentsOf(readInput(plan, schema, tableOptions), schema, tableOptions),
  );
  const steps = stepsOfModel(preprocessing, plan.content);
  const match = corpusMatcher(lexicon, matcher, steps.ordered);

  let columns: string[] | undefined;
  const blocks: RowBlock[] = [];
  const take = (): Corpus => {
    // How far the reader has run ahead depends on the workers, so the rows decide the columns.
    const width = blocks.reduce((most, { rows }) => Math.max(most, rows.width), 0);
    columns ??= schema.columns.slice(0, width);
    return match(blocks.splice(0), columns);
  };
  const reaches = (part: "ends" | "tokens", size: number): boolean =>
    blocks.reduce((total, block) => total + block[part].length, 0) >= size;
  const numbering = matcher.numberOf;
  for await (const block of blocksOf(records, { ...options, steps, schema, numbering, streams })) {
    blocks.push(block);
    if (streams && (reaches("ends", BATCH.documents) || reaches("tokens", BATCH.tokens))) {
      yield take();
    }
  }
  const languageWarning = await doubtLanguages(sample.texts(), steps, {
    ...options,
    from: lexicon,
  });
  if (blocks.length > 0) {
    const last = take();
    yield languageWarning ? { ...last, summary: { ...last.summary, languageWarning } } : last;
  }
  const late = columns ? schema.columns.slice(columns.length) : [];
  if (late.length > 0) {
    options.onNotice?.(`Leaving out columns that the first documents lack: ${quoteSome(late, 5)}`);
  }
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
  const [corpus] = await Array.fromAsync(readBatches(input, lexicon, options, false));
  if (!corpus) throw noDocuments();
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
  const matcher = createMatcher(lexicon, true);
  // A form's word may take a search for its lemma.
  const numbers = new Map<string, number>();
  const blocks = arrayBlocks(tokenArrays, (form) => {
    if (!numbers.has(form)) numbers.set(form, matcher.numberOf(form));
    return numbers.get(form)!;
  });
  return corpusMatcher(lexicon, matcher, true)(blocks, []);
}

/** Gives a function that makes a corpus of blocks in the matcher's numbers. */
function corpusMatcher(
  { vocabulary, preprocessing }: Lexicon,
  matcher: Matcher,
  ordered: boolean,
): (blocks: readonly RowBlock[], columns: readonly string[]) => Corpus {
  const { lemmas, phrases } = preprocessing;
  const phraseCount = countPhrases(vocabulary, phrases);
  return (blocks, columns) => {
    const documents = { blocks, ranks: ALONE };
    const stopwords = sumOverBlocks(documents, ({ stopped }) => stopped);
    const droppedTokens = { stopwords, boilerplate: 0, rare: 0, common: 0, unknown: 0 };
    for (const block of blocks) matcher.finish(block, droppedTokens);
    return packCorpus(documents, {
      vocabulary,
      columns,
      preprocessing: { ...preprocessing, ordered },
      summary: {
        documents: sumOverLengths(documents, () => 1),
        emptyDocuments: sumOverLengths(documents, (length) => Number(length === 0)),
        tokens: sumOverLengths(documents, (length) => length),
        words: vocabulary.length,
        droppedTokens,
        droppedWords: { rare: 0, common: 0 },
        phrases: phraseCount,
      },
      settings: { lemmas, phrases: phrases.length > 0, minDf: 1, maxDf: 1 },
    });
  };
}
