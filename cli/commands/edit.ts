import { changeLines } from "../../internal/changes.ts";
import { EDIT_RUN } from "../../run/option_table.ts";
import { editRun, type EditRunOptions } from "../../mod.ts";
import type { Command } from "../command.ts";
import { codeLines, judgementLines, topicTable } from "../summary.ts";
import { printable } from "../terminal.ts";

export default {
  usage: "RUN",
  options: EDIT_RUN,
  async run([from], options) {
    const run = await editRun(from, options);
    const { path, model, record } = run;
    const lines = record.codes ? codeLines(run) : [
      ...topicTable(record.topicSummaries, model),
      "",
      ...changeLines(record).map(printable),
      ...judgementLines(record),
    ];
    return { path, json: record, lines };
  },
} satisfies Command<EditRunOptions>;
