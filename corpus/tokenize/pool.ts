import type { Steps } from "../corpus.ts";
import { IdleTimer, startWorker } from "../../internal/worker.ts";
import type { InputBlock, Numbering } from "../storage/block.ts";
import {
  createTokenizer,
  languagesOf,
  prepareLanguage,
  type Tokenized,
  translator,
} from "./tokenizer.ts";
import { WORKER_NAME, WORKER_URL } from "./worker.ts";

/** A worker, and the batches that it has yet to answer. */
interface TokenizerWorker {
  readonly batches: readonly unknown[];
  tokenize(texts: readonly string[]): Promise<InputBlock>;
  close(): void;
}

/** Starts a worker, which stays in `pool` until it fails, lacks work or is closed. */
function addWorker(
  pool: Set<TokenizerWorker>,
  settings: Steps,
  numbering: Numbering,
): TokenizerWorker {
  const translate = translator(numbering);
  const batches: PromiseWithResolvers<Tokenized>[] = [];
  const idleTimer = new IdleTimer(close);
  const worker = startWorker(WORKER_URL, WORKER_NAME, hear, fail);
  worker.postMessage(settings);

  function hear(answer: Tokenized | string): void {
    if (typeof answer === "string") return fail(answer);
    batches.shift()?.resolve(answer);
    if (batches.length === 0) idleTimer.start();
  }
  function fail(cause: string): void {
    close();
    for (const { reject } of batches) {
      reject(new Error(`Cannot tokenize as a worker failed: ${cause}`));
    }
  }
  function close(): void {
    idleTimer.stop();
    worker.onmessage = null;
    worker.terminate();
    pool.delete(member);
  }
  function tokenize(texts: readonly string[]): Promise<InputBlock> {
    const batch = Promise.withResolvers<Tokenized>();
    idleTimer.stop();
    batches.push(batch);
    worker.postMessage(texts);
    return batch.promise.then(translate);
  }
  const member = { batches, tokenize, close };
  pool.add(member);
  return member;
}

/** Tokenizes on this thread while the input is small, and on workers once they pay. */
export class TokenizerPool {
  /** The number of characters that make a good batch. */
  readonly batchLength: number;
  readonly #maxWorkers: number;
  readonly #workers = new Set<TokenizerWorker>();
  readonly #addWorker: () => TokenizerWorker;
  readonly #tokenizeHere: (texts: readonly string[]) => Promise<InputBlock>;
  /** Characters left to do on this thread. */
  #allowance: number;

  constructor(
    settings: Steps,
    numbering: Numbering,
    cores = navigator.hardwareConcurrency,
  ) {
    // Japanese is far slower to split, and each worker holds the dictionary. For other
    // text, this thread cannot read fast enough for more than a few workers.
    const isSlow = languagesOf(settings).includes("ja");
    this.#maxWorkers = isSlow && cores > 1 ? Math.min(cores, 8) : Math.min(cores - 1, 4);
    // Long batches save messages, but their texts outlive collections and so make the heap grow.
    this.batchLength = isSlow ? 15_000 : this.#maxWorkers === 0 ? 1 << 15 : 1 << 19;
    this.#allowance = isSlow ? 100_000 : 1 << 24;
    this.#addWorker = () => addWorker(this.#workers, settings, numbering);
    const tokenize = createTokenizer(settings);
    const translate = translator(numbering);
    this.#tokenizeHere = async (texts) => {
      await prepareLanguage(settings);
      return translate(tokenize(texts));
    };
  }

  /** The number of batches to have under way. */
  get depth(): number {
    return 3 * this.#workers.size + 1;
  }

  /** Tokenizes some texts. */
  tokenize(texts: readonly string[]): Promise<InputBlock> {
    for (const text of texts) this.#allowance -= text.length;
    if (this.#allowance >= 0 || this.#maxWorkers === 0) return this.#tokenizeHere(texts);
    const [leastBusy] = [...this.#workers].sort((a, b) => a.batches.length - b.batches.length);
    const needsAnother = this.#workers.size < this.#maxWorkers && leastBusy?.batches.length !== 0;
    return (needsAnother ? this.#addWorker() : leastBusy).tokenize(texts);
  }

  /** Ends the workers. */
  [Symbol.dispose](): void {
    for (const worker of this.#workers) worker.close();
  }
}
