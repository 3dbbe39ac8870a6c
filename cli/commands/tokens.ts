import { command } from "../command.ts";
import { INPUT, WORDS } from "../flags.ts";
import { readInput } from "../input.ts";
import { printable, printStream } from "../terminal.ts";

export default command({
  usage: "[INPUT…]",
  flags: { ...INPUT, ...WORDS },
  async run(inputs, values, context) {
    const corpus = await readInput(inputs, values, context);
    function* pieces(): Generator<string> {
      if (values.json) yield '{"documents":[';
      for (let document = 0; document < corpus.documentCount; document++) {
        const words = Array.from(corpus.tokensOf(document), (word) => corpus.vocabulary[word]);
        yield values.json
          ? `${document > 0 ? "," : ""}\n${printable(JSON.stringify(words))}`
          : `${words.join(" ")}\n`;
      }
      if (values.json) yield "]}\n";
    }
    await printStream(pieces(), context.signal);
  },
});
