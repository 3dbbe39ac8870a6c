import type { Corpus } from "../corpus/corpus.ts";
import { INPUT, type InputOptions } from "../corpus/input_options.ts";
import { unknownTokensOf } from "../corpus/storage/packed.ts";
import { check } from "../internal/options/option.ts";
import { NOTICE, WORK, type WorkOptions } from "../internal/options/work.ts";
import { workersFor } from "../workers/pool.ts";
import { streamTasks, type Task, type TaskOptions } from "../workers/tasks.ts";
import { type FixedTopics, fixTopics, inferSlice } from "./inferrer.ts";
import type { Inference } from "./shares.ts";
import type { Slice } from "./slice.ts";
import { slicesOf, type Tokens } from "./slicing.ts";
import type { TopicModel } from "./topic_model.ts";

/** A slice's tokens, and its shares. Several slices' results are held for each worker. */
const SLICE_TOKENS = 1 << 15;
const SLICE_SHARES = 1 << 16;
/** A document's cells and text take about as much memory as this many shares. */
const ROW_SHARES = 128;

/** Work, in tokens times topics, that is done sooner than a worker starts. */
const SMALL_WORK = 4_000_000;

/** A worker takes some 150 ms to compile inference and its rows, so it gets this much work at least. */
const WORK_PER_WORKER = 32_000_000;

/** The work of reading a token. More workers than one reader can feed would only take memory. */
const READING_WORK = 20;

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

/** How a task that infers some documents is run. */
function inferenceOptions(
  { topicCount, wordTopic }: TopicModel,
  { tokenCount, documentCount }: Tokens,
  { workers, signal }: WorkOptions,
  mayGoOn: boolean,
): TaskOptions<never> {
  const work = (tokenCount + 32 * documentCount) * (topicCount + 16);
  const useful = Math.ceil(mayGoOn ? (topicCount + 16) / READING_WORK : work / WORK_PER_WORKER);
  return {
    signal,
    workers: Math.min(workersFor({ workers }, useful), useful),
    milliseconds: work < SMALL_WORK ? 0 : Infinity,
    // A worker may never collect a large model's memory.
    endsWorkers: wordTopic.byteLength > 2 ** 27,
  };
}

/** Cuts a corpus into slices of the size that inference takes. */
function* inferenceSlices({ topicCount }: TopicModel, corpus: Tokens): Generator<Slice> {
  const unknown = unknownTokensOf(corpus);
  const overhead = (topicCount + ROW_SHARES) * SLICE_TOKENS / SLICE_SHARES;
  for (const slice of slicesOf(corpus, SLICE_TOKENS, overhead)) {
    if (unknown) slice.unknown = unknown.slice(slice.first, slice.first + slice.ends.length);
    yield slice;
  }
}

/**
 * Streams what a task makes of each slice of some corpora. Small corpora are done on this thread,
 * until a large one comes.
 *
 * @param prepare Gives a slice's input.
 * @param job What the task needs for all slices, besides the topics.
 */
export async function* mapSlices<Part extends Tokens, Input, Result, Job>(
  model: TopicModel,
  corpora: Part[] | AsyncIterable<Part>,
  task: Task<Input, Result, FixedTopics & Job>,
  prepare: (slice: Slice, corpus: Part) => Input,
  job: Job,
  work: WorkOptions,
): AsyncGenerator<{ corpus: Part; first: number; result: Result }> {
  const common = { ...fixTopics(model, workersFor(work, Infinity)), ...job };
  const places: { corpus: Part; first: number }[] = [];
  const rest = (async function* () {
    yield* corpora;
  })();
  function* inputsOf(corpus: Part): Generator<Input> {
    for (const slice of inferenceSlices(model, corpus)) {
      places.push({ corpus, first: slice.first });
      yield prepare(slice, corpus);
    }
  }
  async function* inputsFrom(corpus: Part): AsyncGenerator<Input> {
    yield* inputsOf(corpus);
    for await (const later of rest) yield* inputsOf(later);
  }
  for await (const corpus of rest) {
    const options = { ...inferenceOptions(model, corpus, work, !Array.isArray(corpora)), common };
    const inputs = options.milliseconds === 0 ? inputsOf(corpus) : inputsFrom(corpus);
    for await (const result of streamTasks(task, inputs, options)) {
      yield { ...places.shift()!, result };
    }
  }
}

/** Streams the topics of some corpora's documents. */
export function inferBlocks(
  model: TopicModel,
  corpora: Corpus[],
  options: WorkOptions,
): AsyncGenerator<{ first: number; result: Inference[] }> {
  return mapSlices(model, corpora, inferSlice, (slice) => slice, {}, options);
}
