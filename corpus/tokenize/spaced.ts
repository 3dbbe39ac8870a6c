import { FormTable, hashOf, hashStep } from "./form_table.ts";
import { CapitalTagger, isUpper } from "./capitals.ts";
import { EditedText } from "./edited_text.ts";
import { CLITICS } from "./negation.ts";
import { MAX_WORD_LENGTH, normalizeWord, toForm, withoutAddresses, WORD } from "./normalize.ts";
import { CLAUSE_END, PHRASE_END, SENTENCE_END, type Splitter, type TokenSink } from "./sink.ts";
import { joinWithinPiece } from "./spelling.ts";

const MAX_CACHED = 1 << 18;
/** Marks that end no clause, as in `not "working"`. */
const QUOTES = /^["'“”„‘’«»*_#]+$/;

/** Words of up to this many ASCII letters fit in two integers, at five bits for each letter. */
const MAX_PACKED_LENGTH = 12;
const CACHE_BITS = 15;
/** The packed letters of "per". */
const PER = 16 << 10 | 5 << 5 | 18;
const PER_CENT = /per\s{1,3}cent\b/iy;

/** What models before revision 3 took for a terminal's colour code, even in `[more]`. */
const COLOR_CODE = /^\[[\d;]*m/;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** Splits at spaces and tabs, and changes nothing. */
export function exactSplitter(sink: TokenSink): Splitter {
  const { table } = sink;
  return (text) => {
    for (let index = 0; index < text.length; index++) {
      const start = index;
      let hash = 0;
      for (; index < text.length; index++) {
        const unit = text.charCodeAt(index);
        if (unit <= 32 && (unit === 32 || (unit >= 9 && unit <= 13))) break;
        hash = hashStep(hash, unit);
      }
      if (index > start) sink.add(table.numberAt(text, start, index, hash, 0), start, index);
    }
  };
}

/**
 * Splits raw text in any language but Japanese, a piece between spaces at a time. A word of ASCII
 * letters goes straight into the table. Any other piece is worked out once and remembered.
 */
export function spacedSplitter(sink: TokenSink, language: string, revision: number): Splitter {
  const { table } = sink;
  const capitals = language === "en" && revision >= 2 ? new CapitalTagger(sink) : null;
  const isAsciiPlain = normalizeWord("I", language) === "i";
  const clitic = sink.scope ? CLITICS[language] : undefined;
  let pieces = new FormTable();
  /** For each piece, triples of a form or a break, its start and its end. */
  let analyses: number[][] = [];
  /** For recent words, their packed letters and their form, which saves comparing them. */
  const cache = new Int32Array(3 << CACHE_BITS);
  let segmenter: Intl.Segmenter | undefined;

  function analyze(piece: string): number[] {
    const blank = (match: string): string => revision < 3 ? "/".repeat(match.length) : match;
    // An accent is often typed for the apostrophe of "don't".
    if (sink.scope) piece = piece.replace(/(?<=n)[´`](?=t\b)/i, "'");
    const edited = new EditedText(withoutAddresses(piece, "/").replace(COLOR_CODE, blank));
    if (capitals) joinWithinPiece(edited);
    const { text } = edited;
    const forms: number[] = [];
    const offsets: number[] = [];
    let last = 0;
    const add = (surface: string, start: number, spelling = surface): void => {
      const form = toForm(spelling, language, revision);
      if (form === null) return;
      if (start > last && !(last > 0 && /^[-‐‑\u00a0]$/.test(text.slice(last, start)))) {
        const gap = text.slice(last, start);
        forms.push(QUOTES.test(gap) ? PHRASE_END : breakOf(gap));
      }
      last = start + surface.length;
      forms.push(table.numberOf(form));
      offsets.push(start, last);
    };
    for (const { 0: run, index } of text.matchAll(WORD)) {
      if (!UNSPACED.test(run)) {
        const negator = clitic?.exec(run)?.[0] ?? "";
        if (negator) add(negator, index, negator.replace(/['’]/, "e"));
        add(run.slice(negator.length), index + negator.length);
        continue;
      }
      segmenter ??= new Intl.Segmenter(language, { granularity: "word" });
      for (const part of segmenter.segment(run)) add(part.segment, index + part.index);
    }
    if (last < text.length) forms.push(breakOf(text.slice(last)));
    edited.restore(offsets, 0);
    const found: number[] = [];
    let at = 0;
    for (const form of forms) {
      if (form < 0) found.push(form, 0, 0);
      else found.push(form, offsets[at++], offsets[at++]);
    }
    return found;
  }

  function addWord(form: number, text: string, start: number, end: number): void {
    if (capitals && isUpper(text.charCodeAt(start))) capitals.add(form, text, start, end);
    else sink.add(form, start, end);
  }

  function addPiece(text: string, start: number, end: number): void {
    let found: number[];
    if (end - start > MAX_WORD_LENGTH) found = analyze(text.slice(start, end));
    else {
      if (analyses.length === MAX_CACHED) [pieces, analyses] = [new FormTable(), []];
      const piece = pieces.numberAt(text, start, end, hashOf(text, start, end), 0);
      analyses[piece] ??= analyze(pieces.forms[piece]);
      found = analyses[piece];
    }
    for (let at = 0; at < found.length; at += 3) {
      if (found[at] < 0) sink.separate(found[at]);
      else addWord(found[at], text, start + found[at + 1], start + found[at + 2]);
    }
  }

  /** The form of a word of ASCII letters, given its last letters as bits. */
  function formOf(text: string, start: number, end: number, low: number, high: number): number {
    const slot = 3 * (Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1) >>> 32 - CACHE_BITS);
    const isPacked = end - start <= MAX_PACKED_LENGTH;
    if (isPacked && cache[slot] === low && cache[slot + 1] === high) return cache[slot + 2];
    const form = table.numberAt(text, start, end, hashOf(text, start, end, 32), 32);
    if (isPacked) {
      cache[slot] = low;
      cache[slot + 1] = high;
      cache[slot + 2] = form;
    }
    return form;
  }

  return (text) => {
    capitals?.start();
    const length = text.length;
    let index = 0;
    let lineEnds = 0;
    while (index < length) {
      let unit = text.charCodeAt(index);
      if (unit <= 32) {
        // Text may be wrapped in mid-phrase, but a blank line ends a paragraph.
        if (unit === 10 && ++lineEnds === 2) sink.separate();
        index++;
        // A line that starts with a capital is seldom the rest of a clause.
        if (unit === 10) sink.endLine(index < length && isUpper(text.charCodeAt(index)));
        continue;
      }
      lineEnds = 0;
      const start = index;
      let low = 0;
      let high = 0;
      while (isAsciiPlain && (unit | 32) - 97 >>> 0 < 26) {
        high = high << 5 | low >>> 27;
        low = low << 5 | unit & 31;
        unit = ++index < length ? text.charCodeAt(index) : 32;
      }
      const wordEnd = index;
      const isPunctuated = unit > 32 && unit < 128 && (unit < 48 || unit > 57);
      if (unit > 32) { while (++index < length && text.charCodeAt(index) > 32); }
      if (wordEnd === start || index > wordEnd + Number(isPunctuated)) {
        addPiece(text, start, index);
      } else if (wordEnd - start > MAX_WORD_LENGTH) sink.separate();
      else {
        const form = formOf(text, start, wordEnd, low, high);
        const perCentEnd = low === PER && capitals ? endOfPerCent(text, start) : 0;
        if (perCentEnd > 0) {
          index = perCentEnd;
          sink.add(table.numberOf("percent"), start, index);
        } else addWord(form, text, start, wordEnd);
        if (isPunctuated) {
          sink.separate(unit === 46 || unit === 33 || unit === 63 ? SENTENCE_END : CLAUSE_END);
        }
      }
    }
    capitals?.finish();
  };
}

/** Where "per cent" ends if it stands at `start`, and otherwise 0. */
function endOfPerCent(text: string, start: number): number {
  PER_CENT.lastIndex = start;
  return PER_CENT.test(text) ? PER_CENT.lastIndex : 0;
}

/** The break that punctuation or a number makes. */
function breakOf(gap: string): number {
  // A negation reaches over a degree, as in "not 100% happy".
  if (/^\d+%$/.test(gap)) return PHRASE_END;
  return /[.!?。！？।؟|>\]]|--/.test(gap) ? SENTENCE_END : CLAUSE_END;
}
