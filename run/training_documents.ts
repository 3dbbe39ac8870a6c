// The one pass over the training documents that infers their shares and finds the excerpts. Each
// rank infers its own documents, and rank 0 puts them back into input order.

import { ExcerptFinder, mergeExcerpts } from "../analysis/excerpts/finder.ts";
import { gatherData } from "../cluster/collectives.ts";
import { positionOf, type Ranks } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import type { WorkOptions } from "../internal/options/work.ts";
import { inferBlocks } from "../model/infer.ts";
import { outputColumns, roundShares, type RunDocument } from "./documents_csv.ts";
import type { RunContents } from "./save.ts";
import type { TextSpool } from "./text_spool.ts";

/**
 * A new run's documents, and the excerpts that reading them finds. Every rank must go through both.
 * `texts` has this rank's: none for bags of words, or when no text is to be kept.
 */
export function trainingDocuments(
  { model, record, view }: Pick<RunContents, "model" | "record" | "view">,
  corpus: Corpus,
  texts: TextSpool,
  { workers, signal }: WorkOptions,
): Pick<RunContents, "documents" | "excerpts"> {
  const { ranks } = corpus;
  const [hasText] = gatherData(ranks, texts.length > 0);
  const count = view.excerpts || undefined;
  const finder = hasText
    ? new ExcerptFinder({
      model,
      deadTopics: record.deadTopics,
      excerpts: count,
      idOf: (document) => corpus.rowOf(document).id,
      textOf: (document) => texts.get(document),
      positionOf: (document) => positionOf(document, ranks),
    })
    : undefined;

  async function* inferOwnDocuments(): AsyncGenerator<RunDocument[]> {
    for await (const { first, inferences } of inferBlocks(model, [corpus], { workers, signal })) {
      yield inferences.map(({ tokens, topic, shares }, index) => {
        const document = first + index;
        const { id, values } = corpus.rowOf(document);
        if (shares) roundShares(shares);
        finder?.add(document, { tokens, shares });
        return { id, tokens, topic, shares, values, text: finder && texts.get(document) };
      });
    }
  }

  return {
    documents: {
      columns: outputColumns(corpus.columns),
      hasText,
      read: () => inInputOrder(inferOwnDocuments(), ranks, model.topicCount),
    },
    async excerpts() {
      if (!finder) return undefined;
      await model.prepare();
      return mergeExcerpts(gatherData(ranks, finder.finish()), count);
    },
  };
}

/** Takes one document from each rank in turn. */
async function* inInputOrder(
  blocks: AsyncGenerator<RunDocument[]>,
  ranks: Ranks,
  topicCount: number,
): AsyncGenerator<RunDocument[]> {
  if (ranks.size === 1) return yield* blocks;
  const perExchange = Math.ceil(2 ** 13 / (topicCount + 16));
  let waiting: RunDocument[] = [];
  const exchange = (): RunDocument[] => {
    const all = gatherData(ranks, waiting.splice(0, perExchange));
    return all[0].flatMap((_, index) => all.flatMap((documents) => documents[index] ?? []));
  };
  for await (const documents of blocks) {
    waiting = waiting.concat(documents);
    while (waiting.length >= perExchange) yield exchange();
  }
  // Rank 0 has the most documents, so its last exchange is everyone's.
  for (let rest = exchange(); rest.length > 0; rest = exchange()) yield rest;
}
