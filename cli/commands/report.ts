import { REPORT } from "../../run/option_table.ts";
import { type ReportOptions, writeReport } from "../../mod.ts";
import type { Command } from "../command.ts";
import { print, printable, printJson } from "../terminal.ts";

export default {
  usage: "RUN",
  options: REPORT,
  async run([path], options, { isJson, signal, onNotice }) {
    const report = await writeReport(path, { ...options, signal, onNotice });
    if (isJson) printJson({ report });
    else print(printable(report));
  },
} satisfies Command<ReportOptions>;
