// The options of the functions that write and read run folders. run/ documents them for the
// module's users.

import { EDIT } from "../model/edit.ts";
import { BREAKDOWNS, COMPARE, EFFECTS, SELECT } from "../analysis/option_table.ts";
import { INPUT } from "../corpus/input_options.ts";
import { flag, omit, type Option, toggle } from "../internal/options/option.ts";
import { between, BOOLEAN, FUNCTION, isString, oneOf, STRING } from "../internal/options/rules.ts";
import { TRAIN } from "../training/option_table.ts";
import { WORDS } from "../corpus/word_options.ts";
import { NOTICE, WORK } from "../internal/options/work.ts";

/** Lets an option also be false, which its flag gives as `--no-`. */
function orOff({ rule, flag, ...rest }: Option, offHelp: string): Option {
  return {
    ...rest,
    rule: {
      type: `${rule.type}, or false`,
      hasType: (value) => value === false || rule.hasType(value),
      remedy: (value) => value !== false && (rule.remedy?.(value) ?? false),
    },
    flag: { ...flag!, offHelp },
  };
}

/** Where results go. */
const FOLDER = {
  out: {
    rule: STRING,
    isIncidental: true,
    flag: flag("string", "DIR", "The folder for the results; default: lda-run, then lda-run-2, …"),
  },
  force: {
    rule: BOOLEAN,
    isIncidental: true,
    flag: toggle("Write into a folder that holds files, replacing an earlier run's"),
  },
};

/** The options of `openModel`. */
export const OPEN = {
  names: {
    rule: STRING,
    isPath: true,
    flag: flag("string", "FILE", "Topic names, as the report downloads them"),
  },
  ...NOTICE,
};

/** What a run's tables and report show. */
export const VIEW = {
  ...BREAKDOWNS,
  by: orOff(BREAKDOWNS.by, "Show no groups"),
  time: orOff(BREAKDOWNS.time, "Show no periods"),
  excerpts: orOff({
    rule: {
      type: 'a number or "all"',
      hasType: (value) => value === "all" || typeof value === "number",
      remedy: (count: number | "all") =>
        !(count === "all" || Number.isInteger(count) && count > 0) &&
        "use a whole number of 1 or more, or all",
    },
    default: 5,
    flag: flag("number", "N|all", "Documents that the report quotes for each topic"),
  }, "Keep all text, other open answers too, out of the run folder"),
};

/** The options of `writeReport`. */
export const REPORT = {
  ...OPEN,
  ...VIEW,
  effects: { rule: BOOLEAN, flag: toggle("Remove the charts and tables of effects", true) },
};

/** How to read a corpus to train on. */
const CORPUS = {
  ...omit(INPUT, "onText", "cwd"),
  ...WORDS,
  onRead: { rule: FUNCTION, isIncidental: true },
};

/** The options of `trainRun`. */
export const TRAIN_RUN = {
  ...omit(TRAIN, "checkpoint", "resume"),
  seedWords: {
    ...TRAIN.seedWords,
    rule: {
      type: `a path or ${TRAIN.seedWords.rule.type}`,
      hasType: (value: unknown) => isString(value) || TRAIN.seedWords.rule.hasType(value),
    },
  },
  ...FOLDER,
  ...CORPUS,
  from: { ...TRAIN.from, rule: STRING },
  ...OPEN,
  ...VIEW,
};

/** The options of `resumeRun`: those that change no result. */
export const RESUME = {
  input: { rule: { type: "an array of paths", hasType: Array.isArray }, isIncidental: true },
  ...Object.fromEntries(
    Object.entries<Option>(omit(TRAIN_RUN, "out", "force"))
      .filter(([, { isIncidental }]) => isIncidental),
  ),
};

/** The options of `selectRun`. */
export const SELECT_RUN = { ...SELECT, ...FOLDER, ...CORPUS };

/** The options of `compareRun`. */
export const COMPARE_RUN = { ...COMPARE, ...FOLDER, ...CORPUS };

/** The options of `writeEffects`. */
export const EFFECTS_RUN = { ...EFFECTS, ...NOTICE };

/** The options of `editRun`. */
export const EDIT_RUN = { ...EDIT, ...FOLDER, ...NOTICE, signal: WORK.signal };

/** The options of `inferCsv`. */
export const INFER_CSV = {
  ...omit(INPUT, "onText"),
  excerpts: {
    rule: BOOLEAN,
    flag: toggle("Leave out the text, and other columns that may hold some", true),
  },
};

/** The options of `exportRun`. */
export const EXPORT = {
  format: {
    rule: oneOf("ldavis", "topic-words", "jsonl"),
    default: "ldavis",
    flag: flag("string", "NAME", "ldavis (for pyLDAvis), topic-words (as CSV) or jsonl"),
  },
  signal: WORK.signal,
};

/** What the `topics` command takes. */
export const TOPICS = {
  words: {
    rule: between(1, 1000),
    default: 10,
    flag: flag("number", "N", "Words to show for each topic"),
  },
  ...OPEN,
};
