import { OptionError } from "../../internal/errors.ts";
import { EXPORT } from "../../run/option_table.ts";
import { type ExportOptions, exportRun } from "../../mod.ts";
import type { Command } from "../command.ts";
import { printStream } from "../terminal.ts";

export default {
  usage: "RUN",
  examples: ["lda-run --format topic-words > words.csv"],
  ignored: ["--json", "--quiet"],
  options: EXPORT,
  async run([path], { format, signal }, { isJson }) {
    if (isJson && (format ?? "ldavis") !== "ldavis") {
      throw new OptionError(
        "Cannot use --json as only the format ldavis is one object: leave it out",
      );
    }
    await printStream(exportRun(path, { format, signal }), signal);
  },
} satisfies Command<ExportOptions>;
