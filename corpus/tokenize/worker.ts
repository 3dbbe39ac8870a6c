import type { Steps } from "../corpus.ts";
import { forbidClosing } from "../../internal/worker.ts";
import { createTokenizer, prepareLanguage } from "./tokenizer.ts";

/** This module's address, wherever the package is served from. */
export const WORKER_URL: string = import.meta.url;
/** The name under which this module runs as a worker, and is not merely imported. */
export const WORKER_NAME = "polya-tokenizer";

const scope = globalThis as unknown as Worker & { readonly name?: string };

// The first message holds the settings. Each later one holds texts, and gets one answer.
if (scope.name === WORKER_NAME) {
  forbidClosing();
  scope.onmessage = ({ data: settings }: MessageEvent<Steps>) => {
    const tokenize = createTokenizer(settings);
    let ready: Promise<void> | undefined;
    scope.onmessage = async ({ data: texts }: MessageEvent<string[]>) => {
      try {
        // Stems are taken on the main thread.
        ready ??= prepareLanguage({ ...settings, lemmas: false });
        await ready;
        const result = tokenize(texts);
        scope.postMessage(result, [result.block.tokens.buffer, result.block.ends.buffer]);
      } catch (error) {
        scope.postMessage(String(error));
      }
    };
  };
}
