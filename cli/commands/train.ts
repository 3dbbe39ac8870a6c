import { kebab, OptionError } from "../../internal/errors.ts";
import { flag } from "../../internal/options/option.ts";
import { STRING } from "../../internal/options/rules.ts";
import { RESUME, TRAIN_RUN } from "../../run/option_table.ts";
import { resumeRun, trainRun, type TrainRunOptions } from "../../mod.ts";
import type { Command } from "../command.ts";
import { inputOf } from "../input.ts";
import { withProgress } from "../progress.ts";
import { runLines } from "../summary.ts";

export default {
  usage: "[INPUT…]",
  options: {
    ...TRAIN_RUN,
    resume: { rule: STRING, flag: flag("string", "RUN", "Go on with a run that was stopped") },
  },
  joinsMpi: true,
  async run(paths, { resume, ...options }, context) {
    const { ranks } = context;
    const run = await withProgress(options, context, async (more) => {
      if (resume === undefined) {
        const { input, signal } = await inputOf(paths, options.signal, context);
        return await trainRun(input, { ...options, ...more, signal, ranks });
      }
      const fixed = Object.keys(options).find((name) => !(name in RESUME));
      if (fixed !== undefined) {
        throw new OptionError(
          `Cannot resume with --${kebab(fixed)}, as the run keeps its own options: leave it out`,
        );
      }
      const input = paths.length > 0 ? paths : undefined;
      return await resumeRun(resume, { ...options, ...more, input, ranks });
    });
    return run && { path: run.path, json: run.record, lines: runLines(run) };
  },
} satisfies Command<TrainRunOptions & { resume?: string }>;
