/**
 * Opens a saved model and finds the topics of new text, in Deno, Node or a browser.
 *
 * @example Tag a text
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, train } from "@polya/lda";
 * import { TopicModel } from "@polya/lda/model";
 *
 * const { model } = await train(buildCorpus([["tide", "sail"], ["oven", "flour"]]), { topics: 2 });
 * const saved = TopicModel.fromBytes(model.toBytes());
 * await saved.prepare();
 *
 * assert.deepEqual(saved.infer("oven flour"), model.infer("oven flour"));
 * ```
 *
 * @module
 */

export type { Negation, Phrase, Preprocessing, RunHashes, Stem } from "../corpus/corpus.ts";
export type { Span } from "../corpus/encoder.ts";
export * from "./mod.ts";
