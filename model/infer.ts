import type { Corpus } from "../corpus/corpus.ts";
import { cutPassages } from "../corpus/passages.ts";
import { INPUT, type InputOptions } from "../corpus/input_options.ts";
import { check } from "../internal/options/option.ts";
import { NOTICE, WORK, type WorkOptions } from "../internal/options/work.ts";
import { workersFor } from "../workers/pool.ts";
import { ParallelInferrer } from "./parallel_inferrer.ts";
import { type Inference, joinPassages } from "./shares.ts";
import type { TopicModel } from "./topic_model.ts";

/** Some documents of a corpus, with their topics. */
export interface InferredBlock {
  readonly corpus: Corpus;
  /** The number in that corpus of the block's first document. */
  readonly first: number;
  readonly inferences: readonly Inference[];
}

/** A block's tokens and shares for each worker. Its results are held together, so it is kept small. */
const BLOCK_TOKENS = 1 << 17;
const BLOCK_SHARES = 1 << 15;
const MAX_BLOCK_WORKERS = 16;

/** Throws unless a corpus's word indices are the model's. */
export function checkVocabulary(model: TopicModel, { vocabulary }: Corpus): void {
  if (vocabulary === model.vocabulary) return;
  // A model that went on from another has the earlier one's other words after the corpus's.
  if (vocabulary.some((word, index) => word !== model.vocabulary[index])) {
    throw new RangeError(
      "Cannot use the corpus as its vocabulary is not the model's: " +
        "make it with readCorpusFor, buildCorpusFor or splitCorpus",
    );
  }
}

/** Tells a corpus from files, and refuses options that would do nothing to that kind of input. */
export function checkInput(input: unknown, options: InputOptions, action: string): input is Corpus {
  const isCorpus = "tokensOf" in Object(input);
  if (isCorpus) action += " on a corpus that is already read";
  check(options, isCorpus ? { ...WORK, ...NOTICE } : INPUT, action);
  return isCorpus;
}

/** Goes through a corpus a block at a time, giving each document's passages. */
export function* passageBlocks(
  corpus: Corpus,
  topicCount: number,
  workerCount: number,
): Generator<Uint32Array[][]> {
  const scale = Math.min(workerCount, MAX_BLOCK_WORKERS);
  let block: Uint32Array[][] = [];
  let tokens = 0;
  let shares = 0;
  for (let document = 0; document < corpus.documentCount; document++) {
    const all = corpus.tokensOf(document);
    block.push(cutPassages(all, corpus.preprocessing.chunk));
    tokens += all.length;
    shares += Math.max(block.at(-1)!.length, 1) * (topicCount + 32);
    if (tokens < scale * BLOCK_TOKENS && shares < scale * BLOCK_SHARES) continue;
    yield block;
    block = [];
    tokens = 0;
    shares = 0;
  }
  if (block.length > 0) yield block;
}

/**
 * Streams the topics of some corpora's documents. The workers have one block while the one before is
 * used and the one after is read.
 */
export async function* inferBlocks(
  model: TopicModel,
  corpora: Iterable<Corpus> | AsyncIterable<Corpus>,
  options: WorkOptions,
): AsyncGenerator<InferredBlock> {
  const workerCount = workersFor(options, Infinity);
  using inferrer = new ParallelInferrer(model, workerCount, options.signal);
  let rows: Promise<Float64Array> | undefined;
  let finishLast: ((rows: Float64Array) => InferredBlock) | undefined;
  for await (const corpus of corpora) {
    checkVocabulary(model, corpus);
    let next = 0;
    for (const documents of passageBlocks(corpus, model.topicCount, workerCount)) {
      const lastRows = await rows;
      rows = inferrer.shares(documents.flat());
      // The caller may stop at the next line, and then nobody awaits this block.
      rows.catch(() => {});
      if (finishLast) yield finishLast(lastRows!);
      const first = next;
      next += documents.length;
      finishLast = (rest) => {
        const inferences = documents.map((passages) => {
          const inference = joinPassages(passages, rest, model);
          rest = rest.subarray(passages.length * model.topicCount);
          return inference;
        });
        return { corpus, first, inferences };
      };
    }
  }
  if (finishLast) yield finishLast(await rows!);
}
