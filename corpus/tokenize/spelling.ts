// Rewrites words that the splitter would cut in two.

import type { Edit, EditedText } from "./edited_text.ts";
import { isEnglish } from "./lemmas.ts";

/** Matches at the line feed between two halves of a word. */
const BROKEN_WORD = /(?<=(\p{L}{2,30})([-‐\u00ad¬][ \t\r]*))(\n[ \t]*)(\p{Ll}{2,30})/uy;
const PREFIX_HYPHEN =
  /\b(co|re|pre|non|de|un|e|anti|inter|multi|semi|sub|neo|micro|macro|mis|bi|per)[-‐‑](?=([a-z]{3,30})\b)/gi;
const DOTTED_ACRONYM = /(?<![\w.])[A-Z]\.(?:[A-Z]\b\.?){1,5}/g;

/** Joins the words that a hyphen breaks at the end of a line, but not `well-known`. */
export function joinAcrossLines(edited: EditedText, language: string): void {
  const { text } = edited;
  const edits: Edit[] = [];
  // Trying the pattern only at the ends of lines is many times quicker than a search for it.
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) {
    BROKEN_WORD.lastIndex = end;
    const match = BROKEN_WORD.exec(text);
    if (!match) continue;
    const [, head, before, after, tail] = match;
    const first = head.toLowerCase();
    const isCompound = language === "en" && !isEnglish(first + tail) &&
      isEnglish(first) && isEnglish(tail);
    edits.push({
      start: end - before.length,
      end: end + after.length,
      text: isCompound ? "-" : "",
    });
  }
  edited.apply(edits);
}

/** Makes `co-operation` into `cooperation` and `U.S.` into `US`, in English between two spaces. */
export function joinWithinPiece(edited: EditedText): void {
  edited.replace(
    PREFIX_HYPHEN,
    ([whole, prefix, rest]) => isEnglish((prefix + rest).toLowerCase()) ? prefix : whole,
  );
  edited.replace(DOTTED_ACRONYM, ([letters]) => letters.replaceAll(".", ""));
}
