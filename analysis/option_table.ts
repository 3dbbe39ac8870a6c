// The options of breakdowns, effects, splits, `select` and `compare`. Those functions' files
// document them for the module's users.

import { INPUT } from "../corpus/input_options.ts";
import { SPLIT } from "../corpus/split.ts";
import { flag, type Option, toggle } from "../internal/options/option.ts";
import { between, BOOLEAN, ONE_OR_MANY, oneOf, STRING } from "../internal/options/rules.ts";
import { METHOD, RESOURCES, SAMPLING } from "../training/option_table.ts";
import { WORK } from "../internal/options/work.ts";

/** How dates are read and gathered. */
const DATES = {
  dateOrder: INPUT.dateOrder,
  period: {
    rule: oneOf("day", "week", "month", "quarter", "year", "decade"),
    flag: flag("string", "NAME", "day, week, month, quarter, year or decade; default: by the span"),
  },
};

const CLUSTER: Option = {
  rule: STRING,
  flag: flag(
    "string",
    "COLUMN|none",
    "What makes rows related, such as their author; default: looked for",
  ),
};

/** The options of `breakdowns`. */
export const BREAKDOWNS = {
  by: {
    rule: ONE_OR_MANY,
    flag: flag("strings", "COLUMN", "Compare the topics between this column's groups; may repeat"),
  },
  time: {
    rule: STRING,
    flag: flag("string", "COLUMN", "Follow the topics over this column's years or dates"),
  },
  ...DATES,
  cluster: CLUSTER,
  signal: WORK.signal,
};

/** The options of `effects`. */
export const EFFECTS = {
  by: {
    rule: STRING,
    flag: flag("string", "COLUMN", "The groups to compare, or numbers or dates for a slope"),
  },
  time: { rule: STRING, flag: flag("string", "COLUMN", "Compare the groups' trends over dates") },
  outcome: {
    rule: STRING,
    flag: flag("string", "COLUMN", "How each topic bears on a number, such as a rating"),
  },
  slope: {
    rule: BOOLEAN,
    flag: toggle("One slope, even along few values or numbers that look like codes"),
  },
  baseline: {
    rule: STRING,
    flag: flag(
      "string",
      "GROUP",
      "The group that the others are compared with; default: the first that is not tiny",
    ),
  },
  adjust: {
    rule: ONE_OR_MANY,
    flag: flag(
      "strings",
      "COLUMN",
      "Allow for another column, such as age; may repeat",
    ),
  },
  cluster: CLUSTER,
  where: INPUT.where,
  dateOrder: DATES.dateOrder,
  signal: WORK.signal,
};

/** The options of `select`. */
export const SELECT = {
  ...SAMPLING,
  topics: {
    rule: {
      type: "an array of numbers, not empty",
      hasType: (value: unknown) =>
        Array.isArray(value) && value.length > 0 && value.every(SAMPLING.topics.rule.hasType),
      remedy: (sizes: number[]) =>
        sizes.map((size) => SAMPLING.topics.rule.remedy!(size as never)).find(Boolean) ?? false,
    },
    flag: flag(
      "numbers",
      "LIST",
      "Numbers of topics to try; default: 5,10,20,40 and more as needed",
      "k",
    ),
  },
  seeds: {
    rule: between(2, 100),
    default: 3,
    flag: flag("number", "N", "Runs for each number, to see which topics come back"),
  },
  ...METHOD,
  heldOut: SPLIT.heldOut,
  ...RESOURCES,
};

/** The options of `compare`, whose defaults are those of the published experiment. */
export const COMPARE = {
  ...SAMPLING,
  topics: { ...SAMPLING.topics, default: 50 },
  iterations: {
    ...SAMPLING.iterations,
    default: 200,
    flag: flag("number", "N", "Sweeps of each run", "i"),
  },
  alpha: { ...SAMPLING.alpha, default: 0.5 },
  beta: { ...SAMPLING.beta, default: 0.5 },
  priors: {
    ...SAMPLING.priors,
    default: "fixed",
    flag: flag("string", "NAME", "fixed, or learned as symmetric or asymmetric"),
  },
  ...RESOURCES,
};
