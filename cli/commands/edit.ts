import { EDIT_RUN } from "../../run/option_table.ts";
import { editRun, type EditRunOptions } from "../../mod.ts";
import type { Command } from "../command.ts";
import { judgementLines, topicTable } from "../summary.ts";

export default {
  usage: "RUN",
  options: EDIT_RUN,
  async run([from], options) {
    const { path, model, record } = await editRun(from, options);
    const lines = [...topicTable(record.topicSummaries, model), "", ...judgementLines(record)];
    return { path, json: record, lines };
  },
} satisfies Command<EditRunOptions>;
