// Flags, derived from the table of options. A flag's name is its option's, in kebab case.

import { type Flag, type OptionTable, toggle } from "../internal/options/option.ts";

/** Some flags, by option name. */
export type Flags = Readonly<Record<string, Flag>>;

/** The flags of every command, which are no options of the module. */
const COMMON: Flags = {
  json: toggle("Print one JSON object and nothing else"),
  quiet: { ...toggle("Show no progress and no notices"), short: "q" },
  mpi: toggle("Run alone, even under mpirun or srun", true),
  help: { ...toggle("Show this help"), short: "h" },
};

/** A command's flags, given its options. Each option's default is added to its help. */
export function flagsOf(table: OptionTable): Flags {
  const own = Object.entries(table).flatMap(([name, { flag, default: value }]) => {
    if (!flag) return [];
    const isShown = value !== undefined && flag.type !== "boolean";
    return [[name, isShown ? { ...flag, help: `${flag.help}; default: ${value}` } : flag]];
  });
  return { ...Object.fromEntries(own), ...COMMON };
}
