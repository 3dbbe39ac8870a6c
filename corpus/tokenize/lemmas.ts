import { IRREGULAR_NOUNS, IRREGULAR_VERBS } from "./lexicon.generated.ts";
import { flagsOf, isAdjective, isNoun, isVerb, searcher } from "./lexicon.ts";

const irregularNoun = searcher(IRREGULAR_NOUNS);
const irregularVerb = searcher(IRREGULAR_VERBS);

/** Endings with what replaces each, in the order that they are tried. */
type Endings = readonly (readonly string[])[];

const toEndings = (list: string): Endings => list.split(" ").map((rule) => rule.split(":"));
const NOUN_ENDINGS = toEndings("s: ses:s xes:x zes:s ves:f ches:ch shes:sh ies:y");
const VERB_ENDINGS = toEndings("s: ies:y es: ed: ed:e ing: ing:e");

/** Words that look inflected, but mean something else than their stem, or read badly as it. */
const KEPT = new Set(
  `advanced aids armed arms athens blues clothes crossroads customs deceased depressed dice disabled
  does earnings gas goods hayes headquarters james jeans kansas lens mars means naked news odds pants
  politics red rights rugged sacred savings series sophisticated species texas thanks tired troops
  united wales wicked windows yes`
    .split(/\s+/),
);

/**
 * Reduces an English word to a form that is still a word: a plural to its singular, and a verb to
 * its base. Without its sentence, "building" or "broken" may be a noun or an adjective, and stays.
 */
export function lemmaOf(word: string): string {
  if (word.length < 3 || !/^[a-z]+$/.test(word) || /(?:ss|us|is)$/.test(word)) return word;
  if (KEPT.has(word)) return word;
  if (word.endsWith("s")) {
    if (word.endsWith("ics") && isNoun(word)) return word;
    // The first matches would be "masse" for "masses" and "prof" for "proves".
    if (/(?:ss|ch|sh)es$/.test(word) && isNoun(word.slice(0, -2))) return word.slice(0, -2);
    if (/(?:lie|o|er)ves$/.test(word) && verb(word) !== word) return verb(word);
    const singular = noun(word);
    return accept(word, singular !== word ? singular : verb(word));
  }
  if (/(?:men|ren|eet|eeth|eese|ice)$/.test(word) && noun(word) !== word) {
    return accept(word, noun(word));
  }
  const base = verb(word);
  if (base === word) return word;
  const isRegularPast = word.length > 4 && word.endsWith("ed") &&
    !(word.endsWith("eed") && isNoun(word));
  if (!isRegularPast && word !== "sold" && (isNoun(word) || isAdjective(word))) return word;
  return spellBase(word, base);
}

/** The verb of a participle that {@linkcode lemmaOf} keeps, such as "working" or "paid". */
export function verbOfParticiple(word: string): string {
  const isParticiple = word.endsWith("ing") || (isAdjective(word) && !isNoun(word));
  return isParticiple && !KEPT.has(word) ? spellBase(word, verb(word)) : word;
}

function spellBase(word: string, base: string): string {
  // "hop" is tried before "hope", but "hop" would have doubled its consonant.
  const isShort = /^[^aeiou]*[aeiou][^aeiouwxy]$/.test(base) && word.startsWith(base) &&
    /^(?:ed|ing)$/.test(word.slice(base.length));
  return accept(word, isShort ? `${base}e` : base);
}

function accept(word: string, lemma: string): string {
  return /^[a-z]{2,}$/.test(lemma) && (lemma.length > 2 || word.length > 3) ? lemma : word;
}

/** Whether a word or its lemma is in the English lexicon. */
export function isEnglish(word: string): boolean {
  return (flagsOf(word) ?? flagsOf(lemmaOf(word))) !== undefined;
}

function noun(word: string): string {
  return irregularNoun(word) ?? withoutEnding(word, NOUN_ENDINGS, isNoun);
}

function verb(word: string): string {
  return irregularVerb(word) ?? withoutEnding(word, VERB_ENDINGS, isVerb);
}

/** Takes off the first ending that leaves a known word, as WordNet's Morphy does. */
function withoutEnding(word: string, endings: Endings, isKnown: (word: string) => boolean): string {
  for (const [ending, replacement] of endings) {
    if (!word.endsWith(ending)) continue;
    const base = word.slice(0, -ending.length) + replacement;
    if (isKnown(base)) return base;
  }
  return word;
}
