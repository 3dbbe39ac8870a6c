import { mayImport } from "../../corpus/tokenize/parallel.ts";
import { TOKENIZER_URL } from "../../corpus/tokenize/tokenizer.ts";
import { checkNames } from "../../internal/options/option.ts";
import type { WorkOptions } from "../../internal/options/work.ts";
import { sharedCounts } from "../../model/slicing.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import { workersFor } from "../../workers/pool.ts";
import { streamTasks } from "../../workers/tasks.ts";
import { type ChosenText, cutText, cutTexts, cuttingFor } from "./cutter.ts";
import {
  checkExcerptCount,
  DEFAULT_EXCERPTS,
  type ExcerptCount,
  keepBest,
  type Typicality,
} from "./ranking.ts";
import { Shortlist, type ShortlistRules } from "./shortlist.ts";
import type { MarkedText } from "./window.ts";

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

/**
 * When every document is kept, each is kept up to so many characters. A corpus of more tokens than
 * `LARGE_CORPUS`, which is some 40 MB of text, would make a slow page, and gets the shorter length.
 */
const WHOLE_LENGTH = 100_000;
const LARGE_CORPUS_LENGTH = 2000;
const LARGE_CORPUS = 3_000_000;

/** A worker takes as long to make its encoder as to cut so many tokens, and may hold a dictionary. */
const WORKER_TOKENS = 40_000;
const MAX_WORKERS = 8;
const BATCH_TEXTS = 8;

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
    return cutHere(choose(this.#shortlist, this.#source), this.#source.model);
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

/** A shortlist's best documents: their texts, and a function that makes excerpts of those when cut. */
function choose({ lists, count }: Shortlist, source: ExcerptSource) {
  const best = lists.flatMap((candidates, topic) =>
    keepBest(candidates, count).map((candidate, rank) => ({ ...candidate, topic, rank }))
  );
  const chosen = [...Map.groupBy(best, ({ document }) => document).values()];
  return {
    tokens: chosen.reduce((sum, [{ tokens }]) => sum + tokens, 0),
    texts: chosen.values().map((uses) => ({
      text: source.textOf(uses[0].document),
      topics: uses.map(({ topic }) => topic),
    })),
    cutting: cuttingFor(source.model, count === "all" ? wholeLength(source.model) : 0),
    assemble(cuts: readonly MarkedText[][]): Excerpt[][] {
      const excerpts = lists.map((): Excerpt[] => []);
      chosen.forEach((uses, text) =>
        uses.forEach(({ document, topic, rank, ...typicality }, use) => {
          excerpts[topic][rank] = { id: source.idOf(document), ...typicality, ...cuts[text][use] };
        })
      );
      return excerpts;
    },
  };
}

function wholeLength({ topicTokens }: TopicModel): number {
  const tokens = topicTokens.reduce((sum, count) => sum + count);
  return tokens > LARGE_CORPUS ? LARGE_CORPUS_LENGTH : WHOLE_LENGTH;
}

function cutHere(
  { texts, cutting, assemble }: ReturnType<typeof choose>,
  model: TopicModel,
): Excerpt[][] {
  return assemble([...texts.map((text) => cutText(text, cutting, model))]);
}

/** Cuts the best documents of a shortlist, on workers if they are long. */
export async function cutExcerpts(
  shortlist: Shortlist,
  source: ExcerptSource,
  options: WorkOptions,
): Promise<Excerpt[][]> {
  const { model } = source;
  const chosen = choose(shortlist, source);
  if (chosen.tokens < WORKER_TOKENS || !mayImport()) {
    await model.prepare();
    return cutHere(chosen, model);
  }
  const common = {
    ...chosen.cutting,
    wordTopic: sharedCounts(model.wordTopic),
    vocabulary: model.vocabulary,
    preprocessing: model.preprocessing,
    tokenizerUrl: TOKENIZER_URL,
    encoderUrl: import.meta.resolve("../../corpus/encoder.ts"),
  };
  const useful = Math.min(Math.floor(chosen.tokens / WORKER_TOKENS), MAX_WORKERS);
  const workers = Math.min(workersFor(options, useful), useful);
  const work = { signal: options.signal, workers, common, milliseconds: Infinity };
  function* batches(): Generator<ChosenText[]> {
    const batch = [];
    for (const text of chosen.texts) if (batch.push(text) === BATCH_TEXTS) yield batch.splice(0);
    yield batch;
  }
  const cuts = streamTasks(cutTexts, batches(), work);
  return chosen.assemble((await Array.fromAsync(cuts)).flat());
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
