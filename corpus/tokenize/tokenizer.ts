import type { Preprocessing } from "../corpus.ts";
import { loadDetector, partsByLanguage, sharingScripts } from "../languages/identify.ts";
import { loadStemmer } from "../languages/stemmers.ts";
import { type Block, FOLLOWS, NUMBER, OPENS } from "../storage/block.ts";
import { EditedText } from "./edited_text.ts";
import { japaneseSplitter, loadJapanese } from "./japanese.ts";
import { withoutMarkup } from "./markup.ts";
import { PHRASE_END, SENTENCE_END, type Splitter, TokenSink } from "./sink.ts";
import { exactSplitter, spacedSplitter } from "./spaced.ts";
import { joinAcrossLines } from "./spelling.ts";
import { tagForm } from "./tags.ts";

/** The steps of preprocessing that need no counts. */
export type TokenizerSettings = Pick<
  Preprocessing,
  | "revision"
  | "language"
  | "otherLanguages"
  | "pos"
  | "userWords"
  | "stopwords"
  | "lemmas"
  | "negation"
  | "keepMarkup"
>;

/** Documents as numbers of forms. Each tokenizer has its own numbers. */
export interface Tokenized extends Block {
  /** The forms that the tokenizer has not told of before. */
  readonly newForms: readonly string[];
  /** The number of the first of them. Numbers start again when the table is full. */
  readonly firstNewForm: number;
  /** The stop words that it has not met before, tagged as forms are. */
  readonly newStopwords: readonly string[];
  /** The number of stop words that were dropped. */
  readonly stopped: number;
  /** The number of documents that lost markup. */
  readonly withMarkup: number;
}

/** Keeps memory bounded on an endless stream. */
const MAX_FORMS = 1 << 20;

/** The languages of raw text, the main one first. */
export function languagesOf(
  { language, otherLanguages = [] }: Pick<Preprocessing, "language" | "otherLanguages">,
): string[] {
  return language === null ? [] : [language, ...otherLanguages.map((other) => other.language)];
}

/**
 * Loads what a model's languages need before text can be encoded synchronously: a dictionary, a
 * stemmer, or the detector for several languages. Each is downloaded on first use. English needs
 * nothing.
 */
export async function prepareLanguage(
  preprocessing: Pick<Preprocessing, "language" | "otherLanguages"> & { readonly lemmas?: boolean },
): Promise<void> {
  const languages = languagesOf(preprocessing);
  if (languages.includes("ja")) await loadJapanese();
  if (sharingScripts(languages).length > 1) await loadDetector();
  for (const language of preprocessing.lemmas ? languages : []) await loadStemmer(language);
}

/** What splits the documents of one language. */
interface LanguageSplitter {
  readonly sink: TokenSink;
  readonly split: Splitter;
  /** For a language other than the main one, each form's number in the main sink. */
  readonly mainForms: Map<number, number>;
}

/** Splits documents into forms: words as the text has them, before lemmas and phrases. */
export class Tokenizer {
  readonly #settings: TokenizerSettings;
  readonly #languages: readonly string[];
  readonly #splitters = new Map<string | null, LanguageSplitter>();
  #sink!: TokenSink;
  #toldForms = 0;
  #withMarkup = 0;

  constructor(settings: TokenizerSettings) {
    this.#settings = settings;
    this.#languages = languagesOf(settings);
    this.#reset();
  }

  #reset(): void {
    const settings = this.#settings;
    const { pos, userWords, revision = 1 } = settings;
    for (const { language, stopwords } of [settings, ...settings.otherLanguages ?? []]) {
      const sink = new TokenSink(stopwords, settings.negation?.[language ?? ""]);
      const split = language === null
        ? exactSplitter(sink)
        : language === "ja"
        ? japaneseSplitter(sink, pos, userWords)
        : spacedSplitter(sink, language, revision);
      this.#splitters.set(language, { sink, split, mainForms: new Map() });
    }
    this.#sink = this.#splitters.get(settings.language)!.sink;
    this.#toldForms = this.#sink.stopwordCount;
  }

  /**
   * Tokenizes documents, each a text or its ready tokens. `offsets` gets the start and the end of
   * each token of a text.
   */
  tokenize(documents: readonly (string | readonly string[])[], offsets?: number[]): Tokenized {
    if (this.#toldForms > MAX_FORMS + this.#sink.stopwordCount) this.#reset();
    const sink = this.#sink;
    sink.length = sink.stopped = 0;
    this.#withMarkup = 0;
    sink.offsets = offsets ?? null;
    const ends = new Uint32Array(documents.length);
    documents.forEach((document, index) => {
      sink.separate();
      if (typeof document === "string") this.#addText(document);
      else for (const token of document) sink.add(sink.table.numberOf(token), 0, 0);
      ends[index] = sink.length;
    });
    const firstNewForm = this.#toldForms;
    this.#toldForms = sink.table.forms.length;
    return {
      tokens: sink.tokens.slice(0, sink.length),
      ends,
      newForms: sink.table.forms.slice(firstNewForm),
      firstNewForm,
      newStopwords: sink.newStopwords.splice(0),
      stopped: sink.stopped,
      withMarkup: this.#withMarkup,
    };
  }

  #addText(text: string): void {
    const { language: main } = this.#settings;
    if (main === null) return this.#splitters.get(main)!.split(text);
    const { offsets } = this.#sink;
    const firstOffset = offsets?.length ?? 0;
    const plain = withoutMarkup(text, this.#settings);
    if (plain.text !== text) this.#withMarkup++;
    if (this.#languages.length === 1) this.#addInLanguage(plain.text, main, 0);
    else {
      for (const { start, text, language } of partsByLanguage(plain.text, this.#languages)) {
        this.#sink.separate();
        this.#addInLanguage(text, language, start);
      }
    }
    if (offsets) plain.restore(offsets, firstOffset);
  }

  /** Adds a text that stands at `start` in its document. */
  #addInLanguage(text: string, language: string, start: number): void {
    const { language: main, revision = 1 } = this.#settings;
    const { offsets } = this.#sink;
    const firstOffset = offsets?.length ?? 0;
    const edited = new EditedText(text);
    if (revision >= 2 && language !== "ja") joinAcrossLines(edited, language);
    if (language === main) this.#splitters.get(main)!.split(edited.text);
    else this.#addInOtherLanguage(edited.text, language);
    this.#sink.separate();
    if (!offsets) return;
    edited.restore(offsets, firstOffset);
    for (let index = firstOffset; index < offsets.length; index++) offsets[index] += start;
  }

  /** Splits a text into its language's own sink, and moves its tokens to the main one, tagged. */
  #addInOtherLanguage(text: string, language: string): void {
    const main = this.#sink;
    const { sink, split, mainForms } = this.#splitters.get(language)!;
    const offsets: number[] = [];
    sink.length = sink.stopped = 0;
    sink.offsets = main.offsets && offsets;
    sink.separate();
    split(text);
    sink.separate();
    sink.tokens.subarray(0, sink.length).forEach((token, index) => {
      const form = token & NUMBER;
      if (!mainForms.has(form)) {
        mainForms.set(form, main.table.numberOf(tagForm(sink.table.forms[form], language)));
      }
      if (!(token & FOLLOWS)) main.separate(token & OPENS ? SENTENCE_END : PHRASE_END);
      main.push(mainForms.get(form)!, offsets[2 * index], offsets[2 * index + 1]);
    });
    main.stopped += sink.stopped;
    for (const word of sink.newStopwords.splice(0)) main.newStopwords.push(tagForm(word, language));
  }
}
