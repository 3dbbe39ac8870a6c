// @ts-nocheck: tests go without type annotations
import { ALONE } from "../../cluster/ranks.ts";
import { activeTopicFactorFor, widthFor } from "../../engine/active_topics.ts";
import { responsibilitiesAt, stateFormat } from "../../engine/cvb0_state.ts";
import { DocumentCursor, packedBytes } from "../../engine/documents.ts";
import { strideOf } from "../../engine/layout.ts";
import { buildCorpus } from "../../mod.ts";
import { listPassages } from "../../training/passages.ts";
import { Session } from "../../training/session.ts";
import { streamKey } from "../../training/training.ts";

/** A document's CVB0 state, with each responsibility spread over all topics. */
function cvb0View(words, { buffer, byteOffset }, topicCount) {
  const runs = [...Map.groupBy(words, (word) => word)];
  const stride = strideOf(topicCount);
  const format = stateFormat(
    widthFor(runs.length, { stride, activeTopicFactor: activeTopicFactorFor() }),
    stride,
  );
  const { width } = format;
  const Levels = format.levelBytes === 2 ? Uint16Array : Uint8Array;
  const levels = new Levels(
    buffer,
    byteOffset + responsibilitiesAt(format, runs.length),
    runs.length * width,
  );
  const topics = new Uint16Array(buffer, byteOffset + format.topics, width);
  const pairs = () =>
    runs.map(([word, { length: count }], pair) => {
      const responsibility = new Float64Array(topicCount);
      topics.forEach((topic, lane) => {
        responsibility[topic] += levels[pair * width + lane] / format.maxLevels;
      });
      return { word, count, responsibility };
    });
  return { words, topics, levels, pairs, counts: new Float32Array(buffer, byteOffset, width) };
}

/** A session with priors set and no start made, and a way to see each document's state. */
export async function openSession(documents, options = {}) {
  const { algorithm = "cgs", topicCount = 4, alpha = Array(topicCount).fill(0.3), beta = 0.05 } =
    options;
  const corpus = buildCorpus(documents);
  const passages = await listPassages(corpus, { heldOut: 0, seed: 0 });
  const session = await Session.open(passages, {
    ...{ topicCount, rounds: 4, workerCount: 1, algorithms: [algorithm], ranks: ALONE },
    ...{ isSmart: false, isSparse: false, capacities: passages.frequencies },
    ...options,
  });
  session.priors = { alpha, beta };
  const [textOf, stateOf] = ["text", algorithm].map((section) => session.documents.locate(section));
  const views = documents.map(({ length }, document) => {
    const { buffer, byteOffset } = textOf(document);
    const state = stateOf(document);
    const cursor = new DocumentCursor(buffer).open(byteOffset);
    const words = Array.from({ length }, (_, token) => cursor.wordAt(token));
    if (algorithm === "cvb0") return cvb0View(words, state, topicCount);
    const tokens = new Uint32Array(buffer, byteOffset + packedBytes(0), length);
    return { tokens, words, assignments: new Uint16Array(buffer, state.byteOffset, length) };
  });
  return Object.assign(session, {
    corpus,
    views,
    begin: (algorithm, kind) =>
      session.start(algorithm, kind === "random" ? { kind, topicCount } : { kind }, 0),
    sweep: (first, count) =>
      session.pass(
        Array.from(
          { length: count },
          (_, index) => ({
            step: { kind: "sweep", age: first + index - 1 },
            key: streamKey(0, first + index),
          }),
        ),
      ),
  });
}
