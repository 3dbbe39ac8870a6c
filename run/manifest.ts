// run-manifest.json: which files are a run's own, and what its report was last asked to show.

import { join } from "node:path";
import type { Effects } from "../analysis/effects/effects.ts";
import { pick } from "../internal/options/option.ts";
import { BREAKDOWNS } from "../analysis/option_table.ts";
import { damaged, FILES, has, readFile, readJson } from "./files.ts";
import type { View } from "./options.ts";

/** What a run folder knows of itself. */
export interface Manifest {
  /** The files that the run wrote. No other file in the folder is ever replaced or removed. */
  readonly files: readonly string[];
  /** What the tables and the report show. */
  readonly view?: View;
  /** The results of `effects`, which the report charts. */
  readonly effects?: readonly Effects[];
  /** The names last written, from which those typed in since can be told. */
  readonly names?: readonly (string | null)[];
  /** The checksum of excerpts.json. */
  readonly excerpts?: string;
}

/** Reads a folder's manifest. A folder that holds no run has one with no files. */
export async function readManifest(folder: string): Promise<Manifest> {
  if (!has(folder, FILES.manifest)) return await deduceManifest(folder);
  const path = join(folder, FILES.manifest);
  const manifest = await readJson<Manifest>(path);
  if (!Array.isArray(manifest.files)) throw damaged(path, "it lists no files");
  return manifest;
}

const BREAKDOWN_HEADER = /^\w+,documents,topic,name,share,low,high\r\n/;

/** Release 0.1.0 wrote no manifest, so its record and its tables' headers say what it wrote. */
async function deduceManifest(folder: string): Promise<Manifest> {
  const record: Record<string, unknown> = has(folder, FILES.record)
    ? await readJson<Record<string, unknown>>(join(folder, FILES.record)).catch(() => ({}))
    : {};
  const files: string[] = [FILES.record, FILES.report];
  if (record.candidates) return { files };
  if (record.runs) return { files: [...files, FILES.chart, FILES.words] };
  if (!record.topicSummaries) return { files: [] };
  files.push(FILES.model, FILES.topics, FILES.documents, FILES.excerpts, FILES.names);
  for (const { name, isFile } of Deno.readDirSync(folder)) {
    if (!isFile || !/^shares-(by|over)-.*\.csv$/.test(name)) continue;
    const text = new TextDecoder().decode(await readFile(join(folder, name)));
    if (BREAKDOWN_HEADER.test(text)) files.push(name);
  }
  return {
    files: files.filter((file) => has(folder, file)),
    view: pick(Object(record.settings), BREAKDOWNS),
  };
}
