// A run without excerpts holds no text, in any file.

import { join } from "node:path";
import type { Effects } from "../analysis/effects/effects.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import { positionOf, type Ranks } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { checksumOf } from "../internal/checksum.ts";
import { omit } from "../internal/options/option.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import { TopicModel } from "../model/topic_model.ts";
import type { RunDocument } from "./documents_csv.ts";
import { FILES, jsonFile, readFile, readJson, tableNames } from "./files.ts";
import type { RunFolder } from "./folder.ts";
import type { View } from "./options.ts";
import type { SavedDocuments } from "./saved_documents.ts";
import { announce, isNameOf, TextColumnFinder } from "./text_columns.ts";

/** The parts of a finished run that can hold text, apart from its model and excerpts. */
export interface RunParts {
  readonly record: RunRecord;
  readonly saved: SavedDocuments;
  readonly view: View;
  readonly effects: readonly Effects[];
}

function namedIn({ by, time, cluster }: View): string[] {
  return [by, time, cluster !== "none" && cluster].flat().filter((name) =>
    typeof name === "string"
  );
}

/** A record that counts boilerplate without quoting it, and lists the columns that were left out. */
export function recordWithoutText(record: RunRecord, leftOut: readonly string[]): RunRecord {
  const boilerplate = record.preprocessing.boilerplate?.map((run) => omit(run, "text"));
  return {
    ...record,
    preprocessing: { ...record.preprocessing, ...boilerplate && { boilerplate } },
    columnsLeftOut: [...new Set([...record.columnsLeftOut ?? [], ...leftOut])],
  };
}

/** A corpus whose rows hold no text. Every rank calls it, and leaves out the same columns. */
export function corpusWithoutText(
  corpus: Corpus,
  options: View & NoticeOptions,
  ranks: Ranks,
): { corpus: Corpus; leftOut: string[] } {
  const finder = new TextColumnFinder(corpus.columns);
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
export async function partsWithoutText(
  { record, saved, view, effects }: RunParts,
  options: View & NoticeOptions & { readonly signal?: AbortSignal },
): Promise<RunParts> {
  const finder = new TextColumnFinder(saved.columns);
  for await (const document of saved.read(options.signal)) finder.add(document);
  const comparedIn = ({ by, adjust }: Effects): string[] => [by, ...adjust.map((it) => it.column)];
  const filter = finder.finish([...namedIn(view), ...effects.flatMap(comparedIn)]);
  announce(filter, namedIn(options), options.onNotice);
  const stays = (name: string | false | null | undefined): boolean =>
    !name || !filter.leftOut.some((column) => isNameOf(name, column));
  const by = [view.by || []].flat().filter(stays);
  async function* read(signal?: AbortSignal): AsyncGenerator<RunDocument> {
    let position = 0;
    for await (const document of saved.read(signal)) {
      yield { ...filter.apply(document, position++), text: undefined };
    }
  }
  return {
    record: recordWithoutText(record, filter.leftOut),
    saved: { ...saved, columns: filter.columns, hasText: false, read },
    view: {
      ...view,
      by: by.length > 0 && by,
      ...!stays(view.time) && { time: false },
      ...!stays(view.cluster) && { cluster: undefined },
    },
    effects: effects.filter((each) => [...comparedIn(each), each.cluster].every(stays)),
  };
}

/** Removes text from the files that no report writes again. */
export async function removeText(folder: RunFolder, leftOut: readonly string[]): Promise<void> {
  const record = recordWithoutText(await readJson(join(folder.path, FILES.record)), leftOut);
  const tables = leftOut.flatMap((column) => [
    ...tableNames("shares", [`by-${column}`, `over-${column}`]),
    ...tableNames("effects-by", [column]),
  ]);
  const plain = (file: string): string => file.replace(/_*\.csv$/, "");
  await folder.remove([
    FILES.excerpts,
    ...folder.manifest.files.filter((file) => tables.map(plain).includes(plain(file))),
  ]);
  // Models of 0.2.0 quote their boilerplate, and saving one again leaves only hashes. The record goes
  // first: `openRun` takes the old file for the new one, so a kill between the two does no harm.
  const bytes = TopicModel.fromBytes(await readFile(join(folder.path, FILES.model))).toBytes();
  const checksums = record.checksums && { ...record.checksums, model: await checksumOf(bytes) };
  await folder.write(FILES.record, jsonFile({ ...record, checksums }));
  await folder.write(FILES.model, bytes);
}
