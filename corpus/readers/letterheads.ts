// Finds letterheads, which only a comparison of files tells from their text.

import type { PaperText } from "./paper_text.ts";

/** A letterhead is in at least this many files. */
const MIN_FILES = 3;
/** A line that is shared alone may be a circular's title, unless this share of the files has it. */
const LONE_SHARE = 0.9;
/** A file is compared with the earlier ones, and with this many more, for which it waits. */
const AHEAD = 100;

/** Moves to the margins the lines that several files have at an edge of their first page. */
export async function* withoutLetterheads(
  papers: AsyncIterable<PaperText>,
): AsyncGenerator<PaperText> {
  const counts = new Map<string, number>();
  const waiting: PaperText[] = [];
  let files = 0;

  function cut({ text = "", edges = [], margins = [], ...rest }: PaperText): PaperText {
    edges.forEach((block, side) => {
      // A line that only some files with this letterhead have is their subject.
      const most = Math.max(MIN_FILES, ...block.map((line) => counts.get(line)!));
      const shared = block.filter((line) => counts.get(line) === most);
      if (shared.length < 2 && most < LONE_SHARE * files) return;
      for (const line of shared) {
        // The text may have the same words, so a head is their first use and a foot their last.
        const before = side === 0 ? "[^]*?" : "[^]*";
        text = text.replace(new RegExp(`^(${before})(?<!\\w)${RegExp.escape(line)}(?!\\w)`), "$1");
        margins.push(line);
      }
    });
    return { ...rest, text, margins };
  }

  for await (const paper of papers) {
    if (paper.edges) files++;
    for (const line of new Set(paper.edges?.flat())) counts.set(line, (counts.get(line) ?? 0) + 1);
    if (waiting.push(paper) > AHEAD) yield cut(waiting.shift()!);
  }
  yield* waiting.map(cut);
}
