// Every flag, with its help. A flag's name is its option's, in kebab case.

/** How a flag is written, and what it means. */
export interface Flag {
  /** `list` and `numbers` are separated by commas. `strings` may be given more than once. */
  readonly type: "boolean" | "string" | "strings" | "list" | "number" | "numbers";
  /** What stands for its value in the help. */
  readonly value?: string;
  readonly short?: string;
  /** A boolean that is on by default, so that the help shows its `--no-` form. */
  readonly isOn?: boolean;
  readonly help: string;
}

/** Some flags, by option name. */
export type Flags = Readonly<Record<string, Flag>>;

interface Types {
  boolean: boolean;
  string: string;
  strings: string[];
  list: string[];
  number: number;
  numbers: number[];
}

/** The values of some flags. */
export type Values<F extends Flags> = { -readonly [Name in keyof F]?: Types[F[Name]["type"]] };

function flag<T extends Flag["type"]>(type: T, value: string, help: string, short?: string) {
  return { type, value, help, short } as const;
}

function toggle(help: string, isOn = false) {
  return { type: "boolean", help, isOn } as const;
}

/** The flags of every command. */
export const COMMON = {
  json: toggle("Print one JSON object and nothing else"),
  quiet: { ...toggle("Show no progress and no notices"), short: "q" },
  help: { ...toggle("Show this help"), short: "h" },
};

/** Where an input's documents are. */
export const INPUT = {
  format: flag(
    "string",
    "NAME",
    "text, lines, tokens, csv, jsonl, xlsx, uci or ldac; default by name",
  ),
  text: flag("strings", "COLUMN", "The column or field with the text; may repeat"),
  id: flag("string", "COLUMN", "The column or field with the ids"),
  sheet: flag("string", "NAME", "A workbook's sheet, by name or number"),
  vocabulary: flag("string", "FILE", "The words of a uci or ldac corpus"),
  encoding: flag("string", "LABEL", "Such as shift_jis or windows-1252; default UTF-8"),
  range: flag("string", "A:B", "Only documents A to B, from 0 and without B"),
  workers: flag("number", "N", "Default: all cores. Never changes a result"),
};

/** How text becomes words. */
export const WORDS = {
  language: flag("string", "CODE", "en, ja, de, …; default by script"),
  stopwords: flag("string", "none|FILE", "In place of the language's stop list"),
  extraStopwords: flag("string", "FILE", "On top of the stop list"),
  userWords: flag("string", "FILE", "Japanese words that are never split"),
  pos: flag("list", "LIST", "Japanese parts of speech to keep, such as noun,verb,adjective"),
  lemmas: toggle("Keep English words as they are written", true),
  phrases: toggle("Join no phrases such as climate_change", true),
  minDf: flag("number", "N", "Keep words found in at least N documents"),
  maxDf: flag("number", "SHARE", "Keep words found in at most this share of documents"),
  chunk: flag("number", "N", "Cut long documents into passages of N tokens"),
};

/** What shapes any training run. */
export const SAMPLING = {
  topics: flag("number", "N", "Number of topics; default 20", "k"),
  iterations: flag("number", "N", "Sweeps, exactly; default: until the fit settles", "i"),
  alpha: flag("number", "X", "Prior on a document's topics, per topic"),
  beta: flag("number", "X", "Prior on a topic's words, per word"),
  priors: flag(
    "string",
    "NAME",
    "fixed, symmetric or asymmetric (default; fixed with --alpha or --beta)",
  ),
  seed: flag("number", "N", "Default 0, so that runs repeat"),
  rounds: flag("number", "N", "Count merges per sweep; default 16"),
};

/** The algorithm and what is held out. */
export const METHOD = {
  algorithm: flag("string", "NAME", "auto (default), cgs or cvb0"),
  init: flag("string", "NAME", "random (default) or smart"),
  heldOut: flag("number", "SHARE", "Keep documents out of training and score them"),
};

/** What only `train` takes. */
export const TRAINING = {
  seedWords: flag(
    "string",
    "FILE",
    'Topics to start from words: a line "name: word word" for each',
  ),
  evaluateEvery: flag("number", "N", "Training perplexity every N sweeps; 0 for the end only"),
  checkpointEvery: flag("number", "SECONDS", "Time between checkpoints; default 30"),
  resume: flag("string", "RUN", "Go on with a run that was stopped"),
};

/** Where results go. */
export const FOLDER = {
  out: flag("string", "DIR", "Default lda-run, then lda-run-2, …"),
  force: toggle("Write into a folder that already holds files"),
};

/** Names for topics. */
export const NAMES = {
  names: flag("string", "FILE", "Topic names, as the report downloads them"),
};

/** What a report shows. */
export const VIEW = {
  ...NAMES,
  by: flag("strings", "COLUMN", "Topic shares for each group; may repeat"),
  time: flag("string", "COLUMN", "Topic shares over time, from years or dates"),
  dateOrder: flag("string", "dmy|mdy", "How to read a date such as 01/02/2024"),
  excerpts: toggle("Keep the documents' text out of the report and the run folder", true),
};

/** The values that belong to one group of flags. The library checks what they are. */
export function pick<F extends Flags>(values: NoInfer<Values<F>>, flags: F): Values<F> {
  return Object.fromEntries(
    Object.entries(values).filter(([name]) => Object.hasOwn(flags, name)),
  ) as Values<F>;
}
