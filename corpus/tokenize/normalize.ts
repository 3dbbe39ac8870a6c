/** The rules of spelling that a new corpus gets. */
export const REVISION = 3;

/** Longer runs of letters are codes or data. */
export const MAX_WORD_LENGTH = 64;
/** A run of letters and digits, with what may stand within a word. */
export const WORD: RegExp =
  /[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}\u00ad\u200c\u200d\u2060]|['’‘_·](?=[\p{L}\p{N}])){0,999}/gu;
const NUMERIC = /^(?:\P{L}*$|\p{N}{2}|\p{N}(?:st|nd|rd|th|s|am|pm)$)/u;
const ELISION = /^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|[a-z]{1,3}ll)'/;
const ELIDING_LANGUAGES = ["fr", "it", "ca"];

const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
/** A letter or digit of a script in which a space would end an address. */
const LETTER = String.raw`(?:(?![${CJK}])[\p{L}\p{M}\p{N}_])`;
/** Text without spaces runs on after an address, so its letters count only where a part starts. */
const CJK_PART = String.raw`(?<=[/.=#_@])[\p{sc=Han}\p{sc=Katakana}\p{sc=Hangul}ー]{1,30}`;
const LABEL = String.raw`(?:(?:${LETTER}|-){1,63}|${CJK_PART})`;

/** Web and e-mail addresses and users' handles, which are no words. */
const ADDRESS: RegExp = new RegExp(
  [
    String
      .raw`(?:\b(?:https?|ftp)://|\bwww\.|(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,4}(?:com|org|net|gov|edu|co|ly|be)/)` +
    String.raw`(?:[!-~]|${LETTER}|${CJK_PART}){1,2000}`,
    String.raw`(?:(?<!${LETTER})(?:${LETTER}|[.+-]){1,64}|(?<!\p{L})[${CJK}]{1,8})` +
    String.raw`@${LABEL}(?:\.${LABEL}){1,8}`,
    String.raw`(?<!${LETTER})(?:@${LABEL}(?:[.@]${LETTER}{1,63}){0,8}|u/[\w-]{3,20})`,
  ].join("|"),
  "giu",
);

/** Puts a filler in the place of each character of a text's addresses. */
export function withoutAddresses(text: string, filler: string): string {
  // The pattern is slow, and most text has nothing that it could match.
  if (!/[@/]|www/i.test(text)) return text;
  return text.replace(ADDRESS, (address) => filler.repeat(address.length));
}

/** Gives one spelling to forms that differ only in composition, width, case or apostrophe. */
export function normalizeWord(word: string, language: string): string {
  const plain = word.normalize("NFKC")
    .replace(/[\u00ad\u200d\u2060\ufe00-\ufe0f\u{e0100}-\u{e01ef}]/gu, "")
    .replace(/[’‘ʼ]/g, "'");
  const hasDotlessI = language === "tr" || language === "az";
  return hasDotlessI ? plain.toLocaleLowerCase(language) : plain.toLowerCase();
}

/**
 * Takes out what writers add or leave out at will: the vowel marks of Arabic and Hebrew, Arabic's
 * stretching stroke, and the stress marks of Cyrillic.
 */
export function withoutOptionalMarks(word: string): string {
  return word.replace(
    /[\u064b-\u0652\u0670]|\u0640|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]|(?<=\p{sc=Cyrillic})\u0301/gu,
    "",
  );
}

/** Puts together the Thai and Lao letters that NFKC takes apart, as nobody types them so. */
export function recomposed(word: string): string {
  if (!/[\u0e4d\u0ecdຫ]/.test(word)) return word;
  return word.replace(/\u0e4d([\u0e48-\u0e4b]?)\u0e32/g, "$1\u0e33")
    .replace(/\u0ecd([\u0ec8-\u0ecb]?)\u0eb2/g, "$1\u0eb3")
    .replaceAll("ຫນ", "ໜ").replaceAll("ຫມ", "ໝ");
}

/** A word as the vocabulary spells it, or null for a number or a code. */
export function toForm(surface: string, language: string, revision: number): string | null {
  let form = normalizeWord(surface, language);
  if (revision >= 2) form = withoutOptionalMarks(form);
  if (revision >= 3) form = recomposed(form);
  if (language === "en") form = form.replace(/'s$/, "");
  else if (ELIDING_LANGUAGES.includes(language)) form = form.replace(ELISION, "");
  // A few compatibility characters expand to several words.
  return form.length > MAX_WORD_LENGTH || NUMERIC.test(form) ? null : form.replaceAll(" ", "_");
}
