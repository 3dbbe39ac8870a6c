import { REPORT } from "../../run/option_table.ts";
import { type ReportOptions, writeReport } from "../../mod.ts";
import type { Command } from "../command.ts";
import { printable } from "../terminal.ts";

export default {
  usage: "RUN",
  examples: ["lda-run --by Shop --time Date"],
  options: REPORT,
  async run([path], options) {
    const report = await writeReport(path, options);
    return { json: { report }, lines: [printable(report)] };
  },
} satisfies Command<ReportOptions>;
