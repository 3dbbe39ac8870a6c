// Runs the inference kernel for one model, on any platform.

import { cutPassages } from "../corpus/passages.ts";
import { contextFor, lazy } from "../engine/context.ts";
import { packedBytes, Packer } from "../engine/documents.ts";
import { createInference, inferenceBytes } from "../engine/inference.ts";
import { Arena, createMemory, type Layout, layOut, LINE_BYTES } from "../engine/layout.ts";
import { type KernelMemory, PAGE_BYTES } from "../engine/wasm/module.ts";
import { type Finishing, type Inference, joinPassages } from "./shares.ts";
import { documentsIn, type Slice } from "./slice.ts";
import type { TopicModel } from "./topic_model.ts";

/** A model as inference needs it: plain data, which threads can share. */
export interface FixedTopics extends KernelMemory, Finishing {
  readonly layout: Layout;
  /** The most tokens in a passage. */
  readonly chunk: number;
  /** The address of the number of threads so far, which is followed by a slot for each worker. */
  readonly slots: number;
}

/** A slot's cells: whether a thread is using it, and the pages of its working space. */
const SLOT = { isTaken: 0, firstPage: 1, pages: 2, length: 3 };

/** Work that needs more than a worker's part of this takes turns in one slot, so that it fits. */
const SPACES_BYTES = 2 ** 29;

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

/** With no workers the memory is not shared, as most web pages cannot share one. */
export function fixTopics(model: TopicModel, workerCount = 0): FixedTopics {
  const { alpha } = model.trained;
  const arena = new Arena();
  const layout = layOut({
    topicCount: alpha.length,
    vocabularySize: model.vocabulary.length,
    workerCount: Math.max(workerCount, 1),
  }, arena);
  const slots = arena.take(4 + 4 * SLOT.length * layout.workerCount);
  const memory = createMemory(arena.end, { canGrow: true, shared: workerCount > 0 });
  const { buffer } = memory.memory;
  new Float32Array(buffer, layout.alpha).set(alpha);
  fillProbabilities(model.trained, layout, buffer);
  const { chunk } = model.preprocessing;
  return {
    ...memory,
    layout,
    slots,
    chunk,
    targets: model.unedited?.targets,
    coding: model.coding,
  };
}

const inferrers = new WeakMap<FixedTopics, ReturnType<typeof createInferrer>>();

/** A row of the trained topics' shares for each passage. */
export function inferPassages(passages: readonly Uint32Array[], topics: FixedTopics): Float64Array {
  if (!inferrers.has(topics)) inferrers.set(topics, createInferrer(topics));
  return inferrers.get(topics)!(passages);
}

/** The topics of some documents. Each is worked on alone, so any thread gives the same numbers. */
export function inferSlice(slice: Slice, topics: FixedTopics): Inference[] {
  const { topicCount } = topics.layout;
  const documents = documentsIn(slice).map((tokens) => cutPassages(tokens, topics.chunk));
  const rows = inferPassages(documents.flat(), topics);
  let next = 0;
  return documents.map((passages, index) => {
    const first = next;
    next += passages.length * topicCount;
    return joinPassages(passages, rows.subarray(first, next), topics, slice.unknown?.[index]);
  });
}

/** Makes one thread's inference. It keeps to one slot while it can, as kernels are made for one. */
function createInferrer(topics: FixedTopics): (passages: readonly Uint32Array[]) => Float64Array {
  const { memory, layout } = topics;
  const { topicCount, stride, workerCount } = layout;
  const packer = new Packer(layout.vocabularySize, false);
  const inferenceIn = lazy((slot: number) => createInference(contextFor(topics, layout, slot)));
  let slot = Atomics.add(new Int32Array(memory.buffer, topics.slots), 0, 1) % workerCount;
  // The memory may grow at any time, so views are made anew.
  const cells = (): Int32Array =>
    new Int32Array(memory.buffer, topics.slots + 4 + 4 * SLOT.length * slot);

  /** The address of the slot's working space, which moves to new pages if it is too small. */
  function reserve(bytes: number): number {
    if (bytes > cells()[SLOT.pages] * PAGE_BYTES) {
      const pages = Math.ceil(1.5 * bytes / PAGE_BYTES);
      try {
        const firstPage = memory.grow(pages);
        cells().set([firstPage, pages], SLOT.firstPage);
      } catch (cause) {
        throw new RangeError("Cannot infer topics as a document needs over 4 GiB: split it", {
          cause,
        });
      }
    }
    const address = cells()[SLOT.firstPage] * PAGE_BYTES;
    // This thread may not yet see the pages that another has added.
    if (address + bytes > memory.buffer.byteLength) memory.grow(0);
    return address;
  }

  return (passages) => {
    const text = new Uint32Array(
      passages.reduce((sum, { length }) => sum + packedBytes(length), 0) / 4,
    );
    let at = 0;
    let maxPairs = 0;
    for (const tokens of passages) {
      maxPairs = Math.max(maxPairs, packer.pack(tokens, 0, text, at));
      at += packedBytes(tokens.length) / 4;
    }
    const arena = new Arena(0);
    const start = arena.take(text.byteLength);
    const rows = arena.take(8 * topicCount * passages.length);
    const space = arena.take(inferenceBytes(maxPairs, stride) + LINE_BYTES);
    const isLarge = arena.end > SPACES_BYTES / workerCount;
    if (isLarge) slot = 0;
    while (Atomics.exchange(cells(), SLOT.isTaken, 1)) {
      if (isLarge) Atomics.wait(cells(), SLOT.isTaken, 1, 1);
      else slot = (slot + 1) % workerCount;
    }
    try {
      const base = reserve(arena.end);
      new Uint32Array(memory.buffer, base + start).set(text);
      inferenceIn(slot)(base + start, base + start + text.byteLength, base + rows, base + space);
      return new Float64Array(memory.buffer, base + rows, topicCount * passages.length).slice();
    } finally {
      Atomics.store(cells(), SLOT.isTaken, 0);
    }
  };
}
