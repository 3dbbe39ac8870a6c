import { grown, NUMBER } from "../storage/block.ts";
import type { TokenSink } from "./sink.ts";
import { type Capital, tagForm } from "./tags.ts";

/** Acronyms that are spelled like stop words. They keep their capitals in the vocabulary. */
export const ACRONYMS: readonly string[] = ["US", "WHO", "IT"];

/** Whether a code unit is a capital of ASCII. */
export const isUpper = (unit: number): boolean => unit >= 65 && unit <= 90;
const isLower = (unit: number): boolean => unit >= 97 && unit <= 122;

/** Adds English words that have a capital to a sink, tagged with what the capital may mean. */
export class CapitalTagger {
  readonly #sink: TokenSink;
  /** For each form, the numbers of its two tagged forms, or 0 until they are needed. */
  #tagged = new Uint32Array(1 << 10);
  /** The sink's length if the document has had no word in lower case but stop words, as a title. */
  #titleLength = 0;
  /** While it may be a title, the place and the form of each token that was taken for a name. */
  readonly #doubtful: [index: number, form: number][] = [];

  constructor(sink: TokenSink) {
    this.#sink = sink;
  }

  /** Starts a document. */
  start(): void {
    this.#titleLength = this.#sink.length;
  }

  /** Adds the word from `start` to `end` of the text, given its form in lower case. */
  add(form: number, text: string, start: number, end: number): void {
    const sink = this.#sink;
    const index = sink.length;
    const second = end - start > 1 ? text.charCodeAt(start + 1) : 0;
    const isAllCapitals = isUpper(second) || second === 46;
    const isAcronym = isAllCapitals && !isShouted(text, start, end);
    if (sink.isStopword(form)) {
      const acronym = isAcronym &&
        ACRONYMS.find((letters) => letters === text.slice(start, end).replace(/['’]s$|\./g, ""));
      sink.add(acronym ? sink.table.numberOf(acronym) : form, start, end);
    } else {
      const isName = isAllCapitals ? isAcronym : isWithinSentence(text, start);
      if (isName && !isAcronym && index === this.#titleLength) this.#doubtful.push([index, form]);
      sink.add(this.#tag(form, isName ? "name" : "unclear"), start, end);
    }
    this.#titleLength += sink.length - index;
  }

  /** Ends a document. In a title, capitals say nothing. */
  finish(): void {
    if (this.#doubtful.length === 0) return;
    const { tokens, length } = this.#sink;
    const doubtful = this.#doubtful.splice(0);
    if (length !== this.#titleLength) return;
    for (const [index, form] of doubtful) {
      // A negated word has another form by now.
      if ((tokens[index] & NUMBER) !== this.#tag(form, "name")) continue;
      tokens[index] = tokens[index] & ~NUMBER | this.#tag(form, "unclear");
    }
  }

  #tag(form: number, capital: Capital): number {
    const { table } = this.#sink;
    const slot = 2 * form + Number(capital === "name");
    if (slot >= this.#tagged.length) this.#tagged = grown(this.#tagged, 2 * slot);
    this.#tagged[slot] ||= table.numberOf(tagForm(table.forms[form], capital));
    return this.#tagged[slot];
  }
}

/** Whether a space comes before a word, and before that a letter or a comma. */
function isWithinSentence(text: string, start: number): boolean {
  if (start < 2 || text.charCodeAt(start - 1) !== 32) return false;
  const before = text.charCodeAt(start - 2);
  return isLower(before) || isUpper(before) || before === 44;
}

/** Whether a word in capitals has a neighbour in capitals. */
function isShouted(text: string, start: number, end: number): boolean {
  return /[A-Z]{2} $/.test(text.slice(Math.max(start - 3, 0), start)) ||
    /^ [A-Z]{2}/.test(text.slice(end, end + 3));
}
