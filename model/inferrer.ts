// Runs the inference kernel for one model, on any platform.

import { contextFor } from "../engine/context.ts";
import { packedBytes, Packer } from "../engine/documents.ts";
import { createInference, type InferBatch, inferenceBytes } from "../engine/inference.ts";
import {
  Arena,
  createMemory,
  growMemory,
  type Layout,
  layOut,
  LINE_BYTES,
  MAX_KERNEL_BYTES,
} from "../engine/layout.ts";
import type { KernelMemory } from "../engine/wasm/module.ts";
import { inferBatches, type InferJob } from "../workers/jobs.ts";
import type { TopicModel } from "./topic_model.ts";

const BATCH_TOKENS = 2048;

/** Writes each topic's probability of each word to the kernels' matrix, and their sums under alpha. */
function fillProbabilities(
  model: TopicModel,
  { stride, topicCount, vocabularySize, shared }: Layout,
  buffer: ArrayBufferLike,
): void {
  const { wordTopic, alpha } = model.unedited ?? model;
  const { beta } = model;
  const [probabilities, sums] = [shared.wordTopic, shared.wordUnits].map((address) =>
    new Float32Array(buffer, address)
  );
  let totals = model.topicTokens;
  if (model.unedited) {
    totals = new Float64Array(topicCount);
    for (let row = 0; row < wordTopic.length; row += topicCount) {
      for (let topic = 0; topic < topicCount; topic++) totals[topic] += wordTopic[row + topic];
    }
  }
  const scales = totals.map((tokens) => 1 / (tokens + vocabularySize * beta));
  for (let word = 0, cell = 0; word < vocabularySize; word++) {
    let sum = 0;
    for (let topic = 0, row = word * stride; topic < topicCount; topic++) {
      sum += alpha[topic] *
        (probabilities[row + topic] = (wordTopic[cell++] + beta) * scales[topic]);
    }
    sums[word] = sum;
  }
}

/** Finds documents' topic shares under a model. An edited model's are those of its trained topics. */
export class Inferrer {
  protected readonly layout: Layout;
  protected readonly memory: KernelMemory;
  readonly #firstFree: number;
  readonly #inferBatch: InferBatch;
  readonly #packer: Packer;

  /** With no workers the memory is not shared, as most web pages cannot share one. */
  constructor(model: TopicModel, workerCount = 0) {
    const { alpha } = model.unedited ?? model;
    const vocabularySize = model.vocabulary.length;
    const arena = new Arena();
    const layout = this.layout = layOut({
      topicCount: alpha.length,
      vocabularySize,
      workerCount: Math.max(workerCount, 1),
      hasMatrix: true,
    }, arena);
    this.memory = createMemory(this.#firstFree = arena.end, {
      canGrow: true,
      shared: workerCount > 0,
    });
    this.#inferBatch = createInference(contextFor(this.memory, layout, 0));
    this.#packer = new Packer(vocabularySize, false);
    const { buffer } = this.memory.memory;
    new Float32Array(buffer, layout.shared.alpha).set(alpha);
    fillProbabilities(model, layout, buffer);
  }

  /** A row of shares for each document, worked out on this thread. */
  sharesNow(documents: readonly Uint32Array[]): Float64Array {
    const job = this.pack(documents, 1);
    let batch = 0;
    inferBatches(this.#inferBatch, job, job.spaces[0], () => batch++);
    return this.read(documents, job);
  }

  /** Writes documents to the memory, in batches, with room for their shares. */
  protected pack(documents: readonly Uint32Array[], workerCount: number): InferJob {
    const { topicCount, stride } = this.layout;
    const rowBytes = 8 * topicCount;
    const arena = new Arena(this.#firstFree);
    const rows = arena.take(rowBytes * documents.length);
    const text = arena.take(documents.reduce((sum, { length }) => sum + packedBytes(length), 0));
    this.#reserve(arena);
    const out = new Uint32Array(this.memory.memory.buffer, text, (arena.end - text) / 4);
    const texts = [text];
    const shares = [rows];
    let at = 0;
    let maxPairs = 0;
    documents.forEach((tokens, index) => {
      maxPairs = Math.max(maxPairs, this.#packer.pack(tokens, 0, out, at / 4));
      at += packedBytes(tokens.length);
      if (text + at - texts.at(-1)! < 4 * BATCH_TOKENS && index + 1 < documents.length) return;
      texts.push(text + at);
      shares.push(rows + rowBytes * (index + 1));
    });
    const spaceBytes = inferenceBytes(maxPairs, stride) + LINE_BYTES;
    const fitting = Math.floor((MAX_KERNEL_BYTES - arena.end) / (spaceBytes + LINE_BYTES));
    const length = Math.max(1, Math.min(workerCount, fitting, texts.length - 1));
    const spaces = Array.from({ length }, () => arena.take(spaceBytes));
    this.#reserve(arena);
    return { texts, shares, spaces };
  }

  #reserve({ end }: Arena): void {
    if (end > MAX_KERNEL_BYTES) {
      throw new RangeError("Cannot infer topics as a document needs over 4 GiB: split it");
    }
    growMemory(this.memory, end);
  }

  /** Copies out a finished job's shares. */
  protected read({ length }: readonly Uint32Array[], job: InferJob): Float64Array {
    return new Float64Array(
      this.memory.memory.buffer,
      job.shares[0],
      length * this.layout.topicCount,
    ).slice();
  }
}
