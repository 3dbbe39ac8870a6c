// Runs the inference kernel for one model, on any platform.

import { contextFor } from "../engine/context.ts";
import { packedBytes, Packer } from "../engine/documents.ts";
import { createInference, type InferBatch, inferenceBytes } from "../engine/inference.ts";
import {
  Arena,
  createMemory,
  type Layout,
  layOut,
  LINE_BYTES,
  MAX_KERNEL_BYTES,
} from "../engine/layout.ts";
import { type KernelMemory, PAGE_BYTES } from "../engine/wasm/module.ts";
import type { InferJob } from "../workers/jobs.ts";
import type { TopicModel } from "./topic_model.ts";

const BATCH_TOKENS = 2048;

/** Writes each topic's probability of each word to the kernels' matrix, and their sums under alpha. */
function fillProbabilities(
  { wordTopic, alpha, beta, topicTokens }: TopicModel,
  { stride, topicCount, vocabularySize, ...addresses }: Layout,
  buffer: ArrayBufferLike,
): void {
  const probabilities = new Float32Array(buffer, addresses.wordTopic);
  const sums = new Float32Array(buffer, addresses.wordUnits);
  const scales = topicTokens.map((tokens) => 1 / (tokens + vocabularySize * beta));
  for (let word = 0; word < vocabularySize; word++) {
    let sum = 0;
    for (let topic = 0; topic < topicCount; topic++) {
      const probability = (wordTopic[word * topicCount + topic] + beta) * scales[topic];
      probabilities[word * stride + topic] = probability;
      sum += alpha[topic] * probability;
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
    const { alpha } = model.trained;
    const vocabularySize = model.vocabulary.length;
    const arena = new Arena();
    const layout = layOut({
      topicCount: alpha.length,
      vocabularySize,
      workerCount: Math.max(workerCount, 1),
    }, arena);
    this.layout = layout;
    this.#firstFree = arena.end;
    this.memory = createMemory(arena.end, { canGrow: true, shared: workerCount > 0 });
    this.#inferBatch = createInference(contextFor(this.memory, layout));
    this.#packer = new Packer(vocabularySize, false);
    const { buffer } = this.memory.memory;
    new Float32Array(buffer, layout.alpha).set(alpha);
    fillProbabilities(model.trained, layout, buffer);
  }

  /** A row of shares for each document, worked out on this thread. */
  sharesNow(documents: readonly Uint32Array[]): Float64Array {
    const { batches, spaces } = this.pack(documents, 1);
    for (const batch of batches) this.#inferBatch(...batch, spaces[0]);
    return this.read(documents);
  }

  /** Writes documents to the memory, in batches, with room for their shares. */
  protected pack(documents: readonly Uint32Array[], workerCount: number): InferJob {
    const { topicCount, stride } = this.layout;
    const rowBytes = 8 * topicCount;
    const arena = new Arena(this.#firstFree);
    const rows = arena.take(rowBytes * documents.length);
    const text = arena.take(documents.reduce((sum, { length }) => sum + packedBytes(length), 0));
    this.#reserve(arena);
    const out = new Uint32Array(this.memory.memory.buffer);
    const batches: InferJob["batches"] = [];
    let at = text;
    let maxPairs = 0;
    documents.forEach((tokens, index) => {
      const last = batches.at(-1);
      if (!last || at - last[0] >= 4 * BATCH_TOKENS) {
        batches.push([at, at, rows + rowBytes * index]);
      }
      maxPairs = Math.max(maxPairs, this.#packer.pack(tokens, 0, out, at / 4));
      at += packedBytes(tokens.length);
      batches.at(-1)![1] = at;
    });
    const spaceBytes = inferenceBytes(maxPairs, stride) + LINE_BYTES;
    const fitting = Math.floor((MAX_KERNEL_BYTES - arena.end) / (spaceBytes + LINE_BYTES));
    const length = Math.max(1, Math.min(workerCount, fitting, batches.length));
    const spaces = Array.from({ length }, () => arena.take(spaceBytes));
    this.#reserve(arena);
    return { batches, spaces };
  }

  #reserve({ end }: Arena): void {
    if (end > MAX_KERNEL_BYTES) {
      throw new RangeError("Cannot infer topics as a document needs over 4 GiB: split it");
    }
    const { memory } = this.memory;
    const missing = end - memory.buffer.byteLength;
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  }

  /** Copies out a finished job's shares. */
  protected read({ length }: readonly Uint32Array[]): Float64Array {
    return new Float64Array(
      this.memory.memory.buffer,
      this.#firstFree,
      length * this.layout.topicCount,
    ).slice();
  }
}
