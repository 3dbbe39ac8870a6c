import type { Negation } from "../corpus.ts";
import { RELATIVES } from "./stopwords.ts";
import { waysToType } from "./variants.ts";

const DO_NOT = "ain aren can couldn didn doesn don hadn hasn haven isn mustn needn shan shouldn " +
  "wasn weren won wouldn";

/**
 * The words that negate in each language. The mark is the first of them, unless it is given. A model
 * keeps a copy, so these may change freely.
 */
const NEGATIONS: Readonly<Record<string, Partial<Negation>>> = {
  en: {
    before: "not no never without cannot neither nor none nothing nobody noone " +
      DO_NOT.replace(/\w+/g, "$&'t $&t"),
    skips: "longer able anymore been be even ever really",
    ends: "and but or because if unless until when while although though however than since " +
      "except why how what where who which whether then please thanks i'm i'd i'll i've it's",
    idioms: "not_only not_just not_merely not_least no_matter " +
      "no_wonder no_less no_i no_we no_it no_my no_you no_they no_the no_that no_thank",
  },
  ar: { before: "لا لم لن ليس ليست بدون دون غير ولا ولم ولن وليس", ends: "لكن بل فقط" },
  bg: { before: "не няма без нито никога", ends: "и но а че само" },
  bn: { mark: "_না", after: "না নয় নেই নি ছাড়া", ends: "কিন্তু এবং" },
  ca: { before: "no sense ni", either: "mai", ends: "i però que si només" },
  cs: { before: "ne není nejsou nebyl nebyla nebylo bez ani", ends: "a ale že jen" },
  da: {
    mark: "ikke_",
    before: "ingen intet uden",
    either: "ikke aldrig",
    skips: "så særlig længere",
    ends: "og men eller fordi",
    idioms: "ikke_kun ikke_blot",
  },
  de: {
    mark: "nicht_",
    before: "kein keine keiner keines keinem keinen ohne weder niemand",
    either: "nicht nie niemals nichts",
    skips: "mehr so sehr ganz richtig wirklich besonders",
    ends: "und aber oder sondern denn weil dass wenn ob",
    idioms: "nicht_nur nicht_zuletzt",
  },
  el: { before: "δεν δε μην μη όχι χωρίς ούτε", ends: "και αλλά ότι μόνο" },
  es: {
    before: "no sin ni ningún ninguna",
    either: "nunca jamás tampoco nada nadie",
    ends: "y pero sino o porque que si cuando aunque",
    idioms: "no_solo no_sólo no_solamente no_obstante sin_embargo",
  },
  et: { before: "ei pole mitte ilma", ends: "ja aga et ainult" },
  fa: { mark: "نه_", before: "بدون نه", after: "نیست نبود ندارد نشد نکرد", ends: "و اما ولی تنها" },
  fi: { before: "ei en et emme ette eivät eikä ilman", ends: "ja mutta että vain" },
  fr: {
    mark: "pas_",
    before: "ne sans ni non",
    either: "pas jamais rien aucun aucune",
    skips: "du tout très vraiment plus",
    ends: "et mais ou car que qui quand parce",
    idioms: "pas_seulement non_seulement ne_importe sans_doute",
  },
  he: { before: "לא ולא שלא אין ללא בלי", ends: "אבל כי רק" },
  hi: { mark: "नहीं_", before: "मत", either: "नहीं नही बिना", ends: "और लेकिन कि केवल" },
  hr: { before: "ne nije nisu nisam nema bez", ends: "i ali nego samo" },
  hu: { before: "nem ne sem", either: "nincs", after: "nélkül", ends: "és de csak" },
  id: { before: "tidak tak bukan belum tanpa gak nggak", ends: "dan tapi hanya" },
  it: {
    before: "non senza né nessun nessuna",
    either: "mai niente",
    ends: "e ma o perché che se quando",
    idioms: "non_solo non_soltanto non_appena",
  },
  ja: { mark: "_ない" },
  ko: {
    mark: "안_",
    either: "안 못",
    after: "않* 없* 아니* 아닙* 아닌* 못하* 못해* 못했* 못합*",
    ends: "그리고 하지만 돼* 되* 됩* 됨* 된* 됐* 해요 함 합니다 했*",
  },
  lt: { before: "ne nėra nebuvo be", ends: "ir bet kad tik" },
  lv: { before: "ne nav nebija bez", ends: "un bet ka tikai" },
  nl: {
    mark: "niet_",
    before: "geen zonder niemand",
    either: "niet nooit niets",
    skips: "meer zo erg heel echt",
    ends: "en maar of want omdat",
    idioms: "niet_alleen",
  },
  no: {
    mark: "ikke_",
    before: "ingen uten",
    either: "ikke ikkje aldri",
    skips: "så særlig lenger",
    ends: "og men eller fordi",
    idioms: "ikke_bare",
  },
  pl: { before: "nie bez ani nigdy", ends: "i a ale że bo czy tylko" },
  pt: {
    before: "não nao sem nem nenhum nenhuma",
    either: "nunca jamais nada ninguém",
    ends: "e mas ou porque que quando",
    idioms: "não_só não_apenas não_somente não_obstante",
  },
  ro: { before: "nu fără nici niciodată", ends: "și şi dar că doar numai" },
  ru: {
    before: "не без ни нельзя никогда",
    either: "нет",
    ends: "и а но или что если когда",
    idioms: "не_только не_менее",
  },
  sk: { before: "nie bez ani nebol nebola nebolo", ends: "a ale že len" },
  sl: { before: "ne ni niso nisem brez", ends: "in ampak da samo le" },
  sv: {
    mark: "inte_",
    before: "ingen inget inga utan",
    either: "inte ej aldrig",
    skips: "så särskilt längre alls",
    ends: "och men eller eftersom",
    idioms: "inte_bara inte_minst",
  },
  th: { before: "ไม่ ไม่ได้ ไม่มี ไม่ใช่", skips: "ค่อย", ends: "และ แต่ เพียง" },
  tl: { before: "hindi di wala walang huwag", ends: "at pero lang lamang" },
  tr: { mark: "_değil", after: "değil* yok yoktu yoktur olmadan", ends: "ve ama fakat" },
  uk: { before: "не без ні", either: "немає", ends: "і й а але що тільки лише" },
  ur: { mark: "نہیں_", before: "نہ مت", either: "نہیں بغیر", ends: "اور لیکن کہ صرف" },
  vi: {
    before: "không chưa chẳng ko",
    ends: "và nhưng mà",
    idioms: "không_chỉ không_những không_khí không_gian",
  },
  zh: {
    before: "不 没 沒 没有 沒有 不是 不会 不會 不能 不要 不太 不再 不够 不夠 未 无法 無法 " +
      // The segmenter takes these for one word.
      "我他她也都还還就很从從绝絕并並却卻更太真是而再毫决".replace(/./g, "$&不 $&没 $&沒 $&没有 ")
        .trim(),
    ends: "和 但 但是 而 而是 就 因为 因為 所以 的",
    idioms: "不_只 不_仅 不_僅 不_但 不_管",
  },
};

/** How a language negates, if that is known. */
export function negationOf(language: string): Negation | undefined {
  const code = RELATIVES[language] ?? language;
  const words = NEGATIONS[code];
  if (!words) return;
  const negation = { mark: `${words.before?.split(" ")[0]}_`, ...words };
  if (code === "en") return negation;
  for (const field of ["before", "after", "either", "idioms"] as const) {
    negation[field] &&= negation[field].replace(/\S+/g, (word) => waysToType(word, code).join(" "));
  }
  return negation;
}
