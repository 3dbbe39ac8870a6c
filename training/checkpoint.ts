// A checkpoint is a row of frames, each with its length and checksum: the schedule's position, any
// consensus, the short chains' counts, each passage's state under its key, and then an empty frame.
// The kept chain's counts are rebuilt from the state. Nothing in it depends on workers or ranks, so a
// run can go on with other numbers of both.

import { sumCounts } from "../cluster/collectives.ts";
import { positionOf, type Ranks } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { bytesOf, crc32 } from "../internal/bytes.ts";
import { quote } from "../internal/errors.ts";
import { Yielder } from "../internal/event_loop.ts";
import { writeAtomically, writeFully } from "../internal/files.ts";
import { VERSION } from "../internal/version.ts";
import type { TopicModel } from "../model/topic_model.ts";
import type { TrainSettings } from "./options.ts";
import type { Passages } from "./passages.ts";
import type { Position } from "./schedule.ts";
import type { Session } from "./session.ts";

const FRAME_BYTES = 1 << 20;
const NOTHING = new Uint8Array(0);

/** What a checkpoint holds besides the documents' state. */
export interface SavedProgress {
  readonly position: Position;
  /** The short chains' consensus, if the model is still to be mixed with it. */
  readonly consensus?: Float32Array;
  /** The short chains' topics, from which stability is estimated. */
  readonly chainCounts?: Int32Array;
}

/** What tells one job from another. */
export interface Identity {
  readonly input: string;
  readonly settings: string;
}

/** Sums up a corpus, its ids and other columns included, in the same way on any number of ranks. */
export async function identifyInput(
  corpus: Corpus,
  ranks: Ranks,
  signal?: AbortSignal,
): Promise<string> {
  const yielder = new Yielder(signal);
  let sum = 0;
  for (let document = 0; document < corpus.documentCount; document++) {
    const tokens = corpus.tokensOf(document);
    const { id, values } = corpus.rowOf(document);
    let hash = positionOf(document, ranks);
    for (let index = 0; index < tokens.length; index++) hash = stir(hash, tokens[index]);
    for (const text of [id, ...values]) {
      for (let index = 0; index < text.length; index++) hash = stir(hash, text.charCodeAt(index));
      hash = stir(hash, -1);
    }
    sum = (sum + hash) >>> 0;
    if (yielder.isDue(tokens.length + 100)) await yielder.yieldToEventLoop();
  }
  const [documents] = sumCounts(ranks, Float64Array.of(sum));
  const { vocabulary, preprocessing, summary, columns } = corpus;
  const rest = crc32(
    new TextEncoder().encode(JSON.stringify([vocabulary, preprocessing, summary, columns])),
  );
  return `${documents % 2 ** 32}-${rest}`;
}

/** Sums up what shapes a model, apart from the corpus. */
export function identifySettings(settings: Partial<TrainSettings>, from?: TopicModel): string {
  return JSON.stringify([VERSION, settings, from && [from.alpha, from.topicTokens.join()]]);
}

function stir(hash: number, value: number): number {
  hash = Math.imul(hash ^ value, 0x9e3779b1);
  return hash ^ hash >>> 15;
}

/** One job's checkpoint file. Only rank 0 touches it. */
export class Checkpoint {
  readonly #path: string;
  readonly #identity: Identity;
  readonly #keys: Uint32Array;
  readonly #ranks: Ranks;
  readonly #signal?: AbortSignal;

  constructor(
    path: string,
    identity: Identity,
    passages: Passages,
    ranks: Ranks,
    signal?: AbortSignal,
  ) {
    this.#path = path;
    this.#identity = identity;
    this.#keys = passages.keys;
    this.#ranks = ranks;
    this.#signal = signal;
  }

  /** Replaces the file. With no position it records only which job this is. */
  async save(session: Session, progress: SavedProgress | null): Promise<void> {
    const { position = null, consensus = NOTHING, chainCounts = NOTHING } = progress ?? {};
    const write = async (file?: Deno.FsFile): Promise<void> => {
      const put = async (frame: Uint8Array): Promise<void> => {
        if (!file) return;
        await writeFully(file, bytesOf(Uint32Array.of(frame.length, crc32(frame))));
        await writeFully(file, frame);
      };
      await put(new TextEncoder().encode(JSON.stringify({ ...this.#identity, position })));
      await put(bytesOf(consensus));
      await put(bytesOf(chainCounts));
      const own = position ? this.#frames(session) : [].values();
      for (let isOver = false; !isOver;) {
        this.#signal?.throwIfAborted();
        const frames = this.#ranks.allGather(own.next().value ?? NOTHING);
        for (const frame of frames) if (frame.length > 0) await put(frame);
        isOver = frames.every(({ length }) => length === 0);
      }
      await put(NOTHING);
    };
    await (this.#ranks.rank === 0 ? writeAtomically(this.#path, write) : write());
  }

  /** Puts the saved state into a session, and gives the position, or null if none was saved yet. */
  async load(session: Session): Promise<SavedProgress | null> {
    using file = this.#ranks.rank === 0 ? await Deno.open(this.#path) : undefined;
    const next = async (): Promise<Uint8Array> => {
      this.#signal?.throwIfAborted();
      return this.#ranks.allGather(file ? await this.#readFrame(file) : NOTHING)[0];
    };
    const saved = JSON.parse(new TextDecoder().decode(await next()));
    if (saved.input !== this.#identity.input) {
      throw this.#refusal("the input has changed since: put it back, or train afresh");
    }
    if (saved.settings !== this.#identity.settings) {
      throw this.#refusal("it was made with other options or another release: train afresh");
    }
    const position: Position | null = saved.position;
    if (!position) return null;
    const consensus = new Float32Array((await next()).slice().buffer);
    const chainCounts = new Int32Array((await next()).slice().buffer);

    const stateOf = session.documents.locate(position.algorithm);
    const keys = this.#keys;
    for (let frame; (frame = await next()).length > 0;) {
      const view = new DataView(frame.buffer, frame.byteOffset);
      for (let at = 0; at < frame.length;) {
        const passage = indexOf(keys, view.getUint32(at, true));
        const state = frame.subarray(at + 8, at += 8 + view.getUint32(at + 4, true));
        if (passage >= 0) stateOf(passage).set(state);
      }
    }
    return { position, chainCounts, consensus: consensus.length > 0 ? consensus : undefined };
  }

  *#frames(session: Session): Generator<Uint8Array, undefined> {
    const stateOf = session.documents.locate(session.algorithm);
    let frame = new Uint8Array(FRAME_BYTES);
    let at = 0;
    for (const [passage, key] of this.#keys.entries()) {
      const state = stateOf(passage);
      if (at + 8 + state.length > frame.length) {
        if (at > 0) yield frame.subarray(0, at);
        if (8 + state.length > frame.length) frame = new Uint8Array(8 + state.length);
        at = 0;
      }
      frame.set(bytesOf(Uint32Array.of(key, state.length)), at);
      frame.set(state, at + 8);
      at += 8 + state.length;
    }
    if (at > 0) yield frame.subarray(0, at);
  }

  async #readFrame(file: Deno.FsFile): Promise<Uint8Array> {
    const damaged = this.#refusal("the file is damaged or cut short: train afresh");
    const read = async (bytes: Uint8Array): Promise<Uint8Array> => {
      for (let at = 0; at < bytes.length;) {
        const count = await file.read(bytes.subarray(at));
        if (count === null) throw damaged;
        at += count;
      }
      return bytes;
    };
    const header = new Uint32Array(2);
    await read(bytesOf(header));
    if (header[0] > (await file.stat()).size) throw damaged;
    const frame = await read(new Uint8Array(header[0]));
    if (crc32(frame) !== header[1]) throw damaged;
    return frame;
  }

  #refusal(cause: string): Error {
    return new Error(`Cannot resume from ${quote(this.#path)} as ${cause}`);
  }
}

/** Where a key is among rising keys, or -1. */
function indexOf(keys: Uint32Array, key: number): number {
  let low = 0;
  let high = keys.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  return keys[low] === key ? low : -1;
}
