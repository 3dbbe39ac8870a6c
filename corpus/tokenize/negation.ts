// Keeps a negation with its word, so that "not working" is `not_work` and never `work`.

import type { Negation } from "../corpus.ts";
import { grown, NUMBER } from "../storage/block.ts";
import type { TokenSink } from "./sink.ts";
import { parseForm } from "./tags.ts";

/** Negators that are written as the start of the next word. */
export const CLITICS: Readonly<Record<string, RegExp>> = {
  fr: /^n['’]/i,
  ko: /^[안못](?=[좋되돼됩됨된됐맞먹들와왔])/,
};

/**
 * Matches after a Japanese word that is negated: particles, auxiliaries and light verbs, and then
 * the negator, but not in a question (ではないか) or an obligation (しないといけない).
 */
export const JAPANESE_NEGATION: RegExp = new RegExp(
  "(?:[がはもにでをてとしさせれらえいくた]|じゃ|でき|出来|[あお]り|な[らっり]|あまり|全く|全然|" +
    "まったく|ほとんど|特に|感じ|思[わいえ]|[わ分]か[らり]){0,8}?" +
    "(?:[な無](?:い|かった|く|し)|ません|ず(?![つっ]))" +
    "(?!の?(?:でしょう|だろう|です)?か(?![らも])|と(?:いけ|なら|だめ)|ては|ちゃ)",
  "y",
);

/** What a form does to a negation. Each but the first two is a field of {@linkcode Negation}. */
const ROLES = ["unknown", "plain", "skips", "ends", "before", "either", "after"] as const;
const [UNKNOWN, PLAIN, SKIPS, ENDS, BEFORE, EITHER, AFTER] = ROLES.keys();
/** A negator reaches over this many stop words, as in "not had any of the refund". */
const REACH = 4;
/** Where it may also belong to the word before it, it reaches over this many. */
const SHORT_REACH = 1;

/** The words of a language that negate. */
export function negatorsOf({ before = "", either = "", after = "" }: Negation): string[] {
  return `${before} ${either} ${after}`.split(" ").filter(Boolean);
}

/** A word with the mark of negation. */
export function negated(word: string, { mark }: Negation): string {
  return mark.startsWith("_") ? word + mark : mark + word;
}

/** A word without the mark of negation, or undefined if it has none. */
export function unnegated(word: string, { mark }: Negation): string | undefined {
  if (mark.startsWith("_")) return word.endsWith(mark) ? word.slice(0, -mark.length) : undefined;
  return word.startsWith(mark) ? word.slice(mark.length) : undefined;
}

/** Follows the forms that go into a sink, and joins each negator to a word of its clause. */
export class NegationScope {
  readonly #sink: TokenSink;
  readonly #negation: Negation;
  readonly #rolesOfWords = new Map<string, number>();
  readonly #idioms: ReadonlySet<string>;
  /** The form before, if that was a negator, and otherwise -1. */
  #negator = -1;
  /** The negated form of each form that has had one. */
  readonly #negatedForms = new Map<number, number>();
  /** Roles below this matter only while a negator waits. */
  readonly #firstActive: number;
  /** Each form's role, found when it first comes. */
  #roles = new Uint8Array(1 << 12);
  /** The place of the clause's first token in the sink. */
  #clauseStart = 0;
  /** The place of the clause's last negated token, or -1. */
  #lastNegated = -1;
  /** The negator that waits for its word. */
  #open: { start: number; end: number; reach: number; looksBack: boolean } | null = null;

  constructor(sink: TokenSink, negation: Negation) {
    this.#sink = sink;
    this.#negation = negation;
    this.#idioms = new Set(negation.idioms?.split(" "));
    this.#firstActive = negation.either || negation.after ? ENDS : BEFORE;
    ROLES.forEach((field, role) => {
      if (field === "unknown" || field === "plain") return;
      for (const word of negation[field]?.split(" ") ?? []) this.#rolesOfWords.set(word, role);
    });
  }

  /** Whether a form must go through {@linkcode NegationScope.step}. Few do. */
  concerns(form: number): boolean {
    if (this.#open !== null || form >= this.#roles.length) return true;
    const role = this.#roles[form];
    return role === UNKNOWN || role >= this.#firstActive;
  }

  /** Takes the next form. Says whether that is done with, or is yet to be added as it is. */
  step(form: number, start: number, end: number): boolean {
    const sink = this.#sink;
    const open = this.#open;
    const role = this.#roleOf(form);
    if (role >= BEFORE) {
      const looksBack = role >= EITHER && sink.length > this.#clauseStart;
      // The second half of "ne … pas" adds nothing.
      if (looksBack && !open && (role === AFTER || this.#lastNegated === sink.length - 1)) {
        this.negateLast(end);
      } else if (role !== AFTER) {
        this.#open ??= { start, end, looksBack, reach: looksBack ? SHORT_REACH : REACH };
      }
      this.#negator = form;
      sink.drop(form);
      return true;
    }
    const negator = this.#negator;
    this.#negator = -1;
    if (open && negator >= 0 && this.#idioms.has(`${this.#spell(negator)}_${this.#spell(form)}`)) {
      this.#open = null;
    } else if (role === ENDS) this.endClause();
    else if (open && (role === SKIPS || sink.isStopword(form))) {
      if (role !== SKIPS && open.reach-- === 0) this.endClause();
      sink.drop(form);
      return true;
    } else if (open) {
      this.#open = null;
      this.#lastNegated = sink.length;
      sink.push(this.#negate(form), open.start, end);
      return true;
    }
    return false;
  }

  /** Ends a clause. A negator that found no word after it may take the one before. */
  endClause(): void {
    if (this.#open?.looksBack) this.negateLast(this.#open.end);
    this.#open = null;
    this.#clauseStart = this.#sink.length;
    this.#lastNegated = -1;
  }

  /** Negates the last token, whose span then runs to `end`. */
  negateLast(end: number): void {
    const { tokens, length, offsets } = this.#sink;
    const token = tokens[length - 1];
    tokens[length - 1] = this.#negate(token & NUMBER) | token & ~NUMBER;
    if (offsets) offsets[offsets.length - 1] = end;
  }

  #negate(form: number): number {
    if (!this.#negatedForms.has(form)) {
      const { table } = this.#sink;
      const word = table.forms[form];
      const plain = unnegated(word, this.#negation) ?? word;
      this.#negatedForms.set(form, table.numberOf(negated(plain, this.#negation)));
    }
    return this.#negatedForms.get(form)!;
  }

  /** A form without its tags. */
  #spell(form: number): string {
    return parseForm(this.#sink.table.forms[form]).spelling;
  }

  #roleOf(form: number): number {
    if (2 * form >= this.#roles.length) this.#roles = grown(this.#roles, 4 * form);
    if (this.#roles[form] === UNKNOWN) {
      const word = this.#spell(form);
      let role = this.#rolesOfWords.get(word);
      // Only the languages with negators after their words inflect them.
      for (let length = this.#negation.after ? 5 : 0; length > 0; length--) {
        role ??= this.#rolesOfWords.get(`${word.slice(0, length)}*`);
      }
      this.#roles[form] = role ?? PLAIN;
    }
    return this.#roles[form];
  }
}
