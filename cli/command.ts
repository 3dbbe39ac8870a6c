import type { OptionTable } from "../internal/options/option.ts";
import type { Ranks } from "../mod.ts";

/** What every command is given besides its arguments and options. */
export interface Context {
  /** Whether to print one JSON object in place of tables. */
  readonly isJson: boolean;
  /** Whether to show no progress. */
  readonly isQuiet: boolean;
  /** The processes that share the work, for a command that joins MPI. */
  readonly ranks?: Ranks;
}

/** What the command line adds to the flags of every command. */
export interface Common {
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
  /** Tells the user something on stderr, unless this process is to be quiet. */
  readonly onNotice: (message: string) => void;
}

/** A command's result, unless it streams its own. */
export interface Output {
  /** What `--json` prints. */
  readonly json: unknown;
  /** What is printed without it. */
  readonly lines: string[];
  /** The folder that it made. */
  readonly path?: string;
}

/** One command of the command line. */
export interface Command<Options = never> {
  /** Its arguments as the help shows them. The least and most that it takes follow from this. */
  readonly usage: string;
  /** Its options. Those that have a flag can be given. */
  readonly options: OptionTable;
  /** Arguments that show its use. The tests run them. */
  readonly examples: readonly string[];
  /** Flags that it takes along with their table, but that do nothing here. Help leaves them out. */
  readonly ignored?: readonly string[];
  /** Whether it shares its work with the other processes that a launcher started. */
  readonly joinsMpi?: boolean;
  run(positionals: string[], options: Options & Common, context: Context): Promise<Output | void>;
}
