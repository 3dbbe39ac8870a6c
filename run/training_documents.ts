// The one pass over the training documents that writes documents.csv and finds the excerpts. Each
// rank infers its own documents, and rank 0 puts them back into input order.

import { type Excerpt, ExcerptFinder, mergeExcerpts } from "../analysis/excerpts/finder.ts";
import { gatherData } from "../cluster/collectives.ts";
import { positionOf, type Ranks } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import type { WorkOptions } from "../internal/options/work.ts";
import { inferBlocks } from "../model/infer.ts";
import type { TopicModel } from "../model/topic_model.ts";
import {
  outputColumns,
  roundShares,
  type RunDocument,
  type Tally,
  writeDocuments,
} from "./documents_csv.ts";
import type { RunFolder } from "./folder.ts";
import type { View } from "./options.ts";
import { MemoryTable } from "./memory_table.ts";
import type { TextSpool } from "./text_spool.ts";
import { hasBreakdowns } from "./views.ts";

/** What the pass needs. */
export interface TrainingDocuments extends WorkOptions {
  readonly model: TopicModel;
  readonly corpus: Corpus;
  readonly deadTopics: readonly number[];
  /** This rank's texts. There are none for bags of words, or when no text is to be kept. */
  readonly texts: TextSpool;
  readonly view: View;
  readonly ranks: Ranks;
}

/** Writes documents.csv. Only rank 0 has a folder, and gets a tally. */
export async function writeTrainingDocuments(
  folder: RunFolder | undefined,
  source: TrainingDocuments,
): Promise<{ tally?: Tally; table: MemoryTable; excerpts?: Excerpt[][] }> {
  const { model, corpus, deadTopics, texts, view, ranks, workers, signal } = source;
  const [hasText] = gatherData(ranks, texts.length > 0);
  const count = view.excerpts || undefined;
  const finder = hasText
    ? new ExcerptFinder({
      model,
      deadTopics,
      excerpts: count,
      idOf: (document) => corpus.rowOf(document).id,
      textOf: (document) => texts.get(document),
      positionOf: (document) => positionOf(document, ranks),
    })
    : undefined;
  const table = new MemoryTable(model, outputColumns(corpus.columns));

  async function* own(): AsyncGenerator<RunDocument[]> {
    for await (const { first, inferences } of inferBlocks(model, [corpus], { workers, signal })) {
      yield inferences.map(({ tokens, topic, shares }, index) => {
        const document = first + index;
        const { id, values } = corpus.rowOf(document);
        if (shares) roundShares(shares);
        finder?.add(document, { tokens, shares });
        return {
          id,
          tokens,
          topic,
          shares,
          values,
          text: hasText ? texts.get(document) : undefined,
        };
      });
    }
  }

  async function* all(): AsyncGenerator<RunDocument[]> {
    for await (const documents of inInputOrder(own(), ranks, model.topicCount)) {
      if (folder && hasBreakdowns(view)) documents.forEach((document) => table.add(document));
      yield documents;
    }
  }

  const tally = folder &&
    await writeDocuments(folder, model, { columns: corpus.columns, hasText }, all());
  if (!folder) {
    // The other ranks write nothing, but must still send their documents to rank 0.
    for await (const _ of all());
  }
  if (!finder) return { tally, table };
  await model.prepare();
  return { tally, table, excerpts: mergeExcerpts(gatherData(ranks, finder.finish()), count) };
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
  for (let documents; (documents = exchange()).length > 0;) yield documents;
}
