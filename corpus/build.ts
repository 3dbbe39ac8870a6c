import { ALONE } from "../cluster/ranks.ts";
import { OptionError } from "../internal/errors.ts";
import type { Corpus } from "./corpus.ts";
import { check } from "../internal/options/option.ts";
import { BUILD, type BuildOptions } from "./options.ts";
import { arrayBlocks } from "./blocks.ts";
import { learnCorpus } from "./vocabulary/learn.ts";
import { Numberer } from "./vocabulary/numberer.ts";
import { learnNow } from "./vocabulary/passes.ts";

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
  check(options, BUILD, "build the corpus");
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
  const corpus = learnNow(
    learnCorpus({ blocks, ranks: ALONE }, forms.strings, { steps, ownLists: {} }, options),
  );
  if (ids && ids.length !== corpus.documentCount) {
    throw new OptionError(
      `Cannot build the corpus as "ids" has ${ids.length} entries for ` +
        `${corpus.documentCount} documents: give one id for each`,
    );
  }
  return corpus;
}
