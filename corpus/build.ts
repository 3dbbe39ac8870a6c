import { ALONE } from "../cluster/ranks.ts";
import { OptionError } from "../internal/errors.ts";
import { runSteps } from "../internal/event_loop.ts";
import type { Corpus } from "./corpus.ts";
import { type BuildOptions, checkBuildOptions } from "./options.ts";
import { arrayBlocks } from "./blocks.ts";
import { packCorpus } from "./storage/packed.ts";
import { learnVocabulary } from "./vocabulary/learn.ts";
import { Numberer } from "./vocabulary/numberer.ts";

/**
 * Makes a corpus from documents that are already split into tokens. Tokens stay exactly as they
 * are, and none is dropped unless an option says so. It needs no permission.
 *
 * @param tokenArrays Each document's tokens. They are gone through once.
 * @param options Words to drop, and the documents' ids.
 * @returns The corpus, with a document for each array.
 *
 * @example Keep words that two documents share
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus } from "@polya/lda";
 *
 * const corpus = buildCorpus([["tide", "harbor"], ["tide", "moon"]], { minDf: 2 });
 *
 * assert.deepEqual(corpus.vocabulary, ["tide"]);
 * ```
 */
export function buildCorpus(
  tokenArrays: Iterable<readonly string[]>,
  options: BuildOptions = {},
): Corpus {
  checkBuildOptions(options);
  const { ids, stopwords = "none" } = options;
  const steps = {
    language: null,
    ordered: true,
    pos: null,
    userWords: [],
    stopwords: stopwords === "none" ? [] : [...new Set(stopwords)].sort(),
    lemmas: false,
  };
  const forms = new Numberer();
  const blocks = arrayBlocks(tokenArrays, forms.numberOf, ids);
  const { vocabulary, preprocessing, summary, settings } = runSteps(
    learnVocabulary(blocks, forms.strings, { steps, ownLists: {} }, {
      ...options,
      exchange: ALONE,
    }),
  );
  if (ids && ids.length !== summary.documents) {
    throw new OptionError(
      `Cannot build the corpus as "ids" has ${ids.length} entries for ` +
        `${summary.documents} documents: give one id for each`,
    );
  }
  return packCorpus(blocks, {
    ranks: ALONE,
    vocabulary,
    columns: [],
    preprocessing: { ...preprocessing, textColumns: [], idColumn: null },
    summary,
    settings,
  });
}
