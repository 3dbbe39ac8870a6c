// Tells the caller what preprocessing found, and which option changes it.

import { optionName, quote, quoteSome } from "../internal/errors.ts";
import { countOf } from "../internal/format.ts";
import type { ReadOptions } from "./options.ts";
import type { Corpus } from "./corpus.ts";

/** A notice names this many runs of boilerplate. The summary has them all. */
const LISTED_RUNS = 20;

/** The notices about a corpus that has just been read. */
export function* noticesOf(
  { preprocessing, summary, settings }: Corpus,
  unusedLists: readonly string[],
  options: ReadOptions,
): Generator<string> {
  const { chunk, commonWords = [] } = preprocessing;
  for (const option of unusedLists) {
    yield `No entry of ${optionName(option)} is in the text; ` +
      "put commas or line breaks between words, as two words alone stand for a phrase";
  }
  const { boilerplate: masked = 0 } = summary.droppedTokens;
  if (masked > 0) {
    const runs = (summary.boilerplate ?? [])
      .map(({ text = "", documents }) =>
        `${quote(text, 60)} from ${countOf(documents, "document")}`
      );
    const more = runs.splice(LISTED_RUNS).length;
    if (more > 0) runs.push(`and ${countOf(more, "rarer run")}`);
    yield `Dropped ${countOf(masked, "token")} of boilerplate: ${runs.join(", ")}` +
      (options.from ? "" : `; ${optionName("keepBoilerplate", true)} keeps it`);
  }
  if (summary.copies) {
    yield `Found ${countOf(summary.copies, "duplicate")} of earlier documents; ` +
      "every row is kept, and weighs in the topics";
  }
  if (chunk > 0 && options.chunk === undefined && !options.from) {
    yield `Cutting long documents into passages of up to ${chunk} tokens; ` +
      `${optionName("chunk", "none")} keeps them whole`;
  }
  if (summary.droppedWords.common > 0 && !options.from) {
    const share = `${+(100 * settings.maxDf).toFixed(1)}%`;
    const units = chunk ? "passages" : "documents";
    yield `Dropped as common, for being in over ${share} of the ${units}: ` +
      `${quoteSome(commonWords, 15)}; ${optionName("maxDf", 1)} keeps them`;
  }
}
