// Lets the inflected forms of a word meet, in each language where that can be done.

import { importPackage } from "../../internal/packages.ts";
import { lemmaOf } from "../tokenize/lemmas.ts";
import { notPrepared } from "./identify.ts";
import { loadKorean } from "./korean.ts";

/** Gives the forms of one word the same key. */
type Stemmer = (form: string, revision?: number) => string;

/** The stemmers of @orama/stemmers, by language. All but two are Snowball's. */
const STEMMER_NAMES: Readonly<Record<string, string>> = {
  bg: "bulgarian",
  da: "danish",
  de: "german",
  el: "greek",
  es: "spanish",
  fi: "finnish",
  fr: "french",
  hu: "hungarian",
  hy: "armenian",
  it: "italian",
  lt: "lithuanian",
  nb: "norwegian",
  ne: "nepali",
  nl: "dutch",
  no: "norwegian",
  pt: "portuguese",
  ro: "romanian",
  ru: "russian",
  sr: "serbian",
  sv: "swedish",
  ta: "tamil",
  tr: "turkish",
  uk: "ukrainian",
};

const stemmers = new Map<string, Stemmer>([["en", lemmaOf], ["ar", arabicStem]]);

/** Whether a language's forms can be made to meet. Japanese has base forms from its splitter. */
export function hasStemmer(language: string): boolean {
  return language === "ko" || stemmers.has(language) || language in STEMMER_NAMES;
}

/** Whether a language's keys are lemmas, which can be shown as they are, rather than stems. */
export function givesLemmas(language: string): boolean {
  return language === "en" || language === "ko" || !hasStemmer(language);
}

/** Loads a language's stemmer, if it has one. */
export async function loadStemmer(language: string): Promise<void> {
  if (stemmers.has(language) || !hasStemmer(language)) return;
  if (language === "ko") return void stemmers.set(language, await loadKorean());
  const { stemmer } = await importPackage<{ stemmer(form: ArrayLike<string>): string }>(
    "@orama/stemmers",
    STEMMER_NAMES[language],
  );
  // The Russian and Romanian stemmers know only one of two spellings of these letters.
  const respell = (form: string): string =>
    form.replace(/[ёșț]/g, (letter) => "еşţ"["ёșț".indexOf(letter)]);
  const prepare = language === "bg" ? writable : String;
  stemmers.set(language, (form) => stemmer(prepare(respell(form))) || form);
}

/** The Bulgarian stemmer writes into the word that it is given, which a string does not allow. */
function writable(form: string): string[] {
  const letters = form.split("");
  const substring = (start: number, end: number): string => letters.slice(start, end).join("");
  return Object.assign(letters, { substring });
}

/** A form's lemma or stem. It is empty for a Korean form that has only grammar in it. */
export function stemOf(form: string, language: string, revision?: number): string {
  const stemmer = stemmers.get(language);
  if (!stemmer && hasStemmer(language)) throw notPrepared();
  return stemmer ? stemmer(form, revision) : form;
}

/**
 * Light stemming after Larkey, Ballesteros and Connell (2007). Snowball's Arabic stemmer leaves "and
 * the" on a word, and takes a first letter off others.
 */
function arabicStem(form: string): string {
  let stem = form.replace(/[أإآ]/g, "ا").replaceAll("ى", "ي").replaceAll("ة", "ه")
    .replace(/^و(?=.{3})/, "").replace(/^(?:[بكف]?ال|لل)(?=.{2})/, "");
  for (const suffix of ["ها", "ان", "ات", "ون", "ين", "يه", "ه", "ي"]) {
    const length = stem.length - suffix.length;
    if (length >= 3 && stem.endsWith(suffix)) stem = stem.slice(0, length);
  }
  return stem;
}
