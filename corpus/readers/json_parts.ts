// Cuts JSON into texts that are small enough for `JSON.parse`, which is many times as fast as the
// parsers that stream. A long list is cut between its items, and each part is closed and opened
// again, so `{"data": [a, b]}` becomes `{"data": [a]}` and `{"data": [b]}`.

import { checkLimit, MAX_DOCUMENT_LENGTH } from "../limits.ts";
import type { TextFile } from "./file.ts";

/** A list is cut once it has this many characters. */
const PART_LENGTH = 1 << 21;
const MAX_DEPTH = 1000;
const MARKS = /["{}[\],:]/g;
const STRING_MARKS = /["\\]/g;

/** A text that is valid JSON if the file is. */
export interface JsonPart {
  readonly json: string;
  /** Whether it is the file's only value, a part of a value, or one value of several. */
  readonly kind: "only" | "part" | "several";
  /** By depth, the keys outside lists in their written order, which objects lose for numbers. */
  readonly keys: readonly Set<string>[];
}

/** Streams a file's values, and the parts of its long lists. */
export async function* partsOf(
  { source, pieces }: TextFile,
  partLength = PART_LENGTH,
): AsyncGenerator<JsonPart> {
  /** What has come since the latest cut, up to `start` in the piece. */
  let text = "";
  let kind: JsonPart["kind"] = "only";
  let keys: Set<string>[] = [];
  /** The latest key of each open object around the list. */
  const path: string[] = [];
  /** The depth within the outermost list, and where it starts in `text`. */
  let depth = 0;
  let listStart = 0;
  /** The latest string outside lists. */
  let key = "";
  let isInString = false;
  let previous = "";
  let at = 0;

  // Each piece is searched alone, as a search of `text` would copy it every time.
  for await (const piece of pieces) {
    let start = 0;
    let keyStart = 0;
    while (at < piece.length) {
      const marks = isInString ? STRING_MARKS : MARKS;
      marks.lastIndex = at;
      if (!marks.test(piece)) break;
      at = marks.lastIndex;
      const mark = piece[at - 1];
      if (mark === "\\") at++;
      else if (mark === '"') {
        isInString = !isInString;
        if (depth === 0) key = isInString ? "" : key + piece.slice(keyStart, at - 1);
        keyStart = at;
      } else if (mark === "{" || mark === "[") {
        if (previous && depth + path.length === 0) {
          yield {
            json: text + piece.slice(start, at - 1),
            kind: kind === "only" ? "several" : kind,
            keys,
          };
          text = "";
          start = at - 1;
          kind = "several";
          keys = [];
        }
        if (depth === 0) listStart = text.length + at - start;
        if (depth > 0 || mark === "[") depth++;
        else path.push("");
        checkLimit(depth + path.length, MAX_DEPTH, source, "levels of JSON", "flatten it");
      } else if (mark === "}" || mark === "]") {
        if (depth > 0) depth--;
        else path.pop();
      } else if (depth === 0 && mark === ":") {
        path[path.length - 1] = key;
        keys[path.length] ??= new Set();
        keys[path.length].add(key);
      } else if (
        depth === 1 && text.length + at - start - listStart > partLength &&
        // Other lists in an object may be columns, which are of no use apart.
        (path.length === 0 || (previous === "}" && kind !== "several"))
      ) {
        kind = "part";
        yield {
          json: `${text}${piece.slice(start, at - 1)}]${"}".repeat(path.length)}`,
          kind,
          keys,
        };
        text = `${path.map((name) => `{"${name}":`).join("")}[`;
        start = at;
        listStart = 0;
      }
      previous = mark;
    }
    at = Math.max(at - piece.length, 0);
    if (isInString && depth === 0) key += piece.slice(keyStart);
    text += piece.slice(start);
    checkLimit(
      text.length,
      MAX_DOCUMENT_LENGTH,
      source,
      "characters in a record",
      "save it as JSON Lines",
    );
  }
  if (text.trim()) yield { json: text, kind, keys };
}
