import { kebab, OptionError, quote } from "../../internal/errors.ts";
import { flag } from "../../internal/options/option.ts";
import { STRING } from "../../internal/options/rules.ts";
import { RESUME, TRAIN_RUN } from "../../run/option_table.ts";
import { resumeRun, type Run, trainRun, type TrainRunOptions } from "../../mod.ts";
import type { Command, Context } from "../command.ts";
import { inputOf } from "../input.ts";
import { withProgress } from "../progress.ts";
import { runLines } from "../summary.ts";
import { print, printJson } from "../terminal.ts";

async function startTraining(
  paths: string[],
  options: TrainRunOptions,
  context: Context,
): Promise<Run | undefined> {
  const { input, signal } = await inputOf(paths, context);
  const { ranks } = context;
  return await withProgress(
    context,
    (more) => trainRun(input, { ...options, ...more, signal, ranks }),
  );
}

function resumeTraining(
  path: string,
  moved: string[],
  options: TrainRunOptions,
  context: Context,
): Promise<Run | undefined> {
  const fixed = Object.keys(options).find((name) => !(name in RESUME));
  if (fixed !== undefined) {
    throw new OptionError(
      `Cannot resume with --${kebab(fixed)}, as the run keeps its own options: leave it out`,
    );
  }
  const { signal, ranks } = context;
  const input = moved.length > 0 ? moved : undefined;
  return withProgress(
    context,
    (more) => resumeRun(path, { ...options, ...more, input, signal, ranks }),
  );
}

export default {
  usage: "[INPUT…]",
  options: {
    ...TRAIN_RUN,
    resume: { rule: STRING, flag: flag("string", "RUN", "Go on with a run that was stopped") },
  },
  joinsMpi: true,
  async run(paths, { resume, ...options }, context) {
    const run = resume === undefined
      ? await startTraining(paths, options, context)
      : await resumeTraining(resume, paths, options, context);
    if (!run) return;
    if (context.isJson) printJson(run.record);
    else print(...runLines(run));
    context.onNotice(`Saved in ${quote(run.path)}: open report.html there to explore the topics.`);
  },
} satisfies Command<TrainRunOptions & { resume?: string }>;
