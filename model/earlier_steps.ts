import type { Corpus, Lexicon } from "../corpus/corpus.ts";
import { OptionError, optionName } from "../internal/errors.ts";
import type { NoticeOptions } from "../internal/options/work.ts";

/** The steps that decide which words a text has. */
const STEPS = [
  "language",
  "revision",
  "lemmas",
  "stopwords",
  "negation",
  "pos",
  "phrases",
  "chunk",
] as const;

/**
 * A corpus with the preprocessing of the model that goes on from it. Tokens count as finished words.
 * Raw text that took other steps is refused, as its words would not be the model's.
 */
export function withStepsOf(model: Lexicon, corpus: Corpus, { onNotice }: NoticeOptions): Corpus {
  const earlier = model.preprocessing;
  const own = corpus.preprocessing;
  const other = STEPS.find((step) => JSON.stringify(earlier[step]) !== JSON.stringify(own[step]));
  if (other === undefined) return corpus;
  if (own.language !== null) {
    throw new OptionError(
      `Cannot go on from the model as the corpus was read with other steps (${other}): ` +
        `give the model as ${optionName("from")} when you read the corpus too`,
    );
  }
  onNotice?.("Taking the tokens as finished words. The model keeps its own steps for new text.");
  return { ...corpus, preprocessing: { ...earlier, ordered: own.ordered } };
}
