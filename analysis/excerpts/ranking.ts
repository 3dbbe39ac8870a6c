// Which documents stand for a topic, and in what order.

import { OptionError, optionName } from "../../internal/errors.ts";
import { formatCount } from "../../internal/format.ts";

/** How many documents to keep for each topic. `"all"` keeps every one, under its leading topic. */
export type ExcerptCount = number | "all";

/** How typical of a topic a document is. */
export interface Typicality {
  /** The document's place in the whole input, from 0. The earlier one wins a tie. */
  readonly position: number;
  /** The topic's share of the document. */
  readonly share: number;
  /** The document's number of tokens. */
  readonly tokens: number;
  /** The share less an allowance for chance, which is larger in a shorter document. */
  readonly score: number;
  /** A hash of the whole text, by which its copies are known. */
  readonly fingerprint: number;
}

export const DEFAULT_EXCERPTS = 5;

/** A document that scores under this fraction of its topic's best is not typical of the topic. */
export const MIN_FRACTION_OF_BEST = 0.25;

/** A page with more documents than this is too large for a browser. */
const MAX_DOCUMENTS = 100_000;

/** Refuses a number of excerpts that is no count, or would put too many documents in a page. */
export function checkExcerptCount(count: ExcerptCount, documentCount = 0): void {
  const start = `Cannot keep excerpts as ${optionName("excerpts")} is ${JSON.stringify(count)}`;
  if (count !== "all" && !(Number.isInteger(count) && count >= 0)) {
    throw new OptionError(`${start}: use a whole number, or "all"`);
  }
  if (count === "all" && documentCount > MAX_DOCUMENTS) {
    throw new OptionError(
      `${start} and a page holds at most ${formatCount(MAX_DOCUMENTS)} documents: ` +
        "give a number for each topic, such as 100",
    );
  }
}

/** Sorts a topic's documents, the most typical first, and keeps so many different texts. */
export function keepBest<T extends Typicality>(documents: readonly T[], count: ExcerptCount): T[] {
  const sorted = documents.toSorted((a, b) => b.score - a.score || a.position - b.position);
  if (count === "all") return sorted;
  const seen = new Set<number>();
  return sorted.filter(({ tokens, score, fingerprint }) =>
    tokens > 0 && score >= sorted[0].score * MIN_FRACTION_OF_BEST && !seen.has(fingerprint) &&
    seen.add(fingerprint)
  ).slice(0, count);
}

/** The lower end of Wilson's interval, two standard errors wide: 2 of 2 scores below 50 of 100. */
export function scoreOf(share: number, tokens: number): number {
  const spread = Math.sqrt(tokens * share * Math.max(0, 1 - share) + 1);
  return (tokens * share + 2 - 2 * spread) / (tokens + 4);
}
