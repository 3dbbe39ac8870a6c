import type { MarkedText } from "../analysis/excerpts/window.ts";

/** A quotation's greatest length in UTF-8, so that scripts which say more in a character get fewer. */
const MAX_BYTES = 150;
const CANDIDATES = 5;

/** The short sentence of a topic's most typical documents that has the most of its words, or "". */
export function chooseQuotation(excerpts: readonly MarkedText[]): string {
  const sentences = new Intl.Segmenter("en", { granularity: "sentence" });
  let best = "";
  let bestScore = 0;
  for (const { text, marks, cutBefore, cutAfter } of excerpts.slice(0, CANDIDATES)) {
    // A line break inside a sentence does not end it.
    for (const { segment, index } of sentences.segment(text.replace(/\s/g, " "))) {
      const { read } = new TextEncoder().encodeInto(segment, new Uint8Array(MAX_BYTES));
      const isLong = read < segment.trimEnd().length;
      const kept = isLong ? segment.slice(0, read).replace(/ \S{0,20}$/, "") : segment;
      const end = index + kept.length;
      const words = marks.filter((mark) => mark[0] >= index && mark[1] <= end)
        .map((mark) => text.slice(...mark).toLowerCase());
      const opens = index === 0 && cutBefore && /^\p{Ll}/u.test(kept);
      const breaks = isLong || (end === text.length && cutAfter && !/\p{STerm}\P{L}*$/u.test(kept));
      // A whole sentence reads far better than a part.
      const score = new Set(words).size *
        (opens || breaks ? 0.5 : 1);
      if (score <= bestScore) continue;
      bestScore = score;
      best = `${opens ? "… " : ""}${kept.replace(/\p{Ps}$/u, "").trim().replace(/ +/g, " ")}${
        breaks ? " …" : ""
      }`;
    }
  }
  return best;
}
