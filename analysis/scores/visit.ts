import type { Corpus } from "../../corpus/corpus.ts";
import { Yielder } from "../../internal/event_loop.ts";

/** Visits every document's tokens, with pauses for timers and signals. */
export async function visitDocuments(
  corpus: Corpus,
  signal: AbortSignal | undefined,
  visit: (tokens: Uint32Array, document: number) => void,
): Promise<void> {
  signal?.throwIfAborted();
  const yielder = new Yielder(signal);
  for (let document = 0; document < corpus.documentCount; document++) {
    const tokens = corpus.tokensOf(document);
    visit(tokens, document);
    if (yielder.isDue(tokens.length)) await yielder.yieldToEventLoop();
  }
}
