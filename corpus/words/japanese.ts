import { PARTS_OF_SPEECH } from "../options.ts";
import { ADDRESS, normalizeWord } from "./normalize.ts";
import type { Splitter, TokenSink } from "./sink.ts";

// In a constant, so that Deno downloads the dictionary only when it is imported.
const LIBRARY = "npm:lindera-wasm-nodejs-ipadic@2.0.0";

/** A token of Lindera's. One that is not in the dictionary has the part of speech `UNK`. */
interface Morpheme {
  readonly surface: string;
  readonly baseForm?: string;
  readonly partOfSpeech: string;
  readonly partOfSpeechSubcategory1?: string;
}

interface Analyzer {
  tokenize(text: string): Morpheme[];
}

const NOUN = "名詞";
const CONTENT = [NOUN, "動詞", "形容詞"];
/** Dependent words, suffixes, numerals, pronouns, and nouns that serve as adverbs. */
const NOT_CONTENT = [
  "非自立",
  "接尾",
  "数",
  "代名詞",
  "副詞可能",
  "特殊",
  "接続詞的",
  "動詞非自立的",
];
/** The analyzer's time and memory grow with the length of what it is given. */
const SENTENCE = /[^\n\r。]{1,2000}。?/gu;
/** A character with the marks that may compose with it. */
const CLUSTER = /.[\p{M}\uff9e\uff9f]*/gsu;

let analyzer: Analyzer | undefined;

/** Loads the dictionary into this thread, which Deno can only do asynchronously. */
export async function loadJapanese(): Promise<void> {
  if (analyzer) return;
  const { TokenizerBuilder } = await import(LIBRARY);
  const builder = new TokenizerBuilder();
  builder.setDictionary("embedded://ipadic");
  builder.setMode("normal");
  analyzer ??= builder.build();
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

  function isKept(morpheme: Morpheme, tag: string, form: string): boolean {
    if (tags) return tags.includes(tag) && /[\p{L}\p{N}]/u.test(form);
    return CONTENT.includes(tag) &&
      !NOT_CONTENT.includes(morpheme.partOfSpeechSubcategory1 ?? "") &&
      /\p{L}/u.test(form) && !/^[\p{sc=Hiragana}\p{sc=Katakana}ーa-z]ー*$/u.test(form);
  }

  function splitSentence(original: string, offset: number): void {
    let text = original.normalize("NFKC");
    const origins = sink.offsets && text !== original ? originsOf(original) : null;
    if (!tags) text = text.replace(ADDRESS, (address) => " ".repeat(address.length));
    const add = (form: string, start: number, end: number): void =>
      sink.add(
        sink.table.numberOf(form),
        offset + (origins?.starts[start] ?? start),
        offset + (origins?.ends[end - 1] ?? end),
      );
    const analyze = (from: number, to: number): void => {
      let last = from;
      for (const morpheme of analyzer!.tokenize(text.slice(from, to))) {
        const { surface, baseForm = "*", partOfSpeech } = morpheme;
        const start = text.indexOf(surface, last);
        const tag = partOfSpeech === "UNK" ? NOUN : partOfSpeech;
        const form = normalizeWord(baseForm === "*" ? surface : baseForm, "ja");
        const kept = isKept(morpheme, tag, form);
        // Only nouns make phrases.
        if (tag !== NOUN || start > last + 1) sink.separate();
        last = start + surface.length;
        if (kept) add(form, start, last);
        if (tag !== NOUN || !kept) sink.separate();
      }
      sink.separate();
    };
    let from = 0;
    for (const { 0: word, index } of userPattern ? text.matchAll(userPattern) : []) {
      analyze(from, index);
      from = index + word.length;
      add(normalizeWord(word, "ja").replace(/\s+/g, "_"), index, from);
      sink.separate();
    }
    analyze(from, text.length);
  }

  return (text) => {
    if (!analyzer) {
      throw new Error(
        "Cannot split Japanese text as its dictionary is not loaded: " +
          'call "await model.prepare()" first',
      );
    }
    for (const { 0: sentence, index } of text.toWellFormed().matchAll(SENTENCE)) {
      splitSentence(sentence, index);
    }
  };
}

/** Matches a user's word, but not within a longer Latin word. */
function toPattern(word: string): string {
  const before = /^\w/.test(word) ? "\\b" : "", after = /\w$/.test(word) ? "\\b" : "";
  return before + RegExp.escape(word) + after;
}

/** For each code unit of a text's NFKC form, where its character starts and ends in the text. */
function originsOf(text: string): { starts: number[]; ends: number[] } {
  const starts: number[] = [], ends: number[] = [];
  for (const { 0: cluster, index } of text.matchAll(CLUSTER)) {
    for (let count = cluster.normalize("NFKC").length; count > 0; count--) {
      starts.push(index);
      ends.push(index + cluster.length);
    }
  }
  return { starts, ends };
}
