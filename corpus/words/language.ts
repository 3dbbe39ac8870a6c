/** Scripts that tell their language, in the order that they are tried. */
const SCRIPTS: readonly [language: string, letters: RegExp][] = [
  ["ko", /[\uac00-\ud7a3]/g],
  ["zh", /[\u4e00-\u9fff]/g],
  ["th", /[\u0e01-\u0e5b]/g],
  ["el", /[\u0386-\u03ce]/g],
  ["he", /[\u05d0-\u05ea]/g],
];
const KANA = /[\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d]/g;

/** The language that a sample's script points to, and English for all that do not tell. */
export function languageOf(sample: string): string {
  const count = (letters: RegExp): number => sample.length - sample.replace(letters, "").length;
  const latin = count(/[a-z]/gi);
  const kana = count(KANA), ideographs = count(/[\u4e00-\u9fff]/g);
  // A Japanese word has about a third of the characters of an English one.
  if (kana > ideographs / 20 && 6 * (kana + ideographs) > latin) return "ja";
  return SCRIPTS.find(([, letters]) => 2 * count(letters) > latin)?.[0] ?? "en";
}
