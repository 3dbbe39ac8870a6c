// The names of a run's topics. The manifest holds them, and a names file or the user's typing in
// the folder's tables changes them.

import { join } from "node:path";
import { listTopics } from "../analysis/scores/evaluate.ts";
import { readDocument } from "../corpus/readers/file.ts";
import { quote, quoteSome } from "../internal/errors.ts";
import { countOf } from "../internal/format.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import { TopicModel } from "../model/topic_model.ts";
import { FILES, has } from "./files.ts";
import { readManifest } from "./folder.ts";
import { matchNames, type NameRow, parseNames } from "./names_match.ts";
import type { NameOptions } from "./options.ts";

/** Each topic's name: null for none, and undefined where a file says nothing of the topic. */
export type Names = readonly (string | null | undefined)[];

/** A names file that has been read. */
export interface NamesFile {
  /** Its quoted path. */
  readonly source: string;
  readonly rows: readonly NameRow[];
  readonly hasNames: boolean;
  /** Whether it has names, and no words by which to know their topics. */
  readonly lacksWords: boolean;
}

export async function readNamesFile(path: string): Promise<NamesFile> {
  const source = quote(path);
  const rows = parseNames(await readDocument(path), source);
  const hasNames = rows.some(({ name }) => name);
  const lacksWords = hasNames && rows.every(({ words }) => words.length === 0);
  return { source, rows, hasNames, lacksWords };
}

/** Gives a file's names to the topics that they are for, and says which moved or were left out. */
export function placeNames(file: NamesFile, model: TopicModel, { onNotice }: NoticeOptions): Names {
  const { source, rows, lacksWords } = file;
  if (!file.hasNames) return model.names.map(() => null);
  const topWords: string[][] = Array(model.topicCount).fill(undefined);
  for (const { topic, words } of listTopics(model)) topWords[topic] = words;
  const topics = matchNames(rows, topWords);
  const lost = rows.filter(({ name }, row) => name && topics[row] === null);
  const moved = rows.filter(({ name, topic }, row) => name && (topics[row] ?? topic) !== topic);
  if (lacksWords && lost.length > 0) {
    throw new RangeError(
      `Cannot name topic ${lost[0].topic} from ${source} as the model has no such topic: ` +
        "use the names file of this model",
    );
  }
  if (lacksWords) onNotice?.(`Names go by number, unchecked, as ${source} has no "words" column`);
  if (moved.length > 0) {
    onNotice?.(
      `Moved ${countOf(moved.length, "name")} in ${source} to the topics with their words`,
    );
  }
  if (lost.length > 0) {
    const names = quoteSome(lost.map(({ name }) => name), 50);
    onNotice?.(`Left out names in ${source} whose words fit no one topic: ${names}`);
  }
  return model.names.map((_, topic) => {
    const row = rows[topics.indexOf(topic)];
    return row && (row.name || null);
  });
}

/** The same, but a file none of whose names has a topic here is refused. */
async function namesIn(path: string, model: TopicModel, options: NoticeOptions): Promise<Names> {
  const file = await readNamesFile(path);
  const names = placeNames(file, model, options);
  if (!file.hasNames || names.some(Boolean)) return names;
  throw new RangeError(
    `Cannot use the names in ${file.source} as their words are those of other topics: ` +
      "use the names file of this model",
  );
}

/** A model with some names in place of its own. */
export function withNames(model: TopicModel, changes: Names): TopicModel {
  const names = model.names.map((own, topic) =>
    changes[topic] === undefined ? own : changes[topic]
  );
  const isSame = names.every((name, topic) => name === model.names[topic]);
  return isSame ? model : new TopicModel({ ...model, names });
}

/**
 * Names a model's topics. A file that is given replaces the run's names. Where it has none for a
 * topic, one that was typed into a table since the run was last saved still counts.
 */
export async function nameTopics(
  model: TopicModel,
  folder: string | undefined,
  options: NameOptions,
): Promise<TopicModel> {
  const given = options.names === undefined ? null : await namesIn(options.names, model, options);
  if (folder === undefined) return withNames(model, given ?? []);
  const saved = (await readManifest(folder)).names ?? model.names;
  // Where the file says nothing, a name in model.lda stays, unless it was changed or cleared since.
  const names = saved.map((name, topic) => {
    if (given?.[topic] !== undefined) return given[topic];
    return given && name !== model.names[topic] ? null : name;
  });
  for (const file of [FILES.names, FILES.topics].filter((file) => has(folder, file))) {
    const typed = await namesIn(join(folder, file), model, options);
    typed.forEach((name, topic) => {
      if (name !== undefined && name !== saved[topic] && !given?.[topic]) names[topic] = name;
    });
  }
  return withNames(model, names);
}
