import { quote } from "../../internal/errors.ts";
import { EDIT_RUN } from "../../run/option_table.ts";
import { editRun, type EditRunOptions } from "../../mod.ts";
import type { Command } from "../command.ts";
import { judgementLines, topicTable } from "../summary.ts";
import { print, printJson } from "../terminal.ts";

export default {
  usage: "RUN",
  options: EDIT_RUN,
  async run([from], options, { isJson, signal, onNotice }) {
    const { path, model, record } = await editRun(from, { ...options, signal, onNotice });
    if (isJson) printJson(record);
    else print(...topicTable(record.topicSummaries, model), "", ...judgementLines(record));
    onNotice(`Saved in ${quote(path)}: open report.html there to explore the topics.`);
  },
} satisfies Command<EditRunOptions>;
