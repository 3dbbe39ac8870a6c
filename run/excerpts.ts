// excerpts.json: the passages that the report shows for each topic.

import { join } from "node:path";
import { type Excerpt, ExcerptFinder } from "../analysis/excerpts/finder.ts";
import type { ExcerptCount } from "../analysis/excerpts/ranking.ts";
import { checksumOf } from "../internal/checksum.ts";
import { damaged, FILES, has, readJson } from "./files.ts";
import type { RunFolder } from "./folder.ts";
import type { Manifest } from "./manifest.ts";
import type { Run } from "./open.ts";
import { TextSpool } from "./text_spool.ts";

export async function saveExcerpts(folder: RunFolder, excerpts: Excerpt[][]): Promise<void> {
  const json = JSON.stringify(excerpts);
  await folder.write(FILES.excerpts, json);
  await folder.update({ excerpts: await checksumOf(json) });
}

/** A run's excerpts, if it keeps any. */
export async function readExcerpts(run: Run, manifest: Manifest): Promise<Excerpt[][] | undefined> {
  if (!has(run.path, FILES.excerpts)) return undefined;
  const path = join(run.path, FILES.excerpts);
  const excerpts = await readJson<Excerpt[][]>(path);
  const isOwn = manifest.excerpts === undefined
    ? excerpts.length >= run.model.topicCount
    : manifest.excerpts === await checksumOf(JSON.stringify(excerpts));
  if (!isOwn) throw damaged(path, "it is another run's, or was changed");
  return excerpts;
}

/** Chooses excerpts anew from the texts in documents.csv. */
export async function findExcerpts(run: Run, count: ExcerptCount): Promise<Excerpt[][]> {
  const { model, record: { deadTopics } } = run;
  const ids: string[] = [];
  using texts = new TextSpool(run.path);
  for await (const { id, text } of run.documents()) {
    ids.push(id);
    texts.add(text!);
  }
  await model.prepare();
  const finder = new ExcerptFinder({
    model,
    deadTopics,
    excerpts: count,
    idOf: (document) => ids[document],
    textOf: (document) => texts.get(document),
  });
  let position = 0;
  for await (const document of run.documents()) finder.add(position++, document);
  return finder.finish();
}
