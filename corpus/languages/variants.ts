// The spellings that a reader takes for one word.

type Fold = readonly [variants: RegExp, key: string];

/** Arabic, Persian and Urdu keyboards have different letters of the same look. */
const ARABIC: Fold[] = [
  [/ی/g, "ي"],
  [/ک/g, "ك"],
  [/ہ|[هە]\u0654/g, "ه"],
  [/(?<=ا)[\u0654\u0655](?=.)|\u200c/g, ""],
];
const PERSIAN: Fold[] = [...ARABIC, [/ى/g, "ي"]];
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
  fa: PERSIAN,
  fr: [[/œ/g, "oe"]],
  hi: DEVANAGARI,
  mr: DEVANAGARI,
  ne: DEVANAGARI,
  ro: [[/\u0326/g, "\u0327"]],
  ru: [[/е\u0308/g, "е"]],
  th: [[/เเ/g, "แ"]],
  // An English keyboard's I becomes ı, with which few words start.
  tr: [[/[\u0302\u0307]/g, ""], [/(?<=^(?=ı).*)ı/g, "i"]],
  ur: PERSIAN,
  // The tone stays, wherever it is put.
  vi: [[/([\u0300\u0301\u0303\u0309\u0323])(.+)/g, "$2$1"]],
};

/** Words that would be folded into other words. Turkish ones have many endings. */
const DISTINCT =
  /^(?:kâr|dâhi$|hâlâ|âdet|âlem|ılı|ış|ıs(?:ı|$))|^(?:maße|buße|राज़|हँस|गुड़|मोड़|нёбо|осёл|мёл)$/;

/** Whether a language's words are found by {@linkcode spellingKey}. */
export function hasVariants(language: string): boolean {
  return language in FOLDS;
}

/** What all spellings of a word have in common. It is never shown. */
export function spellingKey(word: string, language: string): string {
  if (!hasVariants(language) || DISTINCT.test(word)) return word;
  return FOLDS[language].reduce((key, fold) => key.replace(...fold), word.normalize("NFD"))
    .normalize();
}

/**
 * Whether two spellings of one key are different words. Either may lack its Greek accent or its
 * hamza, but two that have it must agree: μέτρο is not μετρό.
 */
export function areDistinct(first: string, second: string): boolean {
  const [a, b] = [first, second].map((word) =>
    /^.*?(?:\p{sc=Greek}\u0308?\u0301|ا[\u0654\u0655])/u.exec(word.normalize("NFD"))?.[0]
  );
  return a !== undefined && b !== undefined && (a.length !== b.length || a.at(-1) !== b.at(-1));
}

/** Words with a meaning of their own that look like another way to type a function word. */
const LOOK_ALIKES: Readonly<Record<string, string>> = {
  ar: "منى",
  ca: "mes",
  cs: "byt dal jez mate pet porad",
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
  ro: "as citi data pana tai",
  sk: "byt mat tato",
  sl: "bos nasa sele",
  sv: "far manga val",
  tr: "barı hanı iste sızı su suna yanı",
  vi: "ban bi ca cai can cang chang chi chu chua chung chuyen co cu cua cung da dang day dieu " +
    "duoi ho la lai len luc ma moi nay nhat nhu nhung noi phai rang roi se su tai thi toi tu " +
    "tung va van vang vay ve vi voi vua",
};
const PLAIN_LETTERS: Readonly<Record<string, string>> = { ı: "i", ł: "l", đ: "d", ø: "o" };
const DIGRAPHS = { ä: "ae", ö: "oe", ü: "ue", å: "aa" };
/** What some keyboards put in the place of a letter. */
const RETYPED: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  ar: { ي: "ى" },
  da: DIGRAPHS,
  de: DIGRAPHS,
  no: DIGRAPHS,
  ro: { ş: "ș", ţ: "ț" },
  tr: { i: "ı" },
};

/** A function word, and the other ways in which people type it. */
export function waysToType(word: string, language: string): string[] {
  const bare = word.normalize("NFD").replace(/(?<=[a-zا]\p{M}*)\p{M}/gu, "").normalize()
    .replace(/[ıłđø]/g, (letter) => PLAIN_LETTERS[letter]);
  const retyped = word.replace(/./g, (letter) => RETYPED[language]?.[letter] ?? letter);
  const ways = new Set([spellingKey(word, language), bare, retyped]);
  return [...new Set([word]).union(ways.difference(new Set(LOOK_ALIKES[language]?.split(" "))))];
}
