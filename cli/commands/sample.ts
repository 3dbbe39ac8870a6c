import { SAMPLE } from "../../run/sample_options.ts";
import { type SampleOptions, sampleRun } from "../../mod.ts";
import type { Command } from "../command.ts";
import { printStream } from "../terminal.ts";

export default {
  usage: "RUN",
  examples: ["lda-run -n 50 > to-code.csv"],
  options: SAMPLE,
  async run([path], options, { isJson }) {
    const { csv, ...json } = await sampleRun(path, options);
    return isJson ? { json, lines: [] } : await printStream([csv], options.signal);
  },
} satisfies Command<SampleOptions>;
