import type { Breakdown } from "../analysis/groups/breakdown.ts";
import type { ShareTable } from "../analysis/groups/table.ts";
import type { Wording } from "../analysis/wording/result.ts";
import { compareWording } from "../analysis/wording/wording.ts";
import { checksumOf } from "../internal/checksum.ts";
import { quote } from "../internal/errors.ts";
import type { NoticeOptions, WorkOptions } from "../internal/options/work.ts";
import type { RunFolder } from "./folder.ts";
import { tokensFromText } from "./older_releases.ts";
import type { RunContents } from "./save.ts";
import { readTokens } from "./tokens_file.ts";

/**
 * The breakdowns' wording, and what the manifest is to keep. That goes by a checksum which changes
 * with the groups, clusters or shares. It is not counted again, so it lasts when the tokens are gone.
 */
export async function wordingOf(
  folder: RunFolder,
  { model, tokens, documents, view: { cluster } }: RunContents,
  table: ShareTable,
  groups: readonly Breakdown[],
  { workers, signal, onNotice }: WorkOptions & NoticeOptions,
): Promise<{ shown: Wording[]; kept: Record<string, Wording> }> {
  const saved = folder.manifest.wording ?? {};
  const keys = await Promise.all(
    groups.map(({ column, groups }) => checksumOf(JSON.stringify([column, cluster, groups]))),
  );
  const lacking = groups.filter((_, at) => !saved[keys[at]]);
  let counted: Wording[] = [];
  const corpus = lacking.length > 0 &&
    await (tokens ? readTokens(tokens) : tokensFromText(model, documents));
  if (corpus) {
    counted = await compareWording({ model, table, corpus }, lacking, { workers, signal, cluster });
  } else if (lacking.length > 0) {
    onNotice?.(
      `Left out the words by ${lacking.map(({ column }) => quote(column)).join(" and ")}, as ` +
        "this folder does not hold the documents' words. To get them, train again.",
    );
  }
  const hadNoText = folder.manifest.view?.excerpts === false;
  const kept = Object.fromEntries([
    ...Object.entries(saved).filter(([, { column }]) =>
      hadNoText && table.columns.includes(column)
    ),
    ...keys.map((key) => [key, saved[key] ?? counted.shift()]),
  ].filter(([, wording]) => wording));
  return { shown: keys.flatMap((key) => kept[key] ?? []), kept };
}
