// The spellings that a reader takes for one word.

type Fold = readonly [variants: RegExp, key: string];

/** Arabic, Persian and Urdu keyboards have different letters of the same look. */
const ARABIC: Fold[] = [
  [/[یى]/g, "ي"],
  [/ک/g, "ك"],
  [/ہ|[هە]\u0654/g, "ه"],
  [/(?<=ا)[\u0654\u0655]|\u200c/g, ""],
];
/** The nukta is optional, a dot may stand for any nasal, and गये is गए. */
const DEVANAGARI: Fold[] = [
  [/[\u093c\u200c]/g, ""],
  [/\u0901|[ङञण]्(?=[क-ढ])|न्(?=[त-ध])|म्(?=[प-भ])/g, "\u0902"],
  [/(?<!^|्)ये/g, "ए"],
  [/(?<!^|्)यी/g, "ई"],
];

/**
 * What each language's writers vary, in decomposed text. Marks that tell words apart are not here.
 * Models keep the keys, so any change needs a new revision.
 */
const FOLDS: Readonly<Record<string, readonly Fold[]>> = {
  ar: ARABIC,
  de: [[/ß/g, "ss"]],
  // Capitals have no accents.
  el: [[/\p{M}/gu, ""], [/ς/g, "σ"]],
  fa: ARABIC,
  fr: [[/œ/g, "oe"]],
  hi: DEVANAGARI,
  mr: DEVANAGARI,
  ne: DEVANAGARI,
  ro: [[/\u0326/g, "\u0327"]],
  ru: [[/е\u0308/g, "е"]],
  th: [[/เเ/g, "แ"]],
  // An English keyboard's I becomes ı, which seldom starts a word or stands beside a front vowel.
  tr: [[/[\u0302\u0307]/g, ""], [/^ı|(?<=(?:^ı|[ei\u0308]).*)ı|ı(?=.*[ei\u0308])/g, "i"]],
  ur: ARABIC,
  // The tone stays, wherever it is put.
  vi: [[/([\u0300\u0301\u0303\u0309\u0323])(.+)/g, "$2$1"]],
};

/** Words that would be folded into other words. */
const DISTINCT: ReadonlySet<string> = new Set(
  "على إمام maße buße νομός γερός राज़ हँस нёбо осёл мёл kâr âdet âlem ılık ış ışın".split(" "),
);

/** Whether a language's words are found by {@linkcode spellingKey}. */
export function hasVariants(language: string): boolean {
  return language in FOLDS;
}

/** What all spellings of a word have in common. It is never shown. */
export function spellingKey(word: string, language: string): string {
  if (!hasVariants(language) || DISTINCT.has(word)) return word;
  return FOLDS[language].reduce((key, fold) => key.replace(...fold), word.normalize("NFD"))
    .normalize();
}

/** Words with a meaning of their own that look like a function word without its diacritics. */
const BARE_WORDS: Readonly<Record<string, string>> = {
  ca: "mes",
  cs: "byt dal mate pet porad",
  da: "far nar",
  de: "mochte mochten uber ware",
  es: "seria",
  fi: "mika nain naita",
  fr: "meme memes",
  ga: "cead",
  gl: "mina minas tina",
  hr: "nasa",
  hu: "bar fele mar ok",
  it: "faro ne sara",
  lt: "buti butu",
  lv: "klus klusi klusu prieks",
  no: "bade sann",
  pl: "cala maja",
  ro: "data pana tai",
  sk: "byt mat tato",
  sl: "bos nasa sele",
  sv: "far manga val",
  tr: "iste su suna",
  vi: "ban bi ca cai can cang chang chi chu chua chung chuyen co cu cua cung da dang day dieu " +
    "duoi ho la lai len luc ma moi nay nhat nhu nhung noi phai rang roi se su tai thi toi tu " +
    "tung van vang vay ve vi voi vua",
};
const PLAIN_LETTERS: Readonly<Record<string, string>> = { ı: "i", ł: "l", đ: "d", ø: "o" };
const DIGRAPHS: Readonly<Record<string, string>> = { ä: "ae", ö: "oe", ü: "ue", å: "aa" };

/** A function word, and the other ways in which people type it. */
export function waysToType(word: string, language: string): string[] {
  const bare = word.normalize("NFD").replace(/(?<=[a-zا]\p{M}*)\p{M}/gu, "").normalize()
    .replace(/[ıłđø]/g, (letter) => PLAIN_LETTERS[letter]);
  const ways = [word, spellingKey(word, language)];
  if (language === "ro") ways.push(word.replaceAll("ş", "ș").replaceAll("ţ", "ț"));
  if (!BARE_WORDS[language]?.split(" ").includes(bare)) ways.push(bare);
  if (["da", "de", "no"].includes(language)) {
    ways.push(word.replace(/[äöüå]/g, (letter) => DIGRAPHS[letter]));
  }
  return [...new Set(ways)];
}
