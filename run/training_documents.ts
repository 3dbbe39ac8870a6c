// The one pass over the training documents that infers their shares and finds the excerpts. Each
// rank infers its own documents, and rank 0 puts them back into input order.

import { cutExcerpts, mergeExcerpts, rulesOf } from "../analysis/excerpts/finder.ts";
import { Shortlist } from "../analysis/excerpts/shortlist.ts";
import { gatherData } from "../cluster/collectives.ts";
import type { Ranks } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import type { WorkOptions } from "../internal/options/work.ts";
import { mapSlices } from "../model/infer.ts";
import type { Slice } from "../model/slice.ts";
import { outputColumns, type RunDocument } from "./documents_csv.ts";
import { codebookOf } from "./hand_coder.ts";
import {
  inferDocuments,
  inferRows,
  type RowSlice,
  type RowsTask,
  type RowsWanted,
  withCells,
} from "./rows.ts";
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
  options: WorkOptions,
): Pick<RunContents, "documents" | "excerpts"> {
  const { ranks } = corpus;
  const [hasText] = gatherData(ranks, texts.length > 0);
  const count = view.excerpts || undefined;
  const source = {
    model,
    deadTopics: record.deadTopics,
    excerpts: count,
    idOf: (document: number) => corpus.rowOf(document).id,
    textOf: (document: number) => texts.get(document),
  };
  const excerpts = hasText ? rulesOf(source) : undefined;
  const shortlist = excerpts && new Shortlist(excerpts);

  async function* inferOwn<Made>(
    task: RowsTask<Made>,
    wanted?: RowsWanted,
  ): AsyncGenerator<Made> {
    const prepare = (slice: Slice): RowSlice =>
      withCells(slice, corpus, hasText ? texts.range(slice.first, slice.ends.length) : []);
    const job = { wanted, excerpts, codebook: codebookOf(model) };
    const slices = mapSlices(model, [corpus], task, prepare, job, options);
    for await (const { result } of slices) {
      result.candidates?.forEach((list, topic) =>
        list.forEach((candidate) => shortlist!.offer(topic, candidate))
      );
      yield result.made;
    }
  }

  return {
    documents: {
      columns: outputColumns(corpus.columns, !!model.coding),
      hasText,
      read: () => inInputOrder(inferOwn(inferDocuments), ranks, model.topicCount),
      // Several ranks' documents can be finished only once they are in order.
      readRows: ranks.size === 1 ? (wanted) => inferOwn(inferRows, wanted) : undefined,
    },
    async excerpts() {
      if (!shortlist) return undefined;
      return mergeExcerpts(gatherData(ranks, await cutExcerpts(shortlist, source, options)), count);
    },
  };
}

/** Takes one document from each rank in turn. */
async function* inInputOrder(
  blocks: AsyncGenerator<RunDocument[]>,
  ranks: Ranks,
  topicCount: number,
): AsyncGenerator<RunDocument[]> {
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
