// The input of the commands that read a corpus to train on.

import { OptionError } from "../internal/errors.ts";
import { countOf, formatCount } from "../internal/format.ts";
import type { Corpus } from "../mod.ts";
import type { Context } from "./command.ts";

/** How long a pipe gets to show that it has text, before the work starts. */
const PIPE_MILLISECONDS = 250;

/**
 * A command's input: its arguments, or with none, undefined for the Brown corpus. Text that is piped
 * in without `-` then aborts the signal, however late it comes. A pipe that stays silent is
 * harmless, as many programs start their children with one.
 */
export async function inputOf(
  paths: string[] | undefined,
  signal: AbortSignal,
  { ranks }: Context,
): Promise<{ input: string[] | undefined; signal: AbortSignal }> {
  if (paths?.length !== 0) return { input: paths, signal };
  if (ranks || Deno.stdin.isTerminal()) return { input: undefined, signal };
  const piped = new AbortController();
  const reading = Deno.stdin.read(new Uint8Array(1)).then((count) => {
    if (!count) return;
    piped.abort(
      new OptionError(
        'Cannot tell what to read, as text was piped in and no input is named: add "-" to read it',
      ),
    );
  }, () => {});
  await Promise.race([reading, new Promise((resolve) => setTimeout(resolve, PIPE_MILLISECONDS))]);
  piped.signal.throwIfAborted();
  return { input: undefined, signal: AbortSignal.any([signal, piped.signal]) };
}

/** Says what preprocessing kept and dropped. */
export function describeCorpus({ summary, settings }: Corpus): string[] {
  const { documents, emptyDocuments, tokens, words, phrases, droppedTokens, droppedWords } =
    summary;
  const pruned = (kind: "rare" | "common", flag: string): string | false =>
    droppedWords[kind] > 0 &&
    `${countOf(droppedTokens[kind], "token")} of ` +
      `${countOf(droppedWords[kind], `${kind} word`)} (${flag})`;
  const dropped = [
    droppedTokens.stopwords > 0 && `${countOf(droppedTokens.stopwords, "token")} of stop words`,
    pruned("rare", `--min-df ${settings.minDf}`),
    // A limit of 1 drops no word itself.
    pruned(
      "common",
      settings.maxDf === 1 ? "as in the earlier model" : `--max-df ${settings.maxDf}`,
    ),
  ].filter(Boolean);
  return [
    `Read ${countOf(documents, "document")}` +
    `${emptyDocuments > 0 ? ` (${formatCount(emptyDocuments)} with no word left)` : ""}: kept ` +
    `${countOf(tokens, "token")} of ${countOf(words, "word")}` +
    `${phrases > 0 ? `, with ${countOf(phrases, "phrase")}` : ""}.`,
    ...dropped.length > 0 ? [`Dropped ${dropped.join(", ")}.`] : [],
  ];
}
