import { EFFECTS } from "../analysis/option_table.ts";
import { flag } from "../internal/options/option.ts";
import { STRING, wholeNumber } from "../internal/options/rules.ts";
import { NOTICE, SEED, WORK } from "../internal/options/work.ts";

/** The options of `sampleRun`. */
export const SAMPLE = {
  count: { rule: wholeNumber(1), default: 100, flag: flag("number", "N", "Rows to print", "n") },
  codes: {
    rule: STRING,
    flag: flag("string", "COLUMN", "The column of the hand codes; default: the run's, or code"),
  },
  where: EFFECTS.where,
  dateOrder: EFFECTS.dateOrder,
  seed: { ...SEED, flag: flag("number", "N", "One seed gives one sample") },
  signal: WORK.signal,
  ...NOTICE,
};
