// The options of training. training/options.ts documents them for the module's users.

import { RANKS } from "../corpus/options.ts";
import { flag } from "../internal/options/option.ts";
import {
  between,
  BOOLEAN,
  FUNCTION,
  isStrings,
  NUMBER,
  oneOf,
  STRING,
  wholeNumber,
} from "../internal/options/rules.ts";
import { NOTICE, SEED, WORK } from "../internal/options/work.ts";

/** What shapes any training run. */
export const SAMPLING = {
  topics: {
    rule: between(1, 10_000),
    default: 20,
    flag: flag("number", "N", "Number of topics", "k"),
  },
  iterations: {
    rule: between(0, 100_000_000),
    flag: flag("number", "N", "Sweeps through the text in all; default: by its size", "i"),
  },
  alpha: {
    rule: between(1e-6, 1e4, false),
    flag: flag("number", "X", "The prior for each topic: higher gives a document more topics"),
  },
  beta: {
    rule: between(1e-6, 1e4, false),
    flag: flag("number", "X", "The prior for each word: higher gives a topic more words"),
  },
  priors: {
    rule: oneOf("fixed", "symmetric", "asymmetric"),
    flag: flag(
      "string",
      "NAME",
      "fixed, or learned as symmetric or asymmetric; default: asymmetric, or fixed with --alpha " +
        "or --beta",
    ),
  },
  seed: SEED,
  rounds: {
    rule: wholeNumber(1),
    default: 16,
    flag: flag("number", "N", "Times in a sweep that threads merge their counts"),
  },
};

/** The algorithm and what is held out. */
export const METHOD = {
  algorithm: {
    rule: oneOf("auto", "cgs", "cvb0"),
    default: "auto",
    flag: flag("string", "NAME", "auto, cgs (Gibbs sampling) or cvb0 (variational)"),
  },
  init: {
    rule: oneOf("random", "smart"),
    default: "random",
    flag: flag("string", "NAME", "The start: random or smart"),
  },
  heldOut: {
    rule: {
      ...NUMBER,
      remedy: (share: number) => !(share >= 0 && share < 1) && "use a share below 1, such as 0.1",
    },
    default: 0,
    flag: flag("number", "SHARE", "Documents kept aside to score the fit, such as 0.1"),
  },
};

/** What the user knows of the topics beforehand. */
export const GUIDANCE = {
  seedWords: {
    rule: {
      type: "an array of { name, words }",
      hasType: (value: unknown) =>
        Array.isArray(value) &&
        value.every((topic) => typeof topic?.name === "string" && isStrings(topic.words)),
    },
    isPath: true,
    flag: flag("string", "FILE", 'Topics to start from words: a line "name: word word" for each'),
  },
  codes: {
    rule: STRING,
    flag: flag(
      "string",
      "COLUMN",
      "Learn the categories that you gave some rows, and code the rest",
    ),
  },
  from: {
    rule: {
      type: "a TopicModel",
      hasType: (value: unknown) => Object(value).wordTopic instanceof Float32Array,
    },
    isPath: true,
    flag: flag(
      "string",
      "RUN",
      "Keep an earlier run's topics and rules for words; add what is new",
    ),
  },
};

/** What any job that trains takes. */
export const RESOURCES = {
  ...WORK,
  memoryLimit: { rule: between(0, Infinity, false), isIncidental: true },
  onProgress: { rule: FUNCTION, isIncidental: true },
};

/** The options of `train`. */
export const TRAIN = {
  ...SAMPLING,
  ...METHOD,
  topics: {
    rule: SAMPLING.topics.rule,
    flag: flag(
      "number",
      "N",
      "How many topics to find; default: 20, or fewer for little text",
      "k",
    ),
  },
  ...GUIDANCE,
  evaluateEvery: {
    rule: wholeNumber(0),
    flag: flag("number", "N", "Measure the fit every N sweeps; 0 for the end only"),
  },
  checkpoint: { rule: STRING, isPath: true, isIncidental: true },
  checkpointEvery: {
    rule: between(0, 1e9, false),
    default: 30,
    isIncidental: true,
    flag: flag("number", "SECONDS", "Time between the saves that --resume goes on from"),
  },
  resume: { rule: BOOLEAN, isIncidental: true },
  ranks: RANKS,
  ...RESOURCES,
  ...NOTICE,
};
