import { SELECT } from "../analysis/option_table.ts";
import { INPUT } from "../corpus/input_options.ts";
import { WORDS } from "../corpus/word_options.ts";
import { kebab } from "../internal/errors.ts";
import { omit } from "../internal/options/option.ts";
import { OPEN, TRAIN_RUN, VIEW } from "../run/option_table.ts";
import { GUIDANCE, TRAIN } from "../training/option_table.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { flagsOf } from "./flags.ts";
import { wrap } from "./terminal.ts";

const ABOUT_INPUT = "INPUT is a file, a folder of files, or - for standard input. Polya reads " +
  "tables (CSV, Excel, JSON, Parquet), documents (text, PDF, Word, HTML), chats, subtitles and " +
  "exported references, gzipped or not.";
const ABOUT_RUN = "RUN is a folder that train wrote or, where the model is enough, its model.lda.";
const ABOUT_BROWN =
  "With no INPUT, the Brown corpus of English is used, for non-commercial use only.";

const { text, topics, by, time, where, language, extraStopwords, out } = TRAIN_RUN;

/** The headings of a long help. A flag goes under the first whose table has it, or else `LAST`. */
const GROUPS: Readonly<Record<string, object>> = {
  "Everyday options": { text, topics, by, time, where, language, extraStopwords, out },
  "Reading the input": omit(INPUT, "workers"),
  "Choosing the words": WORDS,
  "What the results show": { ...OPEN, ...VIEW },
  "Starting from what you know": GUIDANCE,
  "The method, which seldom needs changing": omit(
    { ...TRAIN, ...SELECT },
    "workers",
    "checkpointEvery",
    "resume",
  ),
};

const LAST = "Running and output";

/** A name, and what the help says of it. */
interface Row {
  readonly heading: string;
  readonly name: string;
  readonly text: string;
}

/** Lays out rows in two columns, under each of the headings that has some. */
function sections(headings: string[], rows: Row[]): string[] {
  const width = Math.max(...rows.map(({ name }) => name.length)) + 4;
  return headings.flatMap((title) => {
    const lines = rows.filter(({ heading }) => heading === title)
      .flatMap(({ name, text }) => wrap(`  ${name}`.padEnd(width) + text, width));
    return lines.length > 0 ? ["", `${title}:`, ...lines] : [];
  });
}

/** The help that lists the commands. */
export function generalHelp(): string[] {
  const heading = "Commands";
  const rows = Object.entries(COMMANDS).map(([name, { job }]) => ({ heading, name, text: job }));
  return [
    "Polya finds the topics in a pile of text: the sets of words that tend to come together.",
    "",
    "Try this first, and then open lda-run/report.html in a browser:",
    "  polya train INPUT   on your own text",
    "  polya train         on a sample of English, the Brown corpus, for non-commercial use only",
    "",
    ...wrap(ABOUT_INPUT),
    ...sections([heading], rows),
    "",
    "polya COMMAND --help gives a command's options, with an example. --version prints the version.",
  ];
}

/** One command's help. */
export function commandHelp(name: string, command: Command): string[] {
  const { usage, options, examples, joinsMpi, ignored = [] } = command;
  // Only the commands that read text have enough flags to need the groups.
  const groups: typeof GROUPS = usage.includes("INPUT") ? GROUPS : { Options: options };
  const rows = Object.entries(flagsOf(options))
    .filter(([option]) => joinsMpi || option !== "mpi")
    .flatMap(([option, { isOn, short, value, help, offHelp }]) => {
      const heading = Object.keys(groups).find((heading) => option in groups[heading]) ?? LAST;
      const [on, off] = [`--${kebab(option)}`, `--no-${kebab(option)}`];
      const name = `${short ? `-${short},` : "   "} ${isOn ? off : on}${value ? ` ${value}` : ""}`;
      return [
        ...ignored.includes(on) ? [] : [{ heading, name, text: help }],
        ...!offHelp || ignored.includes(off)
          ? []
          : [{ heading, name: `    ${off}`, text: offHelp }],
      ];
    });
  return [
    `${COMMANDS[name].job}.`,
    "",
    `Usage: polya ${name} ${usage} [options]`,
    "",
    ...usage.includes("RUN") ? [ABOUT_RUN] : [],
    ...usage.includes("INPUT") ? wrap(ABOUT_INPUT) : [],
    ...usage.includes("[INPUT") ? [ABOUT_BROWN] : [],
    "",
    "For example:",
    ...examples.map((example) => `  polya ${name} ${example}`),
    ...sections([...Object.keys(groups), LAST], rows),
  ];
}
