// Tells the language of one text.

import { importPackage } from "../../internal/packages.ts";
import type { Steps } from "../corpus.ts";

interface Detector {
  detect(text: string): {
    readonly language: string;
    getScores(): Record<string, number>;
  };
}

/** Only this many characters of a text are looked at. */
export const OPENING_LENGTH = 1000;
/** Shorter paragraphs, such as headings, go with the next. */
const MIN_PART_LENGTH = 100;

/** Matches between two sentences, or between a text and its translation. */
export const SENTENCE_END: RegExp = /(?<=[.!?…।؟|/]\s|\n)/;
/** The languages with a stop list that the detector lacks. Their function words tell them. */
export const UNDETECTED: readonly string[] = ["af", "eo", "ga", "gl", "la", "sw"];
/** The languages that the detector knows under a relative's code. */
const DETECTED_AS: Readonly<Record<string, string>> = { bs: "hr", id: "ms", nb: "no", nn: "no" };

/** Scripts that tell their language, in the order that they are tried. */
const SCRIPTS: ReadonlyMap<string, RegExp> = new Map([
  ["ko", /[\uac00-\ud7a3]/g],
  ["zh", /[\u4e00-\u9fff]/g],
  ["th", /[\u0e01-\u0e5b]/g],
  ["km", /[\u1780-\u17dd]/g],
  ["my", /[\u1000-\u109f]/g],
  ["si", /[\u0d81-\u0df4]/g],
]);
const KANA = /[\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d]/g;

let detector: Detector | undefined;

/** Loads the detector, which text in a script of several languages needs. */
export async function loadDetector(): Promise<Detector> {
  detector ??= (await importPackage<{ eld: Detector }>("eld", "small")).eld;
  return detector;
}

/** Those of some languages that their script does not tell. */
export function sharingScripts(languages: readonly string[]): string[] {
  return languages.filter((language) => language !== "ja" && !SCRIPTS.has(language));
}

/** The language that a text's script tells, if it does. */
export function languageByScript(text: string): string | undefined {
  if (!/[\u0d81-\u17dd\u3041-\uff9d]/.test(text)) return;
  const count = (letters: RegExp): number => text.length - text.replace(letters, "").length;
  const alphabetic = count(/[a-z\u0370-\u06ff]/gi);
  const kana = count(KANA);
  const ideographs = count(SCRIPTS.get("zh")!);
  // A word in these scripts has few characters, and such text often quotes Latin ones.
  if (kana > ideographs / 20 && 6 * (kana + ideographs) > alphabetic) return "ja";
  for (const [language, letters] of SCRIPTS) if (6 * count(letters) > alphabetic) return language;
}

/** A text, its language, and its start in the document. */
type Part = [text: string, language: string, start: number];

/** Gives a function that cuts a document of a mixed input into parts of one language each. */
export function languageCutter(steps: Steps): (document: string) => Iterable<Part> {
  const all = [steps, ...steps.otherLanguages ?? []];
  const languages = all.map(({ language }) => language!);
  const lists = all.map(({ stopwords }) => new Set(stopwords));
  if ((steps.revision ?? 1) < 3) return (document) => paragraphsOf(document, languages);

  /** A sentence leaves its paragraph's language if it has more of another's function words. */
  function languageOf(sentence: string, usual: string): string {
    const words = sentence.normalize().toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
    const counts = lists.map((list) => words.filter((word) => list.has(word)).length);
    const most = Math.max(...counts);
    if (counts[languages.indexOf(usual)] === most) return usual;
    const best = languages[counts.indexOf(most)];
    const code = DETECTED_AS[best] ?? best;
    // They may be parts of names, as in Los Angeles, so the detector must agree.
    const isSure = UNDETECTED.includes(best) || chooseLanguage(sentence, [usual, code]) === code;
    return isSure ? best : usual;
  }

  return function* (document) {
    for (const [paragraph, usual, start] of paragraphsOf(document, languages)) {
      let part: Part = ["", usual, start];
      for (const sentence of paragraph.split(SENTENCE_END)) {
        const language = languageOf(sentence, usual);
        if (language !== part[1]) {
          yield part;
          part = ["", language, part[2] + part[0].length];
        }
        part[0] += sentence;
      }
      yield part;
    }
  };
}

/** A document in parts of a paragraph or so, each with which of some languages it is in. */
function* paragraphsOf(document: string, languages: readonly string[]): Generator<Part> {
  const blankLine = /\n[ \t\r]*\n/g;
  for (let start = 0; start < document.length;) {
    blankLine.lastIndex = start + MIN_PART_LENGTH;
    let end = blankLine.exec(document)?.index ?? Infinity;
    if (end + MIN_PART_LENGTH > document.length) end = document.length;
    const text = document.slice(start, end);
    yield [text, chooseLanguage(text.trimStart(), languages), start];
    start = end;
  }
}

/** The first language is the answer when nothing tells. */
function chooseLanguage(text: string, languages: readonly string[]): string {
  const opening = text.slice(0, OPENING_LENGTH);
  const byScript = languageByScript(opening);
  if (byScript && languages.includes(byScript)) return byScript;
  // A short Japanese text may have no kana.
  if (byScript) return byScript === "zh" && languages.includes("ja") ? "ja" : languages[0];
  const candidates = sharingScripts(languages);
  if (candidates.length < 2) return candidates[0] ?? languages[0];
  if (!detector) throw notPrepared();
  const scores = detector.detect(opening).getScores();
  return candidates.reduce((best, next) => (scores[next] ?? 0) > (scores[best] ?? 0) ? next : best);
}

/** The error for text that comes before what its language needs. */
export function notPrepared(): Error {
  return new Error(
    'Cannot read the text as its language is not loaded: call "await model.prepare()" first',
  );
}
