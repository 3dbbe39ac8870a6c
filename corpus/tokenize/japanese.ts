import { notPrepared } from "../languages/identify.ts";
import { PARTS_OF_SPEECH } from "../word_options.ts";
import { type Analyzer, loadLindera, type Morpheme } from "./japanese_analyzer.ts";
import { JAPANESE_NEGATION } from "./negation.ts";
import { normalizeWord, withoutAddresses } from "./normalize.ts";
import { PHRASE_END, SENTENCE_END, type Splitter, type TokenSink } from "./sink.ts";

interface Word {
  form: string;
  readonly start: number;
  end: number;
  readonly isNoun: boolean;
}

const NOUN = "名詞";
/**
 * Every tag of IPADIC's but those of content words, and of the general suffixes that end compounds.
 * Lindera drops these itself, as handing a morpheme over costs more than finding it.
 */
const FUNCTION_TAGS = Object.entries({
  名詞: "数 副詞可能 接続詞的 動詞非自立的 特殊,助動詞語幹 代名詞,一般 代名詞,縮約",
  "名詞,非自立": "一般 副詞可能 助動詞語幹 形容動詞語幹",
  "名詞,接尾": "サ変接続 人名 地域 副詞可能 助動詞語幹 助数詞 形容動詞語幹 特殊",
  動詞: "非自立 接尾",
  形容詞: "非自立 接尾",
  助詞: "係助詞 連体化 接続助詞 終助詞 副助詞 並立助詞 副詞化 特殊 副助詞／並立助詞／終助詞",
  "助詞,格助詞": "一般 引用 連語",
  記号: "一般 読点 句点 空白 括弧開 括弧閉 アルファベット",
  副詞: "一般 助詞類接続",
  接頭詞: "名詞接続 動詞接続 形容詞接続 数接続",
  その他: "間投",
}).flatMap(([tag, kinds]) => kinds.split(" ").map((kind) => `${tag},${kind}`))
  .concat("助動詞", "連体詞", "接続詞", "感動詞", "フィラー");
const SUFFIX = "接尾";
/** Numbers in circles or brackets, such as ①. They mark the items of a list, and count nothing. */
const LIST_MARKER = /[①-⒛⓪-⓿❶-➓㉑-㉟㊱-㊿]/g;
/** The analyzer's time and memory grow with the length of what it is given. */
const SENTENCE = /[^\n\r。]{1,2000}。?/gu;
const MAX_CACHED_FORMS = 1 << 17;
/** A character with the marks that may compose with it. */
const CLUSTER = /.[\p{M}\uff9e\uff9f]*/gsu;

let loading: Promise<void> | undefined;
let analyzers: { content: Analyzer; all: Analyzer } | undefined;

/** Loads the dictionary into this thread, which can only be done asynchronously. */
export function loadJapanese(): Promise<void> {
  loading ??= loadLindera().then((analyzerFor) => {
    analyzers = { content: analyzerFor(FUNCTION_TAGS), all: analyzerFor([]) };
  }, (error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Splits Japanese into base forms: those of the given parts of speech, or of content words. */
export function japaneseSplitter(
  sink: TokenSink,
  pos: readonly string[] | null,
  userWords: readonly string[],
): Splitter {
  const tags = pos?.map((name) => PARTS_OF_SPEECH.get(name));
  const userPattern = userWords.length === 0 ? null : new RegExp(
    userWords.toSorted((a, b) => b.length - a.length).map(toPattern).join("|"),
    "giu",
  );

  const forms = new Map<string, string>();

  /** A word's form, or "" if no word that is spelled so is kept. */
  function formOf(word: string): string {
    let form = forms.get(word);
    if (form !== undefined) return form;
    form = normalizeWord(word, "ja");
    // An unknown word takes in the bullet before it.
    if (!tags) form = form.replace(/^・+|・+$/g, "");
    const isKept = tags
      ? !/\s/.test(form)
      : /\p{L}/u.test(form) && !/^[\p{sc=Hiragana}\p{sc=Katakana}ーa-z]ー*$/u.test(form);
    if (forms.size === MAX_CACHED_FORMS) forms.clear();
    if (!isKept) form = "";
    forms.set(word, form);
    return form;
  }

  /** The words to keep of a stretch of normalised text. */
  function analyze(text: string, from: number, to: number): Word[] {
    const words: Word[] = [];
    let start = from;
    let bytes = 0;
    for (const morpheme of analyzers![tags ? "all" : "content"](text.slice(from, to))) {
      for (; bytes < morpheme.byteStart; start++) bytes += utf8Length(text.charCodeAt(start));
      const { surface, baseForm, partOfSpeech } = morpheme;
      const end = start + surface.length;
      const last = words.at(-1);
      if (!tags && last?.isNoun && last.end === start && endsCompound(morpheme)) {
        last.form += surface;
        last.end = end;
        continue;
      }
      const tag = partOfSpeech === "UNK" ? NOUN : partOfSpeech;
      if (tags ? !tags.includes(tag) : morpheme.partOfSpeechSubcategory1 === SUFFIX) continue;
      const form = formOf(baseForm === "*" ? surface : baseForm);
      // A unit after digits passes for a noun.
      const isUnit = !tags && form.length === 1 && /\d/.test(text[start - 1] ?? "");
      if (form !== "" && !isUnit) words.push({ form, start, end, isNoun: tag === NOUN });
    }
    return words;
  }

  function splitSentence(original: string, offset: number): void {
    if (!tags) original = original.replace(LIST_MARKER, "、");
    let text = original.normalize("NFKC");
    const origins = sink.offsets && text !== original ? originsOf(original) : null;
    if (!tags) text = withoutAddresses(text, " ");
    const words: Word[] = [];
    let from = 0;
    for (const { 0: word, index } of userPattern ? text.matchAll(userPattern) : []) {
      const form = normalizeWord(word, "ja").replace(/\s+/g, "_");
      words.push(...analyze(text, from, index));
      from = index + word.length;
      words.push({ form, start: index, end: from, isNoun: false });
    }
    words.push(...analyze(text, from, text.length));
    const endOf = (end: number): number => offset + (origins?.ends[end - 1] ?? end);
    const numbers = words.map(({ form }) => sink.table.numberOf(form));
    words.forEach(({ start, end, isNoun }, index) => {
      const last = words[index - 1];
      // Only nouns make phrases.
      if (!isNoun || !last?.isNoun || !/^[ ・]?$/.test(text.slice(last.end, start))) {
        sink.separate(
          !last || /[!?】]/.test(text.slice(last.end, start)) ? SENTENCE_END : PHRASE_END,
        );
      }
      sink.add(numbers[index], offset + (origins?.starts[start] ?? start), endOf(end));
      if (!sink.scope || sink.isStopword(numbers[index])) return;
      JAPANESE_NEGATION.lastIndex = end;
      if (!JAPANESE_NEGATION.test(text)) return;
      const { lastIndex } = JAPANESE_NEGATION;
      // What looks like a negator may be a part of a later word, as in 店がなくなる.
      for (let next = index + 1; words[next]?.start < lastIndex; next++) {
        if (!sink.isStopword(numbers[next])) return;
      }
      sink.scope.negateLast(endOf(lastIndex));
    });
  }

  return (text) => {
    if (!analyzers) throw notPrepared();
    for (const { 0: sentence, index } of text.toWellFormed().matchAll(SENTENCE)) {
      splitSentence(sentence, index);
    }
  };
}

/** Whether a morpheme is one ideograph that belongs to the noun before it, as in 駐車場 or 観光客. */
function endsCompound(morpheme: Morpheme): boolean {
  const { surface, partOfSpeech, partOfSpeechSubcategory1: kind } = morpheme;
  return partOfSpeech === NOUN && (kind === "一般" || kind === SUFFIX) &&
    /^\p{sc=Han}$/u.test(surface) && !"的等達用内中上別毎".includes(surface);
}

/** A code unit's bytes in UTF-8. Each half of a surrogate pair has two. */
function utf8Length(unit: number): number {
  return unit < 0x80 ? 1 : unit < 0x800 || (unit & 0xf800) === 0xd800 ? 2 : 3;
}

/** Matches a user's word, but not within a longer Latin word. */
function toPattern(word: string): string {
  const before = /^\w/.test(word) ? "\\b" : "";
  const after = /\w$/.test(word) ? "\\b" : "";
  return before + word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + after;
}

/** For each code unit of a text's NFKC form, where its character starts and ends in the text. */
function originsOf(text: string): { starts: number[]; ends: number[] } {
  const starts: number[] = [];
  const ends: number[] = [];
  for (const { 0: cluster, index } of text.matchAll(CLUSTER)) {
    for (let count = cluster.normalize("NFKC").length; count > 0; count--) {
      starts.push(index);
      ends.push(index + cluster.length);
    }
  }
  return { starts, ends };
}
