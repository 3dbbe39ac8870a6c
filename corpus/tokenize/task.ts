import type { Steps } from "../corpus.ts";
import { moving } from "../../internal/worker.ts";
import type { Tokenized } from "./tokenizer.ts";

const tokenizers = new WeakMap<object, { id: number; tokenize(texts: string[]): Tokenized }>();

/** A worker's task. Each tokenizer has its own numbers of forms, and its first batch as its `id`. */
export async function tokenizeTexts(
  [texts, index]: readonly [string[], number],
  setUp: { steps: Steps; url: string },
): Promise<Tokenized & { id: number }> {
  if (!tokenizers.has(setUp)) {
    // tokenizer.ts holds the lexicon, which the workers' bundle is spared.
    const module: typeof import("./tokenizer.ts") = await import(setUp.url);
    // Stems are taken on the main thread.
    await module.prepareLanguage({ ...setUp.steps, lemmas: false });
    tokenizers.set(setUp, { id: index, tokenize: module.createTokenizer(setUp.steps) });
  }
  const { id, tokenize } = tokenizers.get(setUp)!;
  const result = tokenize(texts);
  return moving({ ...result, id }, result.block.tokens, result.block.ends);
}
