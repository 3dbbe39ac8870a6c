import { kebab, OptionError } from "../../internal/errors.ts";
import { flag } from "../../internal/options/option.ts";
import { STRING } from "../../internal/options/rules.ts";
import { RESUME, TRAIN_RUN } from "../../run/option_table.ts";
import { resumeRun, trainRun, type TrainRunOptions } from "../../mod.ts";
import type { Command } from "../command.ts";
import { withProgress } from "../progress.ts";
import { runLines } from "../summary.ts";

export default {
  usage: "[INPUT…]",
  examples: ["reviews.csv", "reviews.csv --text Review -k 3 --by Shop --time Date --out by-shop"],
  ignored: ["--no-by", "--no-time"],
  options: {
    ...TRAIN_RUN,
    resume: { rule: STRING, flag: flag("string", "RUN", "Go on with a run that was stopped") },
  },
  joinsMpi: true,
  async run(paths, { resume, ...options }, context) {
    const fixed = Object.keys(options).find((name) => !(name in RESUME));
    if (resume && fixed) {
      throw new OptionError(
        `Cannot resume with --${kebab(fixed)}, as the run keeps its own options: leave it out`,
      );
    }
    // A stopped run knows its input, unless that has moved.
    const given = resume && paths.length === 0 ? undefined : paths;
    const run = await withProgress(
      given,
      { ...options, ranks: context.ranks },
      context,
      (input, all) => resume ? resumeRun(resume, { ...all, input }) : trainRun(input, all),
    );
    return run && { path: run.path, json: run.record, lines: runLines(run) };
  },
} satisfies Command<TrainRunOptions & { resume?: string }>;
