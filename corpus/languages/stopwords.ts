import { importPackage } from "../../internal/packages.ts";
import { FUNCTION_WORDS, MISSING_WORDS } from "./function_words.ts";
import { waysToType } from "./variants.ts";

/**
 * The lists of the package `stopword` that were read through: each one's name there, and the words
 * in it that have a meaning of their own. Its other lists are damaged or full of such words.
 */
const PUBLISHED: Readonly<Record<string, readonly [name: string, contentWords?: string]>> = {
  af: ["afr", "huis son groot begin ma"],
  bn: ["ben", "কাজ কাজে চেষ্টা দিন নতুন প্রাথমিক বক্তব্য বন বিশেষ ব্যবহার লক্ষ সাধারণ"],
  ca: ["cat", "mal pas veu"],
  cs: ["ces", "den dobrý nové nový strana téma tipy večer zprávy článku články chuti pravé"],
  da: ["dan", "far god godt lav lille mand ny nyt stor store"],
  eo: ["epo", "bonan doktoro feliĉan"],
  et: ["est"],
  eu: ["eus"],
  ga: ["gle"],
  gl: ["glg"],
  gu: ["guj"],
  he: ["heb", "דרך עז"],
  hi: ["hin", "घर वर्ग वरग"],
  hr: ["hrv"],
  hy: ["hye"],
  it: ["ita"],
  ku: ["kur"],
  la: ["lat", "res rem rebus re"],
  lv: ["lav"],
  nl: ["nld"],
  no: ["nob"],
  pl: ["pol", "dobrze lat roku sposób zł"],
  ro: ["ron", "acord bucur bună caut drept fata frumos graţie halbă nevoie noroc spate timp vreme"],
  sw: ["swa", "habari hatua kubwa mkubwa mkuu mpya muda muhimu nafasi watu"],
  th: ["tha", "ผล วัน เปิด เปิดเผย"],
  tl: ["tgl", "mahusay panahon paraan paggawa katiyakan"],
  tr: ["tur", "iyi yüz"],
  uk: ["ukr"],
  vi: ["vie"],
};

/** Languages that take a close relative's stop words and negators. */
export const RELATIVES: Readonly<Record<string, string>> = {
  ms: "id",
  nb: "no",
  nn: "no",
  bs: "hr",
};

/** A language's default stop words, or none when there is no list for it. */
export async function defaultStopwords(language: string): Promise<Set<string>> {
  const code = RELATIVES[language] ?? language;
  const list = FUNCTION_WORDS[code]?.trim().split(/\s+/) ?? await publishedList(code);
  // A letter by itself is an initial or a label.
  const letters = list.join("").match(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/gu) ?? [];
  const words = code === "en" ? list : list.flatMap((word) => waysToType(word, code));
  // Arabic writes "and" as a part of the next word.
  return new Set([...words, ...code === "ar" ? words.map((word) => `و${word}`) : [], ...letters]);
}

async function publishedList(language: string): Promise<string[]> {
  if (!PUBLISHED[language]) return [];
  const [name, contentWords = ""] = PUBLISHED[language];
  const lists = await importPackage<{ default: Record<string, string[]> }>("stopword");
  return lists.default[name].filter((word) => !contentWords.split(" ").includes(word))
    .concat(MISSING_WORDS[language]?.split(/\s+/) ?? []);
}
