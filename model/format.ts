// The bytes of model.lda. docs/model-format.md describes them.

import type { Preprocessing } from "../corpus/corpus.ts";
import { hashRuns } from "../corpus/vocabulary/runs.ts";
import { bytesOf, crc32 } from "../internal/bytes.ts";
import type { Coding } from "./confidence.ts";
import { editedTopics, type UneditedTopics } from "./edit.ts";

/** Everything that makes a model. */
export interface ModelData {
  /** The words that the model knows. */
  readonly vocabulary: readonly string[];
  /** The steps that made its tokens from text. */
  readonly preprocessing: Preprocessing;
  /** The prior on a document's topics, for each topic. */
  readonly alpha: readonly number[];
  /** The prior on a topic's words, for each word. */
  readonly beta: number;
  /** The tokens that each topic has of each word: a row of topics for each word. */
  readonly wordTopic: Float32Array;
  /** Each topic's name, where it has one. */
  readonly names?: readonly (string | null)[];
  /** The topics as they were trained, if some have since been merged or dropped. */
  readonly unedited?: UneditedTopics;
  /** What a model that learned hand codes knows of them. */
  readonly coding?: Coding;
  /** The trained topics that were added in going on from a model, and were not dead in that batch. */
  readonly themes?: readonly number[];
}

const MAGIC = new TextEncoder().encode("POLYALDA");
const VERSION = 3;
const HEADER_BYTES = 32;

/** Writes a model's file. */
export function encodeModel(model: ModelData): Uint8Array {
  const { vocabulary, preprocessing, beta, names, coding, themes } = model;
  const { alpha, wordTopic } = model.unedited ?? model;
  const targets = model.unedited?.targets;
  const json = JSON.stringify({
    alpha,
    beta,
    names,
    targets,
    coding,
    themes,
    preprocessing,
    vocabulary,
  });
  const description = new TextEncoder().encode(json);
  const bytes = new Uint8Array(HEADER_BYTES + description.length + wordTopic.byteLength);
  bytes.set(MAGIC);
  bytes.set(description, HEADER_BYTES);
  bytes.set(bytesOf(wordTopic), HEADER_BYTES + description.length);
  const header = new DataView(bytes.buffer);
  header.setUint32(8, VERSION, true);
  header.setUint32(12, description.length, true);
  header.setBigUint64(16, BigInt(bytes.length), true);
  header.setUint32(24, crc32(bytes.subarray(HEADER_BYTES)), true);
  header.setUint32(28, crc32(bytes.subarray(0, 28)), true);
  return bytes;
}

function refusal(cause: string): SyntaxError {
  return new SyntaxError(`Cannot open the model as ${cause}`);
}

/** Reads a model's file, or says what is wrong with it. */
export function decodeModel(bytes: Uint8Array): ModelData {
  const damaged = "the file is damaged, and does not match its checksum: get a whole copy";
  // One wrong byte in the name is damage; more is another kind of file.
  if (bytes.subarray(0, MAGIC.length).filter((byte, at) => byte !== MAGIC[at]).length > 1) {
    throw refusal("the file is not a Polya model: give a run folder or its model.lda");
  }
  if (bytes.length < HEADER_BYTES) {
    throw refusal(`the file is cut short, at ${bytes.length} bytes: get a whole copy`);
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const version = header.getUint32(8, true);
  if (header.getUint32(28, true) !== crc32(bytes.subarray(0, 28))) throw refusal(damaged);
  if (version > VERSION) {
    throw refusal(`its format, ${version}, is newer than this release's, ${VERSION}: update Polya`);
  }
  const length = Number(header.getBigUint64(16, true));
  if (bytes.length < length) {
    throw refusal(`the file is cut short, at ${bytes.length} of ${length} bytes: get a whole copy`);
  }
  if (header.getUint32(24, true) !== crc32(bytes.subarray(HEADER_BYTES))) throw refusal(damaged);

  const countsStart = HEADER_BYTES + header.getUint32(12, true);
  const description = new TextDecoder().decode(bytes.subarray(HEADER_BYTES, countsStart));
  const wordTopic = new Float32Array(new Uint8Array(bytes.subarray(countsStart)).buffer);
  const { targets, ...data } = JSON.parse(description);
  // Format 2 spelled boilerplate out.
  if (Array.isArray(data.preprocessing?.boilerplate)) {
    const { boilerplate: runs, ...steps } = data.preprocessing;
    data.preprocessing = runs.length > 0 ? { ...steps, boilerplate: hashRuns(runs) } : steps;
  }
  const trained = { ...data, wordTopic };
  return { ...trained, ...targets && editedTopics({ ...trained, targets }) };
}
