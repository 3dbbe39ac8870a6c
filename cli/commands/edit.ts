import { EDIT_RUN } from "../../run/option_table.ts";
import { editRun, type EditRunOptions } from "../../mod.ts";
import type { Command } from "../command.ts";
import { runLines } from "../summary.ts";

export default {
  usage: "RUN",
  examples: ["lda-run --merge 0,1 --out merged"],
  options: EDIT_RUN,
  async run([from], options) {
    const run = await editRun(from, options);
    return { path: run.path, json: run.record, lines: runLines(run) };
  },
} satisfies Command<EditRunOptions>;
