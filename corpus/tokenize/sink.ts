import type { Negation } from "../corpus.ts";
import { FOLLOWS, grown, OPENS } from "../storage/block.ts";
import { FormTable } from "./form_table.ts";
import { NegationScope } from "./negation.ts";

/** How far apart two tokens are. Each break is also those before it, and no form has its number. */
export const PHRASE_END = -1;
export const CLAUSE_END = -2;
export const SENTENCE_END = -3;

/** Collects the tokens that a splitter finds, apart from stop words. */
export class TokenSink {
  readonly table: FormTable = new FormTable();
  tokens: Uint32Array<ArrayBuffer> = new Uint32Array(1 << 10);
  length = 0;
  /** The number of stop words that were met. */
  stopped = 0;
  /** When set, gets each token's start and end in the text. */
  offsets?: number[];
  /** The stop words that were met for the first time since this list was last emptied. */
  readonly newStopwords: string[] = [];
  /** The number of forms that are stop words. */
  readonly stopwordCount: number;
  /** Joins negators to their words, unless that is turned off. */
  readonly scope: NegationScope | null;
  readonly #isMet: Uint8Array;
  #mark = 0;

  constructor(stopwords: readonly string[], negation?: Negation) {
    this.scope = negation ? new NegationScope(this, negation) : null;
    // With the lowest numbers, one comparison tells a stop word.
    for (const word of stopwords) this.table.numberOf(word);
    this.stopwordCount = this.table.forms.length;
    this.#isMet = new Uint8Array(this.stopwordCount);
  }

  /** Empties the sink for new texts. */
  start(offsets?: number[]): void {
    this.length = 0;
    this.stopped = 0;
    this.offsets = offsets;
  }

  /** Whether a form, given by its number in the table, is a stop word. */
  isStopword(form: number): boolean {
    return form < this.stopwordCount;
  }

  /** Adds a token, given its form's number in the table. */
  add(form: number, start: number, end: number): void {
    if (this.scope !== null && this.scope.concerns(form) && this.scope.step(form, start, end)) {
      return;
    }
    if (form < this.stopwordCount) this.drop(form);
    else this.push(form, start, end);
  }

  /** Counts a form as a stop word. */
  drop(form: number): void {
    if (form < this.stopwordCount && this.#isMet[form] === 0) {
      this.newStopwords.push(this.table.forms[form]);
      this.#isMet[form] = 1;
    }
    this.stopped++;
    this.#mark &= OPENS;
  }

  /** Adds a token, whatever its form. */
  push(form: number, start: number, end: number): void {
    if (this.length === this.tokens.length) this.tokens = grown(this.tokens, 2 * this.length);
    this.tokens[this.length++] = form | this.#mark;
    this.#mark = FOLLOWS;
    this.offsets?.push(start, end);
  }

  /** Notes a line break. A phrase may go on, as the text may only have been wrapped. */
  endLine(endsClause: boolean): void {
    if (endsClause) this.scope?.endClause();
    this.#mark |= OPENS;
  }

  /** Puts a break between the last token and the next. */
  separate(kind: number = SENTENCE_END): void {
    if (kind !== PHRASE_END) this.scope?.endClause();
    this.#mark = kind === SENTENCE_END ? OPENS : this.#mark & OPENS;
  }
}

/** Finds a text's tokens, and adds them to the sink that it was made for. */
export type Splitter = (text: string) => void;
