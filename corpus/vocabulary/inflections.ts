// Takes the forms that the tokenizer gives to the words that they are forms of.

import type { Negation, Stem, Steps } from "../corpus.ts";
import { givesLemmas, stemOf } from "../languages/stemmers.ts";
import { areDistinct, hasVariants, spellingKey } from "../languages/variants.ts";
import { lemmaOf, verbOfParticiple } from "../tokenize/lemmas.ts";
import { isEveryday } from "../tokenize/lexicon.ts";
import { negated, unnegated } from "../tokenize/negation.ts";
import { tagForm, type TaggedForm } from "../tokenize/tags.ts";

/** Stands for any stop word among words. */
export const STOPWORD = "\0stop word";

/** Finds the word of a form. */
export class WordFinder {
  /** The stop words that have matched a form. */
  readonly metStopwords: Set<string> = new Set();
  readonly #rules: Steps;
  /** Each language's stop words. The main language is `undefined`, as in a form. */
  readonly #stopwords = new Map<string | undefined, ReadonlySet<string>>();
  readonly #negations: readonly Negation[];
  readonly #names: ReadonlySet<string>;
  /** The stop words by their spellings' keys, which are tagged with their language. */
  readonly #stopKeys = new Map<string, string[]>();
  /** The word that is shown for each stem or key, which is tagged with its language. */
  readonly #stems: Map<string, string>;

  constructor(rules: Steps) {
    this.#rules = rules;
    for (const { language, stopwords } of [rules, ...rules.otherLanguages ?? []]) {
      this.#stopwords.set(language === rules.language ? undefined : language!, new Set(stopwords));
      for (const word of language && this.#folds(language) ? stopwords : []) {
        const key = tagForm(spellingKey(word, language!), language!);
        this.#stopKeys.set(key, [...this.#stopKeys.get(key) ?? [], word]);
      }
    }
    this.#negations = Object.values(rules.negation ?? {});
    this.#names = new Set(rules.names);
    this.#stems = new Map(
      rules.stems?.map(([language, stem, word]) => [tagForm(stem, language), word]),
    );
  }

  /** Whether a word keeps its ending when it is written with a capital. */
  isName(spelling: string): boolean {
    return this.#names.has(spelling);
  }

  /** Whether a form is a stop word as it is written. */
  isStopword({ spelling, language }: TaggedForm): boolean {
    return this.#stopwords.get(language)!.has(spelling);
  }

  /**
   * A form's word, or {@linkcode STOPWORD}. The first form to have a new stem is the word for it
   * from then on, if `learns` is set.
   */
  wordOf(form: TaggedForm, learns = false): string {
    const language = form.language ?? this.#rules.language ?? "";
    const negation = this.#rules.negation?.[language];
    const spelling = negation && unnegated(form.spelling, negation);
    if (!spelling || this.isStopword(form)) return this.#plainWordOf(form, learns);
    const plain = this.#plainWordOf({ ...form, spelling }, learns);
    if (plain === STOPWORD) return plain;
    // "Is not working" and "does not work" are one complaint.
    const isInflected = language === "en" && this.#rules.lemmas && !this.isName(plain);
    const verb = isInflected ? verbOfParticiple(plain) : plain;
    const word = negated(this.isStopword({ ...form, spelling: verb }) ? plain : verb, negation);
    return this.isStopword({ ...form, spelling: word }) ? this.#stop(word) : word;
  }

  /** If a word is negated, the word that it denies. */
  deniedBy(word: string): string | undefined {
    return this.#negations.map((negation) => unnegated(word, negation)).find(Boolean);
  }

  #plainWordOf({ spelling, language: other, capital }: TaggedForm, learns: boolean): string {
    const stopwords = this.#stopwords.get(other)!;
    if (stopwords.has(spelling)) return this.#stop(spelling);
    if (capital && this.isName(spelling)) return spelling;
    const { lemmas } = this.#rules;
    const language = other ?? this.#rules.language ?? "en";
    const folds = this.#folds(language);
    if (!lemmas && !folds) return spelling;
    const alike = folds && this.#stopKeys.get(tagForm(spellingKey(spelling, language), language));
    if (alike && !alike.some((word) => areDistinct(word, spelling))) return this.#stop(alike[0]);
    let word = lemmas ? stemOf(spelling, language, this.#rules.revision) : spelling;
    if (folds || !givesLemmas(language)) {
      let stem = tagForm(folds ? spellingKey(word, language) : word, language);
      if (folds && areDistinct(this.#stems.get(stem) ?? "", word)) stem = tagForm(word, language);
      if (learns && !this.#stems.has(stem)) this.#stems.set(stem, spelling);
      word = this.#stems.get(stem) ?? spelling;
    }
    return word === "" || stopwords.has(word) ? this.#stop(word) : word;
  }

  #folds(language: string): boolean {
    return (this.#rules.revision ?? 1) >= 3 && hasVariants(language);
  }

  #stop(word: string): string {
    this.metStopwords.add(word);
    return STOPWORD;
  }

  /** The stems of the words that are wanted, sorted. */
  stems(wanted: ReadonlySet<unknown>): Stem[] {
    return [...this.#stems].filter(([, word]) => wanted.has(word))
      .sort(([a], [b]) => a < b ? -1 : 1)
      .map(([tagged, word]) => {
        const [stem, language] = tagged.split("\t");
        return [language, stem, word];
      });
  }
}

/** The stems of the caller's stop words, so that those stand for all their forms. */
export function stemsOfStopwords(
  stopwords: readonly string[],
  languages: readonly string[],
): Stem[] {
  return languages.filter((language) => !givesLemmas(language)).flatMap((language) =>
    stopwords.map((word): Stem => [language, spellingKey(stemOf(word, language), language), word])
  );
}

/**
 * Finds the English names that look inflected, such as Gates and the Philippines. A name has a
 * capital within sentences, where its supposed lemma seldom has one: "Governments" is no name in a
 * text that also writes "Government".
 */
export function findNames(forms: readonly TaggedForm[], counts: Float64Array): string[] {
  const uses = new Map<string, { name: number; unclear: number; lower: number }>();
  forms.forEach(({ spelling, capital }, form) => {
    if (counts[form] === 0) return;
    const use = uses.get(spelling) ?? { name: 0, unclear: 0, lower: 0 };
    uses.set(spelling, use);
    use[capital ?? "lower"] += counts[form];
  });
  const names: string[] = [];
  for (const [spelling, { name, unclear, lower }] of uses) {
    if (2 * (name + (spelling.endsWith("s") ? unclear : 0)) <= lower) continue;
    const lemma = lemmaOf(spelling);
    if (lemma === spelling) continue;
    // "Hans" is a name even where it starts a sentence, as nothing speaks for "han".
    const isUnattested = [`${lemma}s`, `${lemma}es`].includes(spelling) && !uses.has(lemma) &&
      !isEveryday(lemma) && !isEveryday(spelling);
    const evidence = isUnattested ? name + unclear : name;
    if (2 * evidence > lower && evidence > 4 * (uses.get(lemma)?.name ?? 0)) names.push(spelling);
  }
  return names.sort();
}
