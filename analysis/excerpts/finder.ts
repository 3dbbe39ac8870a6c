import { checkNames } from "../../internal/options/option.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import {
  checkExcerptCount,
  DEFAULT_EXCERPTS,
  type ExcerptCount,
  keepBest,
  type Typicality,
} from "./ranking.ts";
import { Shortlist, type ShortlistRules } from "./shortlist.ts";
import { createMarker } from "./topic_words.ts";
import { cutExcerpt, type MarkedText } from "./window.ts";

/** A model and the documents that it has shares for, each numbered from 0. */
export interface ExcerptSource {
  /** The model that gave the shares. */
  readonly model: TopicModel;
  /** Topics that get no documents. One that holds less than a token never does. */
  readonly deadTopics?: readonly number[];
  /** How many documents to keep for each topic, or `"all"`. The default is 5. */
  readonly excerpts?: ExcerptCount;
  /** A document's id. */
  idOf(document: number): string;
  /** A document's raw text. It is asked for only when the document is among the best so far. */
  textOf(document: number): string;
  /** A document's place in the whole input, where this source holds only a part of it. */
  positionOf?(document: number): number;
}

/** The part of a document that is richest in a topic's words. */
export interface Excerpt extends Typicality, MarkedText {
  /** The document's id. */
  readonly id: string;
}

const SOURCE_KEYS = ["model", "deadTopics", "excerpts", "idOf", "textOf", "positionOf"];

/** When every document is kept, one of up to this many characters is kept whole. */
const WHOLE_LENGTH = 2000;

/**
 * Finds each topic's most typical documents in one pass, and cuts each to the part that shows the
 * topic best. Empty documents, copies of a chosen text, and documents that score under a quarter of
 * the topic's best are left out, unless all documents are asked for.
 *
 * @example Find a topic's most typical text
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, ExcerptFinder, train } from "@polya/lda";
 *
 * const { model } = await train(buildCorpus([["tide", "sail"]]), { topics: 1 });
 * const texts = ["a sail", "a sail on the tide"];
 * const finder = new ExcerptFinder({ model, excerpts: 1, idOf: String, textOf: (at) => texts[at] });
 * texts.forEach((text, document) => finder.add(document, model.infer(text)));
 *
 * assert.deepEqual(finder.finish()[0].map(({ text }) => text), ["a sail on the tide"]);
 * ```
 */
export class ExcerptFinder {
  readonly #source: ExcerptSource;
  readonly #shortlist: Shortlist;

  /**
   * Starts with no documents.
   *
   * @param source The model and its documents. Await `model.prepare()` before `finish`.
   */
  constructor(source: ExcerptSource) {
    checkNames(source, SOURCE_KEYS, "find excerpts");
    this.#source = source;
    this.#shortlist = new Shortlist(rulesOf(source));
  }

  /**
   * Considers a document.
   *
   * @param document Its number in the source.
   * @param inference Its number of tokens, and its shares or null if it is empty.
   */
  add(document: number, inference: { tokens: number; shares: ArrayLike<number> | null }): void {
    const source = this.#source;
    const position = source.positionOf?.(document) ?? document;
    this.#shortlist.add(document, position, inference, () => source.textOf(document));
  }

  /**
   * Cuts the chosen documents, and marks their topics' words.
   *
   * @returns Each topic's excerpts, the most typical first, as plain data. With `"all"`, one more
   * list follows, of the empty documents.
   */
  finish(): Excerpt[][] {
    return cutExcerpts(this.#shortlist, this.#source);
  }
}

/** What decides a source's shortlist. */
export function rulesOf(
  { model, deadTopics, excerpts: count = DEFAULT_EXCERPTS }: ExcerptSource,
): ShortlistRules {
  checkExcerptCount(count);
  const floors = model.topicTokens
    .map((tokens, topic) => tokens < 1 || deadTopics?.includes(topic) ? Infinity : 0);
  return { count, floors };
}

/** Cuts the best documents of a shortlist, and marks their topics' words. */
export function cutExcerpts({ lists, count }: Shortlist, source: ExcerptSource): Excerpt[][] {
  const mark = createMarker(source.model);
  const wholeUpTo = count === "all" ? WHOLE_LENGTH : 0;
  const excerpts = lists.map((): Excerpt[] => []);
  const chosen = lists.flatMap((candidates, topic) =>
    keepBest(candidates, count).map((candidate, rank) => ({ ...candidate, topic, rank }))
  );
  // Tokenizing is the slow step, so a document that serves several topics is read once.
  for (const [document, uses] of Map.groupBy(chosen, ({ document }) => document)) {
    const id = source.idOf(document);
    const text = source.textOf(document);
    const spans = source.model.spans(text);
    for (const { document: _document, topic, rank, ...typicality } of uses) {
      const marked = cutExcerpt(text, mark(spans, topic), wholeUpTo);
      excerpts[topic][rank] = { id, ...typicality, ...marked };
    }
  }
  return excerpts;
}

/**
 * Joins the excerpts of several parts of one input.
 *
 * @param lists What an {@linkcode ExcerptFinder} gave for each part, with `positionOf` set.
 * @param count How many to keep for each topic.
 * @returns What it would have given for the whole input.
 */
export function mergeExcerpts(
  lists: readonly (readonly (readonly Excerpt[])[])[],
  count: ExcerptCount = DEFAULT_EXCERPTS,
): Excerpt[][] {
  return (lists[0] ?? []).map((_, topic) => keepBest(lists.flatMap((list) => list[topic]), count));
}
