import { INPUT } from "../../corpus/input_options.ts";
import { WORDS } from "../../corpus/word_options.ts";
import { type Corpus, readCorpus, type ReadOptions } from "../../mod.ts";
import type { Command } from "../command.ts";
import { describeCorpus, inputOf } from "../input.ts";
import { printable, printStream } from "../terminal.ts";

function* lines(corpus: Corpus, isJson: boolean): Generator<string> {
  if (isJson) yield '{"documents":[';
  for (let document = 0; document < corpus.documentCount; document++) {
    const words = Array.from(corpus.tokensOf(document), (word) => corpus.vocabulary[word]);
    yield isJson
      ? `${document > 0 ? "," : ""}\n${printable(JSON.stringify(words))}`
      : `${words.join(" ")}\n`;
  }
  if (isJson) yield "]}\n";
}

export default {
  usage: "[INPUT…]",
  options: { ...INPUT, ...WORDS },
  async run(paths, options, context) {
    const { input, signal } = await inputOf(paths, context);
    const { onNotice } = context;
    const corpus = await readCorpus(input, { ...options, signal, onNotice });
    for (const line of describeCorpus(corpus)) onNotice(line);
    await printStream(lines(corpus, context.isJson), signal);
  },
} satisfies Command<ReadOptions>;
