import type { Negation } from "../../corpus/corpus.ts";
import { JAPANESE_NEGATION, negated, negatorsOf } from "../../corpus/tokenize/negation.ts";
import type { SearchIndex } from "../search_index.ts";
import { looseSpelling, plainSpelling, spellingHash } from "../spelling.ts";

/** A word of a query: its index in the search index, or else why it has none. */
export interface Reading {
  readonly written: string;
  readonly word: number | "stopword" | "common" | "unknown";
}

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** An ending of up to this many letters may be an inflection. */
const MAX_ENDING = 3;

/** Reads a query as the model's preprocessing read the documents. */
export function wordFinder({ words, forms, negations, stopwords, commonWords }: SearchIndex) {
  const spellings = words.map(looseSpelling);
  /** The words that each loose spelling may stand for. */
  const wordsOf = new Map<string, number[]>();
  for (const lists of [spellings, forms]) {
    lists.forEach((list, word) => {
      for (const spelling of list.split(" ").filter(Boolean)) {
        wordsOf.set(spelling, [...wordsOf.get(spelling) ?? [], word]);
      }
    });
  }

  /** The query as one word if it is one, or else as several. Part of a word never matches it. */
  function read(query: string): Reading[] {
    const whole = readWord(query);
    if (whole.word !== "unknown") return [whole];
    const readings = plainSpelling(query).split(/[^\p{L}\p{M}\p{N}']+/u).filter(Boolean).flatMap((
      part,
    ) => UNSPACED.test(part) && segment(part) || [readWord(part)]);
    for (const negation of negations) joinNegators(readings, negation);
    return readings;
  }

  /** Puts a negated word in the place of each negator and the word after it, or else before it. */
  function joinNegators(readings: Reading[], negation: Negation): void {
    const negators = negatorsOf(negation);
    const isContent = ({ word, written }: Reading): boolean =>
      word !== "stopword" && !negation.skips?.split(" ").includes(written);
    for (let at = 0; at < readings.length; at++) {
      const negator = readings[at].written.toLowerCase();
      if (!negators.includes(negator)) continue;
      let target = readings.findIndex((reading, index) => index > at && isContent(reading));
      if (target < 0 && !negation.before?.split(" ").includes(negator)) target = at - 1;
      if (target < 0) continue;
      const start = Math.min(at, target);
      const parts = readings.slice(start, Math.max(at, target) + 1);
      const written = parts.map((part) => part.written).join(" ");
      readings.splice(start, parts.length, negate(readings[target], written, negation));
      at = start;
    }
  }

  function negate(reading: Reading, written: string, negation: Negation): Reading {
    const plain = typeof reading.word === "number" ? words[reading.word] : reading.written;
    return { written, word: readWord(negated(plain, negation)).word };
  }

  /** Other words that the reader may mean: the same spelling, then a longer one, then a shorter. */
  function suggest(query: string): number[] {
    const typed = looseSpelling(query);
    const tiers: number[][] = [[...wordsOf.get(typed) ?? []], [], [], []];
    spellings.forEach((spelling, word) => {
      const place = spelling.indexOf(typed);
      const stem = spelling.slice(
        0,
        Math.max(MAX_ENDING, typed.length - MAX_ENDING, spelling.length - 1),
      );
      if (place >= 0) tiers[place === 0 ? 1 : 3].push(word);
      else if (stem.length >= typed.length - MAX_ENDING && typed.startsWith(stem)) {
        tiers[2].push(word);
      }
    });
    return [...new Set(tiers.flat())];
  }

  function readWord(written: string): Reading {
    const candidates = wordsOf.get(looseSpelling(written)) ?? [];
    const word = candidates.find((word) => plainSpelling(words[word]) === plainSpelling(written)) ??
      candidates[0];
    if (word !== undefined) return { written, word };
    const hash = spellingHash(written);
    if (stopwords.includes(hash)) return { written, word: "stopword" };
    return { written, word: commonWords.includes(hash) ? "common" : "unknown" };
  }

  /** Splits text without spaces into known words, if they cover it. Particles may lie between them. */
  function segment(text: string): Reading[] | undefined {
    // From the end of the text, the best reading of what follows each place.
    const readings: (Reading[] | undefined)[] = [];
    readings[text.length] = [];
    const japanese = negations.find(({ mark }) => mark === "_ない");
    for (let start = text.length - 1; start >= 0; start--) {
      for (let end = text.length; end > start && !readings[start]; end--) {
        const reading = readings[end] && readWord(text.slice(start, end));
        if (!reading || reading.word === "unknown") continue;
        JAPANESE_NEGATION.lastIndex = end;
        const isNegated = japanese && reading.word !== "stopword" && JAPANESE_NEGATION.test(text);
        const next = isNegated ? JAPANESE_NEGATION.lastIndex : end;
        readings[start] = [
          isNegated ? negate(reading, text.slice(start, next), japanese) : reading,
          ...readings[next] ?? [],
        ];
      }
      if (start > 0 && /\p{sc=Hiragana}/u.test(text[start])) {
        readings[start] ??= readings[start + 1];
      }
    }
    return readings[0];
  }
  return { read, suggest };
}
