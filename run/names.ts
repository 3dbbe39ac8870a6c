// The names of a run's topics: from a file that is given, and from the folder's own tables.

import { join } from "node:path";
import { listTopics } from "../analysis/scores/evaluate.ts";
import { readDocument } from "../corpus/readers/file.ts";
import { quote, quoteSome } from "../internal/errors.ts";
import { countOf } from "../internal/format.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import { TopicModel } from "../model/topic_model.ts";
import { matchNames, type NameRow, parseNames } from "./names_match.ts";
import { FILES, has } from "./files.ts";
import { readManifest } from "./manifest.ts";
import type { NameOptions } from "./options.ts";

/** Each topic's name, where it has one. */
export type Names = readonly (string | null)[];

/** A names file that has been read. */
export interface NamesFile {
  readonly path: string;
  readonly rows: readonly NameRow[];
}

export async function readNamesFile(path: string): Promise<NamesFile> {
  const text = await readDocument(path, {}).catch((error) => {
    // The option `encoding` is the input's, so the reader's advice to use it would not help here.
    if (!(error instanceof SyntaxError && /encoding/.test(error.message))) throw error;
    return "\ufffd";
  });
  return { path, rows: parseNames(text, quote(path)) };
}

/** Whether a file has names, and no words by which to know their topics. */
export function lacksWords({ rows }: NamesFile): boolean {
  return rows.some(({ name }) => name) && rows.every(({ words }) => words.length === 0);
}

/** Gives a file's names to the topics that they are for, and says which moved or were left out. */
export function placeNames(file: NamesFile, model: TopicModel, { onNotice }: NoticeOptions): Names {
  const names = model.names.map((): string | null => null);
  const path = quote(file.path);
  if (!file.rows.some(({ name }) => name)) return names;
  const topWords: string[][] = Array(model.topicCount).fill(undefined);
  for (const { topic, words } of listTopics(model)) topWords[topic] = words;
  const topics = matchNames(file.rows, topWords);
  const lost: string[] = [];
  let moved = 0;
  for (const [row, { topic: number, name }] of file.rows.entries()) {
    const topic = topics[row];
    if (name === "") continue;
    if (topic === null && lacksWords(file)) {
      throw new RangeError(
        `Cannot name topic ${number} from ${path} as the model has no such topic: ` +
          "use the names file of this model",
      );
    }
    if (topic === null) lost.push(name);
    else names[topic] = name;
    if (topic !== null && topic !== number) moved++;
  }
  if (lacksWords(file)) {
    onNotice?.(`Names go by number, unchecked, as ${path} has no "words" column`);
  }
  if (moved > 0) {
    onNotice?.(`Moved ${countOf(moved, "name")} in ${path} to the topics with their words`);
  }
  if (lost.length > 0) {
    onNotice?.(`Left out names in ${path} whose words fit no one topic: ${quoteSome(lost, 50)}`);
  }
  return names;
}

/** The same, but a file none of whose names has a topic here is refused. */
async function namesIn(path: string, model: TopicModel, options: NoticeOptions): Promise<Names> {
  const file = await readNamesFile(path);
  const notices: string[] = [];
  const names = placeNames(file, model, { onNotice: (notice) => notices.push(notice) });
  if (file.rows.some(({ name }) => name) && !names.some(Boolean)) {
    throw new RangeError(
      `Cannot use the names in ${quote(path)} as their words are those of other topics: ` +
        "use the names file of this model",
    );
  }
  for (const notice of notices) options.onNotice?.(notice);
  return names;
}

/** A model with some names in place of its own. */
export function withNames(model: TopicModel, names: Names): TopicModel {
  const merged = model.names.map((own, topic) => names[topic] ?? own);
  const isSame = merged.every((name, topic) => name === model.names[topic]);
  return isSame ? model : new TopicModel({ ...model, names: merged });
}

/**
 * Names a model's topics. A file that is given replaces the names in the run folder, apart from
 * those that were typed into topics.csv since the run last wrote it.
 */
export async function nameTopics(
  model: TopicModel,
  folder: string | undefined,
  options: NameOptions,
): Promise<TopicModel> {
  const given = options.names === undefined ? null : await namesIn(options.names, model, options);
  if (folder === undefined) return withNames(model, given ?? []);
  const saved = async (file: string, notices: NoticeOptions): Promise<Names | undefined> =>
    has(folder, file) ? await namesIn(join(folder, file), model, notices) : undefined;
  const kept = await saved(FILES.names, {}) ?? [];
  const typed = await saved(FILES.topics, options);
  const written = (await readManifest(folder)).names ?? kept;
  return withNames(
    model,
    model.names.map((_, topic) => {
      const isTyped = typed !== undefined && typed[topic] !== (written[topic] ?? null);
      return given?.[topic] ?? (isTyped ? typed[topic] : given ? null : kept[topic]);
    }),
  );
}
