import { INPUT } from "../../corpus/input_options.ts";
import { WORDS } from "../../corpus/word_options.ts";
import { readCorpus, type ReadOptions } from "../../mod.ts";
import type { Command } from "../command.ts";
import { describeCorpus, inputOf } from "../input.ts";
import { jsonList, printStream } from "../terminal.ts";

export default {
  usage: "[INPUT…]",
  examples: ["reviews.csv --range :10"],
  ignored: ["--id", "--no-sentences"],
  options: { ...INPUT, ...WORDS },
  async run(paths, options, context) {
    const { input, signal } = await inputOf(paths, options.signal, context);
    const corpus = await readCorpus(input, { ...options, signal });
    for (const line of describeCorpus(corpus)) options.onNotice(line);
    const documents = Array(corpus.documentCount).keys();
    const wordsOf = (document: number): string[] =>
      Array.from(corpus.tokensOf(document), (word) => corpus.vocabulary[word]);
    const pieces = context.isJson
      ? jsonList(documents, wordsOf)
      : documents.map((document) => `${wordsOf(document).join(" ")}\n`);
    await printStream(pieces, signal);
  },
} satisfies Command<ReadOptions>;
