import type { Steps } from "../corpus.ts";
import { languageCutter, loadDetector, sharingScripts } from "../languages/identify.ts";
import { loadStemmer } from "../languages/stemmers.ts";
import {
  FOLLOWS,
  type InputBlock,
  NUMBER,
  type Numbering,
  OPENS,
  renumber,
} from "../storage/block.ts";
import { EditedText } from "./edited_text.ts";
import { japaneseSplitter, loadJapanese } from "./japanese.ts";
import { withoutMarkup } from "./markup.ts";
import { PHRASE_END, SENTENCE_END, type Splitter, TokenSink } from "./sink.ts";
import { exactSplitter, spacedSplitter } from "./spaced.ts";
import { joinAcrossLines } from "./spelling.ts";
import { tagForm } from "./tags.ts";

/** Documents as numbers of forms. Each tokenizer has its own numbers. */
export interface Tokenized {
  readonly block: InputBlock;
  /** The forms that the tokenizer has not told of before. */
  readonly newForms: readonly string[];
  /** The number of the first of them. Numbers start again when the table is full. */
  readonly firstNewForm: number;
  /** The stop words that it has not met before, tagged as forms are. */
  readonly newStopwords: readonly string[];
}

/** This module's address, wherever the package is served from. */
export const TOKENIZER_URL: string = import.meta.url;

/** Keeps memory bounded on an endless stream. */
const MAX_FORMS = 1 << 20;

/** The languages of raw text, the main one first. */
export function languagesOf(
  { language, otherLanguages = [] }: Pick<Steps, "language" | "otherLanguages">,
): string[] {
  return language === null ? [] : [language, ...otherLanguages.map((other) => other.language)];
}

/**
 * Loads what a model's languages need before text can be encoded synchronously: a dictionary, a
 * stemmer, or the detector for several languages. Each is downloaded on first use. English needs
 * nothing.
 */
export async function prepareLanguage(
  preprocessing: Pick<Steps, "language" | "otherLanguages"> & { readonly lemmas?: boolean },
): Promise<void> {
  const languages = languagesOf(preprocessing);
  if (languages.includes("ja")) await loadJapanese();
  if (sharingScripts(languages).length > 1) await loadDetector();
  for (const language of preprocessing.lemmas ? languages : []) await loadStemmer(language);
}

/**
 * Makes a tokenizer, whose forms are words as the text has them, before lemmas and phrases.
 * `offsets` gets the start and the end of each token of a text.
 */
export function createTokenizer(
  settings: Steps,
): (texts: readonly string[], offsets?: number[]) => Tokenized {
  const { language: main, revision = 1 } = settings;
  const languages = languagesOf(settings);
  const cut = languageCutter(settings);
  let sink: TokenSink;
  let splitters: Map<string | null, Splitter>;
  let toldForms: number;

  function reset(): void {
    sink = new TokenSink(settings.stopwords, settings.negation?.[main ?? ""]);
    splitters = new Map([[main, splitterOf(sink, main, settings)]]);
    for (const { language, stopwords } of settings.otherLanguages ?? []) {
      splitters.set(language, taggingSplitter(sink, language, stopwords, settings));
    }
    toldForms = sink.stopwordCount;
  }

  /** Adds a text that stands at `start` in its document. */
  function addPart(text: string, language: string, start: number): void {
    const { offsets } = sink;
    const firstOffset = offsets?.length ?? 0;
    const edited = new EditedText(text);
    if (revision >= 2 && language !== "ja") joinAcrossLines(edited, language);
    splitters.get(language)!(edited.text);
    sink.separate();
    if (!offsets) return;
    edited.restore(offsets, firstOffset);
    for (let index = firstOffset; index < offsets.length; index++) offsets[index] += start;
  }

  reset();
  return (texts, offsets) => {
    if (toldForms > MAX_FORMS + sink.stopwordCount) reset();
    sink.start(offsets);
    let withMarkup = 0;
    const ends = new Uint32Array(texts.length);
    texts.forEach((text, index) => {
      sink.separate();
      if (main === null) splitters.get(main)!(text);
      else {
        const firstOffset = offsets?.length ?? 0;
        const plain = withoutMarkup(text, settings);
        if (plain.text !== text) withMarkup++;
        if (languages.length === 1) addPart(plain.text, main, 0);
        else {
          for (const part of cut(plain.text)) addPart(...part);
        }
        if (offsets) plain.restore(offsets, firstOffset);
      }
      ends[index] = sink.length;
    });
    const firstNewForm = toldForms;
    toldForms = sink.table.forms.length;
    return {
      block: { tokens: sink.tokens.slice(0, sink.length), ends, stopped: sink.stopped, withMarkup },
      newForms: sink.table.forms.slice(firstNewForm),
      firstNewForm,
      newStopwords: sink.newStopwords.splice(0),
    };
  };
}

function splitterOf(
  sink: TokenSink,
  language: string | null,
  { pos, userWords, revision = 1 }: Steps,
): Splitter {
  if (language === null) return exactSplitter(sink);
  if (language === "ja") return japaneseSplitter(sink, pos, userWords);
  return spacedSplitter(sink, language, revision);
}

/** Splits a further language into a sink of its own, and moves its tokens to the main one, tagged. */
function taggingSplitter(
  main: TokenSink,
  language: string,
  stopwords: readonly string[],
  settings: Steps,
): Splitter {
  const sink = new TokenSink(stopwords, settings.negation?.[language]);
  const split = splitterOf(sink, language, settings);
  const mainForms = new Map<number, number>();
  return (text) => {
    const offsets: number[] = [];
    sink.start(main.offsets && offsets);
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
  };
}

/**
 * Gives a function that turns one tokenizer's results, in order, into the caller's numbers. The
 * stop words that were met are numbered too, so that the caller can tell which those are.
 */
export function translator(numbering: Numbering): (result: Tokenized) => InputBlock {
  const table: number[] = [];
  return ({ block, firstNewForm, newForms, newStopwords }) => {
    while (table.length < firstNewForm) table.push(0);
    table.length = firstNewForm;
    for (const form of newForms) table.push(numbering(form));
    for (const word of newStopwords) numbering(word);
    renumber(block, table);
    return block;
  };
}
