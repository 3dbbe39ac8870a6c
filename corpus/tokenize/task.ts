import type { Steps } from "../corpus.ts";
import { moving } from "../../internal/worker.ts";
import type { Tokenized } from "./tokenizer.ts";

/** What the batches of one input share. */
export interface TokenizerSetUp {
  readonly steps: Steps;
  /** The address of tokenizer.ts. It holds the lexicon, which the workers' bundle is spared. */
  readonly url: string;
}

export interface Batch {
  readonly texts: string[];
  readonly index: number;
}

const tokenizers = new WeakMap<object, { id: number; tokenize(texts: string[]): Tokenized }>();

/** A worker's task. Each tokenizer has its own numbers of forms, and its first batch as its `id`. */
export async function tokenizeTexts(
  { texts, index }: Batch,
  setUp: TokenizerSetUp,
): Promise<Tokenized & { id: number }> {
  if (!tokenizers.has(setUp)) {
    const module: typeof import("./tokenizer.ts") = await import(setUp.url);
    // Stems are taken on the main thread.
    await module.prepareLanguage({ ...setUp.steps, lemmas: false });
    tokenizers.set(setUp, { id: index, tokenize: module.createTokenizer(setUp.steps) });
  }
  const { id, tokenize } = tokenizers.get(setUp)!;
  const result = tokenize(texts);
  return moving({ ...result, id }, result.block.tokens, result.block.ends);
}
