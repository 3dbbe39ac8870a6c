// A checkpoint is a row of frames, each with its length and checksum: the run's state and diagnostics, any
// consensus, the short chains' counts, each passage's state under its key, and then an empty frame.
// The kept chain's counts are rebuilt from the state. Nothing in it depends on workers or ranks, so a
// run can go on with other numbers of both.

import { sumCounts } from "../cluster/collectives.ts";
import { bytesOf, crc32 } from "../internal/bytes.ts";
import { quote } from "../internal/errors.ts";
import { toBytes, writeAtomically, writeFully } from "../internal/files.ts";
import { VERSION } from "../internal/version.ts";
import type { TopicModel } from "../model/topic_model.ts";
import type { TrainSettings } from "./options.ts";
import { sharedCopy } from "./ranges.ts";
import { rowChecksum } from "./row_checksum.ts";
import type { Snapshot } from "./schedule.ts";
import type { Session } from "./session.ts";
import type { Training } from "./training.ts";

const FRAME_BYTES = 1 << 20;
const NOTHING = new Uint8Array(0);

/** Sums up a corpus, its ids and other columns included, in the same way on any number of ranks. */
async function identifyInput({ corpus, passages }: Training, { work }: Session): Promise<string> {
  const { ranks, vocabulary, preprocessing, summary, columns } = corpus;
  const sum = passages.checksum + await rowChecksum(corpus, work);
  const [documents] = sumCounts(ranks, Float64Array.of(sum));
  const rest = crc32(
    toBytes(JSON.stringify([vocabulary, preprocessing, summary, columns])),
  );
  return `${documents % 2 ** 32}-${rest}`;
}

/** Sums up what shapes a model, apart from the corpus. */
export function identifySettings(settings: Partial<TrainSettings>, from?: TopicModel): string {
  return JSON.stringify([VERSION, settings, from && [from.alpha, from.topicTokens.join()]]);
}

/** One job's checkpoint file. Only rank 0 touches it. */
interface Checkpoint {
  /** Replaces the file. With no snapshot it records only which job this is. */
  save(snapshot?: Snapshot): Promise<undefined>;
  /** Restores the session, and gives the rest, if any was saved yet. */
  load(): Promise<Snapshot | undefined>;
}

/** The checkpoint of a session, if the options name a file. */
export async function openCheckpoint(
  training: Training,
  session: Session,
): Promise<Checkpoint | undefined> {
  const { options: { checkpoint: path, from, signal }, passages: { keys, total, ranks } } =
    training;
  if (path === undefined) return;
  const input = await identifyInput(training, session);
  const settings = identifySettings(training.settings, from);
  const refusal = (cause: string): Error =>
    new Error(`Cannot resume from ${quote(path)} as ${cause}`);

  function* ownFrames(): Generator<Uint8Array, undefined> {
    const stateOf = session.documents.locate(session.algorithm);
    let frame = new Uint8Array(FRAME_BYTES);
    let at = 0;
    for (const [passage, key] of keys.entries()) {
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

  async function readFrame(file: Deno.FsFile): Promise<Uint8Array> {
    const damaged = refusal("the file is damaged or cut short: train afresh");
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

  return {
    async save(snapshot) {
      const { state, diagnostics, consensus = NOTHING, chainCounts = NOTHING } = snapshot ?? {};
      const head = { input, settings, algorithm: session.algorithm, state, diagnostics };
      const write = async (file?: Deno.FsFile): Promise<void> => {
        const put = async (frame: Uint8Array): Promise<void> => {
          if (!file) return;
          await writeFully(file, bytesOf(Uint32Array.of(frame.length, crc32(frame))));
          await writeFully(file, frame);
        };
        await put(toBytes(JSON.stringify(head)));
        await put(bytesOf(consensus));
        await put(bytesOf(chainCounts));
        const own = ownFrames();
        while (state) {
          signal?.throwIfAborted();
          const frames = ranks.allGather(own.next().value ?? NOTHING).filter(({ length }) =>
            length
          );
          if (frames.length === 0) break;
          for (const frame of frames) await put(frame);
        }
        await put(NOTHING);
      };
      await (ranks.rank === 0 ? writeAtomically(path, write) : write());
    },

    async load() {
      using file = ranks.rank === 0 ? await Deno.open(path) : undefined;
      const next = async (): Promise<Uint8Array> => {
        signal?.throwIfAborted();
        return ranks.allGather(file ? await readFrame(file) : NOTHING)[0];
      };
      const { algorithm, state, diagnostics, ...job } = JSON.parse(
        new TextDecoder().decode(await next()),
      );
      if (job.input !== input) {
        throw refusal("the input or the release has changed since: put it back, or train afresh");
      }
      if (job.settings !== settings) {
        throw refusal("it was made with other options or another release: train afresh");
      }
      if (!state) return;
      const consensus = new Float32Array(sharedCopy(Uint8Array, await next()).buffer);
      const chainCounts = new Int32Array(sharedCopy(Uint8Array, await next()).buffer);

      const stateOf = session.documents.locate(algorithm);
      const passageOf = new Int32Array(total.passages).fill(-1);
      for (const [passage, key] of keys.entries()) passageOf[key] = passage;
      for (let frame = await next(); frame.length > 0; frame = await next()) {
        const view = new DataView(frame.buffer, frame.byteOffset);
        for (let at = 0; at < frame.length;) {
          const passage = passageOf[view.getUint32(at, true)];
          const end = at + 8 + view.getUint32(at + 4, true);
          if (passage >= 0) stateOf(passage).set(frame.subarray(at + 8, end));
          at = end;
        }
      }
      session.priors = state.priors;
      await session.start(algorithm, { kind: "restore" }, 0, training.anchors);
      return {
        state,
        diagnostics,
        chainCounts,
        consensus: consensus.length > 0 ? consensus : undefined,
      };
    },
  };
}
