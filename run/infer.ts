import { readBatches } from "../corpus/batches.ts";
import { countOf, formatCount } from "../internal/format.ts";
import type { InputOptions } from "../internal/options/input.ts";
import { check, omit } from "../internal/options/option.ts";
import { INFER_CSV } from "../internal/options/run.ts";
import { inferBlocks } from "../model/infer.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { DocumentFormatter, roundShares } from "./documents_csv.ts";

/** Options of {@linkcode inferCsv}. */
export interface InferCsvOptions extends Omit<InputOptions, "onText"> {
  /** With false, the documents' text is left out. */
  readonly excerpts?: boolean;
}

/**
 * Streams the topics of new documents as CSV, in the layout of a run's `documents.csv`.
 *
 * @param model The trained model.
 * @param input Files, folders or `"-"`, which are read as training's input was.
 * @param options The input's format and columns, the workers, and a signal.
 * @returns Pieces of text, which together are the file.
 *
 * @example Tag a file's lines
 * ```ts
 * import assert from "node:assert/strict";
 * import { buildCorpus, inferCsv, train } from "@polya/lda";
 *
 * const { model } = await train(buildCorpus([["tide", "sail"], ["oven"]]), { topics: 1 });
 * const path = await Deno.makeTempFile();
 * await Deno.writeTextFile(path, "tide\n");
 * const csv = (await Array.fromAsync(inferCsv(model, path))).join("");
 *
 * assert.equal(csv.split("\r\n")[1], "1,ok,1,0,1.000000,,tide");
 * await Deno.remove(path);
 * ```
 */
export async function* inferCsv(
  model: TopicModel,
  input: string | readonly string[],
  options: InferCsvOptions = {},
): AsyncIterable<string> {
  check(options, INFER_CSV, "infer");
  const texts: string[] = [], { workers, signal } = options;
  const batches = readBatches(input, model, {
    ...omit(options, "excerpts"),
    onText: options.excerpts === false ? undefined : (text) => void texts.push(text),
  });
  let formatter: DocumentFormatter | undefined, documents = 0, empty = 0;
  const blocks = inferBlocks(model, batches, { workers, signal });
  for await (const { corpus, first, inferences } of blocks) {
    if (!formatter) {
      formatter = new DocumentFormatter(model, corpus.columns, texts.length > 0);
      yield formatter.header;
    }
    const own = texts.splice(0, inferences.length);
    documents += inferences.length;
    yield inferences.map(({ tokens, topic, shares }, index) => {
      const { id, values } = corpus.rowOf(first + index);
      if (shares) roundShares(shares);
      else empty++;
      return formatter!.line({ id, tokens, topic, shares, values, text: own[index] });
    }).join("");
  }
  if (!formatter) yield new DocumentFormatter(model, [], options.excerpts !== false).header;
  if (empty > 0) {
    options.onNotice?.(
      `Of ${countOf(documents, "document")}, ${formatCount(empty)} had no word ` +
        "that the model knows.",
    );
  }
}
