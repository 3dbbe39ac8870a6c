// A run without excerpts holds no text, in any file.

import type { EffectsOptions } from "../analysis/effects/effects.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import { positionOf } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { Condition } from "../corpus/rows/condition.ts";
import { omit } from "../internal/options/option.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import { TopicModel } from "../model/topic_model.ts";
import { mapDocuments, visitDocuments } from "./documents_csv.ts";
import type { View } from "./options.ts";
import type { RunContents } from "./save.ts";
import { announce, namesAny, TextColumnFinder } from "./text_columns.ts";

/** The columns that a view or a comparison names. */
function namedIn(
  { by, time, cluster, adjust, outcome }: View & Pick<EffectsOptions, "adjust" | "outcome">,
): string[] {
  return [by, time, adjust, outcome, cluster !== "none" && cluster].flat()
    .filter((name) => typeof name === "string");
}

/** A record that quotes no boilerplate, names no unread file, and lists the columns left out. */
export function recordWithoutText(record: RunRecord, leftOut: readonly string[]): RunRecord {
  const { preprocessing } = record;
  const boilerplate = preprocessing.boilerplate?.map((run) => omit(run, "text"));
  const message = "The topics leave out text of some files that could not be read.";
  return {
    ...record,
    warnings: record.warnings.map((one) => one.kind === "unread" ? { ...one, message } : one),
    preprocessing: { ...omit(preprocessing, "unreadFiles"), ...boilerplate && { boilerplate } },
    columnsLeftOut: [...new Set([...record.columnsLeftOut ?? [], ...leftOut])],
  };
}

/** A corpus whose rows hold no text. Every rank calls it, and leaves out the same columns. */
export function corpusWithoutText(
  corpus: Corpus,
  options: View & NoticeOptions & { readonly codes?: string },
): { corpus: Corpus; leftOut: string[] } {
  const { ranks } = corpus;
  const { sentences } = corpus.preprocessing;
  const finder = new TextColumnFinder(corpus.columns, { sentences, codes: options.codes });
  for (let document = 0; document < corpus.documentCount; document++) {
    finder.add(corpus.rowOf(document));
  }
  const filter = finder.finish(namedIn(options), ranks);
  announce(filter, namedIn(options), options.onNotice);
  const rowOf: Corpus["rowOf"] = (document) =>
    filter.apply(corpus.rowOf(document), positionOf(document, ranks));
  return { corpus: { ...corpus, columns: filter.columns, rowOf }, leftOut: filter.leftOut };
}

/** A finished run less its text, and less the groups and effects of the columns that held some. */
export async function runWithoutText(
  run: RunContents,
  options: View & NoticeOptions,
): Promise<RunContents> {
  const { view, effects, documents, model } = run;
  const { sentences } = model.preprocessing;
  const finder = new TextColumnFinder(documents.columns, {
    sentences,
    codes: model.coding?.column,
  });
  await visitDocuments(documents, (document) => finder.add(document));
  // A column that was found to cluster is not one that the user vouched for.
  const compared = effects.map(({ options }) => omit(options, "cluster"));
  const filter = finder.finish([view, ...compared].flatMap(namedIn));
  announce(filter, namedIn(options), options.onNotice);
  const stays = (name: string | false | undefined): boolean =>
    !name || !namesAny([name], filter.leftOut);
  const by = [view.by || []].flat().filter(stays);
  const choosersOf = ({ where = [] }: EffectsOptions): string[] =>
    [where].flat().map((written) => new Condition(written).column);
  return {
    ...run,
    // Models of 0.2.0 quote their boilerplate, and saving one again leaves only hashes.
    modelFile: TopicModel.fromBytes(run.modelFile).toBytes(),
    record: recordWithoutText(run.record, filter.leftOut),
    documents: mapDocuments(
      { ...documents, columns: filter.columns, hasText: false },
      (document, position) => filter.apply({ ...document, text: undefined }, position),
    ),
    excerpts: () => Promise.resolve(undefined),
    view: {
      ...view,
      by: by.length > 0 && by,
      ...!stays(view.time) && { time: false },
      ...!stays(view.cluster) && { cluster: undefined },
    },
    effects: effects.filter(({ options }) =>
      [...namedIn(options), ...choosersOf(options)].every(stays)
    ),
  };
}
