import { INPUT } from "../corpus/input_options.ts";
import { WORDS } from "../corpus/word_options.ts";
import { kebab } from "../internal/errors.ts";
import { omit } from "../internal/options/option.ts";
import { OPEN, VIEW } from "../run/option_table.ts";
import { GUIDANCE, METHOD, SAMPLING, TRAIN } from "../training/option_table.ts";
import type { Command } from "./command.ts";
import { COMMANDS, LATER_COMMANDS } from "./commands.ts";
import { flagsOf } from "./flags.ts";
import { wrap } from "./terminal.ts";

const ABOUT_INPUT = "INPUT is a file, a folder of files, or - for standard input. Polya reads " +
  "tables (CSV, Excel, JSON, Parquet), documents (text, PDF, Word, HTML), chats, subtitles and " +
  "exported references, gzipped or not.";
const ABOUT_RUN = "RUN is a folder that train wrote or, where the model is enough, its model.lda.";
const ABOUT_BROWN =
  "With no INPUT, the Brown corpus of English is used, for non-commercial use only.";

/** The headings of a long help, each with the table whose flags go under it. */
const GROUPS: Readonly<Record<string, object>> = {
  "Reading the input": omit(INPUT, "workers"),
  "Choosing the words": WORDS,
  "What the results show": { ...OPEN, ...VIEW },
  "Starting from what you know": GUIDANCE,
  "The method, which seldom needs changing": {
    ...SAMPLING,
    ...METHOD,
    evaluateEvery: TRAIN.evaluateEvery,
  },
};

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
  const headings = ["On your text", "On the folder that train wrote"];
  const rows = Object.entries(COMMANDS).map(([name, { job }]) => ({
    heading: headings[Number(name in LATER_COMMANDS)],
    name,
    text: job,
  }));
  return [
    "Polya finds the topics in a pile of text: the sets of words that tend to come together.",
    "",
    "Try this first, and then open lda-run/report.html in a browser:",
    "  polya train INPUT   on your own text",
    "  polya train         on a sample of English, the Brown corpus, for non-commercial use only",
    "",
    ...wrap(ABOUT_INPUT),
    ...sections(headings, rows),
    "",
    "polya COMMAND --help gives a command's options, with an example. --version prints the version.",
  ];
}

/** One command's help. */
export function commandHelp(name: string, command: Command): string[] {
  const { usage, options, examples, everyday, joinsMpi, ignored = [] } = command;
  const [first, last] = [everyday ? "Everyday options" : "Options", "Running and output"];
  const headingOf = (option: string): string => {
    if (everyday ? everyday.includes(option) : option in options) return first;
    return Object.keys(GROUPS).find((heading) => option in GROUPS[heading]) ?? last;
  };
  const placeOf = (option: string): number => everyday?.indexOf(option) ?? 0;
  const rows = Object.entries(flagsOf(options))
    .filter(([option]) => joinsMpi || option !== "mpi")
    .sort(([a], [b]) => placeOf(a) - placeOf(b))
    .flatMap(([option, { isOn, short, value, help, offHelp }]) => {
      const heading = headingOf(option);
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
    ...sections([first, ...Object.keys(GROUPS), last], rows),
  ];
}
