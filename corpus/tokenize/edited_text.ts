/** Ends a phrase, as a blank line does. */
export const BREAK = "\n\n";

/** Replaces the text from `start` to `end`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A text that is rewritten in passes, and can tell where its parts stood in the original. */
export class EditedText {
  text: string;
  readonly #passes: (readonly Edit[])[] = [];

  constructor(text: string) {
    this.text = text;
  }

  /** Applies edits that are in order and do not overlap. Says whether there were any. */
  apply(edits: readonly Edit[]): boolean {
    if (edits.length === 0) return false;
    const pieces: string[] = [];
    let from = 0;
    for (const { start, end, text } of edits) {
      pieces.push(this.text.slice(from, start), text);
      from = end;
    }
    pieces.push(this.text.slice(from));
    this.text = pieces.join("");
    this.#passes.push(edits);
    return true;
  }

  /** Replaces each match of a global pattern. Says whether the text changed. */
  replace(pattern: RegExp, replacement: (match: RegExpExecArray) => string): boolean {
    const edits: Edit[] = [];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(this.text); match; match = pattern.exec(this.text)) {
      const text = replacement(match);
      const start = match.index;
      if (text !== match[0]) edits.push({ start, end: start + match[0].length, text });
    }
    return this.apply(edits);
  }

  /** Moves offsets back to the original. From index `first`, they are starts and ends in order. */
  restore(offsets: number[], first: number): void {
    for (const edits of this.#passes.toReversed()) {
      let next = 0;
      let shift = 0;
      for (let index = first; index < offsets.length; index++) {
        // An end is placed by the last character before it.
        const isEnd = (index - first) % 2;
        const place = offsets[index] - isEnd;
        let edit = edits[next];
        for (; edit && place + shift >= edit.start + edit.text.length; edit = edits[++next]) {
          shift += edit.end - edit.start - edit.text.length;
        }
        const isInside = edit && place + shift >= edit.start;
        offsets[index] = isInside ? (isEnd ? edit.end : edit.start) : place + shift + isEnd;
      }
    }
  }
}
