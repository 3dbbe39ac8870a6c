import { INFER_CSV } from "../../run/option_table.ts";
import { infer, inferCsv, type InferCsvOptions, openModel } from "../../mod.ts";
import type { Command } from "../command.ts";
import { jsonList, printStream } from "../terminal.ts";

export default {
  usage: "RUN INPUT…",
  examples: ["lda-run new-reviews.csv > topics.csv"],
  options: INFER_CSV,
  async run([path, ...input], options, { isJson }) {
    const model = await openModel(path, { onNotice: options.onNotice });
    const pieces = isJson
      ? jsonList(
        infer(model, input, options),
        (row) => ({ ...row, columns: Object.fromEntries(row.columns) }),
      )
      : inferCsv(model, input, options);
    await printStream(pieces, options.signal);
  },
} satisfies Command<InferCsvOptions>;
