import type { WorkOptions } from "../../internal/options/work.ts";
import { workersFor } from "../../workers/pool.ts";
import { streamTasks } from "../../workers/tasks.ts";
import type { Steps } from "../corpus.ts";
import type { InputBlock, Numbering } from "../storage/block.ts";
import { lookAhead } from "../streams.ts";
import { tokenizeTexts } from "./task.ts";
import {
  createTokenizer,
  languagesOf,
  prepareLanguage,
  TOKENIZER_URL,
  translator,
} from "./tokenizer.ts";

/**
 * The characters in a batch, those from which workers pay, and the most workers. The main thread
 * cannot read for more, and each learns the forms anew. Japanese is far slower to split.
 * Workers hold several batches back, so a stream, which may be slow, goes long without them.
 */
const PACE = { batch: 1 << 18, parallel: 1 << 21, streamed: 1 << 24, workers: 4 };
const JAPANESE_PACE = { batch: 15_000, parallel: 100_000, streamed: 100_000, workers: 8 };

export function paceOf(steps: Steps): typeof PACE {
  return languagesOf(steps).includes("ja") ? JAPANESE_PACE : PACE;
}

/** Whether a worker may import the tokenizer, which takes a permission where it is a local file. */
export function mayImport(): boolean {
  const path = new URL(TOKENIZER_URL);
  return path.protocol !== "file:" ||
    Deno.permissions.querySync({ name: "read", path }).state === "granted";
}

/** Gives a block for each batch of texts, in order. */
export function tokenizeBatches(
  batches: AsyncGenerator<string[]>,
  steps: Steps,
  numbering: Numbering,
  options: WorkOptions & { readonly streams?: boolean },
): AsyncGenerator<InputBlock> {
  const pace = paceOf(steps);
  const workers = Math.min(workersFor(options, Infinity), pace.workers);
  // A stream is inferred on other workers. Where two fill the cores, more would only take memory.
  const streamed = pace === PACE && workers <= 2 ? Infinity : pace.streamed;
  let length = 0;
  const passes = (limit: number) => (texts: string[]): boolean => {
    length = texts.reduce((total, text) => total + text.length + 1, length);
    return length > limit;
  };
  const isEnough = options.streams ? () => true : passes(pace.parallel);
  return lookAhead(batches, isEnough, async function* (_, all) {
    if (length <= pace.parallel || !mayImport()) {
      await prepareLanguage(steps);
      const tokenize = createTokenizer(steps);
      const translate = translator(numbering);
      for (let next = await all.next(); !next.done; next = await all.next()) {
        yield translate(tokenize(next.value));
        if (options.streams && passes(streamed)(next.value) && mayImport()) break;
      }
    }
    async function* numbered(): AsyncGenerator<[string[], number]> {
      let index = 0;
      for await (const texts of all) yield [texts, index++];
    }
    const translators = new Map<number, ReturnType<typeof translator>>();
    const results = streamTasks(tokenizeTexts, numbered(), {
      workers,
      signal: options.signal,
      milliseconds: Infinity,
      common: { steps, url: TOKENIZER_URL },
      // A worker would keep the dictionary.
      endsWorkers: pace === JAPANESE_PACE,
    });
    for await (const result of results) {
      if (!translators.has(result.id)) translators.set(result.id, translator(numbering));
      // Workers are replaced when a stream pauses.
      if (translators.size > pace.workers) translators.delete(translators.keys().next().value!);
      yield translators.get(result.id)!(result);
    }
  });
}
