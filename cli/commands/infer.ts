import { INFER_CSV } from "../../run/option_table.ts";
import { infer, inferCsv, type InferCsvOptions, type InferredRow, openModel } from "../../mod.ts";
import type { Command } from "../command.ts";
import { printable, printStream } from "../terminal.ts";

async function* json(rows: AsyncIterable<InferredRow>): AsyncGenerator<string> {
  let count = 0;
  yield '{"documents":[';
  for await (const row of rows) {
    const text = JSON.stringify({ ...row, columns: Object.fromEntries(row.columns) });
    yield `${count++ > 0 ? "," : ""}\n${printable(text)}`;
  }
  yield "]}\n";
}

export default {
  usage: "RUN INPUT…",
  options: INFER_CSV,
  async run([path, ...input], given, { isJson, signal, onNotice }) {
    const model = await openModel(path, { onNotice });
    const options = { ...given, signal, onNotice };
    await printStream(
      isJson ? json(infer(model, input, options)) : inferCsv(model, input, options),
      signal,
    );
  },
} satisfies Command<InferCsvOptions>;
